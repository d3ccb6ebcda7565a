"""Finding skills, gating their loads and watching them."""

import asyncio
import contextlib
import json
import os
import queue
import shutil
import threading

import pytest

from agentsec_core import ConfigError, Ledger, Settings
from agentsec_core.scanner.skill import bundle

HOSTS = [
    ".claude/skills/a",
    ".claude/plugins/cache/market/office/1.0/skills/a",
    ".codex/skills/a",
    ".codex/skills/.system/a",
    ".agents/skills/a",
    ".copilot-shell/skills/a",
    ".hermes/skills/office/a",
    ".hermes/skills/research/deep/a",
    ".hermes/profiles/work/skills/a",
    ".openclaw/skills/a",
    ".openclaw/workspace/skills/a",
    ".qoder/skills/a",
    ".qwen/skills/a",
    ".local/share/anolisa/skills/a",
]


def test_every_hosts_skills_are_found(ledger, home, make_skill):
    for place in [*HOSTS, ".hermes/skills/.hub/a", ".hermes/skills/office/a/references/old"]:
        make_skill(home / place)
    assert ledger.discover() == (sorted(str(home / place) for place in HOSTS), [])
    assert {scan.status for scan in ledger.scan_all()} == {"pass"}
    assert ledger.status()["skills"]["health"] == "healthy"
    assert len(ledger.discover().skills) == len(HOSTS)
    # Hermes reads every SKILL.md below its folder, hidden or not, and refuses a name that it finds twice.
    assert not list(home.glob(".hermes/**/.skill-meta"))


