"""Old snapshots go. Their manifests stay, and their going looks like no kind of tampering."""

import shutil
import time

import pytest

from agentsec_core import InputError, StoreError
from agentsec_core.ledger import policy, snapshots


@pytest.fixture(autouse=True)
def _few_versions(monkeypatch):
    monkeypatch.setattr(policy, "KEPT_VERSIONS", 2)


@pytest.fixture
def later(monkeypatch):
    """`later()` moves the clock past the days for which snapshots are kept."""
    then = time.time() + 91 * 86_400
    return lambda: monkeypatch.setattr(time, "time", lambda: then)


def revise(ledger, skill, *notes):
    for note in notes:
        (skill / "notes.md").write_text(note)
        ledger.scan(skill)


def kept(ledger, skill):
    """The versions that have a snapshot in the skill, and how many snapshots the ledger has of its own."""
    assert ledger.audit(skill, verify_snapshots=True)["errors"] == []
    inside = sorted(int(path.stem[1:]) for path in skill.glob(".skill-meta/versions/v*.snapshot"))
    return inside, len(list(ledger.exposure_dir.parent.glob("snapshots/*/*")))


def test_many_edits_cannot_push_out_a_recent_version(ledger, skill):
    revise(ledger, skill, *"abcde")
    assert kept(ledger, skill) == ([1, 2, 3, 4, 5], 5)


def test_old_snapshots_expire_and_the_chain_stays_whole(ledger, skill, later):
    revise(ledger, skill, *"abc")
    later()
    revise(ledger, skill, "d")
    assert kept(ledger, skill) == ([3, 4], 2)
    assert ledger.audit(skill)["versions_checked"] == 4
    assert not ledger.scan(skill, force=True).new_version
    with pytest.raises(InputError, match="v000002 have expired"):
        ledger.decide(skill, "rollback", version="v000002")
    ledger.decide(skill, "rollback", version="v000003")
    assert (skill / "notes.md").read_text() == "c"
    assert kept(ledger, skill) == ([4, 5], 2)


def test_the_exposed_version_never_expires(ledger, skill, later, poison):
    revise(ledger, skill, "a", "b")
    later()
    poison(skill)
    revise(ledger, skill, *"cdef")
    assert kept(ledger, skill)[0][0] == 2
    assert (ledger.exposure_dir / "tables/notes.md").read_text() == "b"


def test_another_skill_with_the_same_files_keeps_its_snapshot(ledger, skill, later, make_skill, tmp_path):
    twin = make_skill(tmp_path / "other" / skill.name)
    revise(ledger, twin, "a")
    later()
    revise(ledger, skill, *"abc")
    assert kept(ledger, twin) == ([1], 3)


def test_a_snapshot_that_has_not_expired_is_missed(ledger, skill, later):
    later()
    revise(ledger, skill, *"abc")
    shutil.rmtree(skill / ".skill-meta/versions/v000002.snapshot")
    assert [error["versionId"] for error in ledger.audit(skill, verify_snapshots=True)["errors"]] == ["v000002"]


def test_expiry_that_is_cut_short_is_finished_later(ledger, skill, later, monkeypatch):
    def fail(*_):
        raise StoreError("the disk is gone")

    later()
    revise(ledger, skill, *"ab")
    with monkeypatch.context() as patch:
        patch.setattr(snapshots.Snapshots, "prune", fail)
        revise(ledger, skill, "c")
    assert (ledger.check(skill).status, kept(ledger, skill)[1]) == ("pass", 3)
    ledger.activate(skill)
    assert kept(ledger, skill) == ([2, 3], 2)
