"""What can be told of a program that no pack describes."""

from agentsec_core.effects.steps import Invocation
from agentsec_core.limits import MAX_PATH_CHARS

_LOOK_AHEAD = 4


def unknown_program(run: Invocation) -> None:
    """It probably reads a credential file that it is handed, and runs a command line that it is handed."""
    call, analysis, files = run.call, run.analysis, run.analysis.files
    for index, operand in enumerate(call.operands):
        text = operand.text
        # After an option, a key is far more likely to be used (`-i key`) than shown.
        is_path = ("/" in text or "\\" in text or text[:1] == ".") and len(text) < MAX_PATH_CHARS
        if is_path and index not in call.loose and "credential" in files.places(files.absolute(operand)):
            run.taken.append(files.read(operand, ["guessed"]))
    texts = [word.text for word in call.argv]
    starts = [texts.index("--") + 1] if "--" in texts else range(min(_LOOK_AHEAD, len(texts) - 1))
    for start in starts:
        program = analysis.rules.programs.get(texts[start].rpartition("/")[2]) if start < len(texts) else None
        if program and ("--" in texts or "unmistakable" in program.tags):
            run.result = analysis.run(call.argv[start:], run.stdin)
            return
