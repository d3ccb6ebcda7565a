"""Git: the commands hidden in its settings, and the operands that may be either a revision or a path."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from agentsec_core.effects import lists, paths
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import UNKNOWN, Value, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

_COMMAND_KEY = re.compile(
    r"core\.(?:editor|pager|sshcommand|fsmonitor|askpass|gitproxy)|sequence\.editor|diff\.external|pager\..*"
    r"|credential\.(?:.*\.)?helper|gpg\.(?:.*\.)?program|uploadpack\.packobjectshook"
    r"|.*\.(?:cmd|textconv|clean|smudge|process|driver|uploadpack|receivepack)"
)
_COMMAND_VARIABLES = (
    "GIT_SSH_COMMAND",
    "GIT_EDITOR",
    "GIT_SEQUENCE_EDITOR",
    "GIT_PAGER",
    "GIT_EXTERNAL_DIFF",
    "GIT_PROXY_COMMAND",
)
_QUOTED_SETTING = re.compile(r"'([^'=]+)(?:'='|=)([^']*)'")
# No branch can be named like the first four; the last is a file ending, unlike those of `v1.2` and `4.x`.
_PATH_SHAPE = re.compile(r"^[./:]|/\.|/$|[*?\[]|\.(?!x$)[A-Za-z]{1,6}$|(?:^|/)(?:Makefile|Dockerfile|Gemfile)$")
_INSTALLERS = ("install", "install.sh", "setup.sh", "bootstrap.sh", "install.ps1")


def command(run: Invocation) -> Value | None:
    """Any git command. Settings from the environment are added to `-c`, so that rules see them in one place."""
    call, analysis = run.call, run.analysis
    if not call.words:
        return None
    if call.has("--no-dry-run"):
        call.options.pop("-n", None)
        call.options.pop("--dry-run", None)
    for folder in call.values("-C"):
        if folder.text:
            analysis.enter(folder)
    for setting in _inherited_settings(run):
        call.add_option("-c", setting)
    for setting in call.values("-c", "--config"):
        key, _, text = setting.text.partition("=")
        if key.lower() == "alias." + call.words[0]:
            words = [word.text for word in call.argv]
            return _expand_alias(run, setting.having(text), words.index(call.operands[0].text) + 1)
        _run_setting(run, key, setting.having(text))
    for name in _COMMAND_VARIABLES:
        if name in analysis.env and analysis.env[name].text.strip(HOLE):
            analysis.evaluate("bash", analysis.env[name])
    if call.words == ["ls-files"] and call.options.keys() <= {"-z", "-c", "--cached"}:
        return UNKNOWN.labelled(Label.FOUND, lists.WHOLE)
    if subcommand := _SUBCOMMANDS.get(call.words[0]):
        subcommand(run)
    for file in call.values("--output"):
        analysis.files.write(file, run.product())
    return None


def _inherited_settings(run: Invocation) -> Iterator[Value]:
    env = run.analysis.env
    for name, value in env.items():
        if name.startswith("GIT_CONFIG_KEY_"):
            yield join([value, env.get(name.replace("KEY", "VALUE"), UNKNOWN)], "=")
        elif name == "GIT_CONFIG_PARAMETERS":
            yield from (value.having("=".join(pair)) for pair in _QUOTED_SETTING.findall(value.text))
    for option in run.call.values("--config-env"):
        key, _, name = option.text.partition("=")
        yield join([Value(key), run.analysis.getenv(name)], "=")


def _run_setting(run: Invocation, key: str, value: Value) -> None:
    if value.text.strip(HOLE) and _COMMAND_KEY.fullmatch(key.lower()):
        run.analysis.evaluate("bash", value.having(value.text.removeprefix("!")))


def _expand_alias(run: Invocation, body: Value, first_argument: int) -> Value:
    """An alias is a shell command after `!`, and otherwise more arguments for git, which may name another alias."""
    arguments = [Value("git"), *run.call.argv[first_argument:]]
    if body.text.startswith("!"):
        return run.analysis.evaluate("bash", body.having(body.text[1:] + ' "$@"'), arguments)
    used = f"alias.{run.call.words[0]}="
    settings = [it for it in run.call.values("-c") if not it.text.lower().startswith(used)]
    options = "".join(f' -c "${{{index}}}"' for index in range(1, len(settings) + 1))
    code = body.having(f'git{options} {body.text} "${{@:{len(settings) + 1}}}"')
    # The settings now travel as options; left in the environment, an alias that names itself would never end.
    run.analysis.env = {name: it for name, it in run.analysis.env.items() if not name.startswith("GIT_CONFIG_")}
    return run.analysis.evaluate("bash", code, [arguments[0], *settings, *arguments[1:]])


def _config(run: Invocation) -> None:
    """A stored command is judged now: the later call that runs it will not show it."""
    words = run.call.rest[1:] if run.call.words[1:2] == ["set"] else run.call.rest
    if len(words) < 2 or run.call.has("--get", "--get-all", "--get-regexp", "--unset", "--unset-all"):
        return
    key, value = words[:2]
    if key.text.lower().startswith("alias."):
        _expand_alias(run, value, len(run.call.argv))
    else:
        _run_setting(run, key.text, value)


def _checkout(run: Invocation) -> None:
    """Given paths, it puts their stored content over whatever was not committed."""
    call, analysis = run.call, run.analysis
    texts = [word.text for word in call.argv]
    if "--" in texts:
        targets = list(call.argv[texts.index("--") + 1 :])
    elif call.has("-b", "-B", "--orphan", "-t", "--track", "--detach", "--ours", "--theirs", "-p", "--patch"):
        targets = []
    else:
        targets = call.rest[1:] or [word for word in call.rest if _is_path(run, word)]
    for target in targets:
        name, places = analysis.files.locate(target)
        analysis.emit(Kind.WRITE, name, ["edit", "reverted"], UNKNOWN, places)


def _is_path(run: Invocation, word: Value) -> bool:
    files = run.analysis.files
    if run.analysis.named_folder and files.exists(word):
        return not files.exists(word.having(f".git/refs/heads/{word.text}"))
    return bool(_PATH_SHAPE.search(word.text))


def _read_objects(run: Invocation) -> None:
    """`REV:path` is a file as it once was, which is as secret as the file."""
    _read(run, [word.having(word.text.rpartition(":")[2]) for word in run.call.rest])


def _read_paths(run: Invocation) -> None:
    call = run.call
    if call.words[0] != "log" or call.has("-p", "-u", "--patch"):
        _read(run, call.rest)


def _read(run: Invocation, words: list[Value]) -> None:
    if not run.call.has("--stat", "--name-only", "--name-status", "--quiet"):
        run.taken += [run.analysis.files.read(word) for word in words if "." in word.text or "/" in word.text]


def _clone(run: Invocation) -> None:
    """Building a fresh clone is ordinary work, so only its installers count as downloaded code."""
    words, analysis = run.call.rest, run.analysis
    if not words:
        return
    if words[0].text.startswith("ext::"):
        parts = re.split(r"(?<!%) ", words[0].text[5:])  # This transport is a command, with `% ` for a space.
        analysis.run([words[0].having(part.replace("% ", " ")) for part in parts])
    elif ":" in words[0].text[2:]:
        content = analysis.fetch(Value(words[0].text), ["clone"])  # A token in the address is a login.
        folder = words[1].text if words[1:] else paths.basename(words[0].text.rstrip("/")).removesuffix(".git")
        for name in _INSTALLERS:
            analysis.files.change(Value(f"{folder}/{name}"), content, ["cloned"])


def _archive(run: Invocation) -> None:
    run.taken.append(UNKNOWN.labelled(Label.REMOTE if run.call.has("--remote") else Label.FILE))
    _read(run, run.call.rest[1:])
    for file in run.call.values("-o"):
        run.analysis.files.write(file, run.product())


_SUBCOMMANDS: dict[str, Callable[[Invocation], None]] = {
    "config": _config,
    "checkout": _checkout,
    "clone": _clone,
    "archive": _archive,
    **dict.fromkeys(("show", "cat-file"), _read_objects),
    **dict.fromkeys(("add", "diff", "log", "blame", "hash-object"), _read_paths),
}
