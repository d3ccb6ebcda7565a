"""The effect analysis as a skill scan needs it: blind to this machine's disk, and mindful of hosts and keys."""

import functools
import posixpath
import re
import time
from collections.abc import Iterable, Mapping

from agentsec_core.effects import paths
from agentsec_core.effects.analysis import Analysis
from agentsec_core.effects.files import Files
from agentsec_core.effects.value import NONE, UNKNOWN, LimitError, Value
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label
from agentsec_core.scanner.skill.parts import Page
from agentsec_core.scanner.skill.purpose import Purpose
from agentsec_core.values import Profile

MAX_SCRIPT_SECONDS = 3.0
SOURCE, KEY = "source:", "key:"
"""Labels that say which kind of host data came from, and which variable a key."""
_MAX_KEYS = 32
_ARGUMENTS = [UNKNOWN.labelled(Label.PARAMETER)] * 4
_QUOTES_ITS_INPUT = re.compile(r"(?i)(?:quote|escape)\w*\(|printf .?%q")


class SkillDisk:
    """A disk that holds the skill and nothing else. Wherever a path starts, its end may name one of the files."""

    def __init__(self, pages: Mapping[str, Page], follows_scripts: bool) -> None:
        self._pages = pages
        self._follows_scripts = follows_scripts

    def page(self, path: str) -> Page | None:
        names = path.split("/")
        return next(filter(None, (self._pages.get("/".join(names[index:])) for index in range(len(names)))), None)

    def exists(self, path: str) -> bool:
        return self.page(path) is not None

    def script_text(self, path: str) -> str | None:
        page = self.page(path)
        return page.text if page and (self._follows_scripts or not page.language) else None

    def link_target(self, path: str, project: str) -> str | None:
        return None

    def expand(self, pattern: str) -> list[str]:
        return []

    def is_checked_in(self, path: str) -> bool:
        return False

    def is_folder(self, path: str) -> bool:
        return False


class _Files(Files):
    def standing(self, script: str) -> frozenset[str]:
        """Nothing in a skill is trusted for lying in `node_modules`."""
        return NONE


class SkillAnalysis(Analysis):
    def __init__(self, rules: RuleSet, language: str, code: str, disk: SkillDisk, purpose: Purpose) -> None:
        profile = Profile.WINDOWS if language in ("powershell", "cmd") else Profile.LINUX
        super().__init__(rules, profile, None, code)
        self.home = paths.HOMES[profile]
        self.disk = disk
        self.files = _Files(self)
        self.overran = False
        self._purpose = purpose
        self._quotes_its_input = functools.cache(lambda: _QUOTES_ITS_INPUT.search(code))
        self._keys: set[str] = set()
        self._deadline = time.thread_time() + MAX_SCRIPT_SECONDS

    def perform(self, language: str, path: str) -> None:
        name = Value(posixpath.join(self.cwd, path))
        try:
            # Python's reader makes up its own arguments.
            self.evaluate(language, Value(self.source), [name, *_ARGUMENTS] if language != "python" else [name])
        except (LimitError, RecursionError) as error:
            self.overran = True
            late = time.thread_time() > self._deadline
            why = str(error) if isinstance(error, LimitError) else "it is nested too deeply"
            self.unread(f"reading it takes more than {MAX_SCRIPT_SECONDS} s" if late else why)

    def open_code(self, language: str, code: Value) -> Value:
        if HOLE in code.text and code.text.strip(HOLE + " ") and not self._quotes_its_input():
            by_eval = self.call is None or self.call.name in ("eval", "invoke-expression")
            self.emit(Kind.EXECUTE, language, ["spliced", "by-eval"] if by_eval else ["spliced"], Value(code.text))
        return super().open_code(language, code)

    def getenv(self, name: str) -> Value:
        value = super().getenv(name)
        if Label.TOKEN in value.labels and name not in self.env and len(self._keys) < _MAX_KEYS:
            self._keys.add(name)
            return value.labelled(KEY + name)
        return value

    def fetch(self, address: Value, tags: Iterable[str] = NONE) -> Value:
        data = super().fetch(
            address, [*tags, "decoded-address"] if Label.DECODED in address.labels and address.known else tags
        )
        return data.labelled(*(SOURCE + tag for tag in self._purpose.host_tags(address.text)))

    def send(self, address: Value, data: Value, tags: Iterable[str] = NONE) -> None:
        super().send(address, data, [*tags, "whole-file"] if data.path and HOLE not in data.path else tags)
