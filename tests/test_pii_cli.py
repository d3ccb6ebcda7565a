"""`agent-sec-cli scan-pii`, its files and its custom rules."""

import hashlib
import io
import json
import os
import shlex
from pathlib import Path

import pytest
import yaml

from agentsec_core import ConfigError, Scanner
from agentsec_core.scanner.pii import files
from agentsec_core.scanner.pii.custom import CustomRules
from agentsec_core.scanner.pii.examples import spelled_out

KEY = spelled_out("ghp_<36>")[0]


@pytest.fixture
def scan(cli):
    def scan(*arguments, code=0, **options):
        done = cli("scan-pii", *map(str, arguments), **options)
        assert done.returncode == code, done.stderr
        return json.loads(done.stdout) | {"stderr": done.stderr}

    return scan


def test_json(scan):
    text = f"密钥 {KEY}\nalice@example.com"
    result = scan("--stdin", "--source", "manual", "--redact-output", stdin=text)
    summary = result["summary"]
    assert (result["ok"], result["verdict"], summary["total"], summary["source"]) == (True, "deny", 2, "manual")
    assert summary["by_type"] == {"api_key": 1, "email": 1}
    assert summary["by_category"] == {"credential": 1, "personal_data": 1}
    assert summary["coverage"] == {"status": "complete", "reasons": []}
    assert summary["custom_rules"]["status"] == "absent"
    assert summary["input_sha256"] == summary["scanned_input_sha256"] == hashlib.sha256(text.encode()).hexdigest()
    assert summary["bytes_scanned"] == len(text.encode())
    assert [(it["span"], it["line"], it["column"]) for it in result["findings"]] == [
        ({"start": 3, "end": 43}, 1, 4),
        ({"start": 44, "end": 61}, 2, 1),
    ]
    assert result["redacted_text"] == f"密钥 ghp_...[REDACTED]...{KEY[-4:]}\na***@example.com"
    assert KEY not in json.dumps(result)
    assert scan("--text", KEY, "--raw-evidence")["findings"][0]["raw_evidence"] == KEY
    assert scan("--text", "")["verdict"] == "pass"


def test_text_format_shows_no_secret_and_no_escape(cli):
    done = cli("scan-pii", "--text", f"{KEY} \x1b]0;x\x07", "--format", "text", "--redact-output", "--raw-evidence")
    assert done.stdout.startswith(
        "Verdict: deny\nFindings: 1\nSource: unknown\n- api_key (deny, confidence=0.95): ghp_"
    )
    assert done.stdout.endswith(f"Redacted text:\nghp_...[REDACTED]...{KEY[-4:]} \\x1b]0;x\\x07\n")
    assert KEY not in done.stdout


def test_max_bytes_cuts_between_characters(scan):
    text = f"你好 {KEY}"
    summary = scan("--text", text, "--max-bytes", 5)["summary"]
    assert (summary["scanned_bytes"], summary["truncated"]) == (3, True)
    assert summary["coverage"] == {"status": "partial", "reasons": ["input_truncated"]}
    assert summary["input_sha256"] == hashlib.sha256(text.encode()).hexdigest()
    assert summary["scanned_input_sha256"] == hashlib.sha256("你".encode()).hexdigest()
    assert scan("--text", text, "--max-bytes", 5, "--fail-on", "deny", code=1)["verdict"] == "pass"


@pytest.mark.parametrize(
    "arguments", [[], ["--text", "a", "--stdin"], ["--text", "a", "--max-bytes", "0"], [".", "--redact-output"]]
)
def test_bad_flags(cli, arguments):
    assert cli("scan-pii", *arguments).returncode == 2


@pytest.mark.parametrize(
    ("content", "why"),
    [(None, "No such file"), ("密码".encode("gbk"), "not UTF-8"), (KEY.encode("utf-16-le"), "UTF-16")],
)
def test_an_unreadable_input_fails(scan, tmp_path, content, why):
    if content:
        (tmp_path / "in.txt").write_bytes(content)
    result = scan("--input", "in.txt", "--redact-output", code=1)
    assert (result["ok"], result["verdict"], result["summary"]["coverage"]["status"]) == (False, "error", "unavailable")
    assert why in result["summary"]["error"]
    assert "redacted_text" not in result


def test_folders(scan, write, tmp_path):
    write(tmp_path / "src/clean.py", "x = 1\n")
    write(tmp_path / ".git/config", KEY)
    (tmp_path / "src/a b.env").write_bytes(f"\ufeffA={KEY}\r\n\r\nB={KEY}\r\n".encode())
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\r\n")
    result = scan(".", code=1)
    assert [(it["file"], it["line"], it["column"]) for it in result["findings"]] == [
        (os.path.join("src", "a b.env"), 1, 3),
        (os.path.join("src", "a b.env"), 3, 3),
    ]
    assert result["summary"]["unreadable"] == [{"file": "logo.png", "error": "not UTF-8 text at byte 0"}]
    assert result["summary"]["coverage"]["status"] == "partial"
    assert scan(".", "--exclude", "src", code=1)["verdict"] == "error"
    assert scan(".", "--exclude", "*.png", "--exclude", "src/*.env")["verdict"] == "pass"

    (run,) = scan(".", "--format", "sarif", code=1)["runs"]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == ["github-token"]
    assert run["results"][1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "src/a%20b.env"},
        "region": {"startLine": 3, "startColumn": 3, "endLine": 3, "endColumn": 43},
    }
    assert run["invocations"][0]["executionSuccessful"] is False
    assert KEY not in json.dumps(run)


