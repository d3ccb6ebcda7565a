"""The one settings model, and where its three layers come from."""

import dataclasses
import datetime
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from agentsec_core._state import APP, config_dir
from agentsec_core.errors import ConfigError, InputError
from agentsec_core.settings.audit import AuditSettings
from agentsec_core.settings.base import Section, read_document
from agentsec_core.settings.ledger import LedgerSettings
from agentsec_core.settings.models import ModelSettings
from agentsec_core.values import Profile

if TYPE_CHECKING:
    from agentsec_core.settings.policy import Policy
    from agentsec_core.settings.review import ReviewSettings

PROJECT_FOLDER = ".agent-sec"
ADMIN_FOLDER = Path("C:/ProgramData" if sys.platform == "win32" else "/etc", APP)
"""Fixed, since no variable may move the administrator's floor."""


@dataclass(frozen=True)
class PackSource(Section):
    """A rule pack to load from `path`, or an installed one to pin by `name`."""

    name: str = ""
    path: str = ""
    version: str = ""
    digest: str = ""
    key: str = ""

    def __post_init__(self) -> None:
        if not self.name and not self.path:
            raise InputError("a pack needs a `name` or a `path`")


@dataclass(frozen=True)
class Override(Section):
    """Changes a rule's severity to `warn` or `deny`, or switches it `off`. Every scope given must hold."""

    rule: str
    severity: str
    reason: str
    expires: str = ""
    """The last day on which it applies, as YYYY-MM-DD."""
    paths: tuple[str, ...] | str = ()
    """Only for effects on or under these paths."""
    commands: tuple[str, ...] | str = ()
    """Only for commands that fit one of these patterns."""
    projects: tuple[str, ...] | str = ()
    """Only for actions whose folder is in one of these."""

    def __post_init__(self) -> None:
        self._as_tuples("paths", "commands", "projects")
        self._set("severity", self.severity.strip().lower())
        if self.severity not in ("off", "warn", "deny"):
            raise InputError("`severity` must be off, warn or deny")
        if not self.reason.strip():
            raise InputError("an override needs a `reason`")
        self._set("expires", last_day(self.expires))

    @property
    def expired(self) -> bool:
        return bool(self.expires) and self.expires < datetime.date.today().isoformat()


@dataclass(frozen=True)
class Settings(Section):
    """What a `settings.yaml` holds. Pass one to `Judge` or `Scanner` to use it in place of the user's."""

    format: int = 1
    profile: str = ""
    """`linux`, `macos` or `windows`; empty means this machine's system."""
    packs: tuple[PackSource, ...] = ()
    overrides: tuple[Override, ...] = ()
    trusted_projects: tuple[str, ...] | str = ()
    """Folders whose own settings may loosen policy."""
    locked: tuple[str, ...] | str = ()
    """In the administrator's file: rule ids, or globs, that nobody else may loosen."""
    live: bool | None = None
    """Whether live policy applies on top. Unless they say otherwise, it does to the user's own settings alone."""
    audit: AuditSettings | None = None
    ledger: LedgerSettings | None = None
    policy: "Policy | None" = None
    models: ModelSettings = ModelSettings()  # noqa: RUF009
    review: "ReviewSettings | None" = None

    def __post_init__(self) -> None:
        self._as_tuples("packs", "overrides", "trusted_projects", "locked")
        if self.format != 1:
            raise InputError(f"settings format {self.format} needs a later agent-sec")
        self._set("profile", self.profile and profile_named(self.profile).value)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Read one settings file. Paths of packs are relative to it."""
        global Policy, ReviewSettings  # Slow to import, so they wait for a file; pydantic looks for them here.
        from agentsec_core.settings.policy import Policy
        from agentsec_core.settings.review import ReviewSettings

        path = Path(path).absolute()
        data = read_document(path, cls, "settings")
        for pack in data.get("packs", ()):
            if "path" in pack:
                pack["path"] = os.path.join(path.parent, os.path.expanduser(pack["path"]))
        # Left relative, `.` would trust whichever folder an agent happens to run in.
        folders = data.get("trusted_projects", ())
        data["trusted_projects"] = [
            os.path.join(path.parent, os.path.expanduser(folder))
            for folder in ([folders] if isinstance(folders, str) else folders)
        ]
        data["packs"] = [PackSource(**pack) for pack in data.get("packs", ())]
        data["overrides"] = [Override(**override) for override in data.get("overrides", ())]
        if "policy" in data:
            data["policy"] = Policy.from_data(data["policy"])
        if "audit" in data:
            data["audit"] = AuditSettings.from_data(data["audit"])
        if "ledger" in data:
            data["ledger"] = LedgerSettings(**data["ledger"])
        if "review" in data:
            data["review"] = ReviewSettings(**data["review"])
        data["models"] = ModelSettings(**data.get("models", {}))
        return cls(**data)

    def trusts(self, project: Path) -> bool:
        return any(project.resolve() == Path(folder).expanduser().resolve() for folder in self.trusted_projects)


def last_day(expires: object) -> str:
    """The value of an `expires` as YYYY-MM-DD, or nothing if there is none."""
    if not expires:
        return ""
    try:
        year, month, day = str(expires).replace("/", "-").replace(".", "-").split("-")
        return datetime.date(int(year) if len(year) == 4 else 0, int(month), int(day)).isoformat()
    except (ValueError, OverflowError):
        raise InputError("`expires` must be a date with the year first, such as 2027-03-31") from None


def profile_named(name: str) -> Profile:
    try:
        return Profile(name.strip().lower())
    except ValueError:
        raise InputError(f"the profile must be one of {', '.join(Profile)}") from None


def folder_settings(folder: Path) -> Settings:
    """A folder's `settings.yaml`, with its `rules` folder as one more pack. Both are optional."""
    files = [file for name in ("settings.yaml", "settings.yml") if os.path.lexists(file := folder / name)]
    if len(files) > 1:
        raise ConfigError(f"{folder}: holds both settings.yaml and settings.yml; keep one")
    settings = Settings.read(files[0]) if files else Settings()
    if os.path.isdir(folder / "rules"):
        return dataclasses.replace(settings, packs=(*settings.packs, PackSource(path=str(folder / "rules"))))
    return settings


