"""How records are linked and sealed, and the head file that remembers where the chain ends.

hash = BLAKE3(previous hash, seq as 8 bytes, body)      anyone can check it against a signed checkpoint
seal = keyed BLAKE3(hash, seq as 8 bytes, body)         only the owner can make it; it convicts a single record
"""

import json
import re
from pathlib import Path
from typing import NamedTuple

from blake3 import blake3

from agentsec_core.auditor.records import FORMAT, Stream
from agentsec_core.errors import StoreError
from agentsec_core.store.database import Tables
from agentsec_core.store.keys import Keys, create_once

_LINE_END = re.compile(rb',"seq":(\d{1,18}),"hash":"([0-9a-f]{64})","seal":"([0-9a-f]{32})"\}\n\Z')
LINE_END_BYTES = 160
_HEAD_BYTES = 400


class Link(NamedTuple):
    """One record in its place in the chain."""

    seq: int
    hash: bytes
    seal: bytes
    body: bytes

    def line(self) -> bytes:
        """As in JSONL files and archives: the body, with three more fields at its end."""
        return b'%s,"seq":%d,"hash":"%s","seal":"%s"}\n' % (
            self.body[:-1],
            self.seq,
            self.hash.hex().encode(),
            self.seal.hex().encode(),
        )


def parse_line(line: bytes) -> Link | None:
    end = _LINE_END.search(line, max(0, len(line) - LINE_END_BYTES))
    if end is None:
        return None
    return Link(int(end[1]), bytes.fromhex(end[2].decode()), bytes.fromhex(end[3].decode()), line[: end.start()] + b"}")


def parse_row(seq: int, hash_: object, seal: object, body: object) -> Link:
    """A row as a link, whatever has been put in it."""
    try:
        return Link(seq, bytes.fromhex(str(hash_)), bytes.fromhex(str(seal)), str(body).encode())
    except ValueError:
        return Link(seq, b"", b"", b"")


def origin(stream: Stream) -> bytes:
    """The hash before the first record."""
    return blake3(f"agent-sec audit {FORMAT} {stream.name}".encode()).digest()


def next_hash(previous: bytes, seq: int, body: bytes) -> bytes:
    return blake3(previous + seq.to_bytes(8, signed=True) + body).digest()


class Head(NamedTuple):
    """The end of the chain as last seen, and how far the chores have got."""

    seq: int
    hash: str
    copy_starts: int = 0
    """The first record of the current JSONL file."""
    copy_ends: int = 0
    """The last record that was copied to JSONL."""
    tended: int = 0
    """When retention last finished."""


class Chain:
    """The owner's side of one stream's chain. The head lies with the keys, apart from what it vouches for."""

    def __init__(self, stream: Stream, keys: Keys) -> None:
        self.head_path: Path = keys.folder / f"{stream.name}.head"
        self._keys = keys
        self._purpose = f"audit seal {stream.name}"

    def seal(self, hash_: bytes, seq: int, body: bytes) -> bytes:
        return blake3(hash_ + seq.to_bytes(8, signed=True) + body, key=self._keys.secret(self._purpose)).digest(16)

    def extend(self, last: int, hash_: bytes, bodies: list[bytes]) -> list[Link]:
        """The links that follow the record `last`, which has that hash."""
        links = []
        for seq, body in enumerate(bodies, last + 1):
            hash_ = next_hash(hash_, seq, body)
            links.append(Link(seq, hash_, self.seal(hash_, seq, body), body))
        return links

    def sealed(self, link: Link) -> bool:
        return link.seal == self.seal(link.hash, link.seq, link.body)

    def read_head(self, tables: Tables) -> Head | None:
        """None if it is missing or not authentic. Hold the stream's write lock, as for `write_head`."""
        return self.head_on_disk()

    def write_head(self, tables: Tables, head: Head) -> None:
        self.keep_on_disk(head)

    def head_on_disk(self) -> Head | None:
        try:
            return self._opened(self.head_path.read_bytes())
        except FileNotFoundError:
            return None

    def keep_on_disk(self, head: Head) -> None:
        """Overwrite one sector in place, which neither a kill nor a full disk can leave half done."""
        content = self._closed(head).ljust(_HEAD_BYTES) + b"\n"
        try:
            with open(self.head_path, "r+b", buffering=0) as file:
                file.write(content)
                file.truncate()
        except FileNotFoundError:
            create_once(self.head_path, content)

    def _opened(self, content: bytes) -> Head | None:
        seal, _, body = content.rstrip().partition(b" ")
        if seal != self._head_seal(body):
            return None
        fields = json.loads(body)
        if fields.pop("format") != FORMAT:
            raise StoreError(f"{self.head_path}: made by a later agent-sec; upgrade")
        return Head(**fields)

    def _closed(self, head: Head) -> bytes:
        body = json.dumps({"format": FORMAT, **head._asdict()}).encode()
        return self._head_seal(body) + b" " + body

    def _head_seal(self, body: bytes) -> bytes:
        return self.seal(b"head", 0, body).hex().encode()


class SharedChain(Chain):
    """A chain that replicas extend in turn, so its head is in the database.

    Whoever can write there could put back an older head. So each replica also keeps on disk the last that it wrote.
    """

    def __init__(self, stream: Stream, keys: Keys, server: str) -> None:
        super().__init__(stream, keys)
        self.head_path = keys.folder / f"{stream.name}.{blake3(server.encode()).hexdigest(4)}.head"
        self._table = stream.table

    def read_head(self, tables: Tables) -> Head | None:
        table, own = self._table, self.head_on_disk()
        stored, at_own, last = tables.row(
            f"""SELECT (SELECT body FROM {table}_head WHERE id = 1), (SELECT hash FROM {table} WHERE seq = ?),
                       (SELECT MAX(seq) FROM {table})""",
            own.seq if own else 0,
        )
        head = self._opened(str(stored).encode())
        if head is None:
            return None if last else own
        if own and at_own not in (None, own.hash):  # Another history has been written over what this replica saw.
            return None
        return head._replace(seq=own.seq, hash=own.hash) if own and own.seq > head.seq else head

    def write_head(self, tables: Tables, head: Head) -> None:
        tables.run(
            f"INSERT INTO {self._table}_head VALUES (1, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            self._closed(head).decode(),
        )
