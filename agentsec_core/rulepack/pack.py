"""Reads one pack from disk. Validation runs once per digest; after that the cache answers."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast, get_origin, get_type_hints

from attrs import frozen
from blake3 import blake3

from agentsec_core._state import cached
from agentsec_core.errors import ConfigError, IntegrityError
from agentsec_core.limits import MAX_ASSET_BYTES, MAX_DOCUMENT_BYTES

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema import Content, RuleBase

MANIFEST = "pack.yaml"
SIGNATURE = "pack.sig"
RULE_SECTIONS = ("rules", "pii", "prompts", "skills", "sessions")
"""The sections whose entries are rules, with ids that overrides can name."""
_YAML = (".yaml", ".yml")
_MAX_ENTRIES = 2000


@frozen(eq=False)
class Pack:
    """A validated pack."""

    name: str
    version: str
    """Empty for loose rule files, which have no manifest."""
    description: str
    digest: str
    key: str
    """The key that signed it, if any did."""
    path: Path
    content: Content
    sources: dict[str, str]
    """The `file:line` of each rule, by id."""

    def rules(self) -> Iterator[tuple[str, RuleBase]]:
        """Every rule, after the name of its section."""
        content = cast("dict[str, Any]", self.content)
        return ((section, rule) for section in RULE_SECTIONS for rule in content[section])

    def asset(self, name: str) -> bytes:
        """The content of an asset, which is read only now."""
        entry = self.content["assets"][name]
        try:
            if self.path.suffix == ".whl":
                content = _read_wheel(self.path, lambda member: member == entry["file"])[entry["file"]]
            else:
                content = _read(self.path / entry["file"], MAX_ASSET_BYTES)
        except (OSError, KeyError):
            raise ConfigError(f"{self.path}: cannot read its file {entry['file']}; reinstall the pack") from None
        if (found := f"blake3:{blake3(content).hexdigest()}") != entry["digest"]:
            raise IntegrityError(f"{self.path / entry['file']}: its digest is {found}, not the one the pack names")
        return content


def load_pack(path: Path) -> Pack:
    """Load a pack folder, a built wheel or a single rule file."""
    files = read_files(path)
    signature = files.pop(SIGNATURE, b"")
    digest = digest_of(files)
    data = cached(
        f"pack {path}", digest.encode() + signature + _schema_stamp(), lambda: _validate(path, files, signature)
    )
    return Pack(digest=digest, path=path, **data)


def _schema_stamp() -> bytes:
    """An upgrade from git can change the schema without changing the version."""
    with os.scandir(os.path.join(os.path.dirname(__file__), "schema")) as files:
        return repr(sorted((file.name, file.stat().st_size) for file in files if file.is_file())).encode()


def digest_of(files: dict[str, bytes]) -> str:
    """One digest over names and contents, the same whichever line ends a checkout gave them."""
    hasher = blake3()
    for name, content in sorted(files.items()):
        content = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
        hasher.update(os.fsencode(f"{name}\0{len(content)}\0") + content)
    return f"blake3:{hasher.hexdigest()}"


def read_files(path: Path) -> dict[str, bytes]:
    """The YAML files and the signature of a pack, by their name within it."""
    try:
        if path.suffix == ".whl":
            return _read_wheel(path, lambda member: _belongs(os.path.basename(member)))
        if not path.is_dir():
            return {path.name: _read(path)}
        return _read_folder(path)
    except OSError as error:
        raise ConfigError(f"{error.filename}: cannot read the rule pack: {error.strerror}") from None


def _read_folder(path: Path) -> dict[str, bytes]:
    files, entries, size = {}, 0, 0
    for folder, folders, names in os.walk(path, onerror=_raise, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if (entries := entries + len(folders) + len(names)) > _MAX_ENTRIES:
            raise ConfigError(f"{path}: holds more than {_MAX_ENTRIES} files and folders, so it is no rule pack")
        within = (folder[len(str(path)) + 1 :] + os.sep).replace(os.sep, "/").lstrip("/")
        for name in filter(_belongs, names):
            content = files[within + name] = _read(os.path.join(folder, name))
            if (size := size + len(content)) > MAX_ASSET_BYTES:
                raise ConfigError(f"{path}: its rule files come to more than {MAX_ASSET_BYTES} bytes")
    return files


def _raise(error: OSError) -> None:
    raise error


def _belongs(name: str) -> bool:
    return name == SIGNATURE or (name.lower().endswith(_YAML) and not name.startswith("."))


def _read(path: Path | str, limit: int = MAX_DOCUMENT_BYTES) -> bytes:
    if os.stat(path).st_size > limit or not os.path.isfile(path):
        raise ConfigError(f"{path}: a pack's file must be a plain file of at most {limit} bytes")
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def zip_errors() -> tuple[type[Exception], ...]:
    """What `zipfile` raises on a damaged archive."""
    import zipfile
    import zlib

    return zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError


def _read_wheel(path: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    import zipfile

    try:
        with zipfile.ZipFile(path) as wheel:
            members = [member for member in wheel.infolist() if wanted(member.filename.partition("/")[2])]
            if sum(member.file_size for member in members) > MAX_ASSET_BYTES:
                raise ConfigError(f"{path}: unpacks to more than {MAX_ASSET_BYTES} bytes")
            return {member.filename.partition("/")[2]: wheel.read(member) for member in members}
    except zip_errors() as error:
        raise ConfigError(f"{path}: not a wheel: {error}") from None


def _validate(path: Path, files: dict[str, bytes], signature: bytes) -> dict[str, Any]:
    from agentsec_core._documents import Document
    from agentsec_core.rulepack import schema

    key = ""
    if signature:
        from agentsec_core.rulepack.signing import signer

        key = signer(str(path / SIGNATURE), signature, digest_of(files))
    about = {"name": path.stem, "version": "", "description": "", "key": key}
    content: dict[str, Any] = {name: get_origin(shape)() for name, shape in get_type_hints(schema.Content).items()}
    sources: dict[str, str] = {}
    for name, text in sorted(files.items()):
        document = Document(str(path if path.name == name else path / name), text)
        if name == MANIFEST:
            about.update(document.validate(schema.Manifest))
            del about["format"]
            continue
        data = document.validate(schema.Content)
        for section in RULE_SECTIONS:
            for index, rule in enumerate(data.get(section, ())):
                if rule["id"] in sources:
                    problem = f"{rule['id']} is already defined at {sources[rule['id']]}"
                    raise ConfigError(document.blame((section, index, "id"), problem))
                sources[rule["id"]] = document.where((section, index))
        for section, entries in data.items():
            content[section] = content[section] + entries if isinstance(entries, list) else content[section] | entries
    return {**about, "content": content, "sources": sources}
