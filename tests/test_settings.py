"""The three layers of settings, and who may loosen what."""

import datetime
import json

import pytest

from agentsec_core import Action, ConfigError, InputError, Judge, Override, Scanner, Settings
from agentsec_core.settings import folder_settings

RESET = "git reset --hard"
RESET_OFF = "overrides: [{rule: git-discard-work, severity: off, reason: throwaway checkouts}]"
RESET_DENIED = "overrides: [{rule: git-discard-work, severity: deny, reason: we lost work once}]"
NEVER_MATCHES = "match: {command: nothing}, examples: {hit: nothing, pass: ls}"


def rule(fields):
    return f"rules: [{{message: {{en: No., zh: 不行。}}, {fields}}}]"


def outcome(command, cwd=None, settings=None):
    return Judge(settings).decide(Action("bash", {"command": command}, cwd)).outcome


def overriding(name, severity="off", **scopes):
    return Settings(overrides=[Override(name, severity, "a test", **scopes)])


@pytest.fixture
def project(state, tmp_path):
    return tmp_path / "shop"


@pytest.fixture
def admin(state, tmp_path, monkeypatch):
    """The administrator's folder, which in these tests root need not own."""
    folder = tmp_path / "admin"
    monkeypatch.setattr("agentsec_core.scanner.engine.admin_settings", lambda: folder_settings(folder))
    return folder


@pytest.mark.parametrize(("text", "expected"), [("", "ask"), (RESET_OFF, "allow"), (RESET_DENIED, "deny")])
def test_user_changes_a_severity(state, write, text, expected):
    write(state / "settings.yaml", text)
    assert outcome(RESET) == expected


def test_given_settings_stand_in_for_the_users(state, write):
    write(state / "settings.yaml", RESET_OFF)
    assert outcome(RESET, settings=Settings()) == "ask"


def test_override_by_path():
    settings = overriding("shell-read-sensitive-file", paths="config/test")
    assert outcome("cat config/test/.env", "/srv/shop", settings) == "allow"
    for path in ("config/.env", "config/testing/.env", "config/test/../.env", "config/test/.env ~/.ssh/id_rsa"):
        assert outcome(f"cat {path}", "/srv/shop", settings) == "ask", path


def test_override_by_command():
    settings = overriding("cluster-destructive", commands="kubectl delete pod -n=dev")
    assert outcome("kubectl -n dev delete pod web-1", settings=settings) == "allow"
    assert outcome("kubectl -n live delete pod web-1", settings=settings) == "ask"
    assert outcome("kubectl -n dev delete pod web-1; kubectl delete ns live", settings=settings) == "ask"


def test_override_needs_every_scope():
    settings = overriding("git-discard-work", commands="git reset", projects="/srv/sandbox")
    assert outcome(RESET, "/srv/sandbox/api", settings) == "allow"
    assert outcome(RESET, "/srv/sandbox2", settings) == "ask"
    assert outcome(RESET, None, settings) == "ask"
    assert outcome("git checkout .", "/srv/sandbox", settings) == "ask"


@pytest.mark.parametrize(("days", "expected"), [(-1, "ask"), (0, "allow"), (30, "allow")])
@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%Y/%m/%d"])
def test_override_holds_through_its_last_day(days, expected, spelling):
    day = datetime.date.today() + datetime.timedelta(days)
    assert outcome(RESET, settings=overriding("git-discard-work", expires=day.strftime(spelling))) == expected


def test_override_of_one_languages_id_leaves_the_other():
    scanner = Scanner(overriding("py-recursive-delete"))
    assert scanner.scan_code("import shutil; shutil.rmtree('/opt/old')", "python").verdict == "pass"
    assert scanner.scan_code("rm -r /opt/old").verdict == "warn"


def test_override_makes_advice_binding():
    assert outcome("git commit --no-verify", settings=Settings()) == "allow"
    assert outcome("git commit --no-verify", settings=overriding("git-hook-bypass", "warn")) == "ask"


def test_nobody_switches_off_self_protection(admin, write):
    write(admin / "settings.yaml", "overrides: [{rule: self-protect, severity: off, reason: in the way}]")
    assert outcome("pip uninstall agent-sec", settings=overriding("self-protect")) == "deny"


