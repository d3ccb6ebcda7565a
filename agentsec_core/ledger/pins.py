"""Remembers what each tool's definition was at first use, so that a later change is noticed."""

import json
from pathlib import Path
from typing import NamedTuple

from agentsec_core.store.database import Database
from agentsec_core.store.keys import Keys

_MIGRATIONS = [["CREATE TABLE tool_pins (name TEXT PRIMARY KEY, digest TEXT NOT NULL, approved INTEGER NOT NULL)"]]


class Pin(NamedTuple):
    """Both digests are keyed: a server's command line can hold a secret, and a pin must not be forgeable."""

    name: str
    digest: str


class ToolPins:
    def __init__(self, folder: Path) -> None:
        self._keys = Keys(folder / "keys")
        self._database = Database(folder / "tool-pins.db", "tool_pins", _MIGRATIONS)

    def pin_of(self, server: str, tool: str, definition: object) -> Pin:
        name = json.dumps([server, tool])
        content = name + json.dumps(definition, sort_keys=True)
        return Pin(self._keys.digest("tool pin", name, 16), self._keys.digest("tool pin", content, 16))

    def status(self, pin: Pin) -> str:
        """`new`, `same`, `approved` (the same, and a person has seen it) or `changed`."""
        with self._database.read() as tables:
            row = tables.row("SELECT digest, approved FROM tool_pins WHERE name = ?", pin.name)
        if row is None:
            return "new"
        return "changed" if row[0] != pin.digest else "approved" if row[1] else "same"

    def keep(self, pin: Pin, approved: bool = False) -> None:
        """Only an approved definition replaces an earlier one."""
        otherwise = "UPDATE SET digest = excluded.digest, approved = 1" if approved else "NOTHING"
        with self._database.write(durable=approved) as tables:
            tables.run(f"INSERT INTO tool_pins VALUES (?,?,?) ON CONFLICT (name) DO {otherwise}", *pin, int(approved))
