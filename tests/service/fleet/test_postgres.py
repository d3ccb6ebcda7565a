"""The seam and the Auditor on a real PostgreSQL."""

import datetime
import json
import threading
import time
import traceback

import pytest

from agentsec_core import Action, Auditor, ConfigError, Context, Filter, Guard, Outcome, StoreError
from agentsec_core.auditor import journal, retention, verification
from agentsec_core.auditor.records import DAY
from agentsec_core.guard.review.usage import TokenStats
from agentsec_core.store.database import ROW_NUMBER, Database

NOTES = [[f"CREATE TABLE notes (n {ROW_NUMBER}, body TEXT)"]]


@pytest.fixture
def notes(url, state):
    return Database(state / "notes.db", "notes", NOTES)


@pytest.fixture
def replicas(url, new_folder, on, monkeypatch):
    for module in (journal, retention, verification):
        monkeypatch.setattr(module, "BLOCK", 8)
    with Auditor(on_error=pytest.fail) as first:
        first.connect()
        with on(new_folder(replica=True)):
            second = Auditor(on_error=pytest.fail)
        with second:
            yield first, second


def add(auditor, count, verdict="pass", **ids):
    for number in range(count):
        request = {"code": f"mail kim{number}@corp-mail.io 50%"}
        auditor.record("code_scan", request=request, result={"verdict": verdict}, context=ids)
    auditor.flush()


def kinds(auditor):
    return [problem.kind for problem in auditor.verify().problems]


def test_values_come_back_as_from_sqlite(notes, tmp_path):
    def answers(database):
        with database.write() as tables:
            tables.insert("notes", [(1 << 40, "a?%s\t\\N\n中"), (True, Outcome.DENY), (2, None)])
        with database.read() as tables:
            return [
                *tables.stream("SELECT * FROM notes ORDER BY n"),
                tables.row("SELECT SUM(n), '?%' FROM notes WHERE body = ?", Outcome.DENY),
                tables.value("SELECT n FROM notes WHERE body = ?", "\0"),
            ]

    local = Database(tmp_path / "notes.db", "notes", NOTES)
    assert (notes.shared, local.shared) == (True, False)
    assert repr(answers(notes)) == repr(answers(local))
    assert not notes.path.exists()


def test_writers_take_turns_and_a_reader_keeps_its_view(notes):
    def add_next():
        for _ in range(10):
            with notes.write() as tables:
                tables.insert("notes", [(tables.value("SELECT COUNT(*) FROM notes"), "")])

    threads = [threading.Thread(target=add_next) for _ in range(20)]
    with notes.read() as before:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert before.value("SELECT COUNT(*) FROM notes") == 0
    with notes.write() as tables:
        assert tables.value("SELECT MAX(n) FROM notes") == 199
        with pytest.raises(StoreError, match="locked"), notes.write(wait=0.05):
            pass


def test_a_failed_block_changes_nothing_and_quotes_no_value(notes):
    with pytest.raises(StoreError, match="duplicate key") as caught, notes.write() as tables:
        tables.insert("notes", [(987654, "x"), (987654, "y")])
    assert "987654" not in str(caught.value)
    with notes.read() as tables:
        assert tables.value("SELECT COUNT(*) FROM notes") == 0


def test_a_newer_schema_is_refused(notes):
    with Database(notes.path, "notes", [*NOTES, ["ALTER TABLE notes ADD COLUMN more INTEGER"]]).read():
        pass
    with pytest.raises(StoreError, match=r"version is 2.*upgrade"), notes.read():
        pass


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ("postgresql://guard:hunter2x@127.0.0.1:PORT/postgres", "authentication failed"),
        ("postgresql://guard@127.0.0.1:PORT/postgres?password=hunter2x", "authentication failed"),
        ("postgresql://guard:a@hunter2x@127.0.0.1:PORT/postgres", "percent-encode"),
        ("postgresql://guard:12/hunter2x@127.0.0.1:PORT/postgres", "percent-encode"),
        ("postgresql://guard:hunter2x%zz@127.0.0.1:PORT/postgres", "percent-encode"),
        ("postgresql://guard:hunter2x/postgres", "its port"),
        ("mysql://guard:hunter2x@127.0.0.1:PORT/postgres", "must look like"),
    ],
)
def test_no_error_shows_the_password(postgres, state, monkeypatch, form, said):
    monkeypatch.setenv("AGENT_SEC_DATABASE_URL", form.replace("PORT", str(postgres.port)))
    with pytest.raises((ConfigError, StoreError), match=said) as caught:
        Auditor().connect()
    assert caught.value.__context__ is None
    assert "hunter2x" not in "".join(traceback.format_exception(caught.value))


