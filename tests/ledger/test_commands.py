"""`skill-ledger` and `verify`: their JSON, exit codes and events."""

import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile

import pytest
from click.testing import CliRunner

from agentsec_cli import shipped
from agentsec_cli.commands import verify as verify_command
from agentsec_cli.main import main
from agentsec_core import Action, Auditor, Judge, Override, Settings
from agentsec_core.ledger.publisher import publish_skill, verify_skill

META = {"canonicalSkillDir", "skillName", "versionId", "createdAt", "updatedAt", "fileCount", "manifestHash"}
EXPOSURE = {
    *("canonicalSkillDir", "skillName", "latestStatus", "latestVersionId", "activeVersionId", "target"),
    *("userDecision", "reasonCode", "message", "exposureState"),
}


@pytest.fixture
def invoke(skill_scanner, state, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, code=0):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done.stdout

    return invoke


@pytest.fixture
def run(invoke):
    return lambda *arguments, code=0: json.loads(invoke("skill-ledger", *arguments, code=code))


def events():
    with Auditor() as auditor:
        return auditor.events()[::-1]


def test_check_exits_0_for_pass_and_warn_only(run, skill, poison, write, tmp_path):
    assert run("check", skill, code=1)["status"] == "none"
    scan = run("scan", skill)
    assert scan.keys() >= META | {"scanStatus", "newVersion", "scannersRun", "skippedScanners", "activation", "key"}
    assert scan["activation"].keys() >= EXPOSURE | {"schemaVersion", "activationPath", "activationXattr"}
    assert run("check", skill).keys() == META | {"status", "userDecision"}
    file = write(tmp_path / "review.json", '[{"rule": "odd-host", "level": "warn", "message": "Odd."}]')
    assert "skippedScanners" not in run("certify", skill, "--findings", file, "--delete-findings")
    assert not file.exists()
    assert run("check", skill)["findings"][0]["rule"] == "odd-host"
    poison(skill)
    assert run("check", skill, code=1)["added"] == ["scripts/sync.sh"]
    assert run("scan", skill)["scanStatus"] == run("check", skill, code=1)["status"] == "deny"
    shutil.rmtree(skill / ".skill-meta")
    assert run("check", skill, code=1)["reason"]
    assert not run("audit", skill, code=1)["valid"]
    verdicts = ["none", "pass", "pass", "warn", "warn", "drifted", "deny", "deny", "tampered", "tampered"]
    assert [(it["category"], it["verdict"]) for it in events()] == [("skill_ledger", it) for it in verdicts]


def test_review_and_decide(run, skill, poison, tmp_path):
    assert run("show", skill)["latestStatus"] == "unmanaged"
    run("scan", skill)
    poison(skill)
    run("scan", skill)
    shown = run("show", skill, "--policy", "pass_warn_only")
    assert shown.keys() >= EXPOSURE | {"managed", "latest", "active", "rootMatchesActive", "findings", "warnings"}
    assert run("export", skill, "--output", "out")["snapshot"] == str(tmp_path / "out/snapshot")
    decided = run("decide", skill, "--action", "allow", "--reason", "Ours.")
    assert decided["userDecision"] == {"action": "allow", "targetVersionId": None, "reason": "Ours."}
    assert events()[-1]["details"]["result"]["userDecision"]["action"] == "allow"
    assert run("decide", skill, "--clear")["userDecision"] is None
    assert os.path.isdir(run("decide", skill, "--action", "rollback", "--version", "v000001")["rollbackBackup"])
    assert run("rotate-keys")["trustRebuildRequired"] is False
    assert run("activate", skill)["activeVersionId"] == "v000003"
    assert run("audit", skill, "--verify-snapshots")["versions_checked"] == 3


