"""Every command here is harmless even unconfined: it touches only scratch folders and these tests' own servers."""

import http.server
import os
import subprocess
import sys
import threading

import pytest

from agentsec_core import Sandbox, SandboxPolicy


@pytest.fixture(scope="session")
def _cache(_warm_cache, program):
    program("bwrap")


@pytest.fixture(scope="module")
def home(_cache, tmp_path_factory, write):
    """A home folder with fake keys, and no variable of the machine's but those that find programs."""
    folder = tmp_path_factory.mktemp("home")
    for name in (".ssh/id_ed25519", ".aws/credentials", ".netrc", ".cargo/credentials.toml", "other/notes.txt"):
        write(folder / name, "FAKE-KEY")
    write(folder / ".cargo/config.toml", "# plain")
    write(folder / ".gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
    with pytest.MonkeyPatch.context() as patch:
        for name in [it for it in os.environ if not it.startswith(("PYTHON", "PYTEST", "AGENT_SEC_", "REQUIRE_"))]:
            patch.delenv(name)
        patch.setenv("PATH", f"{os.path.dirname(sys.executable)}:/usr/local/bin:/usr/bin:/bin")
        patch.setenv("HOME", str(folder))
        yield folder


@pytest.fixture(scope="module")
def box(home):
    return Sandbox(auditor=False)


@pytest.fixture
def project(home, tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture
def repository(project, program):
    subprocess.run([program("git"), "init", "-q"], cwd=project, check=True)
    return project


@pytest.fixture
def run(box, project):
    """`run(command, **grants)` in the project."""
    return lambda command, **grants: box.run(command, cwd=project, policy=SandboxPolicy(**grants))


@pytest.fixture
def python(run):
    return lambda code, **grants: run([sys.executable, "-S", "-c", code], **grants)


@pytest.fixture
def serve(program):
    """`serve(body)` starts a web server on loopback. It has an `address`, and keeps the `paths` asked for."""
    program("curl")
    servers = []

    def start(body=b"page"):
        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                server.paths.append(self.path)
                self.send_response(200)
                self.end_headers()
                self.wfile.write(body)

            def do_CONNECT(self):
                server.paths.append(self.path)
                self.send_response(200)
                self.end_headers()
                self.close_connection = False

            def log_message(self, *_):
                pass

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        server.address, server.paths = f"127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
