"""Reading a skill's folder."""

import os

import pytest

from agentsec_core.scanner.skill import bundle
from agentsec_core.scanner.skill.bundle import EntryKind, SkillError, SkillLimitError, read_bundle


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "skill").mkdir()
    (tmp_path / "skill/SKILL.md").write_text("notes")
    return tmp_path / "skill"


def test_a_bundle_holds_bytes_modes_and_links_but_follows_none(folder):
    (folder.parent / "outside").mkdir()
    (folder.parent / "outside/secret").write_text("secret")
    (folder / "out").symlink_to("../outside")
    (folder / "run").write_bytes(b"\xff\r\n")
    (folder / "run").chmod(0o755)
    os.mkfifo(folder / "pipe")
    entries = read_bundle(folder).by_path
    assert list(entries) == ["SKILL.md", "out", "pipe", "run"]
    assert (entries["out"].kind, entries["out"].target) == (EntryKind.LINK, "../outside")
    assert entries["pipe"].kind is EntryKind.SPECIAL
    assert (entries["run"].content, entries["run"].mode) == (b"\xff\r\n", 0o755)


def test_only_the_top_history_folders_are_left_out(folder):
    for name in (".git", ".skill-meta", "a/.git", "node_modules", "__pycache__"):
        (folder / name).mkdir(parents=True)
        (folder / name / "x").write_text("x")
    files = [entry.path for entry in read_bundle(folder).entries if entry.kind is EntryKind.FILE]
    assert files == ["SKILL.md", "__pycache__/x", "a/.git/x", "node_modules/x"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("absent", "root-not-found"),
        ("a\0b", "root-not-found"),
        ("skill/SKILL.md", "root-not-directory"),
        ("link", "root-symlink"),
        (".", "skill-manifest-missing"),
    ],
)
def test_what_is_no_skill_is_refused_with_its_reason(folder, name, code):
    (folder.parent / "link").symlink_to(folder)
    with pytest.raises(SkillError) as error:
        read_bundle(folder.parent / name)
    assert error.value.code == code


@pytest.mark.parametrize(
    ("limit", "code"),
    [("MAX_FILES", "file-count-limit"), ("MAX_BYTES", "total-size-limit"), ("MAX_FOLDER_DEPTH", "depth-limit")],
)
def test_each_limit_is_refused(folder, monkeypatch, limit, code):
    (folder / "a/b").mkdir(parents=True)
    monkeypatch.setattr(bundle, limit, 1)
    with pytest.raises(SkillLimitError) as error:
        read_bundle(folder)
    assert error.value.code == code