def test_the_pre_commit_hook_and_an_override_for_a_path(cli, state, write, tmp_path):
    (hook,) = yaml.safe_load((Path(__file__).parents[1] / ".pre-commit-hooks.yaml").read_text())
    write(state / "settings.yaml", "overrides: [{rule: github-token, severity: off, reason: fixtures, paths: tests}]")
    for name, content in (("tests/a.txt", KEY), ("AUTHORS", "bob@example.com"), ("b.txt", KEY)):
        write(tmp_path / name, content)
    command = shlex.split(hook["entry"])[1:] + hook["args"]
    assert cli(*command, "tests/a.txt", "AUTHORS").returncode == 0
    write(tmp_path / "--help", "a file")
    stopped = cli(*command, "--help", "tests/a.txt", "b.txt")
    assert stopped.returncode == 1
    assert "\nb.txt:1:1: api_key" in stopped.stdout


@pytest.mark.parametrize("jobs", [1, 2])
def test_parts_give_what_the_whole_text_gives(state, monkeypatch, jobs):
    monkeypatch.setattr(files, "PART_BYTES", 33_001)
    monkeypatch.setattr(files, "_WORTH_PROCESSES", 0)
    pem = spelled_out("-----BEGIN PRIVATE KEY-----\n" + "<64>\n" * 25 + "-----END PRIVATE KEY-----")[0]
    text = f"中文 {KEY} 电话13800138000\n{pem}\n" * 150
    parts = files.parts_of("f", io.BytesIO(text.encode()).read)
    results = list(files.PartScanner(files.Options(redact=True)).scan_all(parts, jobs=jobs))
    assert len(results) > 5
    assert "".join(result.redacted for result in results) == Scanner().redact(text)
    assert [(it.start.offset, it.end.offset, it.start.line) for result in results for it in result.findings] == [
        (it.start, it.end, text.count("\n", 0, it.start) + 1) for it in Scanner().scan_pii(text).findings
    ]


GOOD = "- {type: order_no, regex: 'ORDER-[A-Z0-9]{8}', severity: warn}\n"


def test_a_bad_custom_rule_is_named_and_the_others_work(scan, state, write):
    write(state / "pii-checker/rules.yaml", "- {type: broken, regex: 'hush('}\n" + GOOD)
    result = scan("--text", "ORDER-AB12CD34", "--redact-output")
    assert result["redacted_text"] == "[ORDER_NO_REDACTED]"
    assert (result["verdict"], result["findings"][0]["metadata"]["detector"]) == ("warn", "custom_rule")
    custom = result["summary"]["custom_rules"]
    assert (custom["status"], custom["rule_count"], custom["error_code"]) == ("invalid", 1, "invalid_regex")
    assert result["summary"]["coverage"] == {"status": "partial", "reasons": ["custom_rules_invalid"]}
    assert "rules.yaml:1: rule 1 (broken)" in result["stderr"]
    assert "hush" not in json.dumps(result)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"#" * 300_000, "file_too_large"),
        (b"\xff", "invalid_utf8"),
        (b"- [", "invalid_yaml"),
        (b"- &a {type: a, regex: a}\n- *a", "invalid_yaml"),
        (b"type: a", "top_level_not_list"),
        (b"".join(b"- {type: t%d, regex: a}\n" % number for number in range(101)), "too_many_rules"),
        (b"- {type: a, regex: a, extra: 1}", "invalid_rule_schema"),
        (b"- {type: a, regex: a, severity: high}", "invalid_rule_schema"),
        (b"- {type: A-1, regex: a}", "invalid_rule_type"),
        (b"- {type: a, regex: a}\n- {type: a, regex: b}", "duplicate_rule_type"),
        (b"- {type: email, regex: a}", "reserved_rule_type"),
        (b"- {type: a, regex: '((a{999}){999}){999}'}", "invalid_regex"),
        (b"- {type: a, regex: 'a*'}", "regex_matches_empty_text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_error_codes(tmp_path, content, code):
    (tmp_path / "rules.yaml").write_bytes(content)
    assert [problem.code for problem in CustomRules(tmp_path / "rules.yaml").problems] == [code]


def test_custom_rules_in_the_sdk(tmp_path):
    (tmp_path / "rules.yaml").write_bytes(
        ("\ufeff" + GOOD + "- {type: room, regex: 'room \\d+ b'}\n").replace("\n", "\r\n").encode()
    )
    scanner = Scanner(pii_rules=tmp_path / "rules.yaml")
    assert len(scanner.scan_pii("ORDER-AB12CD34 " * 150).findings) == 150
    assert (
        "".join(scanner.redaction_stream(categories="custom").through("in room 12 b now")) == "in [ROOM_REDACTED] now"
    )
    with pytest.raises(ConfigError, match="does not exist"):
        Scanner(pii_rules=tmp_path / "absent.yaml").scan_pii("")


def test_a_slow_custom_rule_is_stopped_and_leaks_nothing(write, tmp_path):
    scanner = Scanner(pii_rules=write(tmp_path / "rules.yaml", "- {type: slow, regex: '(a|aa)+(?<=\\1)b'}\n" + GOOD))
    text = "a" * 80 + " ab ORDER-AB12CD34"
    result = scanner.scan_pii(text)
    assert "custom_budget_exhausted" in result.coverage.reasons
    assert [it.type for it in result.findings] == ["unscanned", "order_no"]
    assert scanner.redact(text) == "[UNSCANNED_REDACTED]"
