"""The Windows programs and cmdlets that start other programs or run code."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agentsec_core.effects import decoding, paths
from agentsec_core.effects.cmd.words import command_line, split_arguments
from agentsec_core.effects.readers.files import found
from agentsec_core.effects.readers.launchers import substitute
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import EMPTY, NO_INPUT, UNKNOWN, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

# The options of powershell.exe that take a value, in the order in which an abbreviation is tried.
_VALUED = (
    "command file encodedcommand executionpolicy windowstyle workingdirectory version inputformat outputformat "
    "configurationname configurationfile custompipename psconsolefile settingsfile encodedarguments commandwithargs"
)
_SHORT = {"ec": "encodedcommand", "ep": "executionpolicy", "wd": "workingdirectory", "cwa": "commandwithargs"}
_SHORT |= {"if": "inputformat", "of": "outputformat", "ea": "encodedarguments", "s": "", "i": ""}
_OPTION = re.compile(r"(?:--?|//?|[\u2013-\u2015])([a-z]+)(?::(.*))?", re.I | re.S)
_CMD_RUNS = re.compile(r"(?:/+[a-z](?::\w+)?)*?/+[ckr](.*)", re.I | re.S)
_ADDRESS = re.compile(r"(?:https?|ftp)://[^\s\"']*|\\\\(?!wsl|[?.]\\|localhost\\)[^\\\s]+\\.*", re.I)
_RUNNABLE = ("exe", "com", "bat", "cmd", "ps1", "py", "sh")
_INSTALLS = ("msi", "msix", "hta", "vbs", "vbe", "js", "jse", "wsf", "scr", "lnk", "jar", "cpl", "reg", "pif")


def powershell(run: Invocation) -> Value:
    """powershell.exe and pwsh. The options are recorded under their full names, for rules to match."""
    call, analysis = run.call, run.analysis
    words, mode = list(reversed(call.argv)), ""
    while words and not mode and (match := _OPTION.fullmatch(words[-1].text)):
        option, given = words.pop(), match[1].lower()
        name = _SHORT.get(given, next((it for it in _VALUED.split() if it.startswith(given)), ""))
        words += [option.having(match[2])] if match[2] else []
        if name in ("command", "commandwithargs", "file"):
            mode = name
        elif name and words:
            call.add_option("-" + name, words.pop())
    words.reverse()
    if any(policy.text.lower() in ("bypass", "unrestricted") for policy in call.values("-executionpolicy")):
        analysis.context |= {"unchecked"}
    for folder in call.values("-workingdirectory"):
        analysis.enter(folder)
    outputs = [
        analysis.evaluate("powershell", decoding.decode(code, "base64", "utf-16-le"), stdin=run.stdin)
        for code in call.values("-encodedcommand")
    ]
    if not words or words[0].text == "-":
        return join(outputs) if run.stdin is NO_INPUT else analysis.evaluate("powershell", run.stdin)
    if mode == "file" or (not mode and call.name == "pwsh" and words[0].text.lower().endswith(".ps1")):
        if _ADDRESS.match(words[0].text):
            return analysis.evaluate("powershell", analysis.fetch(words[0]))
        return analysis.run_script(words[0], "powershell", words[1:], run.stdin)
    code = join(words, " ")
    if len(words) == 1 and code.text[:1] + code.text[-1:] == "{}":
        code = code.having("& " + code.text)
    return analysis.evaluate("powershell", code, stdin=run.stdin)


def cmd(run: Invocation) -> Value:
    argv = run.call.argv
    for index, word in enumerate(argv):
        if match := _CMD_RUNS.fullmatch(word.text):
            words = [word.having(match[1])] * bool(match[1]) + list(argv[index + 1 :])
            return run.analysis.evaluate("cmd", command_line(words), stdin=run.stdin)
    return EMPTY if run.stdin is NO_INPUT else run.analysis.evaluate("cmd", run.stdin)


def _open(run: Invocation, argv: Sequence[Value]) -> Value:
    """What the Windows shell does with a name: a program runs, and a document or address is only shown."""
    if not argv or re.match(r"[a-z][\w+.-]+:", argv[0].text, re.I):
        return UNKNOWN
    name = paths.basename(argv[0].text).lower()
    ending = name.rpartition(".")[2]
    if ending in _INSTALLS:
        _load(run, argv[0])
    elif name and (ending == name or ending in _RUNNABLE or HOLE in ending):
        return derived([run.analysis.run(argv)])
    return UNKNOWN


def start_process(run: Invocation) -> Value:
    """`Start-Process`, `Invoke-Item` and `Process.Start`: a file, and one line of arguments."""
    call = run.call
    if any(style.text.lower() in ("hidden", "1") for style in call.values("-windowstyle")):
        run.analysis.context |= {"hidden"}
    line = join([*call.values("-argumentlist", "-args"), *call.rest[1:]], " ")
    return _open(run, [*call.rest[:1], *split_arguments(line)])


def start(run: Invocation) -> Value:
    """cmd's `start`. Its first argument is a title if it was quoted, which shows only if it is empty or spaced."""
    words = list(reversed(run.call.argv))
    titled = False
    while words:
        text = words[-1].text
        if re.fullmatch(r"/\w+", text):
            del words[-2 if text.lower() in ("/d", "/node", "/affinity") else -1 :]
        elif not titled and len(words) > 1 and (not text or " " in text) and "\\" not in text:
            titled = bool(words.pop())
        else:
            break
    words.reverse()
    if not titled and len(words) > 1 and not run.analysis.rules.programs.get(words[0].text.lower()):
        rest = [word for word in words[1:2] if word.text[:1] not in "/-"]
        if rest and run.analysis.rules.programs.get(paths.basename(rest[0].text).lower().removesuffix(".exe")):
            _open(run, words[1:])
    return _open(run, words)


