"""One test for each way of tampering with the record, and retention, which must look like none of them."""

import contextlib
import gzip
import json
import shutil
import sqlite3
import time

import pytest

from agentsec_core import InputError, Settings, StoreError
from agentsec_core.auditor import Auditor, journal, retention, verification
from agentsec_core.auditor.chain import next_hash
from agentsec_core.auditor.records import DAY
from agentsec_core.auditor.results import Filter
from agentsec_core.settings.audit import AuditSettings

DB, JSONL = "security-events.db", "security-events.jsonl"


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    for module in (journal, retention, verification):
        monkeypatch.setattr(module, "BLOCK", 8)


@pytest.fixture
def travel(monkeypatch):
    def travel(days):
        before = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: before() + int(days * DAY * 1000))

    return travel


def opened(folder, **settings):
    return Auditor(Settings(audit=AuditSettings(**settings)), folder=folder, on_error=pytest.fail)


def add(auditor, count):
    for _ in range(count):
        auditor.record("code_scan", request={"code": "mail kim@corp-mail.io"}, result={"verdict": "pass"})
    auditor.close()


@pytest.fixture
def auditor(tmp_path):
    auditor = opened(tmp_path / "store")
    add(auditor, 20)
    yield auditor
    auditor.close()


def sql(auditor, script):
    with contextlib.closing(sqlite3.connect(auditor.folder / DB)) as database:
        database.executescript(script.replace("@", "audit_events"))


def faults(auditor, **options):
    return [problem[:4] for problem in auditor.verify(**options).problems]


def change_lines(auditor, change):
    path = auditor.folder / JSONL
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))


def rehash(auditor):
    """Repair the hashes after an edit, as anyone can."""
    with contextlib.closing(sqlite3.connect(auditor.folder / DB)) as database, database:
        rows = database.execute("SELECT seq, hash, body FROM audit_events ORDER BY seq").fetchall()
        previous = bytes.fromhex(rows[0][1])
        for seq, _, body in rows[1:]:
            previous = next_hash(previous, seq, body.encode())
            database.execute("UPDATE audit_events SET hash = ? WHERE seq = ?", (previous.hex(), seq))


def test_a_store_of_the_first_schema_opens_and_goes_on(auditor):
    later = "".join(f"DROP TABLE @_{name};" for name in ("head", "archives", "forwarded", "sources"))
    sql(auditor, later + "DROP INDEX @_machine; UPDATE schema_versions SET version = 1")
    add(reopened := opened(auditor.folder), 1)
    assert (reopened.verify().status, reopened.count(Filter(mentions="kim@corp-mail.io"))) == ("verified", 21)


def test_an_untouched_store_verifies(auditor):
    result = auditor.verify()
    assert (result.status, result.records, result.checkpoints) == ("verified", 20, 2)


def test_nothing_checked_is_not_called_verified_and_makes_no_files(tmp_path):
    assert opened(tmp_path / "none").verify().status == "empty"
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("UPDATE @ SET body = replace(body, 'pass', 'warn') WHERE seq = 5", ("edited", 5, 5)),
        ("UPDATE @ SET body = x'ff00' WHERE seq = 20", ("edited", 20, 20)),
        ("UPDATE @ SET hash = NULL WHERE seq = 1", ("edited", 1, 1)),
        ("UPDATE @ SET verdict = 'deny' WHERE seq = 18", ("edited", 18, 18)),
        ("UPDATE @ SET time_us = 0 WHERE seq = 3", ("edited", 3, 3)),
        ("UPDATE @ SET session_id = 'other' WHERE seq = 3", ("edited", 3, 3)),
        ("DELETE FROM @ WHERE seq BETWEEN 6 AND 9", ("deleted", 6, 9)),
        ("DELETE FROM @ WHERE seq < 3", ("deleted", 1, 2)),
        ("DELETE FROM @ WHERE seq = 20", ("cut", 20, 20)),
        ("DELETE FROM @ WHERE seq > 10; DELETE FROM @_checkpoints WHERE seq > 10", ("cut", 11, 20)),
        ("DELETE FROM @; DELETE FROM @_checkpoints", ("cut", 1, 20)),
        ("CREATE TEMP TABLE t AS SELECT * FROM @ WHERE seq = 1; UPDATE t SET seq = 21; INSERT INTO @ SELECT * FROM t",
         ("edited", 21, 21)),
        ("DELETE FROM @_mentions WHERE seq = 7", ("edited", 7, 7)),
        ("UPDATE @_tallies SET n = 1 WHERE block = 1", ("edited", 9, 16)),
        ("DELETE FROM @_checkpoints WHERE seq = 8", ("deleted", 8, 8)),
        ("UPDATE @_checkpoints SET body = replace(body, ': 8,', ': 7,') WHERE seq = 8", ("forged", 8, 8)),
        ("DROP TABLE @", ("unreadable", 0, 0)),
    ],
)  # fmt: skip
def test_tampering_with_the_database_is_named(auditor, script, expected):
    sql(auditor, script)
    assert faults(auditor) == [(DB, *expected)]


