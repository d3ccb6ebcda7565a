"""SkillFS's proof that both ends of a connection hold one key, and that each message is theirs."""

import asyncio
import base64
import hmac
import json
import os
import stat
from typing import Any, NamedTuple

from agentsec_core.errors import ConfigError

_SECONDS = 5
_NONCE_BYTES, _SHORTEST_KEY, _LONGEST_KEY = 32, 32, 4096


class HandshakeError(Exception):
    """The other end proved nothing. It is told nothing either."""


class Channel(NamedTuple):
    """Each direction has a domain of its own, so that no message can be sent back to its author."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    key: bytes = b""
    nonce: bytes = b""
    ours: str = ""
    theirs: str = ""

    async def send(self, payload: bytes) -> None:
        self.writer.write(payload + b"\n")
        if self.key:
            self.say("auth.frame", proof=self.proof(self.ours, payload))
        await self.writer.drain()

    async def receive(self) -> bytes:
        payload = await self._line()
        if self.key:
            await self.expect_proof("auth.frame", payload)
        return payload

    def proof(self, domain: str, payload: bytes | None = None) -> str:
        signed = self.nonce if payload is None else b"frame\0" + self.nonce + len(payload).to_bytes(8) + payload
        digest = hmac.digest(self.key, f"anolisa.skillfs.{domain}.v1\0".encode() + signed, "sha256")
        return base64.b64encode(digest).decode()

    def say(self, kind: str, **fields: str) -> None:
        self.writer.write(json.dumps({"authVersion": "1", "type": kind, **fields}).encode() + b"\n")

    async def expect(self, kind: str, field: str) -> str:
        try:
            frame = json.loads(await self._line())
            if frame == {"authVersion": "1", "type": kind, field: frame[field]} and frame[field].isascii():
                return str(frame[field])
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            pass
        raise HandshakeError(f"expected {kind}")

    async def expect_proof(self, kind: str, payload: bytes | None = None) -> None:
        if not hmac.compare_digest(await self.expect(kind, "proof"), self.proof(self.theirs, payload)):
            raise HandshakeError(f"the proof in {kind} is wrong")

    async def _line(self) -> bytes:
        try:
            return (await asyncio.wait_for(self.reader.readuntil(), _SECONDS))[:-1]
        except asyncio.LimitOverrunError:
            raise HandshakeError("a line is too long") from None


async def accept(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, key: bytes, first: dict[str, Any]
) -> Channel:
    """As the receiver of notices, after the `first` frame."""
    if not key or first != {"authVersion": "1", "type": "auth.init"}:
        raise HandshakeError("expected auth.init, and a key to answer it with")
    channel = Channel(reader, writer, key, os.urandom(_NONCE_BYTES), "notify.server", "notify.client")
    channel.say("auth.challenge", nonce=base64.b64encode(channel.nonce).decode())
    await channel.expect_proof("auth.proof")
    channel.say("auth.ok", proof=channel.proof(channel.ours))
    return channel


async def offer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, key: bytes) -> Channel:
    """As a client of SkillFS's control socket. Without a key, messages go as they are."""
    channel = Channel(reader, writer, key, b"", "control.client", "control.server")
    if key:
        channel.say("auth.init")
        channel = channel._replace(nonce=base64.b64decode(await channel.expect("auth.challenge", "nonce")))
        if len(channel.nonce) != _NONCE_BYTES:
            raise HandshakeError("the nonce has the wrong size")
        channel.say("auth.proof", proof=channel.proof(channel.ours))
        await channel.expect_proof("auth.ok")
    return channel


def read_key(path: str) -> bytes:
    """The key in a file, or nothing if none is named."""
    if not path:
        return b""
    status = os.lstat(path)
    if not stat.S_ISREG(status.st_mode) or status.st_mode & 0o077 or status.st_uid not in (0, os.getuid()):
        raise ConfigError(f"{path}: SkillFS's key must be a plain file that its owner alone can read")
    if not _SHORTEST_KEY <= status.st_size <= _LONGEST_KEY:
        raise ConfigError(f"{path}: SkillFS's key must have {_SHORTEST_KEY} to {_LONGEST_KEY} bytes")
    with open(path, "rb") as file:
        return file.read()
