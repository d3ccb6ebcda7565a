"""Checks a stream's evidence, and names the place of whatever is wrong with it.

1. Every checkpoint is signed by the store's key.
2. What retention removed is covered, without a gap, by signed statements, and the archives are those it wrote.
3. From there, the records follow one another, each sealed and linked, and agree with the checkpoints.
4. The chain reaches as far as its head, and as any checkpoint that was kept elsewhere.
5. What queries rely on (columns, digests, tallies, indexes) agrees with the records.
6. The JSONL copy holds the same records.
"""

import contextlib
import gzip
import hashlib
import io
import itertools
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

import orjson
from blake3 import blake3

from agentsec_core._ed25519 import PREFIX
from agentsec_core.auditor import checkpoints
from agentsec_core.auditor.chain import Head, Link, origin, parse_line, parse_row
from agentsec_core.auditor.faults import Fault, Walk
from agentsec_core.auditor.journal import BLOCK, Journal, span
from agentsec_core.auditor.records import COLUMNS, EVENTS, OBSERVATIONS, Record, columns, mentions
from agentsec_core.auditor.results import Problem, Verification
from agentsec_core.auditor.retention import archive_name
from agentsec_core.auditor.shelves import SIGNATURE, FolderShelf, Shelf, shelf_of
from agentsec_core.errors import InputError, StoreError
from agentsec_core.store.database import Tables


def verify(journals: Sequence[Journal], key: str, witnesses: Sequence[Mapping[str, object]]) -> Verification:
    """`key` is the public key to trust, or empty for the store's own. `witnesses` are checkpoints kept elsewhere."""
    _check_key(key)
    names = [journal.stream.name for journal in journals]
    if not all(isinstance(witness, Mapping) and witness.get("stream") in names for witness in witnesses):
        raise InputError("not a checkpoint; `agent-sec-cli audit checkpoint` makes them")
    checks = [_Check(journal, key) for journal in journals]
    for name, check in zip(names, checks, strict=True):
        with contextlib.ExitStack() as files:
            try:
                check.run([json.dumps(dict(witness)) for witness in witnesses if witness["stream"] == name], files)
            except (StoreError, OSError) as error:
                check.problem("unreadable", remark=str(error))
    return Verification(
        sum(check.records for check in checks),
        sum(check.signed for check in checks),
        sum(check.archives for check in checks),
        tuple(problem for check in checks for problem in check.problems),
    )


def verify_archive(path: Path, key: str) -> Verification:
    """Check one archive by itself, against the signature file beside it."""
    _check_key(key)
    text = path.with_name(path.name + SIGNATURE).read_text(encoding="utf-8", errors="replace")
    statements = (checkpoints.authentic(text, stream, key) for stream in (EVENTS, OBSERVATIONS))
    statement = next((found for found in statements if found and found["kind"] == "pruned"), None)
    if statement is None:
        return Verification(problems=(Problem(path.name + SIGNATURE, "forged", remark=f"not signed by {key}"),))
    faults = _archive_faults(FolderShelf(path.parent, ""), path.name, statement, None)
    return Verification(statement["seq"] - statement["first"] + 1, 1, 1, tuple(_problems(path.name, faults)))


def _check_key(key: str) -> None:
    """A slip in typing it must not read as forgery."""
    if key and not re.fullmatch(f"(?:{PREFIX})?[0-9a-fA-F]{{64}}", key):
        raise InputError(f"a public key is {PREFIX} and 64 hexadecimal digits, as `audit status` prints it")


def _problems(file: str, faults: Iterable[Fault]) -> Iterator[Problem]:
    return (Problem(file, *fault) for fault in faults)


def _archive_faults(shelf: Shelf, name: str, statement: Record, sealed: Callable[[Link], bool] | None) -> list[Fault]:
    first, last = statement["first"], statement["seq"]
    known = [(kind, low, high, remark or "found when it was pruned") for kind, low, high, remark in statement["faults"]]
    if not statement["archive"]:
        return known
    file = shelf.open(name)
    if file is None:
        return [("deleted", first, last, "their archive is missing")]
    with file:
        if hashlib.file_digest(file, blake3).hexdigest() == statement["archive"]:  # type: ignore[call-overload]
            return known
        file.seek(0)
        walk = Walk(sealed, first - 1, bytes.fromhex(statement["previous"]))
        try:
            with gzip.open(file) as lines:
                for line in lines:
                    walk.step_line(line)
            walk.end(last, statement["hash"], "its signature")
        except Exception:  # gzip has three kinds of error for a damaged file.
            walk.faults.clear()
    return walk.faults or [("edited", first, last, "this is not the file that was signed")]