def test_batches_go_on_past_an_error(run, home, make_skill, skill):
    assert run("status")["skills"]["health"] == "empty"
    assert "no skills" in run("scan", "--all", code=1)["error"]
    make_skill(home / ".claude/skills/one")
    assert run("status")["skills"]["health"] == "unscanned"
    assert run("init", "--no-baseline")["keyCreated"]
    first = run("init", "--skill-dir", skill)
    assert (first["keyCreated"], first["baseline"], len(first["results"])) == (False, True, 2)
    assert [it["status"] for it in run("check", "--all")["results"]] == ["pass", "pass"]
    assert run("init", "--no-baseline", "--force-keys")["key"]["keyFingerprint"] != first["key"]["keyFingerprint"]
    (home / ".claude/skills/broken/SKILL.md").mkdir(parents=True)
    assert [it["status"] for it in run("scan", "--all", code=1)["results"]] == ["error", "noop", "noop"]
    status = run("status", "-v")
    assert (status["skills"]["health"], status["skills"]["breakdown"]["error"]) == ("critical", 1)
    assert (status["keys"]["keyringSize"], len(status["results"])) == (1, 3)
    assert [it["name"] for it in run("list-scanners")["scanners"]] == status["config"]["registeredScanners"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check"], "--all"),
        (["check", "SKILL", "--all"], "--all"),
        (["check", "nowhere"], "no such folder"),
        (["audit", "nowhere"], "no such folder"),
        (["scan", "."], "SKILL.md"),
        (["scan", "SKILL", "--scanners", "skill-vetter"], "certify"),
        (["init", "--force-keys", "--scanners", "typo"], "code-scanner"),
        (["certify", "SKILL", "--findings", "none.json"], "none.json"),
        (["decide", "SKILL"], "--clear"),
        (["decide", "SKILL", "--action", "allow"], "scan it first"),
        (["export", "SKILL", "--output", "out"], "scan it first"),
    ],
)
def test_a_failure_is_json_and_an_event(run, skill, state, arguments, cause):
    answer = run(*(skill if it == "SKILL" else it for it in arguments), code=1)
    assert answer["status"] == "error"
    assert cause in answer["error"]
    assert [event["result"] for event in events()] == ["failed"]
    assert not list(state.glob("keys/ledger*"))


def test_analyze_signs_nothing(run, skill, poison, state):
    assert run("analyze", skill, "--fail-on", "warn")["status"] == "pass"
    poison(skill)
    report = run("analyze", skill)
    assert (report["schema_version"], report["status"], report["coverage_complete"]) == ("1", "deny", True)
    assert report["scanners"][0]["findings"][0]["file"] == "scripts/sync.sh"
    [log] = run("analyze", "skills/tables", "--format", "sarif", "--fail-on", "deny", code=1)["runs"]
    result = next(it for it in log["results"] if it["level"] == "error")
    place = {"artifactLocation": {"uri": "skills/tables/scripts/sync.sh"}, "region": {"startLine": 2}}
    assert result["locations"] == [{"physicalLocation": place}]
    assert result["ruleId"] in [rule["id"] for rule in log["tool"]["driver"]["rules"]]
    os.mkfifo(skill / "pipe")
    assert run("analyze", skill, code=1)["errors"]
    assert not (state / "ledger").exists()
    assert not (skill / ".skill-meta").exists()


def test_analyze_names_bad_input(run, skill, tmp_path):
    (tmp_path / "link").symlink_to(skill)
    (deep := skill.joinpath(*"d" * 40)).mkdir(parents=True)
    for arguments, name in {
        (): "skill-dir-required",
        (skill, "--format", "xml"): "unsupported-format",
        ("nowhere",): "root-not-found",
        (skill / "SKILL.md",): "root-not-directory",
        ("link",): "root-symlink",
        (deep,): "skill-manifest-missing",
    }.items():
        assert run("analyze", *arguments, code=2)["errors"][0]["code"] == name
    assert run("analyze", skill, code=1)["errors"][0]["code"] == "depth-limit"


def test_watch_prints_each_state_and_stops_on_a_signal(state, home, skill, poison):
    command = [sys.executable, "-c", "from agentsec_cli.main import main; main()", "skill-ledger", "watch"]
    with subprocess.Popen([*command, "--skill-dir", skill], stdout=subprocess.PIPE, cwd=home) as process:
        try:
            assert json.loads(process.stdout.readline())["status"] == "pass"
            poison(skill)
            while json.loads(process.stdout.readline())["status"] != "deny":
                pass
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert [event["verdict"] for event in events()] == ["deny", None]


