"""The policy routes, ours and AgentMoss's, as seen in what the analyze route then answers."""

import pytest

from agentsec_core import Action

RESET = "git reset --hard"
CUSTOM = {"layer": "L1_rules", "category": "user_custom"}
COMMANDS = {"layer": "L1_rules", "category": "dangerous_commands"}
PATHS = {"layer": "L1_rules", "category": "sensitive_path_access"}


class Console:
    def __init__(self, served):
        self.served = served

    def __call__(self, method, path, body=None, status=200):
        url = path if path.startswith("/api") else f"/console/api{path}"
        answer = self.served.person.request(method, url, json=body)
        assert answer.status_code == status, answer.text
        return answer.json()

    def outcome(self, command, agent=""):
        action = {"action_type": "bash", "action_detail": command}
        body = {"session_id": "s", "a_next": action, "cwd": "/srv/app", "agent_id": agent}
        return self.served.agent.post("/api/v1/analyze", json=body).json()["outcome"]


@pytest.fixture
def api(served):
    return Console(served)


def rules(config, where):
    return config[where["layer"]][where["category"]]["rules"]


def test_every_route_needs_the_persons_token(served):
    paths = served.app.openapi()["paths"]
    ours = [
        (method, path)
        for path in paths
        for method in paths[path]
        if {"policy", "learning"} & {*paths[path][method].get("tags", ())}
    ]
    assert len(ours) == 49
    for method, path in ours:
        statuses = [it.request(method, path, json={}).status_code for it in (served.anonymous, served.agent)]
        assert statuses == [401, 403], path


def test_layers_rules_and_categories(api):
    assert api("PUT", "/layers", {"layer_key": "L1_heuristic", "enabled": False})["layers"]["L1_heuristic"] is False
    assert api.outcome(RESET) == "allow"
    assert api("POST", "/reset")["layers"]["L1_heuristic"] is True
    config = api("PUT", "/rules/enabled", COMMANDS | {"rule_id": "git-discard-work", "enabled": False})
    assert [it["id"] for it in rules(config, COMMANDS) if not it["enabled"]] == ["git-discard-work"]
    assert (api.outcome(RESET), api.outcome("git push -f")) == ("allow", "ask")
    config = api("PUT", "/categories/enabled", COMMANDS | {"enabled": False})
    assert (config["L1_rules"]["dangerous_commands"]["category_enabled"], api.outcome("git push -f")) == (
        False,
        "allow",
    )
    assert api.outcome("cat ~/.ssh/id_rsa") == "ask"
    for layer, parts in [(it, api("GET", "/rules", None)[it]) for it in ("L1_rules", "L2_rules")]:
        for name in parts:
            for enabled in (False, True):
                config = api("PUT", "/categories/enabled", {"layer": layer, "category": name, "enabled": enabled})
                assert config[layer][name]["category_enabled"] is enabled
    config = api("PUT", "/categories/enabled", {"layer": "L2_2", "category": "ltl_rules", "enabled": False})
    assert (config["L2_2"]["category_enabled"], bool(config["L2_2"]["ltl_rules"])) == (False, True)
    assert api("GET", "/rules?layer=L2_rules&category=user_custom").keys() == {"L2_rules"}


def test_custom_rules_and_deny_modes(api):
    [rule] = rules(api("POST", "/rules", CUSTOM | {"pattern": "^shipit", "risk_level": "high"}), CUSTOM)
    assert (rule["pattern"], rule["builtin"], api.outcome("shipit live")) == ("^shipit", False, "deny")
    assert rules(api("DELETE", "/rules", CUSTOM | {"rule_id": rule["id"]}), CUSTOM) == []
    assert api.outcome("shipit live") == "allow"
    named = PATHS | {"rule_id": rules(api("POST", "/rules", PATHS | {"path": "/srv/app/vault"}), PATHS)[-1]["id"]}
    assert (api.outcome("cat vault/a"), api.outcome("touch vault/a")) == ("allow", "deny")
    api("PUT", "/rules/deny_mode", named | {"deny_mode": "deny_read"})
    assert (api.outcome("cat vault/a"), api.outcome("touch vault/a")) == ("deny", "allow")
    config = api("PUT", "/rules/skip_l3", named | {"skip_l3_on_disabled": False})
    assert rules(config, PATHS)[-1]["skip_l3_on_disabled"] is False


