"""What the rule packs say that bears on the sandbox."""

from __future__ import annotations

import fnmatch
import functools
import os
import re
from typing import TYPE_CHECKING

from agentsec_core.rulepack.patterns import Command
from agentsec_core.rulepack.places import canonical

if TYPE_CHECKING:
    from agentsec_core.rulepack.ruleset import RuleSet
    from agentsec_core.rulepack.schema.sandbox import ListName

AGENT_SETTINGS = frozenset(["guard", "host-settings", "hermes-settings", "openclaw-settings"])
PROTECTED = AGENT_SETTINGS | {"startup", "git-config", "ssh-trust", "project-automation"}
"""The places whose files decide what runs later, outside the sandbox."""


class Knowledge:
    """Only packs that may loosen policy can show or grant more; any pack can hide more."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.home = rules.home.rstrip("/")
        self._trusted = [pack.content for pack, may_loosen in rules.stack if may_loosen]
        self.secret = frozenset(name for name, label in rules.places.labels.items() if label in ("secret", "dotenv"))
        own = rules.overlay.active if rules.overlay else ()
        self.secret |= {it.id for it in own if it.kind == "path" and it.deny_mode != "deny_write" and not it.agent}
        entries = [place for pack, _ in rules.stack for place in pack.content["places"]]
        self.places = functools.lru_cache(maxsize=4096)(self._places)
        """The places of an absolute path."""
        self.secrets_in = functools.lru_cache(maxsize=64)(self._secrets_in)
        """The globs of the credentials that are known to lie in some folders, which need then not be searched."""
        real_home = os.path.realpath(self.home or "/").rstrip("/")
        self._fixed_secrets = [
            path.removesuffix("/**").replace("~", real_home, 1)
            for place in entries
            for path in place["paths"]
            if place["name"] in self.secret and path[0] in "/~" and not path.startswith(("/proc/", "/dev/"))
        ]
        self.project_secrets = [
            path.removeprefix(".").removesuffix("/**")
            for place in entries
            for path in place["paths"]
            if place["name"] in self.secret and path.startswith("./")
        ]
        settings = [path for place in entries if place["name"] in AGENT_SETTINGS for path in place["paths"]]
        folders = (re.fullmatch(r"\*\*/(\.[\w-]+)(?:/.*)?", path) for path in settings)
        self.agent_folders = sorted({match[1] for match in folders if match})
        """The folders of a project that hold agents' settings, such as `.claude`."""
        self.needs = [
            (list(map(Command, need["commands"])), need) for pack in self._trusted for need in pack["sandbox_needs"]
        ]
        self.caches = {self.expanded(path) for _, need in self.needs for path in need.get("caches", ())}
        self.tool_settings = list(map(self.expanded, self.listed("tool_settings")))
        self.host_commands = list(map(Command, self.listed("host_commands")))
        self.secret_variable = self._pattern("secret_variables")
        self.plain_git_setting = self._pattern("plain_git_settings")

    def listed(self, name: ListName) -> list[str]:
        return [entry for pack in self._trusted for entry in pack["sandbox_lists"].get(name, ())]

    def expanded(self, path: str) -> str:
        return self.home + path[1:] if path == "~" or path.startswith("~/") else path

    def _places(self, path: str) -> frozenset[str]:
        return frozenset(self.rules.places.of(self.rules.places.start(), canonical(path, self.home).split("/")))

    def _secrets_in(self, folders: tuple[str, ...]) -> list[str]:
        return [it for it in self._fixed_secrets if any(within(it, folder) for folder in folders)]

    def _pattern(self, name: ListName) -> re.Pattern[str]:
        return re.compile("|".join(map(fnmatch.translate, self.listed(name))) or "(?!)", re.IGNORECASE)


@functools.lru_cache(maxsize=32)
def knowledge_of(rules: RuleSet) -> Knowledge:
    return Knowledge(rules)


def real_path(path: str) -> str:
    """`os.path.realpath`, at a tenth of the cost for a path that exists."""
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:
        return os.path.realpath(path)
    try:
        return os.readlink(f"/proc/self/fd/{descriptor}")
    finally:
        os.close(descriptor)


def within(path: str, folder: str) -> bool:
    """Whether a normalised path is the folder or lies in it."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")
