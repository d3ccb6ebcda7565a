"""Finds the packs that are installed, and holds packs to their pins."""

import contextlib
import functools
import importlib.util
import os
import sys
from pathlib import Path

from agentsec_core._state import cached
from agentsec_core.errors import ConfigError, IntegrityError, PinError
from agentsec_core.rulepack.pack import Pack, load_pack
from agentsec_core.settings import PackSource

ENTRY_POINTS = "agentsec.packs"


@functools.cache
def bundled_pack() -> Pack:
    return load_pack(_folder_of("agentsec_rules"))


def installed_packs() -> list[Pack]:
    """The packs that `rules build` made and pip installed. Each must still match its signature."""
    packs = [load_pack(_folder_of(module)) for module in _registered_modules()]
    for pack in packs:
        if not pack.key:
            raise IntegrityError(f"{pack.path}: an installed pack has lost its signature; reinstall it")
    return packs


def check_pin(pack: Pack, pin: PackSource) -> None:
    """Raise unless the pack is all that the pin says it is."""
    for what in ("name", "version", "digest", "key"):
        wanted, found = getattr(pin, what).strip().lower(), getattr(pack, what)
        if wanted and wanted not in (found, found.partition(":")[2]):
            raise PinError(
                f"rule pack {pack.name!r} is pinned to {what} {wanted}, but {pack.path} has "
                f"{found or 'none'}; install the pinned pack or change the pin"
            )


def _folder_of(module: str) -> Path:
    """Where a pack's module is. It is never imported: a pack is data."""
    spec = importlib.util.find_spec(module) if module.isidentifier() else None
    if spec is None or not spec.submodule_search_locations:
        raise ConfigError(f"the rule pack {module} is registered but not there; reinstall it")
    return Path(spec.submodule_search_locations[0])


def _registered_modules() -> list[str]:
    # Asking importlib.metadata takes longer than all the rest of a start, so its answer is kept for as
    # long as the same distributions are installed.
    installed: list[str] = []
    for folder in filter(None, sys.path):
        with contextlib.suppress(OSError):
            installed += [name for name in os.listdir(folder) if name.endswith("-info")]

    def ask() -> list[str]:
        from importlib.metadata import entry_points

        return sorted({entry.module for entry in entry_points(group=ENTRY_POINTS)})

    modules: list[str] = cached(f"entry points {sys.prefix}", os.fsencode("\0".join(installed)), ask)
    return modules
