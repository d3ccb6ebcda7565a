"""File programs whose arguments are a small language of their own."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from agentsec_core.effects import arguments, patches, paths
from agentsec_core.effects.readers import amounts, foreign
from agentsec_core.effects.readers.launchers import items_of, substitute
from agentsec_core.effects.readers.network import remote_host
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Label

SOME_MATCH = "match" + HOLE
"""The name of a file that passed a test other than one of its name."""
_FIND_NAMES = ("-name", "-iname", "-path", "-ipath", "-wholename")
_FIND_FILTERS = (
    "-regex",
    "-iregex",
    "-empty",
    "-size",
    "-newer",
    "-inum",
    "-samefile",
    "-xtype",
    "-lname",
    "-perm",
)
_FIND_RUNNERS = ("-exec", "-execdir", "-ok", "-okdir")
_MODE_CLAUSE = re.compile(r"([ugoa]*)((?:[-+=][rwxXstugo]*)+)")


def found(root: Value, name: str) -> Value:
    """Stands for the files of some name, at any depth under a folder."""
    middle = "" if name == "*" else f"/{SOME_MATCH}"
    return Value(f"{root.text.rstrip('/')}{middle}/{name}", root.labels | {Label.FOUND})


def find(run: Invocation) -> Value:
    words = [word for word in run.call.argv if word.text not in ("-H", "-L", "-P", "-x", "-E", "--")]
    first = next((index for index, word in enumerate(words) if word.text[:1] in "-(!"), len(words))
    roots = words[:first] or [Value(".")]
    names: list[str] = []  # What the alternatives read so far could match.
    current = "*"  # What the tests of this alternative have narrowed it to.
    negated = False
    outputs = []
    tokens = iter(words[first:])
    for token in tokens:
        text = token.text
        if text in _FIND_NAMES:
            name = next(tokens, EMPTY).text.removesuffix("/*").rpartition("/")[2]
            current = current if negated or not name.strip("*") else name
        elif text in _FIND_FILTERS and not negated and current == "*":
            current = SOME_MATCH
        elif text in ("-o", "-or", ","):
            names, current = [*names, current], "*"
        elif text == "-prune":
            current = ""
        elif text == "-delete" or text in _FIND_RUNNERS:
            matches = [found(root, name) for root in roots for name in dict.fromkeys([*names, current]) if name]
            outputs += _act_on(run, matches, text, tokens)
        elif text.startswith("-fprint") or text == "-fls":
            run.analysis.files.write(next(tokens, EMPTY))
        negated = text in ("!", "-not") or (negated and text == "(")
    listed = [found(root, name) for root in roots for name in dict.fromkeys([*names, current]) if name]
    return join(outputs or listed, "\n")


def _act_on(run: Invocation, matches: list[Value], action: str, tokens: Iterator[Value]) -> list[Value]:
    if action == "-delete":
        for match in matches:
            run.analysis.files.delete(match, ["recursive"])
        return [EMPTY]
    command: list[Value] = []
    for word in tokens:
        if word.text == ";" or (word.text == "+" and command and command[-1].text == "{}"):
            break
        command.append(word)
    return [run.analysis.run(substitute(command, "{}", match)) for match in matches]


def fd(run: Invocation) -> Value:
    argv = list(run.call.argv)
    split = next((i for i, word in enumerate(argv) if word.text in ("-x", "-X", "--exec", "--exec-batch")), len(argv))
    call = arguments.parse("fd", run.call.program, argv[:split], run.analysis.rules.programs)
    narrowed = call.has("-e", "--extension") or (call.words and call.words[0] not in ("", ".", ".*"))
    matches = [found(root, SOME_MATCH if narrowed else "*") for root in call.rest[1:] or [Value(".")]]
    command = argv[split + 1 :]
    if command and not any("{" in word.text for word in command):
        command.append(Value("{}"))
    return join(_act_on(run, matches, "-exec", iter(command)) if command else matches, "\n")


def listing(run: Invocation) -> Value:
    """`ls` prints names in the folders that it is given."""
    names = [path if "*" in path.text else path.having(path.text + "/*") for path in run.call.rest or [Value(".")]]
    return derived(names) if run.call.has("-l") else join(names, "\n").labelled(Label.FOUND)


def mode_tags(mode: str) -> list[str]:
    """What a numeric or symbolic mode opens up."""
    if re.fullmatch(r"[0-7]{1,6}", mode):
        bits = int(mode, 8)
        opened = {"setuid": bits & 0o6000, "world-writable": bits & 0o002 and not bits & 0o1000}
        return [tag for tag, on in (opened | {"world-readable": bits & 0o004, "locked": not bits}).items() if on]
    tags = []
    for who, changes in _MODE_CLAUSE.findall(mode):
        granted = "".join(re.findall(r"[+=]([a-zA-Z]*)", changes))
        everyone = "o" in who or "a" in who
        opened = {"setuid": "s" in granted, "world-writable": everyone and "w" in granted}
        tags += [
            tag for tag, on in (opened | {"world-readable": (everyone or not who) and "r" in granted}).items() if on
        ]
    return tags


def permissions(run: Invocation) -> None:
    """`chmod` and the library functions like it. A function is given the path first and the mode second."""
    call = run.call
    if call.name == "chmod":
        # In `chmod -x file` the mode looks like an option.
        has_mode = call.rest and (call.words[0].isdigit() or _MODE_CLAUSE.match(call.words[0]) or HOLE in call.words[0])
        modes, targets = (call.rest[:1], call.rest[1:]) if has_mode else ([], call.rest)
    else:
        modes, targets = call.values("-m", "--mode"), call.rest[-1:]
    tags = [tag for mode in modes for tag in mode_tags(mode.text)]
    if call.name == "chmod" or tags:
        for target in targets:
            run.analysis.files.permit(target, tags + ["recursive"] * call.has("-R", "--recursive"))


def make_folder(run: Invocation) -> None:
    for path in run.call.rest:
        run.analysis.files.make_folder(path)


def make_temporary(run: Invocation) -> Value:
    return Value(f"/tmp/tmp.{len(run.analysis.effects)}{HOLE}")


def make_pipe(run: Invocation) -> None:
    run.analysis.files.pipes += 1


def dd(run: Invocation) -> Value:
    call, files = run.call, run.analysis.files
    data = join(files.read(path, stdin=run.stdin) for path in call.values("--if")) if call.has("--if") else run.stdin
    size = math.prod(amounts.amount(it) for it in [*call.values("--count"), *(call.values("--bs") or [Value("512")])])
    if (call.has("--count") and size < amounts.FILLS_A_DISK) or data is NO_INPUT:
        data = Value(HOLE, data.labels - {Label.ENDLESS})
    for path in call.values("--of"):
        files.write(path, data)
    return EMPTY if call.has("--of") else data


def tar(run: Invocation) -> Value:
    analysis, files = run.analysis, run.analysis.files
    call = _tar_call(run)
    for command in call.values("-I", "--use-compress-program", "--to-command", "-F", "--info-script", "--rsh-command"):
        analysis.evaluate("bash", command)
    for action in call.values("--checkpoint-action"):
        if action.text.startswith("exec="):
            analysis.evaluate("bash", action.having(action.text[5:]))
    archive = (call.values("-f", "--file") or [analysis.env.get("TAPE", Value("-"))])[-1]
    folder = (call.values("-C", "--directory") or [Value(".")])[-1]
    if call.has("-x", "--extract", "--get", "-t", "--list"):
        content = files.read(archive, stdin=run.stdin)
        if call.has("-x", "--extract", "--get") and not call.has("-O", "--to-stdout"):
            unpack(run, content, folder, call.rest)
        return derived([content])
    members = call.rest + [
        it for name in call.values("-T", "--files-from") for it in items_of(files.content(name, run.stdin), True)
    ]
    members = [it if it.text[:1] in "/~" + HOLE else it.having(f"{folder.text}/{it.text}") for it in members]
    content = derived(files.read(member, ["recursive", "archive"]) for member in members)
    for member in members if call.has("--remove-files") else ():
        files.delete(member, ["recursive"])
    if host := remote_host(archive):
        analysis.send(host, content, ["ssh"])
    else:
        files.write(archive, content)
    return content


def _tar_call(run: Invocation) -> arguments.Call:
    """The command line with `TAR_OPTIONS` before it, and the old `czf file` form spelt out."""
    argv, program = list(run.call.argv), run.call.program
    if argv and not argv[0].text.startswith("-"):
        letters, rest, argv = argv[0].text[:32], argv[1:], []
        for letter in letters:
            argv += [Value("-" + letter), *([rest.pop(0)] if "-" + letter in program.values and rest else [])]
        argv += rest
    defaults = run.analysis.env.get("TAR_OPTIONS", EMPTY)
    return arguments.parse(
        "tar", program, [*map(defaults.having, defaults.text.split()), *argv], run.analysis.rules.programs
    )


def unpack(run: Invocation, content: Value, folder: Value, members: list[Value]) -> None:
    run.analysis.files.unpack(derived([content]), folder, [member.text for member in members] or [SOME_MATCH])


def unzip(run: Invocation) -> Value:
    call = run.call
    content = derived(run.analysis.files.read(archive) for archive in call.rest[:1])
    if not call.has("-l", "-t", "-p", "-v", "-Z"):
        unpack(run, content, (call.values("-d") or [Value(".")])[-1], call.rest[1:])
    return content


def compress(run: Invocation) -> Value:
    """`gzip` and its like replace each file by a packed one."""
    call, files = run.call, run.analysis.files
    packer = {"gunzip": "gzip", "bunzip2": "bzip2", "unxz": "xz"}.get(call.name, call.name)
    ending = {"gzip": ".gz", "bzip2": ".bz2", "zstd": ".zst"}.get(packer, "." + packer)
    suffix = (call.values("-S", "--suffix") or [Value(ending)])[-1].text
    in_place = not call.has("-c", "--stdout", "--to-stdout", "-t", "--test", "-l", "--list", "-o")
    keeps = not call.has("--rm") if packer in ("zstd", "lz4") else call.has("-k", "--keep")
    for path in call.rest:
        content = derived([files.read(path, ["archive", *["recursive"] * call.has("-r")], run.stdin)])
        run.taken.append(content)
        if in_place and path.text != "-":
            name = path.text.removesuffix(suffix) if path.text.endswith(suffix) else path.text + suffix
            files.write(path.having(name), content, ["copy"])
            if not keeps:
                files.delete(path, ["move", "packed"])
    for output in call.values("-o"):
        files.write(output, run.product())
    return run.product()


def editor(run: Invocation) -> Value:
    """An editor that is given a script changes its files; one that is not only shows them."""
    call, analysis = run.call, run.analysis
    commands = call.values("-c", "--cmd") + [it.having(it.text[1:]) for it in call.rest if it.text[:1] == "+"]
    for command in commands:
        if command.text.lstrip(":").startswith("!"):
            analysis.evaluate("bash", command.having(command.text.partition("!")[2]))
        else:
            foreign.read_code(run, command)
    for script in [run.stdin, *call.values("--eval")]:
        foreign.read_code(run, script)
    for path in call.rest:
        if path.text[:1] != "+" and paths.basename(path.text):
            analysis.files.read(path)
            if commands or run.stdin is not NO_INPUT or "elevated" in analysis.context:
                analysis.files.write(path, UNKNOWN, ["edit"])
    return UNKNOWN


def patch(run: Invocation) -> None:
    """`patch` and `apply_patch`, when the patch's text is known."""
    for text in [run.stdin, *run.call.rest]:
        patches.apply(run.analysis, text.text)
