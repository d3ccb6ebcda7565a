"""The result of the analysis."""

from typing import NamedTuple

from agentsec_core.effects.arguments import Call
from agentsec_core.rulepack.vocabulary import Kind


class Effect(NamedTuple):
    """One thing that an action would do. It holds raw text: show it only through a `Finding`."""

    kind: Kind
    target: str
    """A path, host, program or whatever else the kind acts on."""
    places: frozenset[str]
    """The named places that a path target lies in."""
    tags: frozenset[str]
    """How it is done, such as `recursive`."""
    labels: frozenset[str]
    """Where the data involved came from."""
    content: str
    """The text written, sent or run, as far as it is known."""
    call: Call | None
    """The command line or function call that causes it."""
    language: str
    start: int
    """Where its cause stands in the caller's text."""
    end: int
    script: str
    """`file:line`, when the cause is inside a script that the caller's text runs."""