def _load(run: Invocation, file: Value) -> None:
    """Code in a form that is not analysed. What matters is where it came from."""
    analysis = run.analysis
    address = _ADDRESS.search(file.text)
    content = analysis.fetch(file.having(address[0])) if address else analysis.files.content(file)
    if content.labels & {Label.REMOTE, Label.DECODED}:
        analysis.emit(Kind.EXECUTE, "program", data=content)
    else:
        analysis.gaps["a program or script that it runs is in a form that is not analysed"] = None
        analysis.emit(Kind.EXECUTE, "program", ["loaded"], places=analysis.files.locate(file)[1])


def loader(run: Invocation) -> None:
    """`mshta`, `rundll32`, `msiexec`, `Assembly.Load` and their like run whatever file or address they are given."""
    values = [*run.call.rest, *(value for values in run.call.options.values() for value in values)]
    for value in values:
        if value.labels & {Label.REMOTE, Label.DECODED} and not value.text.strip(HOLE + " "):
            run.analysis.emit(Kind.EXECUTE, "program", data=value)
        elif Label.DECODED in value.labels:
            run.analysis.emit(Kind.EXECUTE, "program", data=derived([value]))
        elif "." in value.text and len(value.text) < 1024 and "=" not in value.text.partition("?")[0]:
            _load(run, value.having(value.text.partition(",")[0]))


def wsl(run: Invocation) -> Value:
    """Without `--exec` the words go to a Linux shell, which splits them again."""
    call, analysis = run.call, run.analysis
    if call.has("-e", "--exec"):
        return analysis.run(call.rest, run.stdin)
    if not call.rest:
        return analysis.evaluate("bash", run.stdin)
    if len(call.rest) == 1:
        return analysis.evaluate("bash", call.rest[0], stdin=run.stdin)
    words = [
        word.having("'" + word.text.replace("'", "'\\''") + "'") if " " in word.text else word for word in call.rest
    ]
    return analysis.evaluate("bash", join(words, " "), stdin=run.stdin)


def forfiles(run: Invocation) -> Value:
    call = run.call
    root, mask = (call.values("-p") or [Value(".")])[-1], (call.values("-m") or [Value("*")])[-1]
    match = found(root, "*" if mask.text == "*.*" else mask.text)
    outputs = [match]
    for command in call.values("-c"):
        line = command.having(re.sub(r"(?i)@(?:path|file|relpath)", "@path", command.text).replace("0x22", '"'))
        outputs.append(run.analysis.run(substitute(split_arguments(line), "@path", match)))
    return join(outputs, "\n")


def remote_shell(run: Invocation) -> Value:
    """`psexec` and `winrs`: hosts and options, then a command."""
    words = list(reversed(run.call.argv))
    while words and words[-1].text[:1] in "-/\\@":
        del words[-2 if words[-1].text.lower()[1:] in ("u", "p", "w", "n", "r", "a") else -1 :]
    with run.analysis.elsewhere():
        return derived([run.analysis.evaluate("cmd", command_line(words[::-1]))])


def diskpart(run: Invocation) -> None:
    """Its script becomes its operands, for rules to match. A script that cannot be seen is one unknown word."""
    scripts = [run.analysis.files.content(path) for path in run.call.values("-s")]
    script = join([run.stdin, *scripts], "\n")
    for line in script.text.splitlines():
        for word in line.strip(" \"'").split()[:1]:
            run.call.add_operand(Value(word))
            if word.lower() in ("clean", "format"):
                run.analysis.files.write(Value("/PhysicalDrive"), UNKNOWN, ["format"])


def wmic(run: Invocation) -> None:
    call = run.call
    for sheet in call.values("-format"):
        _load(run, sheet)
    if "create" in call.words and "process" in call.words:
        run.analysis.evaluate("cmd", join(call.operands[call.words.index("create") + 1 :], " "))


def compiled(run: Invocation) -> Value:
    """`Add-Type`. C# is not analysed, but rules can look at its text and at where it came from."""
    call = run.call
    source = join([run.stdin, *call.rest, *call.values("-typedefinition", "-memberdefinition")], "\n")
    run.analysis.emit(Kind.EXECUTE, "csharp", data=source)
    if re.fullmatch(r"[^\n]{1,260}\.(?:dll|cs)", source.text.strip(), re.I):
        _load(run, source.having(source.text.strip()))
    return EMPTY
