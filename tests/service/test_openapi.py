import json
import subprocess
import sys


def test_generated_requests_get_no_server_error_and_replies_fit_the_document(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # The ledger's routes look for skills there.
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    served = serve(rate_limit=0)
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [f"{served.url}/openapi.json", "-H", f"Authorization: Bearer {served.service.tokens.person}"]
    command += ["--checks=not_a_server_error,response_schema_conformance", "--phases=fuzzing", "-n3", "--seed=1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    assert served.service.auditor.count() > 0


def test_odd_values_in_a_real_session_get_no_server_error(served):
    """Generated requests hold no valid handle."""
    handle = served.agent.post("/api/v1/sessions", json={"task": "Go"}).json()["session"]
    for odd in ('"\\ud800\\u0000"', "NaN", "1" + "0" * 400, "[" * 400 + "]" * 400, '{"\\udc00": null}', "null"):
        call = {"session": handle, "tool": "bash", "arguments": {"command": "@"}}
        bodies = {"sessions/action": call, "sessions/result": call | {"output": "@"}, "redact": {"data": "@"}}
        bodies |= {f"sessions/{it}": {"session": handle, "text": "@"} for it in ("input", "output")}
        bodies |= {"scan/prompt": {"text": "@"}, "scan/code": {"code": "@", "cwd": "@"}, "ledger/gate": {"path": "@"}}
        bodies |= {"sessions": {"task": "@", "principal": "@"}, "scan/pii": {"@": 1}, "sign-in": {"code": "@"}}
        for path, body in bodies.items():
            content, headers = json.dumps(body).replace('"@"', odd), {"Content-Type": "application/json"}
            assert served.agent.post(f"/api/v1/{path}", content=content, headers=headers).status_code < 500, (path, odd)
