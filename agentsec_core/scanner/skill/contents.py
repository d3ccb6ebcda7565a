"""Sorts a skill's files by what they really are: text to read, archives to open, or something to report."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from importlib.util import source_from_cache

from agentsec_core.effects.languages import language_named, language_of
from agentsec_core.scanner.skill.archives import ArchiveError, Unpacker, is_archive
from agentsec_core.scanner.skill.bundle import LEFT_OUT, Bundle, Entry, EntryKind
from agentsec_core.scanner.skill.parts import Hit, Page, unread
from agentsec_core.scanner.skill.results import CODE
from agentsec_core.scanner.skill.strays import strays
from agentsec_core.scanner.skill.terms import Terms

MAX_TEXT_BYTES = 4 * 1024 * 1024
_MAX_ARCHIVE_DEPTH = 3
_MAX_LINK_HOPS = 40

_PROGRAMS = (
    b"\x7fELF",
    b"MZ",
    b"\xcf\xfa\xed\xfe",
    b"\xce\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"\0asm",
    b"dex\n",
    b"L\0\0\0",
)
# Pictures, sound, video, fonts, PDF, SQLite, NumPy and the Finder's notes.
_MEDIA = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|BM|II\*\0|MM\0\*|\0\0[\x01\x02]\0|icns|ID3|\xff[\xf1-\xfb]|OggS|fLaC|MThd|\x1aE\xdf\xa3"
    rb"|....ftyp|glTF|wOF[F2]|OTTO|ttcf|\0\x01\0\0|%PDF-|SQLite format|\x93NUMPY|\0\0\0\x01Bud1|\0\x05\x16\x07",
    re.DOTALL,
)
_PRINTABLE = bytes(byte if 32 <= byte < 127 else 10 for byte in range(256))
_SENTENCE = re.compile(rb"\n([^\n]{24,}+)")
_NAME_IN_BYTECODE = re.compile(rb"[Z\xda]([\x04-\x40])(?=([A-Za-z]\w{3,63}))")
_OTHER_ENDINGS = {"ts": "javascript", "mts": "javascript", "cts": "javascript", "pth": "python", "scpt": "applescript"}
_ROOTED = re.compile(r"[/~]|[A-Za-z]:")


def ending_of(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[2].lower()


def language_for(name: str) -> str:
    """The language of a file ending or of a code block's label."""
    return language_named(name) or _OTHER_ENDINGS.get(name, "")


