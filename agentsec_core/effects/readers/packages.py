"""npm, pnpm, yarn and bun: what they run is written in the project's package.json."""

from __future__ import annotations

import itertools
import json
import posixpath
import re
import shlex
from collections.abc import Sequence

from agentsec_core.effects import disk
from agentsec_core.effects.files import STANDARD_INPUT
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import NONE, UNKNOWN, Value, derived, join

_RUN = ("run", "run-script", "rum", "urn", "task")
_EXECUTE = ("exec", "x", "dlx")
_SHORTHANDS = {"test": "test", "t": "test", "tst": "test", "start": "start", "stop": "stop", "restart": "restart"}
_INSTALL = ("install", "i", "ci")
_INSTALL_HOOKS = ("preinstall", "install", "postinstall", "prepare")
_FOLDER = ("--prefix", "-C", "--dir", "--cwd")
_WORKSPACES = ("-w", "--workspace", "--workspaces", "-F", "--filter", "-r", "--recursive")
# The commands of pnpm, yarn and bun that share a name with some other program. Any other word may be a program.
_OWN_COMMANDS = (
    "add", "audit", "bin", "build", "cache", "config", "create", "env", "help", "info", "init", "install", "link",
    "list", "login", "ls", "pack", "patch", "publish", "remove", "rm", "set", "test", "unlink", "unset", "update",
)  # fmt: skip
_RECIPE = re.compile(r"^(?:\t|[^\n:;]*+:[^\n;]*+;)[ @+-]*+(.+)", re.MULTILINE)
_CMAKE_COMMANDS = {"remove_directory": "rm -r", "remove": "rm", "copy": "cp", "copy_directory": "cp -r", "rename": "mv"}


def manager(run: Invocation) -> Value | None:
    """Run the script or the program that the command line names."""
    call, analysis = run.call, run.analysis
    if _is_given(run, _FOLDER):
        analysis.enter(call.values(*_FOLDER)[0])
    verb = call.words[0] if call.words else "install" if call.name == "yarn" else ""
    if verb in _EXECUTE:
        return _execute(run, _after(run, 0))
    if verb in _INSTALL and len(call.words) < 2:
        return None if call.has("--ignore-scripts", "-g", "--global") else _scripts(run, _INSTALL_HOOKS, "", [])
    index = 1 if verb in _RUN else 0
    if len(call.words) <= index or (call.name == "npm" and not index and verb not in _SHORTHANDS):
        return None
    name = call.operands[index].text if index else _SHORTHANDS.get(verb, call.operands[0].text)
    hooks = [name] if call.has("--ignore-scripts") else [f"pre{name}", name, f"post{name}"]
    output = _scripts(run, hooks, name, _after(run, index))
    if output is not None or call.name == "npm" or (not index and verb in _OWN_COMMANDS):
        return output
    if call.name == "bun" and ("." in name or name == "-"):
        return analysis.run([Value("node"), call.operands[index], *_after(run, index)], run.stdin)
    known = analysis.rules.programs.get(name) or len(call.words) > index + 1
    return analysis.run([call.operands[index], *_after(run, index)], run.stdin) if known else None


def _is_given(run: Invocation, options: Sequence[str]) -> bool:
    """Only npm takes options after a script's name; the others pass them on to the script."""
    call = run.call
    if call.name == "npm" or not call.operands:
        return call.has(*options)
    name = call.operands[:2][-1] if call.words[0] in _RUN else call.operands[0]
    leading = itertools.takewhile(lambda word: word is not name, call.argv)
    return call.has(*options) and any(word.text.partition("=")[0] in options for word in leading)


def _after(run: Invocation, operand: int) -> list[Value]:
    """The arguments that follow an operand, as they were given."""
    argv = run.call.argv
    rest = list(argv[next(at for at, word in enumerate(argv) if word is run.call.operands[operand]) + 1 :])
    return rest[1:] if rest and rest[0].text == "--" else rest


def _execute(run: Invocation, words: list[Value]) -> Value:
    """`exec` and `dlx` take what npx takes, or with `--shell-mode`, a command line."""
    if run.call.name != "npm" and (run.call.has("--shell-mode") or (len(words) == 1 and " " in words[0].text)):
        return run.analysis.evaluate("bash", join(run.call.operands[1:], " "))
    return run.analysis.run([Value("npx"), *words], run.stdin)


def _scripts(run: Invocation, names: Sequence[str], main: str, arguments: list[Value]) -> Value | None:
    """Run those of the named scripts that exist; returns None if there are none."""
    analysis = run.analysis
    manifest = None if _is_given(run, _WORKSPACES) else _manifest(run)
    if manifest is None:
        return None
    try:
        scripts = json.JSONDecoder().raw_decode(manifest.text.lstrip())[0].get("scripts", {})
        lines = {name: scripts[name] for name in names if name in scripts and isinstance(scripts[name], str)}
    except (ValueError, AttributeError, TypeError):
        analysis.gaps["the scripts of a package.json could not be told"] = None
        return None
    outputs = []
    for name, line in lines.items():
        given = arguments if name == main else []
        # Blank lines put the script where it stands in the file, for a finding to point at.
        above = manifest.text[: manifest.text.find(json.dumps(name), manifest.text.find('"scripts"'))].count("\n")
        text = "\n" * above + " ".join([line, *(shlex.quote(word.text) for word in given)])
        marker = f"npm_running {manifest.path} {name}"
        if marker not in analysis.env:  # A script may call itself, directly or not.
            outer = analysis.env
            analysis.env = {**outer, marker: UNKNOWN, "npm_execpath": Value("npm"), "npm_node_execpath": Value("node")}
            with analysis.reading("bash", Value(text, NONE, manifest.path)):
                analysis.at(above, above)
                outputs.append(analysis.evaluate("bash", Value(text, derived([manifest, *given]).labels)))
            analysis.env = outer
    return derived(outputs) if lines else None


def _manifest(run: Invocation) -> Value | None:
    """The nearest package.json. Its scripts run in its folder."""
    analysis = run.analysis
    folder = analysis.cwd
    while not analysis.files.exists(Value(path := posixpath.join(folder, "package.json"))):
        analysis.step()
        if folder == (folder := posixpath.dirname(folder)):
            return None
    analysis.cwd = folder
    if path in analysis.files.written:
        return analysis.files.written[path]
    try:
        return Value(analysis.disk.script_text(path) or "", NONE, path)
    except disk.UnreadableError as error:
        analysis.unread(f"package.json cannot be read: {error}")
        return None


def recipes(run: Invocation) -> None:
    """`make` and `just` run commands from a file that is not read, so what they do is not fully checked."""
    run.analysis.gaps[f"the recipes that {run.call.name} runs are not read"] = None
    given = [run.stdin for file in run.call.values("-f", "--file") if file.text in STANDARD_INPUT]
    for makefile in [*given, *run.call.values("--eval")]:
        for recipe in _RECIPE.findall(makefile.text):
            run.analysis.evaluate("bash", makefile.having(recipe.replace("$$", "$")))


def cmake(run: Invocation) -> Value | None:
    """`cmake -E` has portable copies of the file commands."""
    words = run.call.argv
    if len(words) < 2 or words[0].text != "-E":
        return None
    return run.analysis.run([*map(Value, _CMAKE_COMMANDS.get(words[1].text, words[1].text).split()), *words[2:]])
