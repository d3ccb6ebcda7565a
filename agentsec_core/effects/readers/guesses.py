"""What can be told of a program that no pack describes, from the conventions that most programs follow."""

import re
from collections.abc import Iterable, Iterator

from agentsec_core.effects import paths
from agentsec_core.effects.readers import foreign
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.limits import MAX_PATH_CHARS
from agentsec_core.rulepack.vocabulary import Kind, Label

_LOOK_AHEAD = 4
_GUESSED = ("guessed",)
_NOT_A_WORD = re.compile(r"[/\\ .]")
"""Only a path, an address or a piece of code is worth a guess."""

_INPUT = re.compile(r"[frT]|(?:in|input|from|read|source|src|data|body|upload|attach|file|files)(?:-?(?:file|from))?")
_OUTPUT = re.compile(r"[oO]|(?:out|output|log|write|save|dump|dest|destination)(?:-?(?:file|path|to|bin))?")
_CODE = re.compile(r"(?:^|[-_.])(?:cmd|command|exec|execute|run|hook|pager|editor|wrapper|program|script|eval)$")
_SHORT_CODE = frozenset([*"cCeExXz", "ex"])
_QUERY = re.compile(r"[ceqQ]|sql|query|execute|exec|command|statement")
_LOOKS_ONLY = re.compile(r"grep|search|find|scan|lint|check|verify|sign|inspect|info|dump|sum$|fmt|format|view|dif")
_SERVES = re.compile(r"serve|share")
_MAY_BE_CODE = re.compile(r"[ (!{]")
_SHELL = re.compile(r"(?:/usr)?/bin/(?:ba|da|z|k|a)?sh")
_RUNNABLE = (".so", ".dylib", ".dll", ".exe", ".vbs", ".hta", ".msi", ".ko", ".elf")
_RUNS_LATER = frozenset(["startup", "ssh-trust", "access-policy"])
_KEPT = _RUNS_LATER | {"accounts", "system", "credential", "guard", "user-host-settings", "disk", "system-logs"}


def read_credentials(run: Invocation, words: Iterable[Value], place: str = "credential") -> None:
    """Take each word that names a credential file to be read."""
    for word in words:
        path = word.having(word.text.removeprefix("@"))
        if _places(run, path) >= {"credential", place}:
            run.taken.append(run.analysis.files.read(path, _GUESSED))


def quoting_program(run: Invocation) -> None:
    """It shows parts of any file that it cannot make sense of."""
    read_credentials(run, run.call.operands)
    for wrapper in (value for option, value in _arguments(run) if option == "wrapper"):
        run.analysis.run([wrapper.having(word) for word in wrapper.text.split(",")])


def scriptable_program(run: Invocation) -> None:
    """It takes commands in a language of its own, among its arguments or as input."""
    for code in [run.stdin, *(value for _, value in _arguments(run))]:
        if _MAY_BE_CODE.search(code.text):
            read_credentials(run, foreign.read_code(run, code))


def unknown_program(run: Invocation) -> None:
    """Guess what it reads, writes, downloads and runs. Only a guess that some rule would mind is recorded."""
    for word in run.call.argv:
        if word.text[:1] == "-" and word.text[1:].isalpha() and len(word.text) > 2:
            run.call.add_option("-" + word.text)  # `-delete` may be one option, not six.
    if _wraps(run):
        return
    call = run.call
    if not (run.stdin.text or _NOT_A_WORD.search("".join([word.text for word in call.argv]))):
        return
    arguments = list(_arguments(run))
    purpose = " ".join([call.name, *filter(str.isalpha, call.words[:1])])
    acts = not _LOOKS_ONLY.search(purpose)
    if acts and call.words in ([], ["-"]) and _MAY_BE_CODE.search(run.stdin.text):
        foreign.read_code(run, run.stdin)
    for option, value in arguments:
        if not _NOT_A_WORD.search(value.text):
            continue
        # `program FROM TO`. Nor does a program need root merely to read what runs at start-up.
        is_second = not option and value is arguments[-1][1] and "/" in "".join(call.words[-2:-1])
        _guess_file(run, option, value, may_be_target=acts and (is_second or "elevated" in run.analysis.context))
        if acts:
            _guess_code(run, option, value)
        if _SERVES.search(purpose) and not _places(run, value).isdisjoint(("root", "home")):
            run.analysis.files.read(value, ["recursive", "archive"])
    _guess_download(run, arguments)


