"""Scans files of any size in constant memory: they are cut into overlapping parts, which any core can take."""

import codecs
import collections
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatch
from typing import BinaryIO, NamedTuple

from agentsec_core.limits import MAX_SECRET_CHARS
from agentsec_core.scanner.engine import Engine
from agentsec_core.scanner.pii.checker import Checker
from agentsec_core.scanner.pii.layouts import MAX_ROW, header_of
from agentsec_core.scanner.pii.spans import UNSCANNED, Span, finding, mask, replaced
from agentsec_core.values import Finding

PART_BYTES = 1024 * 1024
FILE_WEIGHT = 2048
"""Opening a file costs about as much as scanning this many bytes."""
_WORTH_PROCESSES = 24 * PART_BYTES


class Options(NamedTuple):
    custom_file: str | None = None
    categories: tuple[str, ...] | None = None
    doubtful: bool = False
    raw: bool = False
    redact: bool = False


class Position(NamedTuple):
    """Lines and columns count from 1, and columns and offsets count code points."""

    offset: int = 0
    line: int = 1
    column: int = 1

    def after(self, text: str, start: int, end: int) -> "Position":
        lines = text.count("\n", start, end)
        column = end - text.rfind("\n", start, end) if lines else self.column + end - start
        return Position(self.offset + end - start, self.line + lines, column)


class Part(NamedTuple):
    """`text[start:end]` is the part, which begins at `position`. The rest is context."""

    file: str
    text: str = ""
    start: int = 0
    end: int = 0
    position: Position = Position()
    size: int = 0
    """Bytes that were read for it."""
    problem: str = ""
    """Why the file cannot be read, from here on, as text."""


class Located(NamedTuple):
    finding: Finding
    start: Position
    end: Position
    raw: str


class Scanned(NamedTuple):
    file: str
    size: int
    first: bool
    findings: list[Located]
    redacted: str
    reasons: list[str]
    problem: str


