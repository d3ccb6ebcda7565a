"""Scans, reviews, decisions, keys and what is exposed."""

import asyncio
import base64
import hashlib
import json
import os
import shutil
import stat
import tempfile
from pathlib import Path

import pytest
from blake3 import blake3
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agentsec_core import InputError, Ledger, Settings, StoreError
from agentsec_core.ledger import findings, writer
from agentsec_core.settings.ledger import LedgerSettings

DENY = [{"rule": "credential-access", "level": "deny", "message": "Reads a login.", "file": "SKILL.md", "line": 2}]
WARN = [{"rule": "suspicious-network", "level": "warn", "message": "Calls a bare address."}]


def target(skill):
    return json.loads((skill / ".skill-meta/activation.json").read_text())["target"]


def contents(folder):
    return {str(it.relative_to(folder)): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def test_a_check_of_a_new_skill_writes_nothing(ledger, skill, tmp_path):
    check = ledger.check(skill)
    assert (check.status, bool(check), check.as_json()["versionId"]) == ("none", False, None)
    assert not (tmp_path / "data").exists()
    assert not (skill / ".skill-meta").exists()


def test_a_manifest_verifies_by_the_documented_recipe_alone(ledger, signed):
    first, manifest = (json.loads((signed / f".skill-meta/versions/v00000{n}.json").read_text()) for n in (1, 2))
    signature, claimed = manifest.pop("signature"), manifest.pop("manifestHash")
    body = json.dumps(manifest, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    public = bytes.fromhex(ledger.keys()["publicKey"].removeprefix("ed25519:"))
    assert claimed == "sha256:" + hashlib.sha256(body).hexdigest()
    assert signature["keyFingerprint"] == "sha256:" + hashlib.sha256(public).hexdigest()
    Ed25519PublicKey.from_public_bytes(public).verify(base64.b64decode(signature["value"]), claimed.encode())
    assert manifest["fileHashes"]["notes.md"] == "blake3:" + blake3((signed / "notes.md").read_bytes()).hexdigest()
    assert (manifest["version"], manifest["fileModes"]["scripts/count.sh"]) == (3, "0755")
    assert manifest["previousManifestSignature"] == first["signature"]["value"]


def test_unchanged_files_get_no_new_version(ledger, signed, write):
    write(signed / ".git/HEAD", "ref: refs/heads/main")
    again, forced = ledger.scan(signed).as_json(), ledger.scan(signed, force=True).as_json()
    assert (again["status"], again["skippedScanners"]) == ("noop", ["code-scanner", "static-scanner"])
    assert (forced["status"], forced["newVersion"], forced["versionId"]) == ("scanned", False, "v000002")
    assert ledger.audit(signed, verify_snapshots=True)["valid"]


def test_half_a_scan_passes_nothing(ledger, skill, poison):
    assert ledger.scan(skill, scanners=["static-scanner"]).status == "none"
    assert "pending" in target(skill)
    rest = ledger.scan(skill)
    assert (rest.scanners_run, rest.new_version, rest.status) == (("code-scanner",), False, "pass")
    poison(skill)
    ledger.scan(skill, scanners=["static-scanner"])
    assert ledger.gate(skill).status == "deny"


def test_a_new_release_scans_again(ledger, signed, monkeypatch):
    monkeypatch.setattr(writer, "__version__", "99.0")
    assert ledger.gate(signed)
    assert {scan["version"] for scan in ledger.check(signed).manifest.scans.values()} == {"99.0"}


def test_one_folder_has_one_history_by_any_path(ledger, signed, tmp_path, monkeypatch):
    (tmp_path / "parent").symlink_to(signed.parent)
    (tmp_path / "direct").symlink_to(signed)
    monkeypatch.chdir(signed)
    for path in (".", "scripts/..", f"{signed}/", tmp_path / "parent/tables", tmp_path / "direct"):
        assert ledger.check(path).as_json() == ledger.check(signed).as_json()


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(st.binary(min_size=1, max_size=9).filter(lambda it: not set(it) & set(b"/\0")), st.binary()),
    st.integers(0, 0o7777),
)
def test_any_names_and_modes_survive_signing_and_rollback(ledger, make_skill, tmp_path, files, mode):
    skill = make_skill(Path(tempfile.mkdtemp(dir=tmp_path), os.fsdecode("表".encode() + b"\xff")), "tables")
    for name, content in files.items():
        (file := skill / os.fsdecode(b"x" + name)).write_bytes(content)
        file.chmod(mode | 0o400)
    before, status = contents(skill), ledger.scan(skill).status
    assert ledger.check(skill).status == status
    (skill / "SKILL.md").unlink()
    assert ledger.decide(skill, "rollback", version="v000001")["currentStatus"] != "drifted"
    assert before.items() <= contents(skill).items()
    assert ledger.audit(skill, verify_snapshots=True)["errors"] == []
    assert not any(it.stat().st_mode & stat.S_ISUID for it in skill.glob(".skill-meta/versions/*/*"))


def test_a_review_can_only_make_a_status_graver(ledger, signed):
    assert ledger.certify(signed, WARN).status == "warn"
    assert ledger.certify(signed, {"findings": DENY}).status == "deny"
    for milder in ([], WARN, [DENY[0] | {"rule": "trifle"}]):
        assert "credential-access" in [it.rule_id for it in ledger.certify(signed, milder).findings]
    assert ledger.certify(signed, []).warnings
    assert ledger.certify(signed, [], scanner="another").status == ledger.scan(signed, force=True).status == "deny"


def test_a_clean_review_does_not_stand_in_for_a_scan(ledger, skill, poison):
    poison(skill)
    assert ledger.certify(skill, []).status == "deny"
    with pytest.raises(InputError, match="only a scan"):
        ledger.certify(skill, [], scanner="Code-Scanner")


@pytest.mark.parametrize("trick", ["history", "mode", "detour"])
def test_a_reviews_denial_stays_with_the_files(ledger, signed, trick):
    ledger.certify(signed, DENY)
    if trick == "history":
        shutil.rmtree(signed / ".skill-meta")
    elif trick == "mode":
        (signed / "notes.md").chmod(0o600)
    else:
        (signed / "extra.md").write_text("More.")
        ledger.scan(signed)
        (signed / "extra.md").unlink()
    assert ledger.scan(signed).status == "deny"


def test_no_fallback_to_the_same_files_under_an_older_number(ledger, skill):
    ledger.scan(skill)
    shutil.rmtree(skill / ".skill-meta")
    assert ledger.certify(skill, DENY).activation["exposureState"] == "pending"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a findings file"),
        (b"[{]", "not a findings file"),
        (b"[" * 100_000, "not a findings file"),
        (b"[]" + b" " * findings.MAX_BYTES, "larger than"),
        (b'[{"rule": "a", "level": "deny", "level": "pass"}]', "same key twice"),
        (b"{}", "must be an array"),
        (b'{"findings": null}', "must be an array"),
        (b'["deny"]', "finding 1: it must be an object"),
        (b'[{"rule": "a", "level": "pass"}, {"level": "deny"}]', 'finding 2: it needs a "rule"'),
        (b'[{"rule": "a", "severity": "deny"}]', '"level" must be'),
        (b'[{"rule": "a", "level": "critical"}]', '"level" must be'),
        (b'[{"rule": "a", "level": "warn", "line": "x"}]', "whole number"),
        (b'[{"rule": "a", "level": "warn", "score": NaN}]', "not JSON"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_malformed_findings_file_is_refused(ledger, skill, tmp_path, content, cause):
    (file := tmp_path / "findings.json").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        ledger.certify(skill, file)
    assert ledger.check(skill).status == "none"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_findings_as_editors_save_them(ledger, skill, tmp_path, encoding):
    text = json.dumps([{"rule": "r", "level": " DENY", "message": "读取", "line": "7", "cwe": 22}], ensure_ascii=False)
    (file := tmp_path / "findings.json").write_bytes(f"\r\n{text}\r\n".encode(encoding))
    [found] = ledger.certify(skill, file).as_json()["findings"]
    assert (found["level"], found["message"], found["line"], found["metadata"]) == ("deny", "读取", 7, {"cwe": 22})


def test_a_reviews_text_is_masked_and_stays_text(ledger, skill):
    token = "ghp_" + "Zk3vQ8mN2xR7tY5wB1cD9fG4hJ6lP0sA2eUi"
    finding = {"rule": "r", "level": "warn", "message": f"\x1b[2J {token}", "metadata": {"password": "Tr0ub4dor&3x"}}
    stored = ledger.certify(skill, [finding]).check.manifest.text
    assert not any(raw in stored for raw in (token, "Tr0ub4dor", "\\u001b"))


@settings(max_examples=60)
@given(
    st.recursive(
        st.none() | st.text(max_size=5) | st.floats() | st.sampled_from(["deny", 3]),
        lambda inner: (
            st.lists(inner)
            | st.dictionaries(st.sampled_from(["rule", "level", "message", "line", "metadata", "findings"]), inner)
        ),
    )
)
def test_any_report_is_understood_in_full_or_refused(report):
    try:
        entry = findings.review_entry("review", "1", report)
    except InputError:
        return
    assert len(entry["findings"]) == len(report["findings"] if isinstance(report, dict) else report)


def test_a_denied_update_leaves_the_last_trusted_version_exposed(ledger, signed, poison):
    poison(signed)
    assert ledger.show(signed)["reasonCode"] == "root_drift"
    ledger.scan(signed)
    shown = ledger.show(signed)
    assert (shown["reasonCode"], shown["activeVersionId"]) == ("latest_risk_fallback_to_previous", "v000002")
    assert (shown["latest"]["status"], shown["rootMatchesActive"]) == ("deny", False)
    assert target(signed) == shown["target"] == ".skill-meta/versions/v000002.snapshot"
    assert contents(ledger.exposure_dir / "tables") == contents(signed / shown["target"])
    assert not ledger.gate(signed)


def test_a_denied_first_version_is_a_stub_until_allowed(ledger, skill, poison):
    poison(skill)
    assert ledger.scan(skill).activation["reasonCode"] == "latest_risk_pending_decision"
    assert list(contents(skill / target(skill))) == ["SKILL.md"]
    assert not (ledger.exposure_dir / "tables").exists()
    activation = ledger.decide(skill, "allow", reason="Our own backup host.")["activation"]
    assert (activation["reasonCode"], activation["message"]) == ("user_allow", None)
    assert (ledger.exposure_dir / "tables/scripts/sync.sh").exists()
    assert (ledger.gate(skill).allowed, ledger.check(skill).status) == (True, "deny")
    if activation["activationXattr"]["written"]:
        assert json.loads(os.getxattr(skill, activation["activationXattr"]["name"]))["target"] == target(skill)
    ledger.decide(skill, None)
    assert not ledger.gate(skill)
    assert not (ledger.exposure_dir / "tables").exists()


def test_allow_covers_one_version_and_does_not_silence_drift(ledger, skill, poison):
    poison(skill)
    ledger.scan(skill)
    ledger.decide(skill, "allow")
    assert ledger.scan(skill, force=True).activation["reasonCode"] == "user_allow"
    poison(skill, "more.sh")
    assert "has changed" in ledger.show(skill)["message"]
    assert (ledger.gate(skill).allowed, ledger.check(skill).decision) == (False, None)


@pytest.mark.parametrize("denied_at_first", [False, True])
def test_always_allow_never_covers_a_later_denial(ledger, skill, poison, denied_at_first):
    if denied_at_first:
        poison(skill)
    ledger.scan(skill)
    ledger.decide(skill, "always_allow")
    (skill / "notes.md").write_text("New.")
    poison(skill)
    assert ledger.scan(skill).activation["activeVersionId"] == "v000001"
    assert not ledger.gate(skill)
    assert "does not cover" in ledger.show(skill)["warnings"][0]
    (skill / "scripts/sync.sh").unlink()
    assert ledger.scan(skill).activation["reasonCode"] == "user_always_allow"


@pytest.mark.parametrize("action", ["allow", "always_allow"])
def test_a_decision_does_not_cover_what_a_later_review_finds(ledger, skill, poison, action):
    poison(skill)
    ledger.scan(skill)
    ledger.decide(skill, action)
    ledger.certify(skill, DENY)
    assert not ledger.gate(skill)


def test_block_hides_a_skill_and_an_edit_or_a_copy_needs_consent(ledger, signed, tmp_path):
    assert ledger.decide(signed, "block")["activation"]["exposureState"] == "hidden"
    assert (target(signed), list(ledger.exposure_dir.iterdir())) == (None, [])
    assert (ledger.gate(signed).outcome, bool(ledger.check(signed))) == ("deny", False)
    copy = shutil.copytree(signed, tmp_path / "copy", ignore=shutil.ignore_patterns(".skill-meta"))
    assert ledger.gate(copy).outcome == "ask"
    for text in ("One.", "Two."):
        (signed / "notes.md").write_text(text)
        assert (ledger.scan(signed).check.decision, ledger.gate(signed).outcome) == (None, "ask")
    ledger.decide(signed, "allow")
    assert ledger.gate(signed)


def test_a_reviews_file_and_name_are_no_place_for_a_credential(ledger, signed):
    key = "ghp_" + "Zq7Lm2Xv9Rt4Kp8Nw3Hs6Bd1Fy5Gc0Ja2Ue9"
    result = ledger.certify(signed, [WARN[0] | {"file": f"logs/{key}.txt"}])
    assert [it.file[:5] for it in result.findings if it.scanner == "skill-vetter"] == ["logs/"]
    assert key not in result.check.manifest.text
    with pytest.raises(InputError, match="scanner's name"):
        ledger.certify(signed, WARN, scanner=key)


def test_a_skill_that_has_grown_too_large_can_still_be_blocked(ledger, signed):
    with open(signed / "bulk.bin", "wb") as file:
        file.truncate(51 << 20)
    assert ledger.decide(signed, "block")["currentStatus"] == "drifted"
    assert ledger.activate(signed)["exposureState"] == "hidden"
    assert not (ledger.exposure_dir / signed.name).exists()


def test_a_mistyped_passphrase_rotates_nothing_and_a_lost_one_can_be_replaced(ledger, tmp_path, monkeypatch):
    first = ledger.init_keys(passphrase="right")["keyFingerprint"]
    monkeypatch.setenv("SKILL_LEDGER_PASSPHRASE", "rihgt")
    with Ledger(Settings(), folder=tmp_path / "data") as other:
        with pytest.raises(StoreError, match="does not open"):
            other.rotate_keys()
        assert other.keys()["fingerprint"] == first
        assert other.init_keys(force=True, passphrase="new")["keyFingerprint"] != first


def test_rollback_keeps_every_current_file(ledger, signed, poison, write):
    poison(signed)
    ledger.scan(signed)
    write(signed / "drafts/unsigned.md", "Never scanned.")
    write(signed / ".git/HEAD", "ref")
    os.mkfifo(signed / "pipe")
    result = ledger.decide(signed, "rollback")
    backup = Path(result["rollbackBackup"])
    assert set(contents(backup)) == {
        "SKILL.md",
        "notes.md",
        "drafts/unsigned.md",
        "scripts/count.sh",
        "scripts/sync.sh",
    }
    assert (backup / "pipe").is_fifo()
    assert sorted(os.listdir(signed)) == [".git", ".skill-meta", "SKILL.md", "notes.md", "scripts"]
    assert (result["versionId"], result["userDecision"]["targetVersionId"]) == ("v000004", "v000002")
    assert (ledger.check(signed).status, ledger.show(signed)["reasonCode"]) == ("pass", "user_rollback")
    assert os.access(signed / "scripts/count.sh", os.X_OK)


def test_rollback_works_without_the_history_in_the_skill(ledger, signed):
    shutil.rmtree(signed / ".skill-meta")
    ledger.decide(signed, "rollback", version="v000001")
    assert not (signed / "notes.md").exists()
    assert ledger.audit(signed, verify_snapshots=True)["valid"]


def test_rollback_to_a_denied_version_does_not_allow_it(ledger, skill, poison):
    script = poison(skill)
    ledger.scan(skill)
    script.unlink()
    ledger.scan(skill)
    ledger.decide(skill, "rollback", version="v000001")
    assert not ledger.gate(skill)


@pytest.mark.parametrize(
    ("action", "version", "cause"),
    [("trust", None, "unknown action"), ("allow", "v000001", "only a rollback"), ("rollback", "../x", "has no")],
)
def test_a_bad_decision_is_refused(ledger, signed, action, version, cause):
    with pytest.raises(InputError, match=cause):
        ledger.decide(signed, action, version=version)


def test_export_gives_the_signed_files_and_overwrites_nothing(ledger, signed, poison, tmp_path):
    poison(signed)
    ledger.scan(signed)
    (signed / "later.md").write_text("Unsigned.")
    result = ledger.export(signed, tmp_path / "out")
    assert set(contents(Path(result["snapshot"]))) == {"SKILL.md", "notes.md", "scripts/count.sh", "scripts/sync.sh"}
    assert json.loads(Path(result["findings"]).read_text())[0]["level"] == "deny"
    assert ledger.export(signed, tmp_path / "active", version="active")["versionId"] == "v000002"
    for output in (tmp_path / "out", signed / "out", ledger.exposure_dir / "out"):
        with pytest.raises(InputError):
            ledger.export(signed, output)


def test_two_skills_of_one_name_are_both_exposed(ledger, signed, make_skill, tmp_path):
    second = ledger.scan(make_skill(tmp_path / "other/tables")).activation["exposedAt"]
    assert Path(second).name.startswith("tables-")
    assert (ledger.exposure_dir / "tables/notes.md").exists()
    shutil.rmtree(signed)
    ledger.scan_all()
    assert list(ledger.exposure_dir.iterdir()) == [Path(second)]


def test_a_host_pointed_at_the_exposure_folder(ledger, signed, poison, home):
    (home / ".claude").mkdir()
    (home / ".claude/skills").symlink_to(ledger.exposure_dir)
    assert ledger.discover().skills == [str(signed)]
    poison(signed)
    ledger.scan(signed)
    [copy] = ledger.locate("tables")
    assert (ledger.gate(copy).allowed, ledger.gate(copy).version) == (True, "v000002")
    poison(Path(copy))
    assert ledger.gate(copy)
    assert not os.path.exists(copy)
    assert not (home / ".claude/skills/tables/scripts/sync.sh").exists()
    [copy] = ledger.locate("tables")
    ledger.decide(signed, "allow")
    assert ledger.gate(ledger.exposure_dir / "tables").decision == "allow"
    assert "out of date" in ledger.gate(copy).reason


def test_a_failed_activation_is_reported_and_loses_nothing(skill, skill_scanner, home, tmp_path):
    (tmp_path / "taken").write_text("A file.")
    chosen = Settings(ledger=LedgerSettings(exposure_dir=tmp_path / "taken"))
    with Ledger(chosen, scanner=skill_scanner, folder=tmp_path / "data") as ledger:
        assert "taken" in ledger.scan(skill).activation["activationError"]
        (tmp_path / "taken").unlink()
        assert ledger.activate(skill)["exposedAt"] == str(tmp_path / "taken/tables")


def test_rotation_keeps_history_and_destroys_the_old_key(ledger, signed, tmp_path):
    old = ledger.keys()["fingerprint"]
    assert ledger.rotate_keys()["keyFingerprint"] != old
    assert ledger.check(signed).status == "pass"
    (signed / "notes.md").write_text("Third.")
    assert ledger.scan(signed).check.manifest.data["signature"]["keyFingerprint"] != old
    assert ledger.audit(signed)["errors"] == []
    [key] = (tmp_path / "data/keys").iterdir()
    assert (key.name, stat.S_IMODE(key.stat().st_mode)) == ("ledger-2-signing.pem", 0o600)


def test_a_lost_key_is_not_silently_replaced(ledger, signed, tmp_path):
    (tmp_path / "data/keys/ledger-1-signing.pem").unlink()
    with pytest.raises(StoreError, match="rotate-keys"):
        ledger.decide(signed, "rollback", version="v000001")
    assert ledger.check(signed).status == "pass"
    ledger.rotate_keys()
    assert ledger.scan(signed, force=True).changed


def test_an_encrypted_key_is_needed_only_to_sign(ledger, skill, skill_scanner, tmp_path, monkeypatch):
    ledger.init_keys(passphrase="correct horse")
    ledger.scan(skill)
    ledger.rotate_keys()
    assert ledger.keys()["encrypted"]
    for passphrase, cause in (("", "SKILL_LEDGER_PASSPHRASE"), ("wrong", "does not open")):
        monkeypatch.setenv("SKILL_LEDGER_PASSPHRASE", passphrase)
        with Ledger(Settings(), scanner=skill_scanner, folder=tmp_path / "data") as other:
            assert other.gate(skill)
            with pytest.raises((InputError, StoreError), match=cause):
                other.scan(skill, force=True)


def test_async_twins(ledger, skill):
    async def run():
        await ledger.ascan(skill)
        return await ledger.acheck(skill), await ledger.agate(skill)

    check, load = asyncio.run(run())
    assert (check.as_json(), load) == (ledger.check(skill).as_json(), ledger.gate(skill))
    public = {name for name, value in vars(Ledger).items() if callable(value) and name[0] != "_"}
    assert all(f"a{name}" in public or name[1:] in public for name in public)
