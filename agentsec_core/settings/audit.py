"""The `audit` section. A project's settings have no say in it: the store belongs to the user."""

import dataclasses
import os
from dataclasses import dataclass, field
from typing import Any, Self

from agentsec_core.errors import InputError
from agentsec_core.settings.base import Section

_MOST_DAYS = 36_500


@dataclass(frozen=True)
class ExporterSettings(Section):
    """An exporter to switch on: `otlp`, `actrail`, `telemetry`, or the name of a plug-in."""

    name: str
    target: str = ""
    """Its URL or file. Empty means the exporter's default."""
    options: dict[str, str] = field(default_factory=dict, repr=False, hash=False)

    def __post_init__(self) -> None:
        self._set("name", self.name.strip().lower())


@dataclass(frozen=True)
class AuditSettings(Section):
    """How long evidence is kept, and where copies of it go."""

    event_days: float = 30
    observability_days: float = 7
    archive_days: float = 365
    """How long the signed archives of expired records are kept. With 0, none are written."""
    jsonl: bool = True
    """Whether each record is also appended to a JSONL file."""
    jsonl_megabytes: float = 0
    """The size at which that file rotates. 0 means 100 for events and 256 for observability."""
    exporters: tuple[ExporterSettings, ...] = ()

    def __post_init__(self) -> None:
        self._as_tuples("exporters")
        for name in ("event_days", "observability_days"):
            if not 0 < getattr(self, name) <= _MOST_DAYS:
                raise InputError(f"`{name}` must be more than 0 and at most {_MOST_DAYS}")
        for name in ("archive_days", "jsonl_megabytes"):
            if not 0 <= getattr(self, name) <= _MOST_DAYS:
                raise InputError(f"`{name}` must be from 0 to {_MOST_DAYS}")

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        data["exporters"] = [ExporterSettings(**entry) for entry in data.get("exporters", ())]
        return cls(**data)

    def above(self, floor: "AuditSettings | None") -> Self:
        """These settings, keeping at least what the administrator's keep and exporting wherever they do."""
        if floor is None:
            return self
        return dataclasses.replace(
            self,
            event_days=max(self.event_days, floor.event_days),
            observability_days=max(self.observability_days, floor.observability_days),
            archive_days=max(self.archive_days, floor.archive_days),
            jsonl=self.jsonl or floor.jsonl,
            exporters=(*floor.exporters, *(own for own in self.exporters if own not in floor.exporters)),
        )

    def with_variables(self) -> Self:
        """Add the exporters that AgentMoss's and AgentSecCore's variables switch on."""
        asked = []
        if os.environ.get("ACTRAIL_ENABLED", "").strip().lower() in ("1", "true"):
            asked.append(ExporterSettings("actrail", os.environ.get("ACTRAIL_STORAGE_PATH", "").strip()))
        if path := os.environ.get("AGENT_SEC_TELEMETRY_LOG_PATH", "").strip():
            asked.append(ExporterSettings("telemetry", path))
        kept = [own for own in self.exporters if all(own.name != other.name for other in asked)]
        return dataclasses.replace(self, exporters=(*kept, *asked))
