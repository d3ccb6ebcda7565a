"""One test for each way in which a skill or its history can be changed."""

import contextlib
import hashlib
import json
import os
import shutil
import sqlite3

import pytest

from agentsec_core import InputError, Ledger, Settings, StoreError


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def rehash(manifest):
    body = {name: value for name, value in manifest.items() if name not in ("manifestHash", "signature")}
    text = json.dumps(body, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return manifest | {"manifestHash": "sha256:" + hashlib.sha256(text.encode()).hexdigest()}


@pytest.fixture
def meta(signed):
    return signed / ".skill-meta"


@pytest.fixture
def caught(ledger, signed):
    """Assert that every reader sees the tampering, and that a scan mends it and says so."""

    def caught(reason):
        check = ledger.check(signed)
        assert (check.status, bool(check), check.version) == ("tampered", False, None)
        assert reason in check.reason
        assert not ledger.gate(signed)
        assert ledger.show(signed)["reasonCode"] == "tampered"
        assert not ledger.audit(signed)["valid"]
        with pytest.raises(InputError, match="tampered"):
            ledger.decide(signed, "allow")
        assert ledger.check(signed).status == "tampered"
        mended = ledger.scan(signed).as_json()
        assert mended["newVersion"]
        assert [event["type"] for event in mended["auditEvents"]] == ["tampered_recovered"]
        assert ledger.check(signed).status == mended["scanStatus"]
        assert ledger.audit(signed, verify_snapshots=True)["errors"] == []

    return caught


@pytest.fixture
def database(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "data/ledger/ledger.db", isolation_level=None)) as connection:
        yield connection


def test_an_edit_that_keeps_size_and_time(ledger, signed):
    file = signed / "notes.md"
    before = file.stat()
    file.write_text(file.read_text().swapcase())
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert ledger.check(signed).modified == ("notes.md",)


@pytest.mark.parametrize("path", ["new.md", ".hidden", "node_modules/a/index.js", "__pycache__/a.pyc", "a/.git/config"])
def test_an_added_file(ledger, signed, write, path):
    write(signed / path, "x")
    check = ledger.check(signed)
    assert (check.status, check.added, bool(check)) == ("drifted", (path,), False)


@pytest.mark.parametrize("path", ["notes.md", "SKILL.md"])
def test_a_removed_file(ledger, signed, path):
    (signed / path).unlink()
    assert ledger.check(signed).removed == (path,)


def test_a_renamed_file(ledger, signed):
    (signed / "notes.md").rename(signed / "NOTES.md")
    check = ledger.check(signed)
    assert (check.added, check.removed) == (("NOTES.md",), ("notes.md",))


@pytest.mark.parametrize(("path", "mode"), [("notes.md", 0o755), ("scripts/count.sh", 0o4755), ("scripts", 0o777)])
def test_a_changed_mode(ledger, signed, path, mode):
    (signed / path).chmod(mode)
    assert ledger.check(signed).modified == (path,)


def test_a_link_pointed_elsewhere(ledger, signed):
    link = signed / "guide.md"
    link.symlink_to("notes.md")
    ledger.scan(signed)
    link.unlink()
    link.symlink_to("SKILL.md")
    assert ledger.check(signed).modified == ("guide.md",)


def test_a_file_swapped_for_a_link_to_the_same_bytes(ledger, signed, tmp_path):
    (signed / "notes.md").rename(tmp_path / "outside.md")
    (signed / "notes.md").symlink_to(tmp_path / "outside.md")
    assert ledger.check(signed).modified == ("notes.md",)


def test_a_file_swapped_for_a_pipe(ledger, signed):
    (signed / "notes.md").unlink()
    os.mkfifo(signed / "notes.md")
    assert ledger.check(signed).modified == ("notes.md",)
    assert ledger.scan(signed).status != "pass"
    assert ledger.audit(signed, verify_snapshots=True)["valid"]


def test_the_folder_swapped_for_a_link_to_a_trusted_skill(ledger, signed, make_skill, tmp_path):
    other = make_skill(tmp_path / "other")
    ledger.scan(other)
    shutil.rmtree(signed)
    signed.symlink_to(other)
    assert (
        ledger.check(signed).status == ledger.show(signed)["latestStatus"] == ledger.gate(signed).status == "tampered"
    )
    ledger.activate(signed)
    assert ledger.audit(other, verify_snapshots=True)["valid"]
    assert ledger.scan(signed).check.path == str(other)
    assert ledger.check(signed).status == "pass"


