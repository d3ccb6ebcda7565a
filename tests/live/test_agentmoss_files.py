"""AgentMoss's runtime file, variables and rule folders."""

import json
import time

import pytest

from agentsec_core import Action, ConfigError, Judge
from agentsec_core.guard.review import usage
from agentsec_core.live import LivePolicy, PinnedError
from agentsec_core.store.database import Database
from agentsec_core.store.following import PERIOD

OWN = {"enabled": True, "builtin": False}
RUNTIME = {
    "version": 1,
    "layers": {"L1_heuristic": False, "L2_logic_rules": True},
    "L1_rules": {
        "dangerous_commands": {"rules": [{"id": "cmd_a", "pattern": "theirs", "enabled": False, "builtin": True}]},
        "user_custom": {
            "category_enabled": True,
            "rules": [
                {"pattern": r"shipit\s+live", "risk_level": "high", "reason": "不要发布", **OWN},
                {"pattern": "dormant", "enabled": False, "builtin": False},
                {"pattern": "(broken", **OWN},
            ],
        },
    },
    "L2_rules": {"sensitive_path_access": {"rules": [{"path": "/opt/vault", "credential": True, **OWN}]}},
    "L3_skills": {"user_custom": {"skills": [{"id": "mine", "keywords": ["ship"], **OWN}]}},
    "agent_rules": {"desk": {"builtin_safe_action_types": {"rules": [{"value": "notes-", **OWN}]}}},
}
COMMANDS = ("shipit live", "cat /opt/vault/a", "dormant", "theirs", "git reset --hard")


