"""Turns a pack into a signed wheel. The same pack and key always give the same bytes."""

import base64
import hashlib
import zipfile
from pathlib import Path

from agentsec_core.errors import ConfigError, IntegrityError
from agentsec_core.rulepack import signing
from agentsec_core.rulepack.discovery import ENTRY_POINTS
from agentsec_core.rulepack.pack import MANIFEST, SIGNATURE, Pack, digest_of, read_files, zip_errors


def build_wheel(pack: Pack, folder: Path, key_file: Path | None = None) -> Path:
    """Write the wheel into `folder`. It does not depend on the engine, so each is pinned on its own."""
    if not pack.version:
        raise ConfigError(f"{pack.path}: to be built, a pack needs a {MANIFEST} with format, name and version")
    files = read_files(pack.path)
    files.pop(SIGNATURE, None)
    if digest_of(files) != pack.digest:
        raise ConfigError(f"{pack.path}: changed while it was being built; build it again")
    files[SIGNATURE] = signing.sign(pack.digest, signing.signing_key(key_file))

    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{_module(pack)}-{pack.version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in _members(pack, files).items():
            member = zipfile.ZipInfo(name)  # Dated 1980, not now.
            member.external_attr = 0o100644 << 16
            wheel.writestr(member, content, zipfile.ZIP_DEFLATED)
    return path


def check_wheel(pack: Pack) -> None:
    """Raise unless a wheel holds only what its signed content gives: no code and no dependency was added."""
    expected = _members(pack, read_files(pack.path))
    with zipfile.ZipFile(pack.path) as wheel:
        for member in wheel.infolist():
            content = expected.pop(member.filename, None)
            if content is None or not _holds(wheel, member, content):
                raise IntegrityError(f"{pack.path}: {member.filename} was added or changed after signing")
    if expected:
        raise IntegrityError(f"{pack.path}: {min(expected)} was removed after signing")


def _holds(wheel: zipfile.ZipFile, member: zipfile.ZipInfo, content: bytes) -> bool:
    try:
        return member.file_size == len(content) and wheel.read(member) == content
    except zip_errors():
        return False


def _module(pack: Pack) -> str:
    return "agentsec_pack_" + pack.name.replace("-", "_")


def _members(pack: Pack, files: dict[str, bytes]) -> dict[str, bytes]:
    module = _module(pack)
    info = f"{module}-{pack.version}.dist-info"
    files = files | {entry["file"]: pack.asset(name) for name, entry in pack.content["assets"].items()}
    members = {f"{module}/{name}": content for name, content in sorted({**files, "__init__.py": b""}.items())}
    members[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: agentsec-pack-{pack.name}\nVersion: {pack.version}\n"
        f"Summary: {' '.join(pack.description.split()) or 'A rule pack for agent-sec'}\n"
    ).encode()
    members[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: agent-sec\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    members[f"{info}/entry_points.txt"] = f"[{ENTRY_POINTS}]\n{pack.name} = {module}\n".encode()
    record = [_record_line(name, content) for name, content in members.items()]
    return members | {f"{info}/RECORD": "".join([*record, f"{info}/RECORD,,\n"]).encode()}


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f'"{name}",sha256={digest},{len(content)}\n'
