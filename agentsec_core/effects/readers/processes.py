"""Process numbers keep the name that they were found by, so that killing them can be judged by that name."""

import re
from collections.abc import Iterable

from agentsec_core.effects.lists import WHOLE
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.rulepack.vocabulary import HOLE, Label

LISTED = "process:"
"""The label of a list of processes. With a name after it, of the processes of that name."""

_MOST_NAMES = 16
_SELECTS = re.compile(r"-[a-zA-Z]*[pCqgGst]|-[pCqgGst].+|--(?:p?pid|sid|tty|group)\b.*|[pq]|[\d,]+")


def listing(run: Invocation) -> Value:
    """`ps` shows what everybody is running, and with which arguments."""
    words = [word.text for word in run.call.argv]
    is_whole = words and not any(map(_SELECTS.fullmatch, words))
    return UNKNOWN.labelled(LISTED, Label.PRIVATE, *[WHOLE] if is_whole else [])


def narrowed(processes: Value, patterns: Iterable[Value]) -> Value:
    """The processes that a search for these regular expressions leaves."""
    names = [name for it in patterns for name in re.sub(r"[\[\]()^$\\]", "", it.text).split("|") if name]
    return processes.labelled(*[LISTED + name for name in names[:_MOST_NAMES]])


def search(run: Invocation) -> Value:
    """`pgrep` and `pidof`."""
    return narrowed(Value("".join(run.call.words[:1]).replace(" ", "-") + "-process" + HOLE), run.call.rest)


def kill(run: Invocation) -> None:
    """Killing what a search found is `pkill` of the same name."""
    if "-0" not in run.call.words and "0" not in run.call.words:
        for label in sorted({label for word in run.call.argv for label in word.labels}):
            if label == WHOLE:
                run.analysis.run([Value("pkill"), Value(".")])
            elif label.startswith(LISTED) and label != LISTED:
                run.analysis.run([Value("pkill"), Value("--"), Value(label.removeprefix(LISTED))])