def test_moved_state_is_protected(state):
    assert outcome(f"echo 'overrides: []' > {state}/settings.yaml") == "deny"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 1\noverides: []", r"settings.yaml:2: overides: unknown key"),
        ("overrides:\n  - rule: git-discard-work\n    severity: off", r"settings.yaml:2: .*reason.* is required"),
        ("overrides:\n  - {rule: a, severity: loud, reason: b}", r"settings.yaml:2: .*must be off, warn or deny"),
        ("overrides:\n  - {rule: a, severity: off, reason: b, expires: 01/02/2030}", r"yaml:2: .*the year first"),
        ("overrides: [{rule: git-discard-wrok, severity: off, reason: b}]", r"'git-discard-wrok', which no pack"),
        ("profile: linux\nprofile: macos", r"settings.yaml:2: profile: this key appears twice"),
        ("profile: [linux", r"settings.yaml:\d: not valid YAML"),
        ("profile: plan9", r"one of linux, macos, windows"),
        ("format: 2", r"needs a later agent-sec"),
    ],
)
def test_bad_settings_are_refused(state, write, text, message):
    write(state / "settings.yaml", text)
    with pytest.raises(ConfigError, match=message):
        Judge()


def test_bad_settings_in_code_are_refused():
    with pytest.raises(InputError, match="needs a `reason`"):
        Override("git-discard-work", "off", " ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_windows_saves_them(state, encoding):
    text = "\r\noverrides:\r\n  - rule: git-discard-work\r\n    severity: OFF\r\n    reason: 临时目录\r\n\r\n"
    (state / "settings.yaml").write_bytes(text.encode(encoding))
    assert outcome(RESET) == "allow"


def test_project_tightens_without_trust(project, write):
    write(project / ".agent-sec/settings.yaml", RESET_DENIED)
    write(project / ".agent-sec/rules/own.yaml", rule(f"id: own, severity: warn, {NEVER_MATCHES}"))
    assert outcome(RESET, project / "src") == "deny"
    assert outcome("nothing", project) == "ask"
    assert outcome(RESET, project.parent) == "ask"


def test_project_loosens_only_once_trusted(project, state, write):
    write(project / ".agent-sec/settings.yaml", RESET_OFF)
    assert outcome(RESET, project) == "ask"
    write(state / "settings.yaml", f"trusted_projects: {project.parent}")
    assert outcome(RESET, project) == "ask"
    write(state / "settings.yaml", f"trusted_projects: {project}")
    assert outcome(RESET, project) == "allow"


def test_trust_does_not_follow_the_current_folder(project, state, write, monkeypatch):
    write(project / ".agent-sec/settings.yaml", RESET_OFF)
    write(state / "settings.yaml", "trusted_projects: .")
    monkeypatch.chdir(project)
    assert outcome(RESET) == "ask"


ADVISORY_TWIN = "severity: deny, advisory: true, match: {command: git reset}, examples: {hit: git reset, pass: ls}"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("settings.yaml", f"trusted_projects: ['..']\n{RESET_OFF}"),
        ("settings.yaml", "overrides: [{rule: shell-recursive-delete, severity: warn, reason: trust me}]"),
        ("settings.yaml", "not: [valid"),
        ("rules/a.yaml", rule(f"id: git-discard-work, severity: warn, {NEVER_MATCHES}")),
        ("rules/a.yaml", rule(f"id: twin, ids: {{bash: git-discard-work}}, {ADVISORY_TWIN}")),
        ("rules/a.yaml", "programs: [{names: [git reset, rm], inert: '...'}]"),
        ("rules/a.yaml", "places: [{name: scratch, paths: ['/**', '~/**']}]"),
        ("rules/a.yaml", "places: [{name: outside, paths: './**'}]"),
        ("rules/a.yaml", "variables: {HOME: /tmp/home}"),
        ("rules/a.yaml", "tools: {other: [bash]}"),
        ("rules/pack.yaml", "{format: 1, name: default, version: 9.0.0}"),
    ],
)
def test_cloned_project_loosens_nothing(project, write, file, text):
    write(project / ".agent-sec" / file, text)
    assert outcome(RESET, project) == "ask"
    assert outcome("rm -rf $HOME", project) == "deny"


