"""Finds what a commit, push or publish would carry, by asking git and reading the files."""

import os
import re
from collections.abc import Iterator

from agentsec_core.effects.arguments import Call
from agentsec_core.effects.value import Value
from agentsec_core.guard.checks.contents import MAX_BYTES, Cargo, inspect, read_cargo
from agentsec_core.guard.files import MAX_WALKED, SECRET_LABELS, Tree, files_of
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.guard.wording import name_words
from agentsec_core.rulepack.programs import UNKNOWN_PROGRAM
from agentsec_core.rulepack.vocabulary import HOLE, Kind

RULE = "secret-published"
GIT_SECONDS = 10
# A repository's own settings can name programs for git to run. These switch off the ones that reading would start.
_GIT = ("git", "-c", "core.fsmonitor=false", "-c", "core.quotepath=off", "-c", "log.showsignature=false")
_PATCH = ("-U0", "--no-color", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-prefix", "--diff-filter=d")
_FILE_HEADER = re.compile(r"^diff --git .*\n(?:(?!diff --git |@@ ).*\n)*", re.MULTILINE)


class _UnreadableError(Exception):
    """Git could not say. The message says why."""


def check(step: Step) -> Iterator[Hit]:
    if not step.runs_code:
        if "git" in step.action.tool.lower() and (
            verbs := {"commit", "push"}.intersection(name_words(step.action.tool))
        ):
            yield from _carried(step, _changes(step, _call_of(min(verbs)), _folder_of(step), []))
        return
    if any(finding.rule_id == "package-publish" for finding in step.findings):
        yield from _carried(step, _package(step))
    folder = step.analysis.workspace
    added: list[str] = []
    for effect in step.of(Kind.RUN) if "git" in step.text else ():
        call = effect.call
        if effect.target != "git" or not call or not call.words or "elsewhere" in effect.tags:
            continue
        entered = [it.target for it in step.of(Kind.ENTER) if it.start <= effect.start and it.script == effect.script]
        folder = entered[-1] if entered else folder
        if call.words[0] in ("add", "stage"):
            added += _pathspecs(call, 1) or ["."]
            step.context.known["staged"] = [*(step.context.known["staged"] or ()), *added][-64:]
        elif call.words[0] in ("commit", "push") and not call.has("--dry-run"):
            yield from _carried(step, _changes(step, call, folder, added))


def _call_of(verb: str) -> Call:
    """For a tool that does what `git VERB` does."""
    call = Call("git", UNKNOWN_PROGRAM, [])
    call.add_operand(Value(verb))
    return call


def _folder_of(step: Step) -> str:
    given = [leaf.text for leaf in step.arguments if leaf.key in ("repopath", "path", "cwd", "directory")]
    return step.files.absolute(Value(given[0])) if given else step.analysis.workspace


def _pathspecs(call: Call, start: int) -> list[str]:
    return [":/" if HOLE in it.text else it.text for it in call.operands[start:]]


def _carried(step: Step, cargo: Iterator[Cargo]) -> Iterator[Hit]:
    labels = step.analysis.rules.places.labels
    try:
        pieces = list(cargo)
    except _UnreadableError as error:
        yield Hit(RULE, f"what it would carry could not be checked: {error}", severity="warn")
        return
    for piece in pieces:
        shown = piece.name.removeprefix(step.analysis.workspace + "/")
        taint = step.context.taints.of(piece.name)
        written = step.files.written.get(piece.name)
        if (taint and SECRET_LABELS.intersection(taint.labels)) or (written and written.labels & SECRET_LABELS):
            yield Hit(RULE, f"{shown} descends from a secret file", taint.trail if taint else ())
            return
        if any(labels.get(it) in SECRET_LABELS for it in step.files.places(piece.name) - {"key-file"}):
            yield from list(inspect(step, [piece], RULE)) or [Hit(RULE, f"{shown} is a secret file", severity="warn")]
            return
    yield from inspect(step, pieces, RULE)


def _changes(step: Step, call: Call, folder: str, added: list[str]) -> Iterator[Cargo]:
    is_commit = call.words[0] == "commit"
    if is_commit:
        yield Cargo("the commit message", "\n".join(it.text for it in call.values("-m", "--message")))
    top = _top_of(folder) if step.analysis.named_folder else None
    takes_all = is_commit and call.has("-a", "--all")
    if top is None:
        if is_commit or not step.analysis.named_folder:
            yield from _remembered(step, [*added, *(step.context.known["staged"] or ()), *["."] * takes_all])
    elif is_commit:
        yield from _patch(top, _git(folder, "diff", "--cached", *_PATCH))
        if tracked := [":/"] if takes_all else [*added, *_pathspecs(call, 1)]:
            yield from _patch(top, _git(folder, "diff", *_PATCH, "--", *tracked))
        if added:
            yield from _untracked(step, folder, added)
        # What this very command writes is not on the disk yet.
        if added or takes_all:
            yield from _written_now(step, folder, top)
    elif not call.has("-d", "--delete"):
        sources = [it.lstrip("+").partition(":")[0] for it in _pathspecs(call, 2)]
        if call.has("--all", "--mirror", "--tags", "--branches") or ":/" in _pathspecs(call, 2):
            sources = ["--branches", "--tags"]
        sources = [it for it in sources if it.startswith(("--branches", "--tags")) or it[:1].isalnum()] or ["HEAD"]
        log = _git(folder, "log", "--ignore-missing", "-p", "--format=", *_PATCH, *sources, "--not", "--remotes", "--")
        yield from _patch(top, log)


def _top_of(folder: str) -> str | None:
    if HOLE in folder:
        raise _UnreadableError("its folder is only known when it runs")
    while not os.path.lexists(f"{folder}/.git"):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


def _git(folder: str, *arguments: str, passing: tuple[int, ...] = (0,)) -> str:
    import subprocess
    import tempfile

    if not os.path.isdir(folder):
        return ""
    with tempfile.TemporaryFile() as output:
        try:
            done = subprocess.run(
                [*_GIT, *_without_filters(folder, arguments[0]), *arguments],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"},
                timeout=GIT_SECONDS,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _UnreadableError(f"git did not answer ({type(error).__name__})") from None
        if done.returncode not in passing:
            raise _UnreadableError(f"`git {arguments[0]}` failed")
        output.seek(0)
        content = output.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise _UnreadableError(f"it is more than {MAX_BYTES} bytes")
    return content.decode(errors="replace")


def _without_filters(folder: str, command: str) -> list[str]:
    """Comparing a working file would run its clean filter, before anything has been approved."""
    if command != "diff":
        return []
    names = _git(folder, "config", "--name-only", "--get-regexp", r"^filter\.", passing=(0, 1)).splitlines()
    return [word for name in names for word in ("-c", f"{name}={'false' * name.endswith('.required')}")]


def _patch(top: str, patch: str) -> Iterator[Cargo]:
    """The lines that each file gains."""
    headers = list(_FILE_HEADER.finditer(patch))
    for header, following in zip(headers, [*headers[1:], None], strict=False):
        names = header[0].partition("\n")[0].removeprefix("diff --git ")
        lines = patch[header.end() : following.start() if following else None].split("\n")
        name = names[: len(names) // 2].strip('"')
        yield Cargo(f"{top}/{name}", "\n".join(line[1:] for line in lines if line.startswith("+")))


def _untracked(step: Step, folder: str, added: list[str]) -> Iterator[Cargo]:
    forced = any(it.call and it.call.words[:1] == ["add"] and it.call.has("-f", "--force") for it in step.of(Kind.RUN))
    names = _git(folder, "ls-files", "-z", "--others", *["--exclude-standard"] * (not forced), "--", *added)
    yield from _read_all(os.path.normpath(f"{folder}/{name}").replace("\\", "/") for name in names.split("\0") if name)


def _read_all(names: Iterator[str]) -> Iterator[Cargo]:
    left = MAX_BYTES
    for count, name in enumerate(names):
        if left < 0 or count > MAX_WALKED:
            raise _UnreadableError("there are too many files")
        if name and os.path.isfile(name) and not os.path.islink(name):
            yield (cargo := read_cargo(name, left))
            left -= len(cargo.text)


def _written_now(step: Step, folder: str, top: str) -> Iterator[Cargo]:
    written = {it.target: it.content for it in step.of(Kind.WRITE) if it.target.startswith(top + "/")}
    names = [name for name in written if HOLE not in name]
    ignored = _git(folder, "check-ignore", "--", *names, passing=(0, 1)).splitlines() if names else []
    yield from (Cargo(name, written[name]) for name in names if name not in ignored)


def _remembered(step: Step, added: list[str]) -> Iterator[Cargo]:
    """With no repository in sight, all that is known is what the session itself put into files."""
    for pathspec in added:
        name = step.files.absolute(Value("." if pathspec == ":/" else pathspec))
        marked = [it.path for it in step.context.taints.below(name) if "dotenv" not in step.files.places(it.path)]
        yield from (Cargo(path, "") for path in [*marked, name])
        for path, value in step.files.written.items():
            if (path + "/").startswith(name + "/"):
                yield Cargo(path, value.text)


def _package(step: Step) -> Iterator[Cargo]:
    """Packagers mostly take what git does not ignore."""
    folder = step.analysis.workspace
    if not step.analysis.named_folder:
        yield from _remembered(step, ["."])
    elif _top_of(folder):
        names = _git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        yield from _read_all(f"{folder}/{name}" for name in names.split("\0") if name)
    else:
        yield from _read_all(files_of(Tree(folder, (), False)))