@pytest.fixture
def moss(state, tmp_path, write):
    folder = tmp_path / ".config/agentmoss"
    write(folder / "agent_moss_skills/mine.md", "Shipping needs a ticket.")
    text = json.dumps(RUNTIME, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    (folder / "agent_moss_runtime.json").write_text(text, encoding="utf-8-sig")
    return folder


def test_named_runtime_file_counts_in_full_and_is_kept_by_the_first_change(moss, monkeypatch, outcome, auditor):
    monkeypatch.setenv("AGENT_MOSS_RUNTIME_CONFIG_PATH", str(moss / "agent_moss_runtime.json"))
    expected = ["deny", "deny", "allow", "allow", "allow"]
    assert list(map(outcome, COMMANDS)) == expected
    assert outcome(f"echo > {moss}/agent_moss_runtime.json") == "deny"
    live = LivePolicy(auditor=auditor)
    view = live.view()
    assert [("no counterpart" in it, "not a regular" in it) for it in view["notices"]] == [(True, False), (False, True)]
    assert view["checklists"][-1]["text"] == "Shipping needs a ticket."
    assert "notes-*" in [it.get("value") for it in view["rules"]]
    live.change([{"op": "add", "kind": "command", "value": "more"}])
    (moss / "agent_moss_runtime.json").unlink()
    assert list(map(outcome, [*COMMANDS, "more"])) == [*expected, "deny"]


def test_file_that_is_merely_found_only_adds_rules_until_imported(moss, state, tmp_path, monkeypatch, outcome):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert Judge().decide(Action("bash", {"command": "shipit live"})).outcome == "allow"
    monkeypatch.delenv("AGENT_SEC_DATA_DIR")
    for name in ("data_dir", "config_dir"):
        monkeypatch.setattr(f"platformdirs.user_{name.replace('dir', 'path')}", lambda *_, **__: state)
    assert list(map(outcome, COMMANDS)) == ["deny", "deny", "allow", "allow", "ask"]
    notes = LivePolicy().import_agentmoss(moss / "agent_moss_runtime.json")
    assert "`(broken` is left out" in notes[-1]
    assert list(map(outcome, COMMANDS)) == ["deny", "deny", "allow", "allow", "allow"]


@pytest.mark.parametrize("text", ["{", "[]", '{"L1_rules": {"a": {"rules": [1]}}}', '{"layers": 3}'])
def test_broken_named_file_is_an_error_that_names_it(moss, monkeypatch, text):
    monkeypatch.setenv("AGENT_MOSS_DATA_DIR", str(moss))
    (moss / "agent_moss_runtime.json").write_text(text)
    with pytest.raises(ConfigError, match=r"agent_moss_runtime\.json"):
        Judge()


def test_layer_variable_pins_its_layer_but_not_self_protection(monkeypatch, outcome, auditor):
    monkeypatch.setenv("AGENT_MOSS_DISABLE_HEURISTIC", "1")
    assert [outcome(it) for it in ("git reset --hard", "pip uninstall agent-sec")] == ["allow", "deny"]
    with pytest.raises(PinnedError, match="AGENT_MOSS_DISABLE_HEURISTIC"):
        LivePolicy(auditor=auditor).change([{"op": "layer", "key": "actions", "enabled": True}])


@pytest.mark.parametrize("floor", ["locked: [git-*]", "policy: {}", "live: false"])
def test_layer_variable_stops_at_the_floor(monkeypatch, admin, outcome, floor):
    monkeypatch.setenv("AGENT_MOSS_DISABLE_HEURISTIC", "1")
    admin(floor)
    assert outcome("git reset --hard") == "ask"


def test_rule_folders_add_rules_that_no_switch_reaches(tmp_path, monkeypatch, write, outcome, auditor):
    write(tmp_path / "a/extra.json", '{"dangerous_commands": [{"pattern": "one", "risk_level": "high"}]}')
    write(tmp_path / "b/override.json", '[{"path": "/opt/two", "risk_level": "medium"}]')
    write(tmp_path / "scenarios/lab/rules.json", '{"extra_injection_keywords": [{"keyword": "three"}]}')
    write(tmp_path / "scenarios/idle/rules.json", '{"extra_injection_keywords": [{"keyword": "four"}]}')
    monkeypatch.setenv("AGENT_MOSS_EXTRA_RULES_DIR", f"{tmp_path}/a, {tmp_path}/b")
    monkeypatch.setenv("AGENT_MOSS_RULES_ROOT", str(tmp_path))
    monkeypatch.setenv("AGENT_MOSS_SCENARIO", "lab")
    live = LivePolicy(auditor=auditor)
    live.change([{"op": "category", "key": "custom/*", "enabled": False}])
    assert [outcome(it) for it in ("one", "touch /opt/two", "three", "four")] == ["deny", "ask", "deny", "allow"]
    name = next(it["id"] for it in live.view()["rules"] if it.get("value") == "one")
    with pytest.raises(PinnedError, match="AGENT_MOSS_EXTRA_RULES_DIR"):
        live.change([{"op": "remove", "id": name}])
    write(tmp_path / "a/extra.json", '[{"pattern": "five"}]')
    time.sleep(2 * PERIOD)
    assert [outcome(it) for it in ("one", "five")] == ["allow", "deny"]
    write(tmp_path / "a/extra.json", '[{"pattern": "("}]')
    with pytest.raises(ConfigError, match=r"AGENT_MOSS_EXTRA_RULES_DIR.*not a regular"):
        Judge()


def test_bank_scenario_confines_paths_and_bans_ssh(monkeypatch, outcome):
    monkeypatch.setenv("AGENT_MOSS_SCENARIO", "bank")
    commands = ("cat a > /tmp/b 2>/dev/null", "cat ../other/a", "sudo ssh box", "echo ssh")
    assert [outcome(it, "/home/sandbox") for it in commands] == ["allow", "deny", "deny", "allow"]


@pytest.mark.parametrize("mode", ["cold", "builtin"])
def test_frozen_modes_ignore_the_document_and_take_no_changes(live, monkeypatch, outcome, auditor, mode):
    live.change([{"op": "layer", "key": "actions", "enabled": False}])
    monkeypatch.setenv("AGENT_MOSS_RULES_MODE", mode)
    assert outcome("git reset --hard") == "ask"
    with pytest.raises(PinnedError, match="AGENT_MOSS_RULES_MODE"):
        LivePolicy(auditor=auditor).change([{"op": "reset"}])


def test_token_counts_are_kept_by_instance_and_outlast_the_migration(tmp_path, monkeypatch):
    old = Database(tmp_path / "usage.db", "usage", usage.MIGRATIONS[:1])
    with old.write() as tables:
        tables.insert("usage_days", [("2026-01-02", "step", "m", 7, 3, 1, 0)])
        tables.insert("usage_calls", [(1, "2026-01-02T00:00:00+00:00", "s", "step", "m", 7, 3, "ok")])
    old.close()
    plain = usage.TokenStats(tmp_path)
    monkeypatch.setenv("AGENT_MOSS_INSTANCE", "desk")
    desk = usage.TokenStats(tmp_path)
    desk.add("s", "m", (100, 1), "ok")
    assert [(it.summary()["total_tokens"], it.recent()["total"]) for it in (plain, desk)] == [(10, 1), (101, 1)]
    desk.reset()
    assert [it.summary()["total_tokens"] for it in (plain, desk)] == [10, 0]