class Contents:
    def __init__(self, bundle: Bundle, terms: Terms) -> None:
        self.pages: dict[str, Page] = {}
        self.hits = [hit for folder in bundle.left_out for hit in strays(folder)]
        self._terms = terms
        self._unpacker = Unpacker()
        self._add(bundle.entries, "")

    def _add(self, entries: Iterable[Entry], archive: str, depth: int = 0) -> None:
        entries = list(entries)
        beside = {entry.path: entry for entry in entries}
        for entry in entries:
            path = archive + entry.path
            while path in self.pages:  # An archive may hold a name twice.
                path += "'"
            if archive and _escapes(entry.path, {}):
                self.hits.append(Hit("path-escape-symlink", path, detail="it would be unpacked outside its folder"))
            if entry.kind is EntryKind.LINK:
                rule = "path-escape-symlink" if _escapes(entry.path, beside) else "symlink-file"
                self.hits.append(Hit(rule, path, detail=f"it points to {entry.target}"))
            elif entry.kind is EntryKind.FILE:
                self._file(path, entry, beside, depth)
            elif entry.kind is not EntryKind.FOLDER:
                self.hits.append(unread(path, entry.target or "it is a pipe, a socket or a device"))

    def _file(self, path: str, entry: Entry, beside: Mapping[str, Entry], depth: int) -> None:
        content, ending = entry.content, ending_of(entry.path)
        is_binary = b"\0" in content or content.startswith(b"%PDF-")
        if is_archive(content) or (is_binary and b"PK\x05\x06" in content[-1024:]):
            self._archive(path, content, depth)
            if is_archive(content) and not language_for(ending):
                return
        if ending in ("pyc", "pyo"):
            if not _fits_its_source(entry, beside):
                self.hits.append(Hit("bytecode-without-source", path))
        elif is_binary and content.startswith(_PROGRAMS):
            self.hits += Hit("suspicious-binary-asset", path), unread(path, "it is a compiled program")
        elif not language_for(ending) and ending != "md" and is_binary and _MEDIA.match(content):
            runs = _SENTENCE.findall(b"\n" + content.translate(_PRINTABLE))
            self._page(Page(path, b"\n\n".join(run for run in runs if b" " in run).decode(), hidden=True))
        else:
            self._text(path, entry, ending)

    def _archive(self, path: str, content: bytes, depth: int) -> None:
        members = []
        try:
            if depth >= _MAX_ARCHIVE_DEPTH:
                raise ArchiveError(f"it lies within {depth} others")
            for member in self._unpacker.members(posixpath.basename(path), content):
                members.append(member)
        except ArchiveError as error:
            self.hits.append(unread(path, f"the archive cannot be opened: {error}"))
        self._add(members, path + "!", depth + 1)

    def _text(self, path: str, entry: Entry, ending: str) -> None:
        text = entry.content[: MAX_TEXT_BYTES + 1].decode("utf-8-sig", "replace").replace("\r\n", "\n")
        if ending == "md" and "\n" not in text:  # To a shell, a lone CR ends no line.
            text = text.replace("\r", "\n")
        if "\0" in text or ("\ufffd" in text and b"\xef\xbf\xbd" not in entry.content):
            self.hits.append(unread(path, "it is neither UTF-8 text nor of a known format"))
            text = text.replace("\0", "")  # As a shell does.
        is_script = text.startswith("#!") and ending != "md"
        language = (language_of(entry.path, text) if is_script else "") or language_for(ending)
        if not language and (is_script or ending in self._terms.of("unread_endings")):
            self.hits.append(unread(path, "it is code in a language that is not analysed", scanner=CODE))
        poses = ending in self._terms.of("media_endings") or (is_script and ending in self._terms.of("data_endings"))
        if language and poses:
            self.hits.append(Hit("disguised-file", path))
        elif language and language != "sql" and self._is_out_of_sight(entry.path):
            self.hits.append(Hit("hidden-file", path))
        self._page(Page(path, text, language, poses and not text.startswith("<")))

    def _page(self, page: Page) -> None:
        if len(page.text) > MAX_TEXT_BYTES:
            self.hits.append(unread(page.path, f"it holds more than {MAX_TEXT_BYTES} bytes of text"))
        self.pages[page.path] = page._replace(text=page.text[:MAX_TEXT_BYTES])

    def _is_out_of_sight(self, path: str) -> bool:
        dotted = [name[1:].partition(".")[0].lower() for name in path.split("/") if name[:1] == "." and name.strip(".")]
        return not self._terms.of("usual_dot_names").issuperset(dotted)


def _escapes(path: str, beside: Mapping[str, Entry]) -> bool:
    """Whether a path leads out of its folder, going through links as the system would."""
    here: list[str] = []
    hops, path = 0, path.replace("\\", "/")
    ahead = path.split("/")[::-1]
    while ahead and not _ROOTED.match(path) and hops < _MAX_LINK_HOPS:
        name = ahead.pop()
        if name == "..":
            if not here:
                return True
            here.pop()
        elif (entry := beside.get("/".join([*here, name]))) and entry.kind is EntryKind.LINK:
            hops, path = hops + 1, entry.target.replace("\\", "/")
            ahead += path.split("/")[::-1]
        elif not here and name.lower() in LEFT_OUT and hops:
            return True  # What lies there is neither scanned nor signed.
        elif name not in ("", "."):
            here.append(name)
    return bool(ahead)


def _fits_its_source(entry: Entry, beside: Mapping[str, Entry]) -> bool:
    """Whether bytecode is what Python leaves behind: a cache that uses no name that its source lacks.

    It is never unmarshalled, which is unsafe.
    """
    try:
        source = beside[source_from_cache(entry.path).replace("\\", "/")].content
    except (ValueError, KeyError):
        return False
    flags, size = (int.from_bytes(entry.content[at : at + 4], "little") for at in (4, 12))
    if flags == 0 and size != len(source):
        return True  # Python will not load it.
    known = {b"return", b"format", *re.findall(rb"\w+", source), *re.findall(rb"\w+", re.sub(rb"\\.", b" ", source))}
    names = (name[: size[0]] for size, name in _NAME_IN_BYTECODE.findall(entry.content) if len(name) >= size[0])
    return flags != 1 and known.issuperset(names)  # With flag 1, Python loads it whatever the source says.
