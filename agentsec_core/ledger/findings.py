"""Findings as manifests hold them, from the built-in scanners or from somebody's review."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

from agentsec_core.errors import InputError
from agentsec_core.ledger.manifest import LEVELS, Record, canonical, gravest, now
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.scanner.skill.results import CODE, SCANNERS, STATIC, SkillFinding
from agentsec_core.text.display import printable
from agentsec_core.values import Finding, Severity

VETTER = "skill-vetter"
MAX_BYTES = 2 * 1024 * 1024
"""One review's findings."""
_MAX_NESTING = 8
_MAX_TEXT = 2000
_NAME = re.compile(r"[\w.+:/@-]{1,100}")
_LINE = re.compile(r"\s*(\d{1,9})(?:\.0)?\s*")
_DESCRIPTIONS = {
    VETTER: "A review in four phases by an agent, recorded with certify",
    CODE: "What the skill's scripts would do",
    STATIC: "Its instructions, front matter, links and all other files",
}


def registered_scanners() -> list[Record]:
    return [
        {
            "name": name,
            "type": "builtin" if name in SCANNERS else "skill",
            "parser": "findings-array",
            "enabled": True,
            "autoInvocable": name in SCANNERS,
            "description": description,
        }
        for name, description in _DESCRIPTIONS.items()
    ]


def builtin_scanners(names: Iterable[str] | None) -> tuple[str, ...]:
    wanted = SCANNERS if names is None else [names] if isinstance(names, str) else list(names)
    wanted = [str(name).strip().lower() for name in wanted]
    if not wanted or not set(wanted) <= set(SCANNERS):
        raise InputError(f"the scanners that can be run are {' and '.join(SCANNERS)}; record others with `certify`")
    return tuple(name for name in SCANNERS if name in wanted)


def scan_entry(scanner: str, version: str, findings: list[Record]) -> Record:
    status = gravest(finding["level"] for finding in findings)
    return {"scanner": scanner, "version": version, "status": status, "findings": findings, "scannedAt": now()}


def scanner_of(finding: Finding) -> str:
    return finding.scanner if isinstance(finding, SkillFinding) else STATIC


def to_record(finding: Finding) -> Record:
    place = {"file": finding.file, "line": finding.line} if isinstance(finding, SkillFinding) else {}
    notes = ("evidence", "detail", "safer", "message_zh", "risk_type")
    return {
        "rule": finding.rule_id,
        "level": "pass" if finding.advisory else str(finding.severity),
        "message": finding.message,
        **{name: value for name, value in place.items() if value},
        "metadata": {name: value for name in notes if (value := getattr(finding, name))},
    }


def from_record(record: Record) -> SkillFinding:
    def note(name: str, default: str = "") -> str:
        value = record["metadata"].get(name)
        return value if isinstance(value, str) else default

    return SkillFinding(
        record["rule"],
        Severity.DENY if record["level"] == "deny" else Severity.WARN,
        record["message"],
        evidence=note("evidence"),
        detail=note("detail"),
        safer=note("safer"),
        message_zh=note("message_zh"),
        risk_type=note("risk_type", "custom_rule"),
        advisory=record["level"] == "pass",
        file=record.get("file", ""),
        line=record.get("line", 0),
        scanner=record["scanner"],
    )


def read_findings(path: str) -> object:
    """The JSON in a findings file, not yet validated."""
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES} bytes")
        return json.loads(content, object_pairs_hook=_once_each)
    except OSError as error:
        raise InputError(f"{printable(path)}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{printable(path)}: not a findings file: {error}") from None


def review_entry(scanner: str, version: str, report: object) -> Record:
    """A scan entry from an untrusted report. One entry that cannot be understood refuses the whole."""
    scanner = excerpt(scanner.strip(), width=200).lower()  # A credential, once masked, is no name.
    if not _NAME.fullmatch(scanner):
        raise InputError("a scanner's name is up to 100 letters, digits and signs, such as skill-vetter")
    if scanner in SCANNERS:
        raise InputError(f"only a scan can speak for {scanner}; give the review a name of its own")
    entries = report.get("findings") if isinstance(report, dict) else report
    if not isinstance(entries, list | tuple):
        raise InputError('findings must be an array, or an object with a "findings" array')
    findings = []
    for number, entry in enumerate(entries, 1):
        try:
            findings.append(_finding(entry))
        except InputError as error:
            raise InputError(f"finding {number}: {error}; nothing was signed") from None
    return scan_entry(scanner, excerpt(version, width=100), findings)


def no_milder(new: Record, old: Record | None) -> Record:
    """A second report on the same files, with the first's denials and all that was graver."""

    def stands(finding: Record) -> bool:
        return finding["level"] == "deny" or LEVELS.index(finding["level"]) > LEVELS.index(new["status"])

    kept = {canonical(it): it for it in (*filter(stands, old["findings"] if old else ()), *new["findings"])}
    return scan_entry(new["scanner"], new["version"], list(kept.values()))


def denials(scans: Iterable[Record]) -> set[bytes]:
    """What a person who allows a denied skill has been shown."""
    return {
        canonical([scan["scanner"], finding["rule"], finding.get("file")])
        for scan in scans
        for finding in scan["findings"]
        if finding["level"] == "deny"
    }


def _once_each(pairs: list[tuple[str, Any]]) -> Record:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return found


def _finding(entry: object) -> Record:
    if not isinstance(entry, dict):
        raise InputError("it must be an object")
    rest = {name: value for name, value in entry.items() if value is not None}
    rule, level, message, file = (rest.pop(name, "") for name in ("rule", "level", "message", "file"))
    line, metadata = rest.pop("line", 0), rest.pop("metadata", {})
    if not isinstance(rule, str) or not rule.strip():
        raise InputError('it needs a "rule"')
    if not isinstance(level, str) or level.strip().lower() not in LEVELS:
        raise InputError('its "level" must be deny, warn or pass')
    if not isinstance(message, str) or not isinstance(file, str) or not isinstance(metadata, dict):
        raise InputError('its "message" and "file" must be text, and its "metadata" an object')
    if not isinstance(line, int | float | str) or not (number := _LINE.fullmatch(str(line))):
        raise InputError('its "line" must be a whole number')
    place = {"file": _masked(file), "line": int(number[1])}
    return {
        "rule": excerpt(rule.strip(), width=100),
        "level": level.strip().lower(),
        "message": _masked(message),
        **{name: value for name, value in place.items() if value},
        "metadata": _masked(rest | metadata),
    }


def _masked(value: object, name: str = "", depth: int = 0) -> Any:
    """JSON data with credentials masked. A value is read together with its key, which may give it away."""
    if depth > _MAX_NESTING:
        raise InputError(f"it is nested more than {_MAX_NESTING} levels deep")
    if isinstance(value, str):
        return excerpt(f'{name}="{value}', len(name) + 2, width=_MAX_TEXT)
    if isinstance(value, dict):
        return {_masked(str(key)): _masked(item, str(key), depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(item, name, depth + 1) for item in value]
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise InputError("it holds a value that is not JSON")