def test_refusals_have_agentmoss_statuses(serve, monkeypatch):
    monkeypatch.setenv("AGENT_MOSS_DISABLE_LOGIC_RULES", "1")
    api = Console(serve())
    assert api("GET", "/env-overrides")["overrides"]["L2_logic_rules"]["overridden"] is True
    for method, path, body, status in [
        ("PUT", "/layers", {"layer_key": "L2_logic_rules", "enabled": True}, 409),
        ("PUT", "/layers", {"layer_key": "L9", "enabled": True}, 400),
        ("POST", "/rules", PATHS | {"path": "/a", "credential": True, "deny_mode": "deny_read"}, 400),
        ("POST", "/rules", CUSTOM | {"pattern": "("}, 400),
        ("POST", "/rules", CUSTOM, 400),
        ("DELETE", "/rules", COMMANDS | {"rule_id": "git-discard-work"}, 403),
        ("PUT", "/rules/enabled", COMMANDS | {"rule_id": "self-protect", "enabled": False}, 403),
        ("PUT", "/rules/enabled", COMMANDS | {"rule_id": "cmd_rm_1234", "enabled": False}, 404),
        ("PUT", "/rules/deny_mode", PATHS | {"rule_id": "place-dotenv", "deny_mode": "all"}, 400),
        ("DELETE", "/skills", {"skill_id": "file_access_guard", "category": "file_operations"}, 403),
        ("POST", "/skills", {"skill_id": "../a", "content": "x"}, 400),
        ("GET", "/skills/nothing/content", None, 404),
        ("GET", "/token-stats?start_date=tomorrow", None, 400),
        ("POST", "/policy/changes", {"changes": [{"op": "reset"}], "version": 5}, 409),
        ("POST", "/api/v1/brain/rules/nothing/approve", None, 400),
    ]:
        assert api(method, path, body, status)["detail"]
    assert api("GET", "/policy")["version"] == 0
    monkeypatch.setenv("AGENT_MOSS_RULES_MODE", "cold")
    Console(serve())("POST", "/reset", None, 403)


def test_skills(api):
    api("POST", "/skills", {"skill_id": "mine", "content": "Needs a ticket.", "keywords": ["ship"]})
    api("PUT", "/skills/enabled", {"skill_id": "file_access_guard", "enabled": False})
    api("PUT", "/skill-categories/enabled", {"category": "resource", "enabled": False})
    skills = api("GET", "/skills")
    assert skills["user_custom"]["skills"] == [{"id": "mine", "keywords": ["ship"], "enabled": True, "builtin": False}]
    assert skills["resource"]["category_enabled"] is False
    inactive = [it["id"] for it in api("GET", "/policy")["checklists"] if not it["active"]]
    assert inactive == ["file_access", "resource_exhaustion"]
    assert api("GET", "/skills/mine/content")["content"] == "Needs a ticket."
    assert [it["name"] for it in api("GET", "/api/v1/brain/skills")["skills"]] == ["mine"]
    assert api("DELETE", "/skills", {"skill_id": "mine"})["L3_skills"]["user_custom"]["skills"] == []