def test_the_shipped_skills_install_and_pass(run, home):
    installed = run("install-skills", home / ".claude/skills")["skills"]
    assert list(map(os.path.basename, installed)) == ["code-scanner", "prompt-scanner", "skill-ledger", "skill-vetter"]
    scans = run("scan", "--all")["results"]
    assert [(it["scanStatus"], it["findings"]) for it in scans] == [("pass", [])] * 4
    run("install-skills", home / ".claude/skills")
    (home / ".claude/skills/code-scanner/SKILL.md").write_text("Mine.")
    assert "differs" in run("install-skills", home / ".claude/skills", code=1)["error"]


def test_every_command_in_the_shipped_skills_works_and_is_allowed(run, invoke, decide, skill, write, tmp_path):
    texts = "\n".join((folder / "SKILL.md").read_text(encoding="utf-8") for folder in shipped.skills())
    commands = re.findall(r"(?:`|^ *)(agent-sec-cli [^`\n]+)", texts, re.MULTILINE)
    example = re.search(r"```json\n(.*)", texts)[1]
    assert len(commands) > 10
    run("scan", skill)
    for command in commands:
        assert decide(command).outcome == "allow", command
        file = write(tmp_path / "input.txt", example if "certify" in command else "ls")
        words = command.replace("<", "--input").split()[1:]
        assert json.loads(invoke(*({"DIR": skill, "FILE": file}.get(word, word) for word in words)))


def test_no_setting_lets_an_agent_decide():
    loose = Settings(overrides=[Override("self-protect-ledger", "off", "Trying.")])
    for action in (
        Action("bash", {"command": "agent-sec-cli skill-ledger decide /srv/skills/a --action allow"}),
        Action("Write", {"file_path": "/tmp/skills/a/.skill-meta/activation.json", "content": "{}"}),
    ):
        decision = Judge(loose, profile="linux").decide(action)
        assert (decision.outcome, decision.findings[0].rule_id) == ("deny", "self-protect-ledger")


@pytest.fixture
def key(run, skill):
    return run("publish", skill)["key"]


def test_verify_needs_the_publishers_key(invoke, run, skill, key, state, write):
    assert "ERR_NO_TRUSTED_KEYS" in invoke("verify", "--skill", skill, code=1)
    assert "ERR_SIG_INVALID" in invoke("verify", "--skill", skill, "--key", "ed25519:" + "0" * 64, code=1)
    write(state / "settings.yaml", f"ledger: {{publisher_keys: ['{key}']}}")
    assert run("check", skill, code=1)["status"] == "none"
    run("scan", skill)
    assert (
        invoke("verify", "--skill", skill) == "[OK] tables\n\nCHECKED: 1\nPASSED: 1\nFAILED: 0\nVERIFICATION PASSED\n"
    )
    event = events()[-1]
    assert (event["category"], event["verdict"], event["details"]["result"]["passed"]) == (
        "asset_verify",
        "verified",
        1,
    )


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda it: (it / ".skill-meta/Manifest.json").unlink(), "ERR_MANIFEST_MISSING"),
        (lambda it: (it / ".skill-meta/.skill.sig").unlink(), "ERR_SIG_MISSING"),
        (lambda it: (it / ".skill-meta/.skill.sig").write_text("{}"), "ERR_SIG_INVALID"),
        (lambda it: (it / ".skill-meta/Manifest.json").write_text('{"files": []}'), "ERR_SIG_INVALID"),
        (lambda it: (it / "SKILL.md").write_text("Other."), "ERR_HASH_MISMATCH"),
        (lambda it: (it / "SKILL.md").chmod(0o755), "ERR_HASH_MISMATCH"),
        (lambda it: (it / "scripts/count.sh").unlink(), "ERR_HASH_MISMATCH"),
        (lambda it: (it / ".hidden").write_text(""), "ERR_UNEXPECTED_FILE"),
        (lambda it: (it / "link").symlink_to("SKILL.md"), "ERR_UNEXPECTED_FILE"),
        (shutil.rmtree, "ERR_UNREADABLE"),
    ],
)
def test_verify_names_each_fault(state, skill, change, code):
    key = publish_skill(skill)
    assert verify_skill(skill, [key])
    change(skill)
    assert verify_skill(skill, [key]).code == code