def test_swapped_records_are_named(auditor):
    sql(auditor, "UPDATE @ SET seq = -seq WHERE seq IN (4, 5); UPDATE @ SET seq = 9 + seq WHERE seq < 0")
    assert faults(auditor) == [(DB, "reordered", 4, 4), (DB, "reordered", 5, 5)]


def test_repairing_the_hashes_does_not_hide_an_edit(auditor):
    sql(auditor, "UPDATE @ SET body = replace(body, 'mail ', 'echo ') WHERE seq = 18")
    rehash(auditor)
    assert faults(auditor) == [(DB, "edited", 18, 20)]


def test_a_cut_tail_is_not_written_over(auditor):
    sql(auditor, "DELETE FROM @ WHERE seq > 17")
    add(auditor, 5)
    assert faults(auditor) == [(DB, "deleted", 18, 20)]


def test_removing_the_head_too_leaves_a_lasting_mark(auditor):
    sql(auditor, "DELETE FROM @ WHERE seq > 17")
    (auditor.folder / JSONL).unlink()
    (auditor.folder / "keys/security-events.head").unlink()
    assert faults(auditor) == [("security-events.head", "break", 0, 0)]
    add(auditor, 1)
    assert faults(auditor) == [(DB, "break", 18, 18)]
    assert auditor.summary()["status"] == "needs_attention"


def test_a_deleted_database_is_missed_before_and_after_the_next_write(auditor):
    (auditor.folder / DB).unlink()
    assert faults(auditor) == [(DB, "deleted", 1, 20)]
    add(auditor, 1)
    assert faults(auditor) == [(DB, "deleted", 1, 20)]


def test_rolling_back_the_whole_folder_is_caught_by_a_checkpoint_kept_elsewhere(auditor, tmp_path):
    old = opened(shutil.copytree(auditor.folder, tmp_path / "old"))
    add(auditor, 2)
    kept = auditor.checkpoint()
    assert auditor.verify(checkpoints=kept)
    assert old.verify()
    assert faults(old, checkpoints=kept) == [(DB, "cut", 21, 22)]
    add(old, 3)
    assert faults(old, checkpoints=kept) == [(DB, "replaced", 22, 22)]


def test_a_store_made_anew_with_other_keys_is_caught_by_a_checkpoint(auditor, tmp_path):
    other = opened(tmp_path / "other")
    add(other, 20)
    assert faults(other, checkpoints=auditor.checkpoint()) == [(DB, "forged", 0, 0)]
    with pytest.raises(InputError, match="not a checkpoint"):
        auditor.verify(checkpoints=[{"seq": 1}])