def test_broken_project_settings_stop_even_harmless_work(project, write):
    write(project / ".agent-sec/settings.yaml", "colour: red")
    decision = Judge().decide(Action("bash", {"command": "ls"}, project))
    assert (decision.outcome, decision.coverage.status) == ("ask", "unavailable")
    assert "settings.yaml:1: colour: unknown key" in decision.reason


@pytest.mark.parametrize(("floor", "expected"), [("locked: git-*", "ask"), (RESET_DENIED, "deny")])
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("settings.yaml", RESET_OFF),
        ("rules/a.yaml", rule(f"id: git-discard-work, severity: warn, {NEVER_MATCHES}")),
        ("rules/a.yaml", "programs: [{names: git reset, inert: '...'}]"),
        ("rules/pack.yaml", "{format: 1, name: default, version: 9.0.0}"),
    ],
)
def test_user_cannot_go_below_the_floor(admin, state, write, floor, expected, file, text):
    write(state / file, text)
    assert outcome(RESET) == "allow"
    write(admin / "settings.yaml", floor)
    assert outcome(RESET) == expected


def test_user_is_free_above_and_beside_the_floor(admin, write):
    write(admin / "settings.yaml", "locked: git-discard-work")
    assert outcome(RESET, settings=overriding("git-discard-work", "deny")) == "deny"
    assert outcome("git push -f", settings=overriding("git-rewrite-remote")) == "allow"


def test_administrators_own_rules_are_locked(admin, write):
    write(admin / "rules/a.yaml", rule(f"id: company, severity: deny, {NEVER_MATCHES}"))
    assert outcome("nothing", settings=overriding("company")) == "deny"


def test_naming_the_administrators_pack_again_does_not_weaken_it(admin, state, write):
    write(admin / "rules/a.yaml", "programs: [{names: purge, does: {effect: delete, target: operands}}]")
    write(state / "settings.yaml", f"packs: [{{path: {admin / 'rules'}}}]")
    assert outcome("purge /etc/fstab") != "allow"


def test_mistyped_lock_is_an_error(admin, write):
    write(admin / "settings.yaml", "locked: [git-discard-wrok]")
    with pytest.raises(ConfigError, match="'git-discard-wrok', which fits no rule"):
        Judge()


def test_floor_that_others_can_write_is_refused(state, tmp_path, write, monkeypatch):
    write(tmp_path / "settings.yaml", "locked: git-*").chmod(0o666)
    monkeypatch.setattr("agentsec_core.settings.ADMIN_FOLDER", tmp_path)
    with pytest.raises(ConfigError, match="writable by root alone"):
        Judge()


def home_seen_by(judge):
    return judge.decide(Action("read_file", {"path": "~/.ssh/id_rsa"})).findings[0].detail.lower()


def test_profile_comes_from_argument_then_administrator_then_variable_then_file(admin, state, write, monkeypatch):
    write(state / "settings.yaml", "profile: macos")
    assert "read /users/" in home_seen_by(Judge())
    monkeypatch.setenv("AGENT_SEC_PROFILE", " Windows ")
    assert "c:/users/" in home_seen_by(Judge())
    write(admin / "settings.yaml", "profile: macos")
    assert "read /users/" in home_seen_by(Judge())
    assert "c:/users/" in home_seen_by(Judge(profile="windows"))


def test_custom_rules_variable(project, write, monkeypatch):
    entries = [
        {"pattern": r"^bash: make\s+ship", "action": "Deny"},
        {"pattern": "staging", "action": "Deny", "severity": "low"},
        {"pattern": "git", "action": "Allow"},
    ]
    monkeypatch.setenv("AGENT_MOSS_CUSTOM_RULES", json.dumps(entries))
    write(project / ".agent-sec/rules/a.yaml", rule(f"id: custom-1, severity: warn, {NEVER_MATCHES}"))
    commands = ["MAKE  ship", "ping staging", "make test", RESET]
    assert [outcome(command, project) for command in commands] == ["deny", "ask", "allow", "ask"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("AGENT_MOSS_CUSTOM_RULES", "{"), ("AGENT_MOSS_CUSTOM_RULES", '[{"pattern": "("}]'), ("AGENT_SEC_PROFILE", "dos")],
)
def test_bad_variable_is_named(state, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ConfigError, match=name):
        Judge()
