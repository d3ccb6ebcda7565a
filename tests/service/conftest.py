"""A real service on a free loopback port, in a thread of the test's process."""

import contextlib
import os
import re
import socket
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from fastapi.routing import iter_route_contexts

from agentsec_integrations.service import Options, create_app

WHOSE = {
    "anyone": r"/|/console/(assets/0)?|/api/v1/fleet/enrol",
    "holder": r"/api/v1/sign-in",
    "nearby": r"/metrics|/openapi.json|/api/v1/health",
    "agent": r"/api/v1/(analyze|review|redact|observations|scan/\w+|sessions(/\w+)?|ledger/gate|approvals/0/status)",
    "reader": r"/api/v1/events(/(0|search|summary|count-by))?",
    "machine": r"/api/v1/fleet/(sync|records|leave)",
    "person": r".*",
}


@pytest.fixture
def routes(served):
    """The method and address of every route, hidden ones too, and whom it is meant for. A new one is the person's."""
    found = [(it.methods, re.sub(r"\{.*?\}", "0", it.path)) for it in iter_route_contexts(served.app.routes)]
    assert len(found) > sum(map(len, served.app.openapi()["paths"].values())) > 80
    return [
        (method, address, next(whose for whose, pattern in WHOSE.items() if re.fullmatch(pattern, address)))
        for methods, address in found
        for method in methods
    ]


@pytest.fixture
def serve(state):
    """`serve(**options)` starts one, on the test's own state folder unless `folder` says otherwise.

    It gives `url`, `app`, `service`, `link()`, `client(token)` and the clients `person`, `agent` and `anonymous`.
    """
    with contextlib.ExitStack() as stack:

        def serve(**options):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            port = listener.getsockname()[1]
            app, url = create_app(Options(port=port, **options)), f"http://127.0.0.1:{port}"
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", proxy_headers=False))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            while not server.started:
                assert thread.is_alive()
                time.sleep(0.01)

            def client(token=None):
                headers = {"Authorization": f"Bearer {token}"} if token else {}
                made = httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60, verify=False)
                return stack.enter_context(made)

            tokens = app.state.service.tokens
            return SimpleNamespace(
                url=url,
                app=app,
                service=app.state.service,
                link=lambda: tokens.link(url),
                client=client,
                person=client(tokens.person),
                agent=client(tokens.agent),
                anonymous=client(),
            )

        yield serve


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture
def launch(state, tmp_path, monkeypatch):
    """`launch(*arguments, **variables)` runs `agent-moss server` as a process, whose first line is its `greeting`."""
    monkeypatch.setenv("AGENT_MOSS_DATA_DIR", str(tmp_path / "moss"))
    monkeypatch.delenv("AGENT_SEC_DAEMON_SOCKET", raising=False)
    with contextlib.ExitStack() as stack:

        def launch(*arguments, **variables):
            command = [sys.executable, "-m", "agentsec_cli.moss", "server", *map(str, arguments)]
            variables = os.environ | {name: str(value) for name, value in variables.items()}
            process = subprocess.Popen(command, env=variables, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.terminate)
            process.greeting = process.stdout.readline()
            assert "listens on" in process.greeting
            return process

        yield launch
