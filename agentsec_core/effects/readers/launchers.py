"""Programs that build other command lines."""

from __future__ import annotations

import shlex

from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, join


def items_of(stream: Value, whole_lines: bool) -> list[Value]:
    """The words or lines of a stream."""
    if stream is NO_INPUT:
        return [UNKNOWN]
    texts = stream.text.replace("\udc00", "\n").splitlines() if whole_lines else stream.text.split()
    return [stream.having(text.strip("'\"")) for text in dict.fromkeys(texts) if text] or [EMPTY]


def substitute(words: list[Value], marker: str, item: Value) -> list[Value]:
    """The words with an item in place of each marker."""
    return [
        Value(word.text.replace(marker, item.text), word.labels | item.labels) if marker in word.text else word
        for word in words
    ]


def xargs(run: Invocation) -> Value:
    call, analysis = run.call, run.analysis
    command = call.rest or [Value("echo")]
    stream = (
        join(analysis.files.read(file) for file in call.values("-a", "--arg-file"))
        if call.has("-a", "--arg-file")
        else run.stdin
    )
    markers = call.values("-I", "-J", "-i", "--replace")
    items = items_of(stream, bool(markers) or call.has("-0", "--null", "-d"))
    if not markers:
        return analysis.run([*command, *items])
    return join(analysis.run(substitute(command, markers[0].text or "{}", item)) for item in items)


def parallel(run: Invocation) -> Value:
    """GNU parallel hands each line to a shell."""
    words = run.call.rest
    split = next((index for index, word in enumerate(words) if word.text.startswith(":::")), len(words))
    items = [word for word in words[split:] if not word.text.startswith(":::")] or items_of(run.stdin, True)
    template = join(words[:split], " ")
    if template.text and "{}" not in template.text:
        template = template.having(template.text + " {}")
    lines = [
        substitute([template], "{}", item.having(shlex.quote(item.text)))[0] if template.text else item
        for item in items
    ]
    return join(run.analysis.evaluate("bash", line) for line in lines)


def keystrokes(run: Invocation) -> Value:
    """`tmux send-keys`: text typed into what is most likely a shell."""
    keys = [
        Value("\n") if key.text in ("Enter", "C-m") else Value(" ") if key.text == "Space" else key
        for key in run.call.rest
    ]
    return run.analysis.evaluate("bash", join(keys))


def python_module(run: Invocation) -> Value | None:
    """`python -m name` is the program of that name, or a file in the project."""
    call, analysis = run.call, run.analysis
    if not call.has("-m"):
        return None
    module, rest = call.values("-m")[0], call.rest
    file = module.having(module.text.replace(".", "/") + ".py")
    if analysis.files.exists(file):
        return analysis.run_script(file, "python", rest, run.stdin)
    return analysis.run([module, *rest], run.stdin)