def test_moved_homes_projects_and_hermes_external_folders(ledger, home, make_skill, write, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    write(home / ".hermes/config.yaml", "skills:\n  external_dirs: [~/team]\n")
    places = ["claude/skills/a", "home/team/x/b", "project/.claude/skills/c"]
    skills = [str(make_skill(tmp_path / place)) for place in places]
    assert ledger.discover(tmp_path / "project/src").skills == skills


def test_links_are_followed_once_and_broken_ones_reported(ledger, home, skill):
    (root := home / ".agents/skills").mkdir(parents=True)
    for name, to in {"one": skill, "two": skill, "loop": root, "gone": home / "nowhere"}.items():
        (root / name).symlink_to(to)
    found = ledger.discover()
    assert (found.skills, [error["path"] for error in found.errors]) == ([str(skill)], [str(root / "gone")])
    assert ledger.status()["skills"]["health"] == "attention"
    assert [check.status for check in ledger.check_all()] == ["error", "none"]


def test_patterns_from_settings_and_from_agentseccores_file(state, home, make_skill, write, tmp_path):
    wanted = [str(make_skill(tmp_path / place)) for place in ("deep/x/y/a", "flat/b", "one")]
    make_skill(tmp_path / "flat/x/too-deep")
    make_skill(home / ".claude/skills/a")
    write(state / "settings.yaml", f"ledger:\n  skill_dirs: ['{tmp_path}/deep/**', '{tmp_path}/missing/*']\n")
    theirs = {"enableDefaultSkillDirs": False, "managedSkillDirs": [f"{tmp_path}/flat/*", f"{tmp_path}/one"]}
    write(state / "skill-ledger/config.json", json.dumps(theirs))
    with Ledger() as ledger:
        found = ledger.discover()
        assert (found.skills, [error["path"] for error in found.errors]) == (wanted, [f"{tmp_path}/missing"])
        assert ledger.show(tmp_path / "flat/b")["reasonCode"] == "latest_risk_pending_decision"
        assert ledger.show(tmp_path / "flat/x/too-deep")["latestStatus"] == "unmanaged"
    write(state / "skill-ledger/config.json", '{"skillDirs": []}')
    with pytest.raises(ConfigError, match="managedSkillDirs"):
        Ledger()


@pytest.mark.parametrize("pattern", ["skills/*", "/opt/*/skills"])
def test_a_bad_pattern_is_blamed_on_its_file(write, tmp_path, pattern):
    with pytest.raises(ConfigError, match=r"settings\.yaml:\d"):
        Settings.read(write(tmp_path / "settings.yaml", f"ledger:\n  skill_dirs: ['{pattern}']\n"))


@pytest.mark.parametrize(
    ("name", "host", "expected"),
    [
        ("pdf", "claude", ["project", "user", "plugin"]),
        ("/PDF", "claude-code", ["project", "user", "plugin"]),
        ("$pdf", None, ["project", "user", "plugin", "hermes"]),
        ("office:pdf", "claude", ["plugin"]),
        ("documents/pdf", "hermes", ["hermes"]),
        ("documents:pdf", None, ["hermes"]),
        ("read-portable", "hermes", ["hermes"]),
        ("../.claude/skills/pdf/SKILL.md", None, ["project"]),
        ("~/.claude/skills/pdf/SKILL.md", None, ["user"]),
        ("pdf", "qoder", []),
        ("review", None, []),
        ("", None, []),
    ],
)
def test_a_name_leads_to_every_folder_it_could_mean(ledger, home, make_skill, tmp_path, name, host, expected):
    folders = {
        "project": make_skill(tmp_path / "project/.claude/skills/pdf"),
        "user": make_skill(home / ".claude/skills/pdf"),
        "plugin": make_skill(home / ".claude/plugins/cache/market/office/2/skills/pdf"),
        "hermes": make_skill(home / ".hermes/skills/documents/pdf", "'read-portable'"),
    }
    (cwd := tmp_path / "project/src").mkdir()
    assert sorted(ledger.locate(name, cwd, host=host)) == sorted(str(folders[it]) for it in expected)


def test_a_folder_of_links_is_its_source_unless_it_adds_files(ledger, home, skill, poison):
    (links := home / ".claude/skills/tables").mkdir(parents=True)
    (links / "SKILL.md").symlink_to(skill / "SKILL.md")
    assert ledger.locate("tables") == ledger.discover().skills == [str(skill)]
    poison(links, "count.sh")
    assert [ledger.gate(path).outcome for path in ledger.locate("tables")] == ["deny"]


def test_a_load_scans_what_is_new_or_changed_and_leaves_the_folder_alone(ledger, skill, poison):
    assert (ledger.gate(skill).outcome, ledger.check(skill).status) == ("allow", "pass")
    poison(skill)
    load = ledger.gate(skill)
    assert (load.outcome, load.status, load.version) == ("deny", "deny", "v000002")
    assert load.findings[0].file == "scripts/sync.sh"
    assert load.findings[0].rule_id in load.reason
    ledger.decide(skill, "allow")
    assert ledger.gate(skill).decision == "allow"
    assert sorted(os.listdir(skill)) == ["SKILL.md", "scripts"]
    assert not ledger.exposure_dir.exists()
    assert not ledger.scan(skill).changed
    assert ledger.audit(skill, verify_snapshots=True)["valid"]
    assert (skill / ".skill-meta/versions/v000001.snapshot").is_dir()


def test_a_warning_loads(ledger, skill):
    ledger.certify(skill, [{"rule": "odd-host", "level": "warn"}])
    load = ledger.gate(skill)
    assert (load.allowed, load.status, [it.rule_id for it in load.findings]) == (True, "warn", ["odd-host"])


def test_a_read_only_skill_has_its_history_elsewhere(ledger, skill):
    skill.chmod(0o555)
    assert ledger.gate(skill)
    assert not ledger.scan(skill).activation["contractWritten"]
    ledger.decide(skill, "block")
    assert not ledger.gate(skill)
    assert not (skill / ".skill-meta").exists()
    skill.chmod(0o755)


def test_a_skill_within_a_skill_does_not_make_it_drift(ledger, skill, make_skill):
    inner = make_skill(skill / "inner")
    ledger.scan_all([skill, inner])
    assert [check.status for check in ledger.check_all()] == ["pass", "pass"]


def test_what_cannot_be_checked_does_not_load(ledger, signed, make_skill, tmp_path, monkeypatch):
    assert ledger.gate(tmp_path / "nowhere").outcome == ledger.gate("").outcome == "deny"
    with monkeypatch.context() as patch:
        patch.setattr(bundle, "MAX_FILES", 1)
        assert ledger.gate(make_skill(tmp_path / "large")).outcome == "ask"
        assert ledger.gate(signed).outcome == "deny"
    ledger.close()
    (tmp_path / "data/ledger/ledger.db").write_bytes(b"damaged" * 1000)
    load = ledger.gate(signed)
    assert (load.outcome, load.status) == ("deny", "error")
    assert "ledger.db" in load.reason


def test_a_skills_name_stays_text_in_the_reason(ledger, make_skill, poison, tmp_path):
    skill = make_skill(tmp_path / "a; b\x1b[2J", "a")
    poison(skill)
    reason = ledger.gate(skill).reason
    assert reason.isprintable()
    assert f"show '{tmp_path}/a; b" in reason


@contextlib.contextmanager
def watching(ledger, interval):
    """Gives a function that waits until the watcher reports a status."""
    states, stop = queue.Queue(), threading.Event()
    thread = threading.Thread(target=lambda: list(map(states.put, ledger.watch(stop=stop, interval=interval))))
    thread.start()

    def reports(status):
        while (state := states.get(timeout=30))["status"] != status:
            pass
        return state

    try:
        yield reports
    finally:
        stop.set()
        thread.join()


def test_watch_follows_a_skills_life_by_notices_alone(ledger, home, make_skill, poison, tmp_path):
    skill = make_skill(home / ".claude/skills/tables")
    with watching(ledger, interval=3600) as reports:
        reports("pass")
        make_skill(tmp_path / "second").rename(skill.parent / "second")
        assert reports("pass")["skillName"] == "second"
        poison(skill)
        reports("deny")
        assert not (ledger.exposure_dir / "tables/scripts/sync.sh").exists()
        (skill / ".skill-meta/latest.json").unlink()
        reports("tampered")
        assert ledger.check(skill).status == "tampered"
        shutil.move(skill, tmp_path / "away")
        reports("removed")
        assert os.listdir(ledger.exposure_dir) == ["second"]


def test_watch_finds_a_host_that_is_installed_later(ledger, home, make_skill):
    with watching(ledger, interval=0.1) as reports:
        make_skill(home / ".qwen/skills/late")
        assert reports("pass")["skillName"] == "late"


@pytest.mark.parametrize("tampered", [False, True])
def test_activating_again_touches_nothing_that_a_watcher_would_notice(ledger, signed, tampered):
    if tampered:
        shutil.rmtree(signed / ".skill-meta")
    ledger.activate(signed)
    before = {path: path.stat().st_ctime_ns for path in (signed, *signed.rglob("*"))}
    ledger.activate(signed)
    assert {path: path.stat().st_ctime_ns for path in (signed, *signed.rglob("*"))} == before


def test_awatch(ledger, skill):
    async def first():
        async with contextlib.aclosing(ledger.awatch(more=[skill])) as states:
            return await anext(states)

    assert asyncio.run(first())["status"] == "pass"
