"""Opens archives in memory, within one budget for the whole skill."""

import io
from collections.abc import Iterator
from typing import IO

from agentsec_core.scanner.skill.bundle import MAX_BYTES, MAX_FILES, Entry, EntryKind

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_GZIP, _BZIP2, _XZ = b"\x1f\x8b\x08", b"BZh", b"\xfd7zXZ\0"


class ArchiveError(Exception):
    """The rest of an archive cannot be read. The message says why."""


def _is_tar(content: bytes) -> bool:
    return content[257:262] == b"ustar" and b"\0" in content[:257]


def is_archive(content: bytes) -> bool:
    return content.startswith((*_ZIP, _GZIP, _XZ)) or content[:3] + content[4:10] == b"BZh1AY&SY" or _is_tar(content)


class Unpacker:
    def __init__(self) -> None:
        self._bytes = MAX_BYTES
        self._files = MAX_FILES

    def members(self, name: str, content: bytes) -> Iterator[Entry]:
        """The files and links of an archive, or the one file that was compressed."""
        import bz2
        import gzip
        import lzma
        import tarfile

        from agentsec_core.rulepack.pack import zip_errors

        damage: tuple[type[Exception], ...] = (
            *zip_errors(),
            tarfile.TarError,
            lzma.LZMAError,
            OSError,
            OverflowError,
            MemoryError,
        )
        try:
            if _is_tar(content):
                yield from self._tar(content)
            elif content.startswith(_ZIP) or not content.startswith((_GZIP, _BZIP2, _XZ)):
                yield from self._zip(content)
            else:
                module = gzip if content.startswith(_GZIP) else bz2 if content.startswith(_BZIP2) else lzma
                with module.open(io.BytesIO(content)) as stream:
                    inner = self._read(stream)
                yield from self._tar(inner) if _is_tar(inner) else [Entry(name.rpartition(".")[0], content=inner)]
        except damage:
            raise ArchiveError("it is damaged") from None

    def _zip(self, content: bytes) -> Iterator[Entry]:
        import zipfile

        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                self._count()
                if member.flag_bits & 1:
                    raise ArchiveError("it is locked with a password")
                # zipfile puts no bound on what one read of these yields.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ArchiveError("it is compressed in an unusual way")
                with archive.open(member) as stream:
                    data = self._read(stream)
                if member.external_attr >> 28 == 0o12:
                    yield Entry(member.filename, EntryKind.LINK, target=data[:4096].decode(errors="replace"))
                elif not member.is_dir():
                    yield Entry(member.filename, content=data)

    def _tar(self, content: bytes) -> Iterator[Entry]:
        import tarfile

        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
            for member in archive:
                self._count()
                if member.issym() or member.islnk():
                    yield Entry(member.name, EntryKind.LINK, target=member.linkname)
                elif member.isfile() and (stream := archive.extractfile(member)):
                    yield Entry(member.name, content=self._read(stream))

    def _count(self) -> None:
        self._files -= 1
        if self._files < 0:
            raise ArchiveError(f"the skill's archives hold more than {MAX_FILES} files")

    def _read(self, stream: IO[bytes] | io.BufferedIOBase) -> bytes:
        data = stream.read(max(self._bytes, 0) + 1)
        self._bytes -= len(data)
        if self._bytes < 0:
            raise ArchiveError(f"the skill's archives unpack to more than {MAX_BYTES} bytes")
        return data
