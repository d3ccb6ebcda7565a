"""Spells out a person's own entries as a pack, and refuses those that could not run."""

import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from agentsec_core.rulepack import discovery
from agentsec_core.rulepack.pack import Pack
from agentsec_core.rulepack.patterns import Command
from agentsec_core.rulepack.places import canonical
from agentsec_core.settings.live import TRUSTS, Checklist, Entry

MOST_CHARS = 2000
SOURCE = "live policy"
EVERY_AGENT = "*"
EFFECTS = {"deny_read": ["read"], "deny_write": ["write", "delete", "permit"]}
EFFECTS["deny_both"] = EFFECTS["deny_read"] + EFFECTS["deny_write"]

_MOST_REPEATS = 10_000
_STREAMS = ("/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr")
_MESSAGES = {
    "path": ("Touches a path that you protect.", "访问了受保护的路径。"),
    "outside": ("Touches a path outside the folders that you allow.", "访问了允许范围之外的路径。"),
    "exception": ("An exception to a rule.", "规则的例外。"),
    "trusted_tool": ("A tool that this agent is trusted with.", "该智能体可信任的工具。"),
    "trusted_skill": ("A skill that this agent is trusted with.", "该智能体可信任的技能。"),
    "": ("Matches a rule of your own.", "命中自定义规则。"),
}


def pack_of(entries: Iterable[Entry], checklists: dict[str, Checklist], path: Path, home: str) -> Pack:
    """Exceptions are left out: they are overrides."""
    content: Any = {name: type(part)() for name, part in discovery.bundled_pack().content.items()}
    content["checklists"] = {name: {"text": it.text, "keywords": list(it.keywords)} for name, it in checklists.items()}
    sources = {}
    for entry in entries:
        if entry.kind in TRUSTS:
            traits = content["agents"].setdefault(entry.agent or EVERY_AGENT, {})
            traits.setdefault(TRUSTS[entry.kind], []).append(entry.value)
        elif entry.kind != "exception":
            name, clauses = entry.id, list(_clauses(entry))
            rule = {"id": name, "severity": entry.severity, "message": message_of(entry)}
            rule |= {"risk_type": entry.risk_type or "custom_rule", "examples": {"hit": [], "pass": []}}
            if entry.agent:
                content["sessions"].append({**rule, "agents": [entry.agent], "steps": [{"match": clauses}]})
            else:
                content["rules"].append({**rule, "match": clauses})
            content["places"] += _places(entry, home)
            sources[name] = f"{entry.origin or SOURCE}: {name}"
    return Pack(SOURCE, "", "", "", "", path, content, sources)


def message_of(entry: Entry) -> dict[str, str]:
    english, chinese = _MESSAGES.get(entry.kind, _MESSAGES[""])
    return {"en": entry.reason or english, "zh": entry.reason or chinese}


def check(entry: Entry) -> None:
    """Raise a `ValueError` that says what is wrong, without quoting the entry."""
    if not (entry.value.strip() or entry.path) or len(entry.value) > MOST_CHARS or "\0" in entry.value:
        raise ValueError(f"a rule's value must have 1 to {MOST_CHARS} characters, none of them NUL")
    if entry.deny_mode not in EFFECTS:
        raise ValueError(f"`deny_mode` must be one of {', '.join(EFFECTS)}")
    if entry.kind == "command":
        try:
            Command(entry.value)
        except ValueError:
            raise ValueError(
                "a command pattern starts with a program, and no term mixes options and operands"
            ) from None
    elif entry.kind == "path":
        parts = _spelled(entry.value, "").split("/")
        if (
            any(part.count("*") > 1 and part != "**" for part in parts)
            or ".." in parts
            or not "".join(parts).strip("*")
        ):
            raise ValueError("a path must name something, with no `..` and at most one * in each part")
    elif entry.kind == "outside" and not all(it.startswith("/") for it in entry.value.split()):
        raise ValueError("`outside` takes absolute folders, separated by spaces")
    elif entry.kind == "pattern":
        _check_pattern(entry)


def _expression(entry: Entry) -> str:
    return re.escape(entry.value) if entry.kind == "keyword" else entry.value


def _check_pattern(entry: Entry) -> None:
    import regex

    if re.search(r"\(\?(?:R|[+-]?\d|&|P[>&])", entry.value):
        raise ValueError("a pattern must not call itself or its groups")
    if re.search(r"\(\?[\w-]*x", entry.value):
        raise ValueError("a pattern must not use the flag x")
    # Compiling writes a repeat out in full, with no limit on time or memory, and those of groups multiply.
    repeats = re.findall(r"(\)?)(?:\{(\d+)|\+)", entry.value)
    counts = [(of_group, int(least or 1) + 1) for of_group, least in repeats]
    single = sum(count for of_group, count in counts if not of_group)
    if math.prod(count for of_group, count in counts if of_group) * max(single, 1) > _MOST_REPEATS:
        raise ValueError(f"a pattern's repeats, multiplied out, must come to at most {_MOST_REPEATS}")
    try:
        regex.compile(entry.value, regex.IGNORECASE)
    except regex.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    except (RecursionError, OverflowError, KeyError, IndexError, AttributeError):
        raise ValueError("not a regular expression that can be compiled") from None


def _clauses(entry: Entry) -> Iterator[dict[str, Any]]:
    if entry.kind == "command":
        yield {"command": [" ".join(entry.value.split())]}
    elif entry.kind == "tool":
        yield {"effect": ["tool"], "target": entry.value}
    elif entry.kind == "outside":
        inside = [it.rstrip("/") + tail for it in entry.value.split() for tail in ("", "/*")]
        yield {"effect": [*EFFECTS["deny_both"], "enter"], "target": "!" + "|".join([*inside, *_STREAMS])}
    elif entry.kind == "path":
        yield {"effect": EFFECTS[entry.deny_mode], "place": entry.id}
        if entry.deny_mode != "deny_read":
            yield {"effect": ["delete", "permit"], "tags": "recursive", "place": f"{entry.id}-above"}
        if entry.deny_mode != "deny_write":
            yield {"effect": ["read"], "tags": "recursive archive|copy", "place": f"{entry.id}-above"}
    else:
        yield {"effect": ["tool"], "content": _expression(entry), "bare": True}


def _places(entry: Entry, home: str) -> list[dict[str, Any]]:
    if entry.kind != "path":
        return []
    path = _spelled(entry.value, home)
    parts = path.partition("*")[0].split("/")
    above = ["/".join(parts[:count]) for count in range(1, len(parts))]
    return [{"name": entry.id, "paths": [path + "/**"]}, {"name": f"{entry.id}-above", "paths": above}]


def _spelled(path: str, home: str) -> str:
    """As a place spells it. A relative path counts in any folder, and one that starts with `./` in the project."""
    path = re.sub(r"(?i)^(\$home|\$\{home\}|%userprofile%)(?=/|$)", "~", path.strip().replace("\\", "/"))
    path = re.sub(r"/(\.?/)+", "/", path).removesuffix("/**").rstrip("/")
    if re.match(r"/|[A-Za-z]:(/|$)", path):
        return canonical(path, home)
    return path if re.match(r"(~|\.|\*\*)(/|$)", path) else f"**/{path}"