def test_the_public_key_alone_verifies_as_far_as_the_last_checkpoint(auditor, tmp_path):
    def copy(name):
        auditor.close()
        return opened(shutil.copytree(auditor.folder, tmp_path / name, ignore=shutil.ignore_patterns("keys")))

    key = auditor.status()["key"]
    assert faults(copy("early"), key=key) == [(DB, "unverified", 17, 20)]
    auditor.checkpoint()
    stranger = copy("whole")
    assert stranger.verify(key=key).status == "verified"
    assert not stranger.verify()
    assert not (stranger.folder / "keys").exists()
    sql(stranger, "UPDATE @ SET body = replace(body, 'mail ', 'echo ') WHERE seq = 18")
    rehash(stranger)
    assert faults(stranger, key=key) == [(DB, "replaced", 20, 20)]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda lines: [*lines[:4], lines[4].replace(b"pass", b"warn"), *lines[5:]], ("edited", 5, 5)),
        (lambda lines: [*lines[:4], b"{}\n", *lines[5:]], ("edited", 5, 5)),
        (lambda lines: lines[:4] + lines[6:], ("deleted", 5, 6)),
        (lambda lines: lines[1:], ("deleted", 1, 1)),
        (lambda lines: lines[:-2], ("cut", 19, 20)),
        (lambda lines: [*lines[:4], lines[5], lines[4], *lines[6:]], ("reordered", 5, 5)),
        (lambda lines: [], ("cut", 1, 20)),
    ],
)
def test_tampering_with_the_jsonl_copy_is_named(auditor, change, expected):
    change_lines(auditor, change)
    assert faults(auditor) == [(JSONL, *expected)]


def test_a_half_written_line_is_no_fault_and_is_mended(auditor):
    change_lines(auditor, lambda lines: [*lines, lines[0][:70]])
    assert auditor.verify()
    add(auditor, 1)
    assert [json.loads(line)["seq"] for line in (auditor.folder / JSONL).read_bytes().splitlines()] == list(
        range(1, 22)
    )


def test_a_planted_line_is_a_fault_even_without_its_line_end(auditor):
    change_lines(auditor, lambda lines: [*lines, b'{"event_type": "code_scan", "verdict": "pass"}'])
    assert faults(auditor) == [(JSONL, "edited", 21, 21)]


def test_the_largest_record_number_is_named_like_any_other(auditor):
    sql(auditor, f"UPDATE @ SET seq = {2**63 - 1} WHERE seq = 20")
    assert (DB, "edited", 2**63 - 1, 2**63 - 1) in faults(auditor)


@pytest.mark.parametrize("body", ["{}", "[]", "{"])
def test_a_query_names_a_damaged_record(auditor, body):
    sql(auditor, f"UPDATE @ SET body = '{body}' WHERE seq = 7")
    with pytest.raises(StoreError, match="record 7 is damaged"):
        auditor.events()


def test_a_mistyped_key_is_bad_input_and_no_forgery(auditor):
    with pytest.raises(InputError, match="64 hexadecimal"):
        auditor.verify(key=auditor.status()["key"][:-1])


def test_a_planted_archive(auditor, travel):
    travel(31)
    auditor.prune()
    [real] = auditor.folder.glob("archives/*.gz")
    planted = real.with_name(f"security-events-{21:012}-{40:012}.jsonl.gz")
    shutil.copy(real, planted)
    assert faults(auditor) == [(planted.name, "forged", 0, 0)]
    shutil.copy(f"{real}.sig", f"{planted}.sig")
    assert faults(auditor) == [(planted.name, "forged", 0, 0)]