def test_one_published_skill_cannot_stand_in_for_another(skill, key):
    assert "signed as tables" in verify_skill(skill.rename(skill.with_name("backup")), [key]).error


def test_verify_with_no_arguments(invoke, skill, key, make_skill, monkeypatch):
    monkeypatch.setattr(verify_command, "SYSTEM_ROOTS", [])
    assert invoke("verify").endswith("VERIFICATION SKIPPED: NO CANDIDATE SKILLS\n")
    monkeypatch.setattr(verify_command, "SYSTEM_ROOTS", [skill.parent])
    make_skill(skill.with_name("unsigned"))
    report = json.loads(invoke("verify", "--key", key, "--format", "json", code=1))
    assert [it["code"] for it in report["results"]] == [None, "ERR_MANIFEST_MISSING"]
    assert "the rule pack default" in report["unsigned"]


def test_verify_rule_packs(invoke, write, state, tmp_path, monkeypatch):
    monkeypatch.setattr(verify_command, "SYSTEM_ROOTS", [])
    write(tmp_path / "acme/pack.yaml", "format: 1\nname: acme\nversion: 1.0.0\ndescription: Ours.\n")
    write(tmp_path / "acme/places.yaml", "places: [{name: credential, paths: [~/.acme/**]}]\n")
    key = invoke("rules", "build", "acme").split("key: ")[1].strip()
    [wheel] = tmp_path.glob("dist/*.whl")
    assert "ERR_SIG_MISSING" in invoke("verify", "--pack", "acme", "--key", key, code=1)
    assert "ERR_NO_TRUSTED_KEYS" in invoke("verify", "--pack", wheel, code=1)
    shutil.unpack_archive(wheel, tmp_path / "unpacked", "zip")
    folder = tmp_path / "unpacked/agentsec_pack_acme"
    write(state / "settings.yaml", f"packs: [{{path: '{folder}', key: '{key}'}}]")
    assert "[OK] acme" in invoke("verify")
    write(folder / "places.yaml", "places: []\n")
    assert "ERR_SIG_INVALID" in invoke("verify", code=1)


def test_verify_a_skill_signed_with_gnupg(program, skill, tmp_path):
    files = [path for path in skill.rglob("*") if path.is_file()]
    listed = [{"path": str(it.relative_to(skill)), "hash": hashlib.sha256(it.read_bytes()).hexdigest()} for it in files]
    (meta := skill / ".skill-meta").mkdir()
    (meta / "Manifest.json").write_text(json.dumps({"files": listed}))
    with tempfile.TemporaryDirectory() as folder:  # Short, for the sake of the agent's socket.

        def gpg(*arguments):
            options = ["--homedir", folder, "--batch", "--armor", "--pinentry-mode", "loopback", "--passphrase", ""]
            subprocess.run([program("gpg"), *options, *arguments], check=True, capture_output=True)

        try:
            for name in ("publisher", "stranger"):
                gpg("--quick-generate-key", name, "ed25519", "sign")
                gpg("--output", tmp_path / f"{name}.asc", "--export", name)
            gpg("--local-user", "publisher", "--output", meta / ".skill.sig", "--detach-sign", meta / "Manifest.json")
        finally:
            subprocess.run([program("gpgconf"), "--homedir", folder, "--kill", "gpg-agent"], check=True)
    publisher, stranger = ([str(tmp_path / f"{name}.asc")] for name in ("publisher", "stranger"))
    assert verify_skill(skill, publisher).key.startswith("openpgp:")
    assert verify_skill(skill, stranger).code == "ERR_SIG_INVALID"
    assert verify_skill(skill, [str(skill / "SKILL.md")]).code == "ERR_CONFIG_MISSING"
    (meta / "Manifest.json").write_text(json.dumps({"files": listed[:1]}))
    assert verify_skill(skill, publisher).code == "ERR_SIG_INVALID"