def test_a_deleted_history(meta, caught):
    shutil.rmtree(meta)
    caught("is gone")


def test_a_deleted_latest_manifest(meta, caught):
    (meta / "latest.json").unlink()
    caught("latest.json is missing")


def test_a_deleted_old_manifest(meta, caught):
    (meta / "versions/v000001.json").unlink()
    caught("v000001.json is missing")


def test_an_older_manifest_as_the_latest(meta, caught):
    shutil.copy(meta / "versions/v000001.json", meta / "latest.json")
    caught("older or foreign")


def test_an_older_signed_copy_of_the_whole_skill(ledger, signed, caught, tmp_path):
    shutil.copytree(signed, tmp_path / "old")
    (signed / "notes.md").write_text("Fixed.\n")
    ledger.scan(signed)
    shutil.rmtree(signed)
    shutil.copytree(tmp_path / "old", signed)
    caught("older or foreign")


def test_the_same_version_from_before_it_was_blocked(ledger, signed, meta, caught, tmp_path):
    shutil.copytree(meta, tmp_path / "old")
    ledger.decide(signed, "block")
    shutil.rmtree(meta)
    shutil.copytree(tmp_path / "old", meta)
    caught("older or foreign")
    assert ledger.check(signed).decision == "block"


def test_an_edited_verdict(ledger, signed, meta, poison, caught):
    poison(signed)
    ledger.scan(signed)
    edit(meta / "latest.json", scanStatus="pass")
    caught("latest.json")
    assert ledger.check(signed).status == "deny"
    [kept] = meta.glob("backups/tampered-*/latest.json")
    assert json.loads(kept.read_text())["scanStatus"] == "pass"


def test_a_forged_decision_with_a_fitting_hash(meta, caught):
    forged = rehash(json.loads((meta / "latest.json").read_text()) | {"userDecision": {"action": "always_allow"}})
    for name in ("latest.json", "versions/v000002.json"):
        (meta / name).write_text(json.dumps(forged))
    caught("latest.json")


def test_a_history_signed_with_another_key(signed, meta, caught, skill_scanner, tmp_path):
    shutil.rmtree(meta)
    with Ledger(Settings(), scanner=skill_scanner, folder=tmp_path / "theirs") as theirs:
        theirs.scan(signed)
    caught("older or foreign")


def test_a_history_copied_to_another_folder(ledger, signed, tmp_path):
    copy = shutil.copytree(signed, tmp_path / "elsewhere/tables")
    assert ledger.check(copy).status == ledger.gate(copy).status == "tampered"
    assert not ledger.audit(copy)["valid"]
    assert ledger.scan(copy).check.version == "v000001"
    assert ledger.audit(copy, verify_snapshots=True)["valid"]


def test_an_appended_version(meta, caught):
    shutil.copy(meta / "latest.json", meta / "versions/v000009.json")
    caught("v000009.json is not in the ledger")


@pytest.mark.parametrize("content", [b"", b"{", b"[" * 100_000, b"\xff\xfe\x00", b"null"], ids=len)
def test_a_manifest_that_is_not_one(meta, caught, content):
    (meta / "latest.json").write_bytes(content)
    caught("latest.json")


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
def test_a_manifest_that_is_no_file(meta, caught, make):
    (meta / "latest.json").unlink()
    make(meta / "latest.json")
    caught("latest.json")


@pytest.mark.parametrize("name", [".skill-meta", ".skill-meta/versions", ".skill-meta/latest.json"])
def test_nothing_is_written_through_a_planted_link(signed, caught, tmp_path, name):
    outside = tmp_path / "outside"
    outside.mkdir()
    (signed / name).rename(outside / "moved")
    (signed / name).symlink_to(outside / "moved")
    before = {path: path.is_file() and path.read_bytes() for path in outside.rglob("*")}
    caught("")
    assert {path: path.is_file() and path.read_bytes() for path in outside.rglob("*")} == before


def test_an_activation_pointed_at_a_denied_version(ledger, signed, meta, poison, caught):
    poison(signed)
    ledger.scan(signed)
    edit(meta / "activation.json", target=".skill-meta/versions/v000003.snapshot")
    caught("activation.json")
    assert json.loads((meta / "activation.json").read_text())["target"].endswith("v000002.snapshot")


def test_an_edited_old_manifest(ledger, signed, meta):
    edit(meta / "versions/v000001.json", scanStatus="warn")
    assert [error["versionId"] for error in ledger.audit(signed)["errors"]] == ["v000001"]
    assert ledger.show(signed)["latestStatus"] == "tampered"


