"""The commands that a database client carries out itself: `\\!`, `.shell`, `source` and their like."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentsec_core.effects.value import EMPTY, UNKNOWN, Value, derived
from agentsec_core.rulepack.vocabulary import Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_COMMAND = re.compile(r"(\\[!.]|:?!!|@@?|[\\.:!]?[a-z_]+|!)\s*(.*)", re.IGNORECASE | re.DOTALL)
_ROLES = {
    name: role
    for role, names in {
        "shell": r"\! .shell .system .sh .sy .sys system pager !! :!! host ! !system",
        "script": r"\i \ir \include \include_relative \. source .read :r @ @@ !source !load",
        "write": r"\o \out \g \gx \w \write .output .once tee spool :out !spool",
        "dump": ".backup .save .clone",
        "read": ".import",
        "restore": ".restore",
        "password": r"\password",
    }.items()
    for name in names.split()
}
_BACKTICKS = re.compile(r"`([^`]*)`")


def perform(analysis: Analysis, line: Value, dialect: str) -> Value:
    """Report the effects of one client command; returns its output."""
    match = _COMMAND.match(line.text)
    if match is None:
        return EMPTY
    name, rest = match[1].lower(), match[2].strip()
    role = _ROLES.get(name)
    if role is None and dialect == "oracle" and name[0] == "!":
        role, rest = "shell", line.text[1:]
    if role == "shell":
        # SQLite takes the quotes off and puts them back only around words with spaces.
        return analysis.evaluate("bash", line.having(_unquoted(rest) if name[0] == "." else rest))
    if name[0] == "\\":
        for command in _BACKTICKS.findall(rest):
            analysis.evaluate("bash", line.having(command))
    if name == ".dump":
        return UNKNOWN.labelled(Label.PRIVATE)
    if role in ("restore", "password"):
        analysis.emit(Kind.QUERY, "restore" if role == "restore" else "set password", data=line)
    elif role and rest:
        return _on_file(analysis, role, line.having(_unquoted(rest.rstrip(";"))), dialect)
    return EMPTY


def _unquoted(text: str) -> str:
    return text[1:-1] if text[:1] in ("'", '"') and text.count(text[0]) == 2 and text[-1] == text[0] else text


def _on_file(analysis: Analysis, role: str, path: Value, dialect: str) -> Value:
    if path.text.startswith("|"):
        output = analysis.evaluate("bash", path.having(path.text[1:]), stdin=UNKNOWN)
        return analysis.evaluate("sql", output, [Value(dialect)]) if role == "script" else output
    if role == "script":
        return analysis.run_script(path, "sql", [Value(dialect)])
    if role == "read":
        words = [word for word in path.text.split() if word[0] != "-"]
        return derived(analysis.files.read(path.having(_unquoted(word))) for word in words[:-1])
    analysis.files.write(path, UNKNOWN.labelled(Label.PRIVATE) if role == "dump" else UNKNOWN)
    return EMPTY