def test_a_prune_that_is_cut_short_leaves_no_second_archive(auditor, travel, monkeypatch):
    travel(20)
    add(auditor, 2)
    travel(11)
    with monkeypatch.context() as patch:
        patch.setattr(journal.Journal, "tallied", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            auditor.prune()
    assert (faults(auditor), len(list(auditor.folder.glob("archives/*")))) == ([], 2)
    travel(20)
    assert auditor.prune() == 22
    assert (faults(auditor), len(list(auditor.folder.glob("archives/*")))) == ([], 2)


def test_a_copy_that_cannot_be_written_stops_nothing_else_and_catches_up(tmp_path):
    errors = []
    auditor = Auditor(Settings(), folder=tmp_path, on_error=errors.append)
    (tmp_path / JSONL).mkdir()
    add(auditor, 9)
    assert (JSONL in str(errors[0]), auditor.count(), auditor.status()["key"][:8]) == (True, 9, "ed25519:")
    (tmp_path / JSONL).rmdir()
    add(auditor, 1)
    assert (len((tmp_path / JSONL).read_bytes().splitlines()), auditor.verify().status) == (10, "verified")


def test_a_running_program_follows_a_folder_that_was_started_afresh(auditor):
    shutil.rmtree(auditor.folder)
    add(opened(auditor.folder), 1)
    add(auditor, 1)
    result = opened(auditor.folder).verify()
    assert (result.status, result.records) == ("verified", 2)


def test_the_copy_rotates_and_still_verifies(tmp_path):
    auditor = opened(tmp_path, jsonl_megabytes=0.001)
    for _ in range(14):
        add(auditor, 2)
    assert len(list(tmp_path.glob(f"{JSONL}*"))) == 11
    assert auditor.verify()
    (tmp_path / f"{JSONL}.3").unlink()
    assert faults(auditor) == [(f"{JSONL}.2", "deleted", 21, 22)]


def test_writing_prunes_what_has_expired_into_an_archive_and_the_store_still_verifies(auditor, travel):
    travel(20)
    add(auditor, 7)
    assert auditor.count() == 27
    travel(11)
    add(auditor, 1)
    assert auditor.count() == len(auditor.events()) == auditor.count(Filter(mentions="kim@corp-mail.io")) == 8
    result = auditor.verify()
    assert (result.status, result.records, result.archives) == ("verified", 8, 1)
    [archive] = auditor.folder.glob("archives/*.gz")
    assert [json.loads(line)["seq"] for line in gzip.decompress(archive.read_bytes()).splitlines()] == [*range(1, 21)]
    assert verification.verify_archive(archive, auditor.status()["key"]).status == "verified"
    assert not verification.verify_archive(archive, "ed25519:" + "11" * 32)


@pytest.mark.parametrize("archive_days", [0, 365])
def test_the_chain_goes_on_after_everything_has_expired_archives_included(tmp_path, travel, archive_days):
    auditor = opened(tmp_path, archive_days=archive_days)
    for _ in range(3):
        add(auditor, 11)
        travel(400)
        assert auditor.prune() == 11
        assert (auditor.count(), auditor.verify().status) == (0, "verified")
        assert len(list(tmp_path.glob("archives/*"))) == (2 if archive_days else 0)
    add(auditor, 1)
    assert (auditor.events()[0]["seq"], auditor.verify().status) == (34, "verified")


def test_tampering_with_an_archive_is_named(auditor, travel):
    travel(31)
    auditor.prune()
    [archive] = auditor.folder.glob("archives/*.gz")
    lines = gzip.decompress(archive.read_bytes()).splitlines(keepends=True)
    archive.write_bytes(gzip.compress(b"".join(lines[:2] + lines[3:])))
    assert faults(auditor) == [(archive.name, "deleted", 3, 3)]
    archive.write_bytes(b"junk")
    assert faults(auditor) == [(archive.name, "edited", 1, 20)]
    archive.unlink()
    assert faults(auditor) == [(archive.name, "deleted", 1, 20)]
    archive.with_name(archive.name + ".sig").write_text("{}")
    assert faults(auditor)[1] == (f"{archive.name}.sig", "forged", 0, 0)


def test_pruning_does_not_launder_a_deletion(auditor, travel):
    sql(auditor, "DELETE FROM @ WHERE seq = 4")
    travel(31)
    auditor.prune()
    assert [fault[1:] for fault in faults(auditor)] == [("deleted", 4, 4)]


def test_backdating_a_record_does_not_get_it_pruned(auditor):
    sql(auditor, 'UPDATE @ SET time_us = 0, body = replace(body, \'"timestamp":"20\', \'"timestamp":"19\')')
    assert auditor.prune() == 0


def test_observations_expire_by_when_they_were_recorded(auditor, travel):
    ids = {"session_id": "s", "run_id": "r"}
    auditor.observe("before_agent_run", {"prompt": "hi"}, context=ids, observed_at="2020-01-01T00:00:00Z")
    assert auditor.prune() == 0
    travel(8)
    assert auditor.prune() == 1
    assert (auditor.count(), auditor.verify().status) == (20, "verified")
