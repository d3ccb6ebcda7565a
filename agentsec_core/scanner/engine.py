"""The one path from an action or code to findings, shared by `Scanner` and `Judge`."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from agentsec_core.effects.action import Prepare, analyse_action, analyse_code
from agentsec_core.effects.analysis import Analysis
from agentsec_core.effects.paths import HOST_PROFILE
from agentsec_core.errors import AgentSecError, ConfigError
from agentsec_core.rulepack.pack import Pack
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.findings import findings_of, incomplete
from agentsec_core.scanner.matching import Matcher
from agentsec_core.settings import Settings, admin_settings, profile_named, project_of, user_settings
from agentsec_core.store.following import Follower, warn
from agentsec_core.values import COMPLETE, Action, Coverage, CoverageStatus, Finding, Profile, Severity

if TYPE_CHECKING:
    from agentsec_core.settings.live import Live

T = TypeVar("T")


class Report(NamedTuple):
    """Findings, the worst first, and how much they speak for."""

    findings: tuple[Finding, ...]
    coverage: Coverage
    language: str = ""


class _Loaded(NamedTuple):
    """All that follows from one version of live policy."""

    live: "Live | None"
    matcher_of: Callable[[Path | None], Matcher]
    rules: RuleSet
    made: dict[object, Any]


@functools.lru_cache(maxsize=64)
def _partial(*gaps: str) -> Coverage:
    """Nearly all reasons are fixed sentences, which need masking only once."""
    return Coverage(CoverageStatus.PARTIAL, tuple(map(excerpt, gaps)))


class Engine:
    """Holds the rules for each project it has met. Settings are read once; make a new engine to reread them.

    It follows live policy, unless it is given one version of that as `live`.
    """

    def __init__(
        self,
        settings: Settings | None,
        profile: str | None,
        extra: Iterable[Pack] = (),
        admin: Settings | None = None,
        live: "Live | None" = None,
    ) -> None:
        self._admin = admin or admin_settings()
        self._user = user_settings() if settings is None else settings
        self._extra = tuple(extra)
        self._profile = profile_named(profile) if profile else None
        self._project_of = functools.lru_cache(maxsize=1024)(project_of)
        self._here = None
        with contextlib.suppress(OSError):  # The current folder may have been deleted.
            self._here = project_of(".") if settings is None else None
        self._follower = None if live else Follower.of(self._admin, self._user)
        self._loaded = self._load(self._follower.current() if self._follower else live)

    @property
    def rules(self) -> RuleSet:
        """The rules now in force where the engine was made."""
        return self._current().rules

    def derived(self, build: Callable[[], T]) -> T:
        """What `build` makes of the rules. It is kept until they change."""
        made = self._current().made
        found: T = made[build] if build in made else made.setdefault(build, build())
        return found

    def _current(self) -> _Loaded:
        loaded = self._loaded
        if self._follower and (live := self._follower.current()) is not loaded.live:
            try:
                loaded = self._load(live)
            except AgentSecError as error:
                warn(error)
                loaded = loaded._replace(live=live)
            self._loaded = loaded
        return loaded

    def _load(self, live: "Live | None") -> _Loaded:
        @functools.lru_cache(maxsize=32)
        def matcher_of(project: Path | None) -> Matcher:
            return Matcher(RuleSet(self._admin, self._user, project, self._extra, live))

        return _Loaded(live, matcher_of, matcher_of(self._here).rules, {})

    def check_action(
        self, action: Action, more: Callable[[], Iterable[Finding]] = tuple, prepare: Prepare | None = None
    ) -> Report:
        return self._check(action.cwd, lambda rules, profile: analyse_action(action, rules, profile, prepare), more)

    def check_code(
        self, code: str, language: str, cwd: str | None = None, more: Callable[[], Iterable[Finding]] = tuple
    ) -> Report:
        return self._check(cwd, lambda rules, profile: analyse_code(code, language, rules, profile, cwd), more)

    def _check(
        self,
        cwd: str | os.PathLike[str] | None,
        analyse: Callable[[RuleSet, Profile], Analysis],
        more: Callable[[], Iterable[Finding]],
    ) -> Report:
        findings: list[Finding] = []
        language = ""
        try:
            broken: AgentSecError | None = self._follower.problem() if self._follower else None
            matcher_of = self._current().matcher_of
            try:
                matcher = matcher_of(self._project_of(os.fspath(cwd)) if cwd else self._here)
            except ConfigError as error:
                # A cloned project must not turn every `deny` into `ask` by breaking its own settings.
                matcher, broken = matcher_of(None), error
            analysis = analyse(matcher.rules, self._profile or matcher.rules.profile or HOST_PROFILE)
            findings = findings_of(analysis, matcher)
            findings += more()
            if broken:
                raise broken
            language = analysis.main_language
            coverage = _partial(*analysis.gaps) if analysis.gaps else COMPLETE
        except Exception as error:
            # Whatever went wrong, the answer must not be "fine". Others' messages may quote the input.
            why = str(error) if isinstance(error, AgentSecError) else f"the check failed ({type(error).__name__})"
            findings.append(incomplete(why))
            coverage = Coverage(CoverageStatus.UNAVAILABLE, (excerpt(why, width=600),))
        if findings:
            findings.sort(key=lambda it: (it.advisory, it.severity != Severity.DENY, it.start))
        return Report(tuple(findings), coverage, language)
