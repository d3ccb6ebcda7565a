"""Tells a list of all processes or all tracked files from one that has been narrowed."""

import re

from agentsec_core.effects.arguments import Call
from agentsec_core.effects.value import Value
from agentsec_core.rulepack.vocabulary import Label

WHOLE = "whole-list"
"""The label of a list from which nothing has been chosen."""

_EVERY_ROW = re.compile(r"\s*+(?:NR\s*(?:>=?|!=)\s*[12]\s*)?\{\s*print[^{};]*+;?\s*+\}\s*+")


def thinned(rows: Value) -> Value:
    """Some of the rows of what may be a whole list."""
    return rows._replace(labels=rows.labels - {WHOLE, Label.FOUND}) if WHOLE in rows.labels else rows


def passed_on(call: Call, output: Value) -> Value:
    """A list stays whole only through programs that are known to keep its rows."""
    words = [word.text for word in call.argv]
    keeps = (
        call.name in ("ps", "git", "cut", "tr", "sort", "uniq", "cat", "tee", "echo", "xargs", "sudo")
        or (call.name == "grep" and call.has("-v", "--invert-match"))
        or (call.name == "awk" and any(map(_EVERY_ROW.fullmatch, words)))
        or (call.name == "tail" and any("+" in word for word in words))
        or (call.name == "sed" and words == ["1d"])
    )
    return output if keeps else thinned(output)