class _Check:
    def __init__(self, journal: Journal, key: str) -> None:
        self.problems: list[Problem] = []
        self.records = self.signed = self.archives = 0
        self._journal = journal
        self._table = journal.table
        self._file = journal.table if journal.shared else journal.database.path.name
        self._sealed = journal.chain.sealed if journal.keys.secret_path.exists() else None
        self._key = key or checkpoints.existing_key(journal.keys)

    def problem(self, kind: str, first: int = 0, last: int = 0, remark: str = "", file: str = "") -> None:
        self.problems.append(Problem(file or self._file, kind, first, last or first, remark))

    def run(self, witnesses: Sequence[str], files: contextlib.ExitStack) -> None:
        journal = self._journal
        seen = self._witnessed(witnesses)
        if not journal.database.exists():
            self._without_database(seen)
            return
        # The head and the copy follow the database, so they are looked at first, while no writer is at work.
        with journal.database.write() as tables:
            head = journal.chain.read_head(tables) if self._sealed else None
            names = [] if journal.shared else journal.mirror.files()
            copies = [(files.enter_context(open(name, "rb")), os.path.getsize(name)) for name in names]  # noqa: SIM115
        with journal.database.read() as tables:
            statements = self._statements(tables)  # Step 1
            shelf = shelf_of(journal, tables)
            walk = self._pruned(shelf, statements)  # Step 2
            self._planted(shelf, statements)
            pruned = walk.seq
            marks = {it["seq"]: (it["hash"], "a signed checkpoint") for it in statements if it["kind"] == "checkpoint"}
            signed_to = max([walk.seq, *marks, *(seq for seq, *_ in seen)])
            if head:
                seen.append((head.seq, head.hash, "the head" if journal.shared else "the head file"))
            self._records(tables, walk, [*((seq, *mark) for seq, mark in marks.items()), *seen])  # Steps 3 and 4
            self._coverage(walk, head, signed_to)
            if not self.problems:  # Step 5; after another fault it would only repeat that one.
                self._aids(tables, marks)
        self._copy(copies, head, pruned)  # Step 6

    def _witnessed(self, witnesses: Sequence[str]) -> list[tuple[int, str, str]]:
        statements = [checkpoints.authentic(text, self._journal.stream, self._key) for text in witnesses]
        if None in statements:
            self.problem("forged", remark="the checkpoint given was not signed by this store's key")
        return [(it["seq"], it["hash"], "the checkpoint given") for it in statements if it]

    def _without_database(self, seen: list[tuple[int, str, str]]) -> None:
        journal = self._journal
        head = journal.chain.head_on_disk() if self._sealed else None
        last = max([head.seq if head else 0, *(seq for seq, *_ in seen)])
        if last or journal.mirror.files() or (journal.chain.head_path.exists() and not head):
            self.problem("deleted", min(1, last), last, "the database is missing")

    def _statements(self, tables: Tables) -> list[Record]:
        found = []
        for kind, seq, body in tables.rows(f"SELECT kind, seq, body FROM {self._table}_checkpoints ORDER BY seq"):
            statement = checkpoints.authentic(body, self._journal.stream, self._key)
            if statement and (statement["kind"], statement["seq"]) == (kind, seq):
                found.append(statement)
            else:
                why = f"its checkpoint is not signed by {self._key or 'any key at hand'}"
                self.problem("forged", seq if isinstance(seq, int) else 0, remark=why)
        self.signed = len(found)
        return found

    def _pruned(self, shelf: Shelf, statements: list[Record]) -> Walk:
        seq, hash_ = 0, origin(self._journal.stream).hex()
        expired = max((it["seq"] for it in statements if it["kind"] == "expired"), default=0)
        for statement in statements:
            if statement["kind"] == "checkpoint":
                continue
            if statement["seq"] > expired:
                if statement["first"] != seq + 1:
                    self.problem("deleted", seq + 1, statement["first"] - 1, "no signed statement says they expired")
                name = archive_name(self._journal, statement)
                self.problems += _problems(name, _archive_faults(shelf, name, statement, self._sealed))
                if statement["archive"]:
                    self.archives += 1
                    if self._beside(shelf, name) != statement:
                        why = "it is missing, or not the one that was made"
                        self.problem("forged", remark=why, file=name + SIGNATURE)
            seq, hash_ = statement["seq"], statement["hash"]
        return Walk(self._sealed, seq, bytes.fromhex(hash_))

    def _planted(self, shelf: Shelf, statements: list[Record]) -> None:
        """An archive that the database does not know may be a prune's that is under way, but then it is signed."""
        journal = self._journal
        known = {archive_name(journal, it) for it in statements if "first" in it}
        for name in sorted(set(shelf.names("*.jsonl.gz")) - known):
            statement = self._beside(shelf, name)
            signed = statement and "first" in statement and archive_name(journal, statement) == name
            if not signed and name in shelf.names("*.jsonl.gz"):
                self.problem("forged", remark="retention did not write this archive", file=name)

    def _beside(self, shelf: Shelf, archive: str) -> Record | None:
        with shelf.open(archive + SIGNATURE) or io.BytesIO() as file:
            text = file.read().decode(errors="replace")
        return checkpoints.authentic(text, self._journal.stream, self._key)

    def _records(self, tables: Tables, walk: Walk, marks: list[tuple[int, str, str]]) -> None:
        marks.sort(reverse=True)
        query = f"SELECT seq, hash, seal, body, {', '.join(COLUMNS)} FROM {self._table} ORDER BY seq"
        try:
            for row in tables.stream(query):
                link = parse_row(*row[:4])
                while marks and marks[-1][0] < link.seq:
                    if (mark := marks.pop())[0] == walk.seq:
                        walk.end(*mark)
                if walk.step(link):
                    self._content(walk, link, row[4:])
            for mark in marks[:1] + [mark for mark in marks[1:] if mark[0] == walk.seq]:
                walk.end(*mark)
        finally:
            self.records = walk.count
            self.problems += _problems(self._file, walk.faults)

    def _content(self, walk: Walk, link: Link, stored: tuple[object, ...]) -> None:
        try:
            record = orjson.loads(link.body)
            walk.read(link.seq, record)
            wrong = [name for name, a, b in zip(COLUMNS, columns(record), stored, strict=True) if a != b]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            wrong = ["body"]
        if wrong:
            walk.fault("edited", link.seq, remark=f"its column {wrong[0]} differs from what was recorded")

    def _coverage(self, walk: Walk, head: Head | None, signed_to: int) -> None:
        if self._sealed is None and walk.seq > signed_to:
            why = f"no checkpoint covers them, and {self._journal.keys.secret_path} is not there to check their seals"
            self.problem("unverified", signed_to + 1, walk.seq, why)
        elif self._sealed and head is None and (walk.seq or self._journal.chain.head_path.exists()):
            why = f"{self._journal.headless}, so records after {walk.seq} may have been cut"
            self.problem("break", remark=why, file=self._journal.chain.head_path.name)

    def _aids(self, tables: Tables, marks: dict[int, tuple[str, str]]) -> None:
        table = self._table
        query = f"SELECT seq, body FROM {table} WHERE body LIKE '%#%]%' ORDER BY seq"
        due = ((seq, digest) for seq, body in tables.stream(query) for digest in sorted(mentions(body)))
        listed = tables.stream(f"SELECT seq, digest FROM {table}_mentions ORDER BY seq, digest")
        for pair in itertools.zip_longest(due, listed):
            if pair[0] != pair[1]:
                seq = min(side[0] for side in pair if side and isinstance(side[0], int)) if pair[0] else 0
                self.problem("edited", seq, remark="the index of masked values differs from the records")
                break
        first, last = tables.row(f"SELECT COALESCE(MIN(seq), 1), COALESCE(MAX(seq), 0) FROM {table}")
        blocks = range((first - 1) // BLOCK, min(self._journal.tallied(tables), last) // BLOCK)
        for block in blocks:
            stored = list(tables.rows(f"SELECT * FROM {table}_tallies WHERE block = ?", block))
            counted = list(tables.rows(self._journal.counting(), block, *span(block)))
            if len(stored) != len(counted) or set(stored) != set(counted):
                self.problem("edited", *span(block), "their tally differs from the records")
            if span(block)[1] not in marks:
                self.problem("deleted", span(block)[1], remark="its checkpoint is missing")
        query = f"SELECT 1 FROM {table}_tallies WHERE block IS NULL OR block < ? OR block >= ?"
        if tables.row(query, blocks.start, blocks.stop):
            self.problem("edited", remark="there are tallies of records that do not exist")
        for damage in tables.damage():
            self.problem("unreadable", remark=damage)

    def _copy(self, copies: Sequence[tuple[BinaryIO, int]], head: Head | None, pruned: int) -> None:
        mirror = self._journal.mirror
        walk: Walk | None = None
        for file, size in copies:
            lines = _whole_lines(file, size)
            if walk is None:
                line = next(lines, None)
                if line is None:
                    continue
                link = parse_line(line)
                start = link.seq if link else 1
                if head and file.name == str(mirror.path) and head.copy_starts:
                    start = head.copy_starts
                walk, lines = Walk(self._sealed, start - 1, None), itertools.chain([line], lines)
            for line in lines:
                walk.step_line(line)
            # Records that expired while copying was off, or failing, were never here.
            faults = [fault for fault in walk.faults if fault[0] != "deleted" or fault[2] > pruned]
            self.problems += _problems(os.path.basename(file.name), faults)
            walk.faults.clear()
        if head and self._journal.copies and head.copy_ends > (end := walk.seq if walk else 0):
            first = end + 1 if walk else head.copy_starts
            self.problem("cut", first, head.copy_ends, "they were copied here once", mirror.path.name)


def _whole_lines(file: BinaryIO, size: int) -> Iterator[bytes]:
    """The lines that the file had at this size, but for half a line, which a crash leaves and no script can read."""
    for line in file:
        line, size = line[:size], size - len(line)
        if line.endswith(b"\n"):
            yield line
        else:
            with contextlib.suppress(ValueError):
                orjson.loads(line)
                yield line + b"\n"
        if size <= 0:
            return