def test_a_database_that_cannot_hold_all_text_is_refused(postgres, state, monkeypatch):
    monkeypatch.setenv("AGENT_SEC_DATABASE_URL", postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0"))
    with pytest.raises(StoreError, match="encoding is LATIN1"):
        Auditor().connect()


def test_a_replica_with_another_secret_is_refused_and_allows_nothing(url, new_folder, on):
    Auditor().connect()
    with on(new_folder()):
        with pytest.raises(StoreError, match=r"secret\.key is missing"):
            Auditor().connect()
        decision = Guard(auditor=False).session(id="s").check_action(Action("bash", {"command": "ls"}))
    assert decision.outcome != "allow"
    assert "Replicas must share" in decision.reason


def test_a_secret_saved_on_windows_is_the_same_secret(url, new_folder, on):
    Auditor().connect()
    secret = new_folder(replica=True) / "keys/secret.key"
    secret.write_bytes(b"\xef\xbb\xbf" + secret.read_bytes().strip().replace(b"\n", b"\r\n"))
    with on(secret.parent.parent):
        assert Auditor().count() == 0


def test_queries_answer_as_on_sqlite(replicas, tmp_path):
    call = Context(session_id="s1", run_id="r1", tool_call_id="c1", agent_name="bot")
    start = datetime.datetime.now(datetime.UTC)

    def answers(first, second):
        add(first, 11, **call._asdict())
        add(second, 10, "deny", session_id="s2")
        first.observe("before_agent_run", {"user_input": "hello"}, context=call)
        first.observe("before_tool_call", {"parameters": {"to": "kim@corp-mail.io"}}, context=call, durable=True)
        machine = first.events()[0]["machine"]
        filters = [None, Filter(verdict="deny"), Filter(tool_call_id="c1"), Filter(since=start), Filter(after=15)]
        filters += [Filter(mentions="kim3@corp-mail.io"), Filter(machine=machine), Filter(session_id="\0")]
        history = second.history()
        return [
            [[event["seq"] for event in second.iter_events(where)] for where in filters],
            [(sorted(second.tallies(where)), second.summary(where)["attention"]) for where in filters],
            [second.count_by(field) for field in ("verdict", "session_id", "uid", "machine")],
            [len(history.sessions(search=text)) for text in ("", "HELLO", "kim@corp-mail.io", "%")],
            [run["user_input_preview"] for run in history.runs("s1")],
            [len(step["security"]) for step in history.timeline("s1", "r1")],
            history.report()["verdicts"],
            second.verify().records,
            kinds(second),
        ]

    with Auditor(folder=tmp_path) as local:
        expected = answers(local, local)
    assert expected[0][5] == [15, 4]
    assert answers(*replicas) == expected


def test_token_counts_are_shared(url, state, new_folder, on):
    for _ in range(2):
        TokenStats(state).add("s", "model", (3, 4), "allow")
    with on(folder := new_folder(replica=True)):
        assert (TokenStats(folder).summary()["total_tokens"], TokenStats(folder).recent()["total"]) == (14, 2)


def test_either_replica_verifies_what_the_other_has_archived(replicas, monkeypatch, postgres, url):
    first, second = replicas
    add(first, 20)
    kept = second.checkpoint()
    before = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: before() + 31 * DAY * 1000)
    add(first, 1)
    result = second.verify(key=first.status()["key"], checkpoints=kept)
    assert (result.status, result.records, result.archives) == ("verified", 1, 1)
    postgres.sql(url, "UPDATE audit_events_archives SET content = 'junk' WHERE name LIKE '%.gz'")
    assert kinds(second) == ["edited"]


def test_an_edit_or_a_cut_shows_on_a_replica_that_has_seen_nothing(replicas, postgres, url):
    add(replicas[0], 6)
    postgres.sql(url, "UPDATE audit_events SET body = replace(body, 'pass', 'deny') WHERE seq = 2")
    postgres.sql(url, "DELETE FROM audit_events WHERE seq > 4")
    assert kinds(replicas[1]) == ["edited", "cut"]


@pytest.mark.parametrize(("written_over", "found"), [(0, "deleted"), (4, "break")])
def test_putting_back_an_older_head_does_not_hide_a_cut(replicas, postgres, url, written_over, found):
    first, second = replicas
    add(first, 3)
    [(head,)] = postgres.sql(url, "SELECT body FROM audit_events_head")
    add(first, 3)
    postgres.sql(url, f"DELETE FROM audit_events WHERE seq > 3; UPDATE audit_events_head SET body = '{head}'")
    add(second, written_over)
    add(first, 1)
    assert kinds(second) == [found]


def test_a_commit_whose_answer_is_lost_is_not_stored_twice(url, monkeypatch):
    append = journal.Journal.append

    def unanswered(*arguments):
        append(*arguments)
        monkeypatch.setattr(journal.Journal, "append", append)
        raise StoreError("the connection was lost")

    monkeypatch.setattr(journal.Journal, "append", unanswered)
    with Auditor(on_error=bool) as auditor:
        assert not auditor.record("code_scan", durable=True).stored
        add(auditor, 1)
        assert auditor.count() == 2
        assert auditor.verify()


def test_the_command_line_reads_the_server(url, cli, postgres):
    assert cli("analyze", "rm -rf ~").returncode == 1
    assert postgres.sql(url, "SELECT verdict FROM audit_events") == [("deny",)]
    status = json.loads(cli("audit", "status", "--format", "json").stdout)
    assert status["database"] == f"postgresql://127.0.0.1:{postgres.port}/{url.rpartition('/')[2]}"
