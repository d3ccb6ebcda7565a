"""Looks for secrets in the files and changes that a call would take along."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agentsec_core.effects import paths
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.guard.vault import REPOSITORY, Vault
from agentsec_core.scanner import Scanner
from agentsec_core.values import Verdict

MAX_BYTES = 32 * 1024 * 1024
"""Of text, for one call."""


class Cargo(NamedTuple):
    name: str
    text: str
    problem: str = ""
    """Why it could not be read in full."""


def read_cargo(path: str, limit: int) -> Cargo:
    """A file's text. Binary files are known by their descent alone."""
    try:
        with open(path, "rb") as file:
            content = file.read(8192)
            if b"\0" in content:
                return Cargo(path, "")
            content += file.read(max(0, limit + 1 - len(content)))
    except OSError as error:
        return Cargo(path, "", error.strerror or "it cannot be read")
    return Cargo(path, content.decode(errors="replace"), "it is too large" * (len(content) > limit))


def holds_secret(scanner: Scanner, vault: Vault, path: str) -> bool:
    _, text, problem = read_cargo(path, MAX_BYTES)
    return bool(problem or vault.carried(text) or scanner.scan_pii(text, categories="credential").findings)


def inspect(step: Step, cargo: Iterable[Cargo], rule: str) -> Iterator[Hit]:
    """A secret that the session met is certain. A key known by its shape alone might be a test's."""
    context, size = step.context, 0
    for name, text, problem in cargo:
        shown = paths.shown(name).removeprefix(step.analysis.workspace + "/")
        size += len(text)
        if problem or size > MAX_BYTES:
            yield Hit(rule, f"{shown} could not be checked: {problem or 'there is too much'}", severity="warn")
            return
        met = context.vault.carried(text)
        if carried := [it for it in met if it.owner != REPOSITORY]:
            severity = "deny" if carried[0].certain else "warn"
            yield Hit(rule, f"{shown} holds a secret ({carried[0].kind})", (carried[0].step,), severity=severity)
            return
        scan = context.scanner.scan_pii(text, categories="credential")
        if scan.verdict is Verdict.ERROR:
            yield Hit(rule, f"{shown} could not be checked", severity="warn")
        for found in scan.findings:
            if met and context.vault.carried(text[found.start : found.end]):
                continue  # It is checked in already.
            subject = f"{name} {text[found.start : found.end]}"
            yield Hit(rule, f"{shown} holds a credential ({found.rule_id})", (), subject, "warn")
            break
