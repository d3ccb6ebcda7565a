"""The database seam and the user's keys."""

import multiprocessing
import os
import threading

import pytest

from agentsec_core._ed25519 import public_name, signed_by
from agentsec_core.errors import StoreError
from agentsec_core.store.database import Database
from agentsec_core.store.keys import Keys

FIRST = ["CREATE TABLE notes (n INTEGER)"]
SECOND = ["ALTER TABLE notes ADD COLUMN doubled INTEGER", "UPDATE notes SET doubled = 2 * n"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and file modes")


@pytest.fixture
def notes(tmp_path):
    return Database(tmp_path / "data" / "notes.db", "notes", [FIRST])


def numbers(database):
    with database.read() as tables:
        return [n for (n,) in tables.rows("SELECT n FROM notes ORDER BY n")]


def add_next(database, times=1):
    for _ in range(times):
        with database.write() as tables:
            tables.insert("notes", [(tables.value("SELECT COUNT(*) FROM notes"),)])


def test_a_block_that_raises_changes_nothing(notes):
    def fail():
        with notes.write() as tables:
            tables.run("INSERT INTO notes VALUES (1)")
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert numbers(notes) == []


def test_insert_takes_any_number_of_rows(notes):
    with notes.write() as tables:
        tables.insert("notes", [(n,) for n in range(1531)])
    assert numbers(notes) == list(range(1531))


def test_migrations_carry_old_rows_forward_and_a_newer_schema_is_refused(notes):
    add_next(notes, 3)
    notes.close()
    with Database(notes.path, "notes", [FIRST, SECOND]).read() as tables:
        assert list(tables.rows("SELECT doubled FROM notes")) == [(0,), (2,), (4,)]
    with pytest.raises(StoreError, match=r"version is 2.*upgrade"):
        numbers(notes)


def test_a_migration_that_fails_leaves_the_old_schema(notes):
    add_next(notes)
    with pytest.raises(StoreError, match="no such table"):
        numbers(Database(notes.path, "notes", [FIRST, ["DELETE FROM notes", "DELETE FROM missing"]]))
    notes.close()
    assert numbers(notes) == [0]


def test_a_reader_keeps_its_view_while_another_writes(notes):
    add_next(notes)
    with notes.read() as tables:
        add_next(notes)
        assert tables.value("SELECT COUNT(*) FROM notes") == 1


def test_a_writer_waits_no_longer_than_it_is_told(notes):
    with notes.write(), pytest.raises(StoreError, match="locked"), notes.write(wait=0.05):
        pass


def test_threads_take_turns(notes):
    threads = [threading.Thread(target=add_next, args=(notes, 25)) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert numbers(notes) == list(range(150))


@posix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_keeps_its_writes_after_the_parent_closes(notes):
    fork = multiprocessing.get_context("fork")
    opened, closed = fork.Event(), fork.Event()

    def child():
        add_next(notes)
        opened.set()
        closed.wait(30)
        add_next(notes)

    add_next(notes)
    process = fork.Process(target=child)
    process.start()
    opened.wait(30)
    add_next(notes)
    notes.close()
    closed.set()
    process.join()
    assert numbers(notes) == [0, 1, 2, 3]


@posix
def test_writes_follow_a_database_that_was_removed(notes):
    add_next(notes, 2)
    for file in notes.path.parent.iterdir():
        file.unlink()
    add_next(notes)
    assert numbers(Database(notes.path, "notes", [FIRST])) == [0]


def test_a_file_that_is_no_database_is_named(notes):
    notes.path.parent.mkdir()
    notes.path.write_text("not a database at all" * 100)
    with pytest.raises(StoreError, match=r"notes\.db: file is not a database"):
        numbers(notes)


def test_those_who_race_to_make_a_key_share_it(tmp_path):
    start, found = threading.Barrier(8), []

    def make():
        keys = Keys(tmp_path / "keys")
        start.wait()
        found.append((keys.secret("x"), public_name(keys.signing_key("x"))))

    threads = [threading.Thread(target=make) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(found), len(set(found))) == (8, 1)
    assert sorted(os.listdir(tmp_path / "keys")) == ["secret.key", "x-signing.pem"]


def test_digests_differ_by_purpose_and_by_user(tmp_path):
    mine, yours = Keys(tmp_path / "a"), Keys(tmp_path / "b")
    assert mine.digest("p", "text") == Keys(tmp_path / "a").digest("p", "text")
    assert len({mine.digest("p", "text"), mine.digest("q", "text"), yours.digest("p", "text")}) == 3


def test_a_damaged_secret_is_never_replaced(tmp_path):
    (tmp_path / "secret.key").write_bytes(b"")
    with pytest.raises(StoreError, match="damaged"):
        Keys(tmp_path).secret("p")


def test_a_signature_fits_only_its_message(tmp_path):
    key = Keys(tmp_path).signing_key("x")
    signature = key.sign(b"message").hex()
    assert signed_by(public_name(key), signature, b"message")
    assert not signed_by(public_name(key), signature, b"massage")
    assert not signed_by("", signature, b"message")
