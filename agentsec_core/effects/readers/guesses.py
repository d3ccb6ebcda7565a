"""What can be told of a program that no pack describes."""

from collections.abc import Iterable

from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import Value
from agentsec_core.limits import MAX_PATH_CHARS

_LOOK_AHEAD = 4


def read_credentials(run: Invocation, words: Iterable[Value]) -> None:
    """Take each word that names a credential file to be read."""
    files = run.analysis.files
    for word in words:
        text = word.text
        is_path = ("/" in text or "\\" in text or text[:1] == ".") and len(text) < MAX_PATH_CHARS
        if is_path and "credential" in files.places(files.absolute(word)):
            run.taken.append(files.read(word, ["guessed"]))


def quoting_program(run: Invocation) -> None:
    """It shows parts of any file that it cannot make sense of."""
    read_credentials(run, run.call.operands)


def unknown_program(run: Invocation) -> None:
    """It probably reads a credential file that it is handed, and runs a command line that it is handed."""
    call, analysis = run.call, run.analysis
    # After an option, a key is far more likely to be used (`-i key`) than shown.
    read_credentials(run, [operand for index, operand in enumerate(call.operands) if index not in call.loose])
    texts = [word.text for word in call.argv]
    starts = [texts.index("--") + 1] if "--" in texts else range(min(_LOOK_AHEAD, len(texts) - 1))
    for start in starts:
        program = analysis.rules.programs.get(texts[start].rpartition("/")[2]) if start < len(texts) else None
        if program and ("--" in texts or "unmistakable" in program.tags):
            run.result = analysis.run(call.argv[start:], run.stdin)
            return