@pytest.mark.parametrize("owner", ["agent", "scenario"])
def test_rules_of_one_agent_or_scenario(serve, monkeypatch, owner):
    monkeypatch.setenv("AGENT_MOSS_SCENARIO", "desk")
    api, where = Console(serve()), {f"{owner}_id": "desk", "category": "extra_command_patterns"}
    named = where | {"pattern": "shipit"}
    api("POST", f"/{owner}s/rules", named)
    assert api("GET", f"/{owner}s")[f"{owner}s"]["desk"]["extra_command_patterns"]["rules"][0]["pattern"] == "shipit"
    assert (api.outcome("shipit", "desk"), api.outcome("shipit")) == ("deny", "allow" if owner == "agent" else "deny")
    for path, body in (("rules", named), ("categories", where)):
        for enabled in (False, True):
            api("PUT", f"/{owner}s/{path}/enabled", body | {"enabled": enabled})
            assert api.outcome("shipit", "desk") == ("deny" if enabled else "allow")
    api("DELETE", f"/{owner}s/rules", named)
    assert api.outcome("shipit", "desk") == "allow"


def test_built_in_trust_can_be_withdrawn(api, served):
    body = {"agent_id": "opendesk", "category": "builtin_safe_action_types", "value": "memory-", "enabled": False}
    api("PUT", "/agents/rules/enabled", body)
    book = served.service.guard.book
    assert [book.trusts("opendesk", "trusted_tools", it) for it in ("memory-add", "todomgr-add")] == [False, True]


def test_token_statistics(api, served):
    served.service.guard.token_stats.add("s", "m", (7, 3), "ok")
    assert api("GET", "/token-stats?days=1")["by_model"]["m"]["total_tokens"] == 10
    assert list(api("GET", "/token-stats/trend")["series"]["m"].values()) == [10]
    assert api("GET", "/token-stats/recent?limit=1")["records"][0]["prompt_tokens"] == 7
    api("POST", "/token-stats/reset")
    assert api("GET", "/token-stats")["total_calls"] == 0


def test_preview_then_change(api):
    api.outcome("shipit")
    body = {"changes": [{"op": "add", "kind": "command", "value": "shipit"}]}
    assert (api("POST", "/policy/preview", body)["stricter"], api.outcome("shipit")) == (1, "allow")
    assert api("POST", "/policy/changes", body | {"version": 0, "reason": "Use CI"})["version"] == 1
    assert api.outcome("shipit") == "deny"
    assert [(it["author"], it["reason"]) for it in api("GET", "/policy/history")["versions"]] == [("console", "Use CI")]


def test_brain_learns_imports_and_waits_for_a_person(api, served):
    guard, brain = served.service.guard, "/api/v1/brain"
    for _ in range(3):
        session, action = guard.session(), Action("bash", {"command": RESET}, "/srv/app")
        guard.approve(session.check_action(action).approval_id)
        session.check_action(action)
    assert api("POST", f"{brain}/rules/import", [{"rule_type": "deny_path", "pattern": "/opt/x"}]) == {"imported": 1}
    learned, imported = api("GET", f"{brain}/rules/drafts")["drafts"]
    assert (learned["rule_type"], learned["pattern"], len(learned["source_event_ids"])) == ("allow_pattern", RESET, 3)
    assert api("GET", f"/policy/drafts/{learned['id']}/preview")["looser"] == 6
    assert (api.outcome(RESET), api.outcome("cat /opt/x"), api("GET", f"{brain}/rules")) == (
        "ask",
        "allow",
        {"rules": []},
    )
    assert api("POST", f"{brain}/rules/{learned['id']}/approve") == {"status": "approved"}
    assert api("POST", f"{brain}/rules/{imported['id']}/reject?reason=no") == {"status": "rejected"}
    assert (api.outcome(RESET), api.outcome("cat /opt/x")) == ("allow", "allow")
    stats = api("GET", f"{brain}/stats")
    assert [stats[it] for it in ("draft", "active", "archived", "total")] == [0, 1, 1, 2]
    exported = api("GET", f"{brain}/rules/export")["rules"]
    api("POST", "/reset")
    assert api("POST", f"{brain}/rules/import", exported) == {"imported": 1}
    assert api("POST", f"/policy/drafts/{learned['id']}/approve")["status"] == "active"
