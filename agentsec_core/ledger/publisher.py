"""A publisher's signature on a skill or a rule pack. It says who shipped the files, not that they are safe."""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from agentsec_core._ed25519 import PREFIX, public_name
from agentsec_core._state import write_private
from agentsec_core.errors import AgentSecError, ConfigError, InputError, IntegrityError
from agentsec_core.ledger.findings import MAX_BYTES
from agentsec_core.ledger.manifest import Record, pretty
from agentsec_core.ledger.mirror import META
from agentsec_core.ledger.results import describe
from agentsec_core.ledger.snapshots import is_folder
from agentsec_core.rulepack import signing, wheel
from agentsec_core.rulepack.pack import load_pack
from agentsec_core.scanner.skill.bundle import Bundle, Entry, EntryKind, read_bundle

MANIFEST, SIGNATURE = "Manifest.json", ".skill.sig"
_FORMAT = 1
_GPG_SECONDS = 30


class Code(StrEnum):
    """Why an asset was not verified."""

    MANIFEST_MISSING = "ERR_MANIFEST_MISSING"
    SIG_MISSING = "ERR_SIG_MISSING"
    SIG_INVALID = "ERR_SIG_INVALID"
    HASH_MISMATCH = "ERR_HASH_MISMATCH"
    UNEXPECTED_FILE = "ERR_UNEXPECTED_FILE"
    NO_TRUSTED_KEYS = "ERR_NO_TRUSTED_KEYS"
    CONFIG_MISSING = "ERR_CONFIG_MISSING"
    UNREADABLE = "ERR_UNREADABLE"


class Verified(NamedTuple):
    """True only if a trusted key signed the asset and nothing has changed since."""

    name: str
    key: str = ""
    code: Code | None = None
    error: str = ""

    def __bool__(self) -> bool:
        return self.code is None


class _RefusalError(Exception):
    def __init__(self, code: Code, why: str) -> None:
        super().__init__(why)
        self.code = code


def publish_skill(path: str | os.PathLike[str], key: Path | None = None) -> str:
    """Sign a skill's files with a PEM key, by default the one that signs the user's packs. Returns its public name."""
    bundle, private = read_bundle(path), signing.signing_key(key)
    for entry in bundle.entries:
        if entry.kind in (EntryKind.SPECIAL, EntryKind.UNREADABLE) or entry.path == META:
            raise InputError(f"{Path(path, entry.path)}: cannot be published; remove it")
    files = [_listed(entry) for entry in bundle.entries if entry.kind is not EntryKind.FOLDER]
    manifest = pretty({"format": _FORMAT, "skill_name": bundle.name, "files": files})
    meta = Path(path, META)
    meta.mkdir(exist_ok=True)
    meta.chmod(0o755)
    for name, content in ((MANIFEST, manifest), (SIGNATURE, signing.sign(_digest(manifest), private))):
        write_private(meta / name, content)
        (meta / name).chmod(0o644)
    return public_name(private)


def verify_skill(path: str | os.PathLike[str], keys: Sequence[str]) -> Verified:
    """Check a skill against trusted keys, each `ed25519:<hex>` or the path of an OpenPGP public key.

    1. It has a manifest and a signature.
    2. A trusted key signed that manifest.
    3. Each file listed is there, unchanged.
    4. No other file is.
    """

    def check() -> str:
        bundle = read_bundle(os.path.realpath(path), needs_manifest=False)
        manifest = _read(Path(path, META, MANIFEST), Code.MANIFEST_MISSING)  # 1
        signature = _read(Path(path, META, SIGNATURE), Code.SIG_MISSING)
        if signature.lstrip().startswith(b"{"):  # 2
            key = _trusted(signing.signer(SIGNATURE, signature, _digest(manifest)), keys)
        else:
            key = _openpgp_signer(manifest, signature, [key for key in keys if not _is_ed25519(key)])
        _compare(bundle, manifest)  # 3, 4
        return key

    return _attempt(os.fspath(path), check)


def verify_pack(path: str | os.PathLike[str], keys: Sequence[str]) -> Verified:
    """Check the signature of a pack's folder or wheel, its assets, and that a wheel holds nothing else."""

    def check() -> str:
        pack = load_pack(Path(path).absolute())
        if not pack.key:
            raise _RefusalError(Code.SIG_MISSING, "it is not signed")
        for asset in pack.content["assets"]:
            pack.asset(asset)
        if pack.path.suffix == ".whl":
            wheel.check_wheel(pack)
        return _trusted(pack.key, keys)

    return _attempt(os.fspath(path), check)


def _attempt(name: str, check: Callable[[], str]) -> Verified:
    try:
        return Verified(name, check())
    except _RefusalError as refusal:
        return Verified(name, code=refusal.code, error=str(refusal))
    except IntegrityError as error:
        return Verified(name, code=Code.SIG_INVALID, error=str(error).replace("the pack", "it"))
    except (AgentSecError, OSError) as error:
        return Verified(name, code=Code.UNREADABLE, error=describe(error))


