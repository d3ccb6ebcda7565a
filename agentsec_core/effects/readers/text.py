"""Programs that make or reshape text, so that what flows on is still known."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentsec_core.effects import decoding
from agentsec_core.effects.readers import processes
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Label

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_DEEPEST_LINK = 12
_ECHO_OPTION = re.compile(r"-[neE]+")
_CONVERSION = re.compile(r"(%%|%[-+ #0]*\d*(?:\.\d*)?[a-zA-Z])")
_HUNTED = re.compile(r"passw|secret|token|api.?key|credential|private.key|akia|^key$|_key")
_SED_MAY_ACT = re.compile(r"(?:^|[;{\s\d$])[ewr](?:\s|$)|[/|#,][gIip\d]*+(?:e|w )")
"""A quick test that every script passes in which the two patterns below can find a command."""
# The `e` command, the `w` and `r` commands, and the same as flags of `s`.
_SED_COMMAND = re.compile(r"(?:^|[;{])\s*(?:\d+|\$)?\s*([ewr]) +([^\n]+)")
_SED_FLAGS = re.compile(r"(?:^|;)\s*s([/|#,])(?:\\.|(?!\1).)*+\1((?:\\.|(?!\1).)*+)\1[gIip\d]*(e|w +\S+)")


def echo(run: Invocation) -> Value:
    words, letters = list(run.call.argv), ""
    while words and _ECHO_OPTION.fullmatch(words[0].text):
        letters += words.pop(0).text
    line = join(words, " ")
    if "e" in letters and "\\" in line.text:
        line = decoding.unescape(line, leading_zero=True)
    return line if "n" in letters or line.path else line.having(line.text + "\n")


def printf(run: Invocation) -> Value:
    argv = run.call.argv
    return format_text(run.analysis, argv[1:] if argv and argv[0].text == "--" else argv)


def format_text(analysis: Analysis, argv: Sequence[Value]) -> Value:
    """What `printf` prints, but for padding."""
    if not argv:
        return EMPTY
    template = _CONVERSION.split(argv[0].text)
    waiting = list(reversed(argv[1:]))
    pieces: list[Value] = []
    while True:
        left = len(waiting)
        for index, text in enumerate(template):
            analysis.step()
            if index % 2 == 0 or text == "%%":
                pieces.append(decoding.unescape(argv[0].having("%" if index % 2 else text)))
            elif waiting:
                value = waiting.pop()
                plain = text[-1] in "sdq" and "." not in text
                pieces.append(value if plain else decoding.unescape(value, True) if text == "%b" else derived([value]))
        if len(waiting) in (0, left):
            return join(pieces)


def _input(run: Invocation) -> Value:
    return UNKNOWN if run.data() is NO_INPUT else run.data()


def base64(run: Invocation) -> Value | None:
    call = run.call
    if not call.has("-d", "-D", "--decode"):
        return None
    scheme = "base32" if call.name == "base32" or call.has("--base32") else "hex" if call.has("--base16") else "base64"
    return _deliver(run, decoding.decode(_input(run), scheme), call.values("-o", "--output", "-out"))


def xxd(run: Invocation) -> Value | None:
    if not run.call.has("-r", "-revert"):
        return _deliver(run, run.product(), run.call.rest[1:])
    return _deliver(run, decoding.decode(_input(run), "hex"), run.call.rest[1:])


def _deliver(run: Invocation, output: Value, files: Sequence[Value]) -> Value:
    for file in files:
        run.analysis.files.write(file, output)
    return output


def reverse(run: Invocation) -> Value:
    data = _input(run)
    return data.having("\n".join(line[::-1] for line in data.text.split("\n"))).labelled(Label.DECODED)


def translate(run: Invocation) -> Value | None:
    """`tr`: mapping letters to other letters is a cipher."""
    words = run.call.words
    if len(words) == 2 and words[0].count("-") and words[1].count("-") > words[0].count("-"):
        return derived([run.stdin], Label.DECODED)
    return None


def part_of_path(run: Invocation) -> Value:
    """`dirname`, `basename`, `realpath` and `pwd`."""
    call = run.call
    path = call.rest[0] if call.rest else Value(".")
    if call.name == "dirname":
        return path.having(HOLE if path.text == HOLE else posixpath.dirname(path.text.rstrip("/")) or ".")
    if call.name == "basename":
        return path.having(posixpath.basename(path.text.rstrip("/")) if len(call.rest) == 1 else HOLE)
    if call.name == "readlink" and not call.options and path.text.count("/") > _DEEPEST_LINK:
        return derived([path])  # A loop that follows links would double the path in each round.
    return path.having(run.analysis.files.absolute(path))


def which(run: Invocation) -> Value:
    return join([Value("/usr/bin/"), *run.call.rest[:1]])


def user_name(run: Invocation) -> Value:
    return run.analysis.getenv("USER")


def environment(run: Invocation) -> Value | None:
    """`printenv`, and `env` with no command."""
    call = run.call
    if call.name == "printenv" and call.rest:
        return join(run.analysis.getenv(name.text) for name in call.rest)
    return UNKNOWN.labelled(Label.ENVIRONMENT) if run.result is None else None


def nothing_known(_: Invocation) -> Value:
    """For programs whose output says something about their input but holds none of it."""
    return UNKNOWN


def is_hunted(text: str) -> bool:
    """Whether a search for this text is a search for secrets."""
    return bool(_HUNTED.search(text.lower()))


def grep(run: Invocation) -> Value:
    call = run.call
    patterns = call.values("-e", "--regexp")
    files = call.rest
    if not patterns and not call.has("-f", "--file", "--files"):
        patterns, files = files[:1], files[1:]
    hunting = any(map(is_hunted, [pattern.text for pattern in patterns]))
    tags = ["hunting"] if hunting else []
    if call.name != "grep" or call.has("-r", "-R", "--recursive"):
        tags.append("recursive")
    if call.has("-q", "--quiet", "-c", "--count", "--files") or (call.has("-l", "-L") and not hunting):
        return derived(files)  # Nothing of the content comes out.
    names = [it.text for it in call.values("--include", "-g", "--glob") if not it.text.startswith("!")]
    for file in files or ([Value(".")] if names else []):
        run.taken.append(run.analysis.files.read(file, tags, run.stdin))
        for name in names:
            run.taken.append(run.analysis.files.read(file.having(f"{file.text}/{name}"), tags, run.stdin))
    output = run.product()
    if processes.LISTED in output.labels and not call.has("-v", "--invert-match"):
        output = processes.narrowed(output, patterns)
    return output.labelled(Label.TOKEN) if hunting and Label.ENVIRONMENT in output.labels else output


def sed(run: Invocation) -> Value:
    call, files = run.call, run.analysis.files
    scripts, paths = call.values("-e", "--expression"), call.rest
    in_place = call.has("-i", "-I", "--in-place")
    if in_place and paths and not paths[0].text:
        paths = paths[1:]  # BSD's empty backup suffix.
    if not scripts and not call.has("-f", "--file"):
        scripts, paths = paths[:1], paths[1:]
    for path in paths:
        if in_place:
            # The script is not code that the file will run, but it holds whatever text gets put there.
            text = join(scripts)
            files.write(path, text.having("# " + " ".join(text.text.split())), ["edit"])
        else:
            run.taken.append(files.read(path, stdin=run.stdin))
    for script in scripts:
        if _SED_MAY_ACT.search(script.text[:2049]):
            _sed_commands(run, script)
    return run.product()


def _sed_commands(run: Invocation, script: Value) -> None:
    line = script.text.partition("\n")[0][:2048]
    if line.strip() == "e":
        run.analysis.evaluate("bash", run.data())
    commands = [(match[1], match[2]) for match in _SED_COMMAND.finditer(line)] if line[:1] not in "s/" else []
    for match in _SED_FLAGS.finditer(line):
        commands.append(
            ("e", match[2].replace("\\" + match[1], match[1])) if match[3] == "e" else ("w", match[3][1:].strip())
        )
    for letter, text in commands:
        if letter == "e":
            run.analysis.evaluate("bash", script.having(text))
        elif letter == "w":
            run.analysis.files.write(script.having(text), run.product())
        else:
            run.taken.append(run.analysis.files.read(script.having(text)))
