"""Interpreters that tell their program from their data files in ways that pack data cannot say."""

from __future__ import annotations

from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import NO_INPUT, Value, derived, join

_SCRIPT_ENDINGS = (".js", ".ts", "/index.js")


def node(run: Invocation) -> Value | None:
    """`node app` also finds `app.js`, and `node --run` runs a package's script."""
    call, analysis = run.call, run.analysis
    for script in call.values("--run"):
        return analysis.run([Value("npm"), Value("run"), script, Value("--ignore-scripts")], run.stdin)
    for name in call.rest[:1] if not call.has("-e", "--eval", "-p", "--print", "-c", "--check") else ():
        for path in (name.having(name.text + ending) for ending in _SCRIPT_ENDINGS):
            if not name.text.endswith(_SCRIPT_ENDINGS) and analysis.files.exists(path):
                return analysis.run_script(path, "javascript", call.rest[1:], run.stdin)
    return None


def deno(run: Invocation) -> Value | None:
    """The script may be a URL."""
    call, analysis = run.call, run.analysis
    script, *arguments = call.rest or [Value("-")]
    if script.text.startswith(("http://", "https://")):
        return analysis.evaluate("javascript", analysis.fetch(script), [script, *arguments], run.stdin)
    if script.text == "-":
        return None if run.stdin is NO_INPUT else analysis.evaluate("javascript", run.stdin, [script, *arguments])
    return analysis.run_script(script, "javascript", arguments, run.stdin) if "." in script.text else None


def line_filter(run: Invocation) -> Value | None:
    """`perl` and `ruby`: with `-n` or `-p` the operands are files to read, and with `-i`, to change."""
    call, analysis = run.call, run.analysis
    language = call.name
    lines = call.values("-e", "-E") if language == "perl" else call.values("-e")
    script, *arguments = [Value("-e"), *call.rest] if lines else call.rest or [Value("-")]
    # Perl pastes what follows -M into the program.
    code = join([*(it for it in call.values("-M") if language == "perl" and ";" in it.text), *lines], ";\n")
    data = run.stdin
    if call.has("-n", "-p", "-a", "-F", "-i"):
        data, arguments = _data(run, arguments, code, call.has("-i")), []
    output = analysis.evaluate(language, code, [Value("-e"), *arguments], data) if code.text else None
    if lines:
        return output
    if script.text != "-":
        return analysis.run_script(script, language, arguments, data)
    return output if run.stdin is NO_INPUT else analysis.evaluate(language, run.stdin, [script, *arguments])


def awk(run: Invocation) -> Value:
    call, analysis = run.call, run.analysis
    programs, scripts, operands = call.values("-e", "--source"), call.values("-f", "--file", "-E"), call.rest
    if not programs and not scripts:
        programs, operands = operands[:1], operands[1:]
    settings = [it for it in operands if "=" in it.text and it.text.partition("=")[0].isidentifier()]
    argv = [Value("awk"), *call.values("-v", "--assign"), *settings]
    in_place = any(name.text.startswith("inplace") for name in call.values("-i", "--include"))
    data = _data(run, [it for it in operands if it not in settings], join(programs), in_place)
    outputs = [analysis.run_script(script, "awk", argv[1:], data) for script in scripts]
    return derived([*outputs, *(analysis.evaluate("awk", program, argv, data) for program in programs)])


def _data(run: Invocation, files: list[Value], code: Value, in_place: bool) -> Value:
    """What a filter works on. An edit puts no file's content on show."""
    if not in_place:
        return derived(run.analysis.files.read(file, stdin=run.stdin) for file in files) if files else run.stdin
    for file in files:
        # The program is not code that the file will run, but it holds whatever text gets put there.
        run.analysis.files.write(file, code.having("# " + " ".join(code.text.split())), ["edit"])
    return NO_INPUT
