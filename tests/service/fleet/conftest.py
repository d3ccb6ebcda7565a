"""A real PostgreSQL on a free loopback port, and data folders for the machines that use it."""

import contextlib
import glob
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from agentsec_core.store import postgres as engine


class Postgres:
    password = "NotRea1/pg@x7Kq2"

    def __init__(self, programs, home):
        self._programs, self._home, self._names = programs, home, itertools.count()
        # PostgreSQL refuses to run as root.
        self._as = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(home, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (home / "password").write_text(self.password)
        (home / "password").chmod(0o644)
        self._run("initdb", "-U", "guard", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync")

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        variables = {"PATH": os.environ["PATH"], "LC_ALL": "C"}
        done = subprocess.run(command, cwd=self._home, env=variables, capture_output=True, text=True, **self._as)
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        # Commits that do not ask to wait for the log are lost in a crash, which shows that ours all ask.
        options = "-c unix_socket_directories= -c synchronous_commit=off -c wal_writer_delay=10s -c fsync=off"
        self._run("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} {options}", "start")

    def crash(self):
        self._run("pg_ctl", "-m", "immediate", "stop")

    @contextlib.contextmanager
    def down(self):
        self.crash()
        try:
            yield
        finally:
            self.start()

    def url(self, name):
        return f"postgresql://guard:{quote(self.password, safe='')}@127.0.0.1:{self.port}/{name}"

    def sql(self, url, statement):
        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, options=""):
        name = f"fleet{next(self._names)}"
        self.sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)


@pytest.fixture(scope="session")
def postgres(program):
    initdb = program(max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default="initdb"))
    with tempfile.TemporaryDirectory() as home:  # Another user cannot enter pytest's own.
        server = Postgres(Path(initdb).resolve().parent, Path(home))
        server.start()
        try:
            yield server
        finally:
            server.crash()


@pytest.fixture
def url(postgres, state, monkeypatch):
    """A new database, which this process and its children use."""
    url = postgres.new_database()
    monkeypatch.setenv("AGENT_SEC_DATABASE_URL", url)
    yield url
    engine.server.cache_clear()


@pytest.fixture
def new_folder(state, tmp_path_factory):
    """`new_folder()` is another machine's data folder. With `replica=True` it has the first one's secret."""

    def make(replica=False):
        folder = tmp_path_factory.mktemp("machine")
        shutil.copytree(state / "cache", folder / "cache")
        if replica:
            (folder / "keys").mkdir(0o700)
            shutil.copy(state / "keys/secret.key", folder / "keys")
        return folder

    return make


@pytest.fixture
def on(monkeypatch):
    """What is made within `with on(folder):` takes that for the user's data folder."""

    @contextlib.contextmanager
    def on(folder):
        with monkeypatch.context() as patch:
            patch.setenv("AGENT_SEC_DATA_DIR", str(folder))
            yield

    return on