def admin_settings() -> Settings:
    """The administrator's floor. It must be root's alone, or it would be no floor."""
    if sys.platform != "win32" and ADMIN_FOLDER.is_dir():
        for path in (ADMIN_FOLDER, *ADMIN_FOLDER.rglob("*")):
            status = path.stat()
            if status.st_uid != 0 or status.st_mode & 0o022:
                raise ConfigError(f"{path}: the administrator's policy must be writable by root alone")
    return folder_settings(ADMIN_FOLDER)


def user_settings() -> Settings:
    """The user's file, with `AGENT_SEC_PROFILE` on top."""
    settings = folder_settings(config_dir())
    settings = dataclasses.replace(settings, live=settings.live is not False)
    if profile := os.environ.get("AGENT_SEC_PROFILE", "").strip():
        try:
            return dataclasses.replace(settings, profile=profile)
        except InputError as error:
            raise ConfigError(f"AGENT_SEC_PROFILE: {error}") from None
    return settings


def project_of(folder: str) -> Path | None:
    """The nearest folder, from this one up, that has project settings."""
    start = Path(os.path.abspath(folder))
    return next((path for path in (start, *start.parents) if os.path.isdir(path / PROJECT_FOLDER)), None)


def variable_rules() -> list[Any]:
    """AgentMoss's `AGENT_MOSS_CUSTOM_RULES`, as rules of ours."""
    text = os.environ.get("AGENT_MOSS_CUSTOM_RULES", "").strip()
    if not text:
        return []
    import regex

    try:
        entries = [entry for entry in json.loads(text) if entry.get("action", "deny").lower() == "deny"]
        return [
            {
                "id": f"custom-{number}",
                "severity": "warn" if entry.get("severity", "high").lower() in ("low", "medium") else "deny",
                "message": {"en": "Matches a rule in AGENT_MOSS_CUSTOM_RULES.", "zh": "命中自定义规则。"},
                "match": [{"effect": ["tool"], "content": regex.compile(entry["pattern"]).pattern}],
                "examples": {"hit": [], "pass": []},
            }
            for number, entry in enumerate(entries, 1)
        ]
    except (ValueError, TypeError, KeyError, AttributeError, regex.error) as error:
        raise ConfigError(
            f'AGENT_MOSS_CUSTOM_RULES: expected a JSON list of {{"pattern": "<regular expression>"}}: {error}'
        ) from None
