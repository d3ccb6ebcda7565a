"""The `ledger` section. A project's settings have no say in it: trust in a skill is the user's."""

import dataclasses
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from agentsec_core.errors import ConfigError, InputError
from agentsec_core.settings.base import Section


@dataclass(frozen=True)
class LedgerSettings(Section):
    """Where skills are, and whose signatures count."""

    skill_dirs: tuple[str, ...] | str = ()
    """More skills: a skill's folder, `folder/*` for those in a folder, or `folder/**` for those at any depth."""
    default_dirs: bool = True
    """Whether the folders of the known hosts are searched."""
    skill_meta: bool = True
    """Whether a copy of each history is kept in the skill's own `.skill-meta`."""
    snapshot_days: float = 90
    """How long the files of a replaced version are kept. Those of the ten newest and the exposed one always are."""
    exposure_dir: str = ""
    """The folder of trusted snapshots. Empty means `ledger/exposed` in the data folder."""
    publisher_keys: tuple[str, ...] | str = ()
    """For `verify`: `ed25519:<hex>`, or the path of an OpenPGP public key."""

    def __post_init__(self) -> None:
        self._as_tuples("skill_dirs", "publisher_keys")
        self._set("skill_dirs", tuple(map(os.fspath, self.skill_dirs)))
        self._set("exposure_dir", os.fspath(self.exposure_dir))
        if not self.snapshot_days >= 0:
            raise InputError("`snapshot_days` must be 0 or more")
        for pattern in self.skill_dirs:
            if "*" in pattern.removesuffix("/**").removesuffix("/*"):
                raise InputError(f"`skill_dirs`: {pattern!r} may have a star only in a final /* or /**")
        files = [key for key in self.publisher_keys if not key.lower().startswith("ed25519:")]
        for path in (*self.skill_dirs, *files, *filter(None, [self.exposure_dir])):
            if not os.path.isabs(os.path.expanduser(path)):
                raise InputError(f"{path!r} must be an absolute path, or start with ~")

    def above(self, floor: "LedgerSettings | None") -> Self:
        """These settings, with the administrator's skills too. If that file names publishers, no others count."""
        if floor is None:
            return self
        return dataclasses.replace(
            self,
            skill_dirs=(*floor.skill_dirs, *self.skill_dirs),
            snapshot_days=max(self.snapshot_days, floor.snapshot_days),
            publisher_keys=floor.publisher_keys or self.publisher_keys,
        )

    def with_file(self, path: Path) -> Self:
        """Add what one of AgentSecCore's JSON files says, if it is there."""
        if not path.is_file():
            return self
        try:
            data = json.loads(path.read_bytes())
            more, defaults = data.get("managedSkillDirs", []), data.get("enableDefaultSkillDirs", True)
            if "skillDirs" in data:
                raise InputError("rename `skillDirs` to `managedSkillDirs`")
            if not isinstance(more, list) or not isinstance(defaults, bool):
                raise InputError("`managedSkillDirs` must be a list, and `enableDefaultSkillDirs` true or false")
            return dataclasses.replace(
                self, skill_dirs=(*self.skill_dirs, *more), default_dirs=self.default_dirs and defaults
            )
        except (OSError, ValueError, TypeError, AttributeError) as error:
            raise ConfigError(f"{path}: cannot be used: {error}") from None