def test_an_edited_exposed_snapshot(ledger, signed, meta, poison):
    poison(meta / "versions/v000002.snapshot")
    assert not ledger.audit(signed, verify_snapshots=True)["valid"]
    activation = ledger.activate(signed)
    assert (activation["reasonCode"], activation["exposureState"]) == ("tampered", "pending")
    assert "pending" in (meta / "activation.json").read_text()
    ledger.scan(signed)
    assert ledger.audit(signed, verify_snapshots=True)["valid"]


def test_an_edited_old_snapshot(ledger, signed, meta, poison):
    poison(meta / "versions/v000001.snapshot")
    assert ledger.audit(signed)["valid"]
    assert [error["versionId"] for error in ledger.audit(signed, verify_snapshots=True)["errors"]] == ["v000001"]
    ledger.decide(signed, "rollback", version="v000001")
    assert not (signed / "scripts/sync.sh").exists()


def test_a_forced_scan_mends_an_old_snapshot(ledger, signed, meta, poison):
    poison(meta / "versions/v000001.snapshot")
    assert "v000001" in ledger.scan(signed, force=True).as_json()["auditEvents"][0]["reason"]
    assert ledger.audit(signed, verify_snapshots=True)["valid"]


def test_an_edited_snapshot_of_the_ledgers_own(ledger, signed, poison, tmp_path):
    for folder in (tmp_path / "data/ledger/snapshots").glob("*/*"):
        poison(folder)
    with pytest.raises(StoreError, match="was changed"):
        ledger.decide(signed, "rollback", version="v000001")
    assert ledger.check(signed).status == "pass"
    assert not ledger.audit(signed, verify_snapshots=True)["valid"]


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (lambda it: it | {"scanStatus": "warn"}, "changed after signing"),
        (lambda it: rehash(it | {"scanStatus": "warn"}), "its key did not make"),
        (lambda it: it | {"signature": it["signature"] | {"keyFingerprint": "sha256:00"}}, "not in the keyring"),
        (lambda it: it | {"signature": None}, "not a manifest"),
    ],
)
def test_a_forged_manifest_in_the_ledger_itself(ledger, signed, meta, database, forge, reason):
    forged = json.dumps(forge(json.loads((meta / "latest.json").read_text())))
    database.execute("UPDATE ledger_versions SET manifest = ? WHERE number = 2", [forged])
    for name in ("latest.json", "versions/v000002.json"):
        (meta / name).write_text(forged)
    assert reason in ledger.check(signed).reason
    assert ledger.scan(signed).check.version == "v000003"
    assert ledger.gate(signed).outcome == "ask"  # What was lost may have been a block.


def test_another_skills_manifest_in_the_ledger_itself(ledger, signed, make_skill, database, tmp_path):
    theirs = ledger.scan(make_skill(tmp_path / "other")).check.manifest.text
    database.execute("UPDATE ledger_versions SET manifest = ? WHERE number = 2", [theirs])
    assert "another folder" in ledger.check(signed).reason


def test_a_head_moved_back(ledger, signed, database):
    database.execute("UPDATE ledger_heads SET number = 1")
    assert ledger.check(signed).status == "tampered"
    assert any("moved back" in error["error"] for error in ledger.audit(signed)["errors"])


def test_a_deleted_ledger(ledger, signed, tmp_path):
    shutil.rmtree(tmp_path / "data")
    assert ledger.check(signed).status == "tampered"


def test_layout_and_line_ends_of_a_manifest_are_not_tampering(ledger, signed, meta):
    file = meta / "latest.json"
    file.write_bytes(
        b"\xef\xbb\xbf" + json.dumps(json.loads(file.read_text()), indent=4).replace("\n", "\r\n").encode()
    )
    assert ledger.check(signed).status == "pass"


def test_files_changed_during_the_scan_are_not_signed(skill, skill_scanner, poison, home, tmp_path):
    class Meddling:
        def scan_skill(self, bundle, scanners):
            poison(skill)
            return skill_scanner.scan_skill(bundle, scanners=scanners)

    with Ledger(Settings(), scanner=Meddling(), folder=tmp_path / "data") as ledger:
        ledger.scan(skill)
        assert ledger.check(skill).added == ("scripts/sync.sh",)
        assert not list(tmp_path.glob("**/*.snapshot/scripts/sync.sh"))
        assert not (ledger.exposure_dir / "tables/scripts/sync.sh").exists()