def walk(paths: Iterable[str], excluded: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """Each file in and under the paths, with the reason why it cannot be read if that shows already."""

    def left_out(path: str) -> bool:
        names = os.path.basename(path), os.path.normpath(path).replace(os.sep, "/")
        return any(fnmatch(name, glob.rstrip("/")) for glob in excluded for name in names)

    for root in paths:
        pending = [root]
        while pending:
            path = pending.pop()
            if left_out(path):
                continue
            if not os.path.isdir(path):
                yield path, "" if path == root or os.path.isfile(path) else "not a plain file"
            elif path != root and os.path.islink(path):
                inside = os.path.realpath(path).startswith(os.path.join(os.path.realpath(root), ""))
                yield from () if inside else [(path, "a link to a folder elsewhere, which is not followed")]
            else:
                try:
                    names = sorted((name for name in os.listdir(path) if name != ".git"), reverse=True)
                    pending += (name if path == "." else os.path.join(path, name) for name in names)
                except OSError as error:
                    yield path, error.strerror or "cannot be listed"


def parts_of(file: str, read: Callable[[int], bytes]) -> Iterator[Part]:
    """The parts of what `read` gives."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    before, body, size, done, position, problem = "", "", 0, 0, Position(), ""
    header = ""
    while not problem:
        try:
            block = read(PART_BYTES)
            following = decoder.decode(block, final=not block)
        except OSError as error:
            block, following, problem = b"", "", error.strerror or "cannot be read"
        except UnicodeDecodeError as error:
            block, following, problem = b"", "", f"not UTF-8 text at byte {done + error.start}"
        if done or not block:
            if 64 * body.count("\0") > len(body):
                problem = "full of NUL bytes, so it is binary or UTF-16"
            text = before + body + following[:MAX_SECRET_CHARS]
            yield Part(file, text, len(before), len(before) + len(body), position, size, problem)
            position = position.after(body, 0, len(body))
        if not block:
            return
        before = (before + body[-MAX_SECRET_CHARS:])[-MAX_SECRET_CHARS:]
        if header and before and not before.startswith(header):  # It labels the columns of every part.
            before = header + before[before.find("\n", 0, MAX_ROW) + 1 :]
        body = following if done else following.removeprefix("\ufeff")
        header = header if done else header_of(body)
        size, done = len(block), done + len(block)


def parts_in(files: Iterable[tuple[str, str]], standard_input: BinaryIO) -> Iterator[Part]:
    """The parts of the files from `walk`, where `-` is standard input."""
    for path, problem in files:
        if problem:
            yield Part(path, problem=problem)
        elif path == "-":
            yield from parts_of(path, standard_input.read)
        else:
            try:
                with open(path, "rb") as file:
                    yield from parts_of(path, file.read)
            except OSError as error:
                yield Part(path, problem=error.strerror or "cannot be opened")


class PartScanner:
    """Scans parts with the rules in force in the current folder."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.rules = Engine(None, None).rules
        self.checker = Checker(self.rules, options.custom_file)

    def scan_all(self, parts: Iterable[Part], weight: int = 0, jobs: int = 1) -> Iterator[Scanned]:
        """The results in order. A job whose known or growing weight is worth it goes to `jobs` processes."""
        batches = _batches(parts)
        if jobs == 1 or weight < _WORTH_PROCESSES:
            for batch in itertools.islice(batches, None if jobs == 1 else _WORTH_PROCESSES // PART_BYTES):
                yield from map(self.scan, batch)
        if first := next(batches, None):
            self.checker.search(self.options.categories, self.options.doubtful)  # Compiled once, for all of them.
            yield from _in_processes(itertools.chain([first], batches), self.options, jobs)

    def scan(self, part: Part) -> Scanned:
        options, text = self.options, part.text
        reasons: list[str] = []
        spans = self.checker.search(options.categories, options.doubtful, part.file).spans(text, reasons)
        spans = [_within(span, part) for span in spans if span.end > part.start and span.start < part.end]
        if part.end < len(text) - MAX_SECRET_CHARS + 1 and any(span.end == len(text) for span in spans):
            reasons.append("custom_matching_limited")  # A match longer than the overlap.
        located, position, at = [], part.position, part.start
        for span in spans:
            if span.start >= part.start:
                position, at = position.after(text, at, span.start), span.start
                raw = text[span.start : span.end] if options.raw else ""
                located.append(Located(finding(span, text), position, position.after(text, at, span.end), raw))

        def mask_once(span: Span, value: str) -> str:
            return mask(span, value) if span.start >= part.start else ""

        redacted = replaced(text, spans, mask_once, part.start, part.end) if options.redact else ""
        return Scanned(part.file, part.size, part.position.offset == 0, located, redacted, reasons, part.problem)


def _within(span: Span, part: Part) -> Span:
    return span._replace(start=max(span.start, part.start)) if span.kind.id == UNSCANNED.id else span


def _batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    batch, weight = [], 0
    for part in parts:
        batch.append(part)
        weight += part.size + FILE_WEIGHT
        if weight >= PART_BYTES:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


_in_this_process: dict[Options, PartScanner] = {}


def _scan_batch(batch: list[Part], options: Options) -> list[Scanned]:
    if options not in _in_this_process:
        _in_this_process[options] = PartScanner(options)
    return list(map(_in_this_process[options].scan, batch))


def _in_processes(batches: Iterator[list[Part]], options: Options, jobs: int) -> Iterator[Scanned]:
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor

    # Spawned, since a fork would copy the progress bar's thread in whatever state it is in.
    with ProcessPoolExecutor(min(jobs, 61), multiprocessing.get_context("spawn")) as pool:
        waiting: collections.deque[Future[list[Scanned]]] = collections.deque()
        for batch in batches:
            waiting.append(pool.submit(_scan_batch, batch, options))
            if len(waiting) > 2 * jobs:
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()
