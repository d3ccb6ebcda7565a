"""Prints docs/api.md from the public names and their docstrings."""

import inspect
import re
import textwrap
from pathlib import Path

import griffe

import agentsec_core

ROOT = Path(__file__).absolute().parent.parent
OPENING = """\
# API reference

Everything here is imported from `agentsec_core`. Names that are not listed may change in any release.
The [adapters](adapters.md) and the [range](redteam.md) list theirs on their own pages.
A method marked *async* has a twin with the prefix `a` that takes the same arguments and never stalls the event loop.
`make docs` writes this page from the docstrings."""
SECTIONS = {
    "Entry points": "Guard Session Judge Scanner Ledger Auditor Sandbox LivePolicy",
    "Actions and results": "Action Decision ScanResult Finding Coverage Question StoredQuestion Approval SandboxResult",
    "Evidence": "Context Receipt Filter Verification",
    "Your own checks": "Layer Detector NerDetector",
}
INTERNAL = {"policies_for", "reviewer", "scratch", "is_locked"}
"""What only the guard's own parts call."""


def text_of(member):
    """Docstrings are Markdown already, but for their indented examples."""
    text = member.docstring.value if member.docstring else ""
    return re.sub(r"(?m)(?<=\n\n)(?:    .*\n?)+", lambda it: f"```text\n{textwrap.dedent(it[0]).rstrip()}\n```\n", text)


def signature(name, function):
    parts = []
    for it in function.parameters:
        stars = {"variadic positional": "*", "variadic keyword": "**"}.get(it.kind.value, "")
        if it.kind.value == "keyword-only" and not any(part.startswith("*") for part in parts):
            parts.append("*")
        if it.name not in ("self", "cls"):
            parts.append(stars + it.name + (f"={it.default}" if it.default and not stars else ""))
    returns = "" if str(function.returns) == "None" else f" -> {function.returns}"
    return f"{name}({', '.join(parts)}){returns}"


def entry(head, member, note=""):
    return f"- `{head}`{note}" + (":\n" + textwrap.indent(text_of(member), "  ") if member.docstring else "")


def members(kind, found):
    for name, member in found.all_members.items():
        twin = name.startswith("a") and name[1:] in found.all_members
        if name.startswith("_") or twin or (member.is_alias and not member.inherited):
            continue
        if name in INTERNAL or "not a stable interface" in text_of(member):
            continue
        if member.is_function and member.docstring:
            yield entry(signature(name, member), member, ", *async*" * hasattr(kind, f"a{name}"))
        elif member.is_attribute and (member.docstring or "__init__" not in found.members):
            yield entry(f"{name}: {member.annotation}" if member.annotation else name, member)


def describe(package, name):
    kind = getattr(agentsec_core, name)
    found = package[f"{kind.__module__.partition('.')[2]}.{name}"]
    parts = [f"### {name}"]
    if "__init__" in found.members and found["__init__"].lineno:
        parts.append(f"`{signature(name, found['__init__'])}`")
    return "\n\n".join(filter(None, [*parts, text_of(found), "\n".join(members(kind, found))]))


def page():
    package = griffe.load("agentsec_core", search_paths=[ROOT], allow_inspection=False)
    sections = {title: names.split() for title, names in SECTIONS.items()}
    rest = {name: getattr(agentsec_core, name) for name in agentsec_core.__all__ if name[0] != "_"}
    rest = {name: kind for name, kind in rest.items() if name not in " ".join(SECTIONS.values()).split()}
    enumerations = {name: kind for name, kind in rest.items() if issubclass(kind, str)}
    errors = {name: kind for name, kind in rest.items() if issubclass(kind, Exception)}
    sections["Settings"] = [name for name in rest if name not in enumerations | errors]
    parts = [OPENING]
    for title, names in sections.items():
        parts += [f"## {title}", *(describe(package, name) for name in names)]
    rows = [
        f"| `{name}` | {', '.join(f'`{it}`' for it in kind)} | {inspect.getdoc(kind)} |"
        for name, kind in enumerations.items()
    ]
    parts += ["## Enumerations", "\n".join(["| `StrEnum` | Values | Meaning |", "| --- | --- | --- |", *rows])]
    rows = [f"| `{name}` | `{kind.__base__.__name__}` | {inspect.getdoc(kind)} |" for name, kind in errors.items()]
    parts += ["## Errors", "\n".join(["| Error | Base | Meaning |", "| --- | --- | --- |", *rows])]
    return "\n\n".join(parts)


if __name__ == "__main__":
    print(page())