def _listed(entry: Entry) -> Record:
    """Of a mode only the executable bit is signed, since git and archives keep no more."""
    if entry.kind is not EntryKind.FILE:
        return {"path": entry.path, str(entry.kind): entry.target}
    digest = hashlib.sha256(entry.content).hexdigest()
    return {"path": entry.path, "hash": digest, "executable": bool(entry.mode & 0o100)}


def _digest(manifest: bytes) -> str:
    """No pack's digest starts like this, so neither kind of signature can stand for the other."""
    return "skill sha256:" + hashlib.sha256(manifest).hexdigest()


def _read(path: Path, missing: Code) -> bytes:
    if not is_folder(path.parent) or not path.is_file():
        raise _RefusalError(missing, f"it has no {META}/{path.name}")
    if path.stat().st_size > MAX_BYTES:
        raise _RefusalError(Code.UNREADABLE, f"{path.name} is larger than {MAX_BYTES} bytes")
    return path.read_bytes()


def _compare(bundle: Bundle, manifest: bytes) -> None:
    try:
        data = json.loads(manifest)
        listed = {os.path.normpath(file["path"]).replace(os.sep, "/"): file for file in data["files"]}
        if data.get("format", _FORMAT) != _FORMAT:
            raise ConfigError(f"{MANIFEST}: its format needs a later agent-sec")
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _RefusalError(Code.UNREADABLE, f"{MANIFEST} is signed, but is no list of files") from None
    if "format" in data and data.get("skill_name") != bundle.name:
        raise _RefusalError(Code.SIG_INVALID, f"it was signed as {data.get('skill_name')}, not as {bundle.name}")
    found = {entry.path: _listed(entry) for entry in bundle.entries if entry.kind is not EntryKind.FOLDER}
    for path, file in listed.items():
        if path not in found:
            raise _RefusalError(Code.HASH_MISMATCH, f"{path} is missing")
        compared = ["hash", "link", "special", "unreadable"]
        compared += ["executable"] * ("executable" in file and sys.platform != "win32")
        if any(file.get(name) != found[path].get(name) for name in compared):
            raise _RefusalError(Code.HASH_MISMATCH, f"{path} is not as it was signed")
    if extra := found.keys() - listed.keys():
        raise _RefusalError(Code.UNEXPECTED_FILE, f"{min(extra)} is not signed")


def _is_ed25519(key: str) -> bool:
    return key.strip().lower().startswith(PREFIX)


def _trusted(signer: str, keys: Iterable[str]) -> str:
    trusted = {key.strip().lower() for key in keys if _is_ed25519(key)}
    if signer in trusted:
        return signer
    if trusted:
        raise _RefusalError(Code.SIG_INVALID, f"it is signed by {signer}, which is not a trusted key")
    raise _no_keys(f"it is signed by {signer}")


def _no_keys(what: str) -> _RefusalError:
    advice = "name the publisher's with --key, or under ledger.publisher_keys in your settings"
    return _RefusalError(Code.NO_TRUSTED_KEYS, f"{what}, and no such key is trusted; {advice}")


def _openpgp_signer(manifest: bytes, signature: bytes, key_files: list[str]) -> str:
    """AgentSecCore's skills are signed with GnuPG. The user's own keyring is not consulted."""
    import subprocess
    import tempfile

    if not key_files:
        raise _no_keys("its signature is not Ed25519, so it needs an OpenPGP key")
    if (program := shutil.which("gpg")) is None:
        raise _RefusalError(Code.CONFIG_MISSING, "an OpenPGP signature needs the program gpg; install GnuPG")
    with tempfile.TemporaryDirectory() as home:

        def gpg(*arguments: str) -> "subprocess.CompletedProcess[str]":
            options = ["--homedir", home, "--batch", "--no-autostart", "--no-auto-key-retrieve", "--status-fd", "1"]
            command = [program, *options, *arguments]
            try:
                return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_GPG_SECONDS)
            except subprocess.TimeoutExpired:
                raise _RefusalError(Code.UNREADABLE, f"gpg took more than {_GPG_SECONDS} seconds") from None

        for file in key_files:
            if "[GNUPG:] IMPORT_OK" not in gpg("--import", "--", os.path.expanduser(file)).stdout:
                raise _RefusalError(Code.CONFIG_MISSING, f"{file}: neither ed25519:<hex> nor an OpenPGP key's file")
        Path(home, "manifest").write_bytes(manifest)
        Path(home, "signature").write_bytes(signature)
        done = gpg("--verify", os.path.join(home, "signature"), os.path.join(home, "manifest"))
    status = {words[1]: words[2] for line in done.stdout.splitlines() if len(words := line.split()) > 2}
    # gpg also succeeds for a key that has expired or was revoked, but then says EXPKEYSIG or REVKEYSIG.
    if done.returncode or not status.keys() >= {"GOODSIG", "VALIDSIG"}:
        raise _RefusalError(Code.SIG_INVALID, "no trusted OpenPGP key in good standing signed this manifest")
    return f"openpgp:{status['VALIDSIG']}"