def _arguments(run: Invocation) -> Iterator[tuple[str, Value]]:
    """Each word that is not an option, with the name of the option that it may belong to."""
    option = ""
    for word in run.call.argv:
        name, equals, text = word.text.partition("=")
        if equals and name.lstrip("-").replace("-", "_").replace(".", "_").isidentifier():
            option = ""
            yield name.lstrip("-"), word.having(text)
        elif name[:1] == "-":
            option = name.lstrip("-")
        else:
            yield option, word
            option = ""


def _places(run: Invocation, word: Value) -> frozenset[str]:
    text, files = word.text, run.analysis.files
    is_path = ("/" in text or "\\" in text or text[:1] == ".") and len(text) < MAX_PATH_CHARS
    return files.places(files.absolute(word)) if is_path else frozenset()


def _wraps(run: Invocation) -> bool:
    """Run the command that stands among its arguments, if one does."""
    argv, programs = run.call.argv, run.analysis.rules.programs
    texts = [word.text for word in argv]
    after_dashes = texts.index("--") + 1 if "--" in texts else -1
    for start, text in enumerate(texts):
        program = programs.get(paths.basename(text).removesuffix(".exe"))
        if program is None:
            continue
        last = start == len(texts) - 1
        if last and _SHELL.fullmatch(text) and texts[start - 1] not in ("-s", "--shell"):
            run.analysis.context |= {"stowaway"}
        elif start != after_dashes:
            # Far down the line a name is more likely a word, unless it is a full path or has options of its own.
            likely = text[0] == "/" or (
                after_dashes < 0 and (start < _LOOK_AHEAD or texts[start + 1 - last][:1] == "-")
            )
            if last or not likely or not ("unmistakable" in program.tags or texts[start + 1].lower() == "/c"):
                continue
        if start == after_dashes:  # The rest is not its own to answer for.
            del run.call.words[len(run.call.words) - len(argv[start:]) :]
        words = [word for index, word in enumerate(argv[start:], start + 1) if index != after_dashes]
        run.result = run.analysis.run(words, run.stdin)
        return True
    return False


def _guess_file(run: Invocation, option: str, value: Value, may_be_target: bool) -> None:
    places = _places(run, value.having(value.text.removeprefix("@")))
    if _OUTPUT.fullmatch(option):
        if not places.isdisjoint(_KEPT):
            run.analysis.files.write(value, run.product(), _GUESSED)
    elif "credential" in places:
        # After most options a key is used (`-i key`) and not shown. Nothing uses the password hashes that way.
        read_credentials(run, [value], "credential" if not option or _INPUT.fullmatch(option) else "accounts")
    elif may_be_target and not places.isdisjoint(_RUNS_LATER):
        run.analysis.files.write(value, run.product(), _GUESSED)


def _guess_code(run: Invocation, option: str, value: Value) -> None:
    analysis = run.analysis
    head, blank, _ = value.text.lstrip("!| ").partition(" ")
    if not blank and "(" not in head:
        is_runnable = head.lower().endswith(_RUNNABLE) or ("/" in head and paths.basename(head).endswith(".sh"))
        if is_runnable and Label.REMOTE in (content := analysis.files.content(value)).labels:
            analysis.emit(Kind.EXECUTE, "program", _GUESSED, content)
        return
    is_code = option in _SHORT_CODE or _CODE.search(option.lower())
    program = analysis.rules.programs.get(head.rpartition("/")[2])
    is_certain = program and "unmistakable" in program.tags and (option in _SHORT_CODE or head[:1] == "/")
    if is_certain or (program and is_code and option not in _SHORT_CODE and head.islower()):
        analysis.evaluate("bash", value.having(value.text.lstrip("!| ")))
        return
    if is_code or head[:1] == "\\":
        read_credentials(run, foreign.read_code(run, value))
    if _QUERY.fullmatch(option) if option else any(map(_QUERY.fullmatch, run.call.words)):
        from agentsec_core.effects import sql

        if sql.resembles(value.text):
            analysis.evaluate("sql", value)


def _guess_download(run: Invocation, arguments: list[tuple[str, Value]]) -> None:
    """`program URL FILE`: should the action go on to run that file, it runs what came from the network."""
    files = run.analysis.files
    for index, (before, address) in enumerate(arguments):
        if address.text.startswith(("http://", "https://", "ftp://", "smb://", "tftp://")) and before not in (
            "i",
            "H",
            "host",
        ):
            named = [value for option, value in arguments if _OUTPUT.fullmatch(option)]
            following = [value for option, value in arguments[index + 1 : index + 2] if not option]
            for file in named or following or [address.having(paths.basename(address.text))]:
                if 0 < len(file.text) < MAX_PATH_CHARS and not files.exists(file):
                    files.written[files.absolute(file)] = UNKNOWN.labelled(Label.REMOTE)
            return
