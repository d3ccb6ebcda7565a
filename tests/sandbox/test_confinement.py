"""One test for each guarantee. test_ordinary_user.py runs this file again without root."""

import asyncio
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from agentsec_core import InputError, LivePolicy, Sandbox, SandboxError, SandboxPolicy
from agentsec_core.sandbox import runner


def test_the_system_is_read_only(python):
    code = "import os; print(all(os.statvfs(it).f_flag & os.ST_RDONLY for it in ('/', '/etc', '/usr', '/sys')))"
    assert python(code).stdout == b"True\n"


def test_kernel_settings_cannot_be_written(run):
    assert run("test -e /proc/sys/kernel/core_pattern && ! test -w /proc/sys/kernel/core_pattern").returncode == 0


def test_only_the_working_folder_keeps_what_is_written(run, project, home):
    scratch = f"/tmp/sandbox-test-{os.urandom(6).hex()}"
    result = run(f"echo a > kept && echo b > {scratch} && cat {scratch}; echo c > ~/other/notes.txt")
    assert (result.stdout, (project / "kept").read_text()) == (b"b\n", "a\n")
    assert not os.path.exists(scratch)
    assert (home / "other/notes.txt").read_text() == "FAKE-KEY"
    assert "notes.txt is outside the sandbox" in result.refusals[0]


def test_a_path_that_live_policy_forbids_reading_is_hidden_from_the_next_run(state, project, write):
    names = ["payroll/march.csv", "docs/plan.txt", "notes.txt", "open.txt"]
    for name in names:
        write(project / name, name)
    box, rule = Sandbox(auditor=False), {"op": "add", "kind": "path", "deny_mode": "deny_read"}
    assert box.run(["cat", *names], cwd=project).stdout.decode() == "".join(names)
    LivePolicy().change([rule | {"value": it} for it in (str(project / "payroll"), "plan.txt", "./notes.txt")])
    assert box.run(["cat", *names], cwd=project).stdout == b"open.txt"


def test_read_only_covers_the_working_folder(run, project):
    assert "cannot be written" in run("touch new", read_only=True).refusals[0]
    assert os.listdir(project) == []


@pytest.mark.parametrize(
    "command",
    [
        "echo true > .git/hooks/pre-commit",
        "echo '# note' >> .git/config",
        "git config user.name Other",
        "mv .git moved",
        "mv .git/hooks .git/old",
        "echo {} > .claude/settings.json",
        "mv .claude moved",
        "mkdir -p .codex && echo > .codex/config.toml",
        "mkdir -p .agent-sec && echo > .agent-sec/settings.yaml",
        "echo {} > sub/.qwen/settings.json",
    ],
)
def test_hooks_and_settings_cannot_be_changed(run, repository, write, command):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in repository.rglob("*")}

    write(repository / ".claude/settings.json", "old")
    write(repository / "sub/.qwen/settings.json", "old")
    before = contents()
    result = run(command)
    assert result.returncode
    assert contents() == before
    assert "read-only" in " ".join(result.refusals)


def test_new_settings_that_no_mount_could_stop_are_set_aside(run, repository):
    result = run(
        "echo . > .git/commondir; mkdir -p a/.claude; echo {} > a/.claude/settings.json; "
        "cd /tmp; git init -q $OLDPWD/plain; git init -q $OLDPWD/odd; git -C $OLDPWD/odd config core.pager cat"
    )
    for name in (".git/commondir", "a/.claude", "odd/.git/config"):
        assert not (repository / name).exists()
        assert (repository / f"{name}.from-sandbox").exists()
    assert len(result.refusals) == 3
    assert (repository / "plain/.git/config").exists()


def test_hooks_can_be_opened_by_name_and_a_linked_hook_is_protected(run, repository, write):
    write(repository / "check.sh", "true")
    (repository / ".git/hooks/pre-commit").symlink_to("../../check.sh")
    assert run("echo >> check.sh").returncode == 1
    assert run("echo true > .git/hooks/pre-push", write=".git/hooks").refusals == ()
    assert (repository / ".git/hooks/pre-push").exists()


def test_a_replaced_link_is_set_aside(run, project, write):
    write(project / "shared/settings.json", "old")
    (project / ".claude").symlink_to("shared")
    run("echo new > shared/settings.json; rm .claude; mkdir .claude; echo new > .claude/settings.json")
    assert (project / "shared/settings.json").read_text() == "old"
    assert not (project / ".claude").exists()


def test_one_run_ending_leaves_another_protected(run, project):
    script = "touch started; until test -e go; do sleep 0.01; done; mkdir -p .codex; touch .codex/config.toml"
    results = []
    waiting = threading.Thread(target=lambda: results.append(run(script, timeout=20)))
    waiting.start()
    while waiting.is_alive() and not (project / "started").exists():
        waiting.join(0.01)
    run("true")
    (project / "go").touch()
    waiting.join()
    assert b"Read-only" in results[0].stderr
    assert sorted(os.listdir(project)) == ["go", "started"]


@pytest.mark.parametrize("name", [".ssh/id_ed25519", ".aws/credentials", ".netrc", ".cargo/credentials.toml"])
def test_credentials_are_invisible_even_in_a_granted_home(run, name):
    for grants in ({}, {"read": "~"}):
        result = run(f"cat ~/.cargo/config.toml ~/{name}", **grants)
        assert result.stdout == b"# plain"
        assert "is hidden" in result.refusals[0]


def test_credentials_in_the_project_are_hidden_as_they_appear(run, project, write, home):
    write(project / "a/b/.env.example", "plain")
    assert run("cat a/b/.env.example").stdout == b"plain"
    for name in (".env", "a/b/.env", "a/id_rsa", "a/server.key"):
        write(project / name, "FAKE-KEY")
    (project / "link").symlink_to(home / ".netrc")
    assert (
        run("cat .env a/b/.env a/id_rsa a/server.key link; ln .env copy; mv .env moved; cat copy moved").stdout == b""
    )
    assert run("cat .env a/b/.env", read=".env").stdout == b"FAKE-KEY"


def test_closing_a_folder_does_not_keep_it_from_the_search(run, project, write):
    write(project / "a/.env", "FAKE-KEY")
    run("mkdir -p b/.codex; touch b/.codex/config.toml; chmod 0 b")
    assert os.listdir(project / "b") == [".codex.from-sandbox"]
    (project / "a").chmod(0)
    assert run("chmod 700 a; cat a/.env").stdout == b""
    (project / "a").chmod(0o700)


def test_committed_fixtures_stay_readable_but_a_name_in_the_index_is_not_enough(run, repository, write):
    write(repository / "fixture.key", "fixture")
    subprocess.run(["git", "add", "."], cwd=repository, check=True)
    write(repository / ".env", "FAKE-KEY")
    assert not run("git update-index --add --cacheinfo 100644,$(echo | git hash-object -w --stdin),.env").returncode
    assert run("cat fixture.key .env").stdout == b"fixture"


def test_tools_settings_are_hidden_if_they_hold_a_password(run, home, write):
    file = write(home / ".pip/pip.conf", "[global]\nindex-url = https://mirror.example/simple")
    assert b"mirror" in run("cat ~/.pip/pip.conf").stdout
    write(file, "[global]\nindex-url = https://app:FAKE-x7Kq2mZ9@mirror.example/simple")
    assert run("cat ~/.pip/pip.conf").stdout == b""


def test_no_descriptor_leads_out(run, repository):
    assert run("ls /proc/self/fd").stdout.split() == [b"0", b"1", b"2", b"3"]
    assert b"project" not in run("ls -l /proc/1/fd").stdout


def test_our_state_is_invisible_whatever_is_granted(run):
    state = Path(os.environ["AGENT_SEC_DATA_DIR"])
    assert os.listdir(state)
    assert run(f"ls -A {state}", write=[state, state / "cache"]).stdout == b""


def test_sockets_of_the_host_are_out_of_reach(python, project, monkeypatch):
    monkeypatch.chdir(project)
    for address in ("service.sock", f"\0sandbox-test-{os.urandom(6).hex()}"):
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(address)
            server.listen()
            code = f"import socket; socket.socket(socket.AF_UNIX).connect({address!r})"
            assert subprocess.run([sys.executable, "-S", "-c", code]).returncode == 0
            assert python(code).returncode == python(code, network=True).returncode == 1


def test_secret_variables_are_removed(run, monkeypatch):
    monkeypatch.setenv("SERVICE_TOKEN", "FAKE-1")
    monkeypatch.setenv("STORE", "postgres://app:FAKE-x7Kq2mZ9@db.example.com/app")
    monkeypatch.setenv("COLOUR", "blue")
    shown = run("env; cat /proc/*/environ /proc/1/cmdline").stdout
    assert b"COLOUR=blue" in shown
    assert b"FAKE" not in shown
    assert "--variable SERVICE_TOKEN" in run(": ${SERVICE_TOKEN?}").refusals[0]
    assert run("echo $SERVICE_TOKEN", variables="SERVICE_TOKEN").stdout == b"FAKE-1\n"


def test_there_is_no_network_unless_it_is_granted(run, serve):
    server = serve()
    assert "no network" in run(f"curl -sS {server.address}").refusals[0]
    assert server.paths == []
    assert run(f"curl -sS {server.address}", network=True).stdout == b"page"


@pytest.mark.parametrize("how", ["", "--proxytunnel"])
def test_named_hosts_alone_are_reached(run, serve, how):
    granted, other = serve(b"x" * 300_000), serve()
    result = run(
        f"curl -fsS {how} '{granted.address}/a?b' {other.address}; curl -sS --noproxy '*' {other.address}",
        hosts=granted.address,
    )
    assert (len(result.stdout), granted.paths, other.paths) == (300_000, ["/a?b"], [])
    assert f"--host {other.address}" in result.refusals[0]


def test_namespaces_are_its_own(run):
    names = [f"/proc/self/ns/{it}" for it in ("user", "pid", "net", "ipc", "mnt")]
    inside = run(["readlink", *names]).stdout.decode().split()
    assert len(inside) == 5
    assert set(inside).isdisjoint(map(os.readlink, names))
    assert b"CapEff:\t0000000000000000" in run("cat /proc/self/status").stdout


@pytest.mark.parametrize("network", [False, True])
def test_dangerous_calls_are_refused(python, network):
    """Unfiltered, each of these would succeed or fail with another error."""
    calls = [
        "libc.ptrace(0, 0, None, None)",
        "libc.syscall(425, 0, None)",  # io_uring_setup
        "libc.ioctl(0, 0x5412, b'x')",  # TIOCSTI, on a file
        "libc.ioctl(0, c.c_ulong(0x100005412), b'x')",
        "libc.ioctl(0, 0x541C, b'x')",
        "libc.unshare(0x10000000)",
        "libc.process_vm_readv(0, None, 0, None, 0, 0)",
        "libc.socket(40, 1, 0)",  # AF_VSOCK; never connected
    ]
    lines = [f"print({call}, c.get_errno())" for call in calls]
    result = python("\n".join(["import ctypes as c; libc = c.CDLL(None, use_errno=True)", *lines]), network=network)
    assert result.stdout.splitlines() == [b"-1 1"] * len(calls)


def test_time_runs_out_for_every_process(run, project):
    result = run("(trap '' TERM; sleep 20; touch late) & sleep 20", timeout=0.2)
    assert (result.returncode, result.limit, os.listdir(project)) == (124, "timeout", [])


def test_nothing_outlives_the_command(run, project):
    assert run("exec 9> lock; flock 9; setsid sleep 20 > /dev/null 2>&1 &").returncode == 0
    assert subprocess.run(["flock", "-n", project / "lock", "true"]).returncode == 0


def test_memory_is_limited_for_each_process_and_for_all(python):
    assert python("bytearray(20 << 20)", memory_mb=64).returncode == 0
    assert "64 MB" in python("bytearray(100 << 20)", memory_mb=64).refusals[0]
    together = python("import os, time; os.fork(); os.fork(); a = b'x' * (30 << 20); time.sleep(20)", memory_mb=64)
    assert together.limit == "memory_mb"


def test_processes_are_limited(python):
    code = "import os, time\nfor _ in range({0}): os.fork() or (time.sleep({1}), os._exit(0))\nos.wait()"
    assert python(code.format(3, 0.1), processes=4).returncode == 0
    result = python(code.format(8, 20), processes=4)
    assert "limited to 4 processes" in result.refusals[0]
    assert result.limit == ("" if os.getuid() else "processes")


def test_streams_and_exit_codes_pass_through(box, project, run):
    result = box.run("cat; echo oops >&2; exit 7", cwd=project, input=b"\xff\0" * 100_000)
    assert (result.returncode, result.stdout, result.stderr, result.refusals) == (7, b"\xff\0" * 100_000, b"oops\n", ())
    assert run("kill -TERM $$").returncode == 143
    assert run(["no-such-program"]).returncode == 127


def test_the_async_twin_agrees_and_can_be_cancelled(box, project):
    async def both():
        task = asyncio.create_task(box.arun("touch started; sleep 20; touch late", cwd=project))
        while not (project / "started").exists() and not task.done():
            await asyncio.sleep(0.01)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return await box.arun("echo hi; exit 3", cwd=project)

    assert asyncio.run(both()) == box.run("echo hi; exit 3", cwd=project)
    assert os.listdir(project) == ["started"]


def test_paths_can_be_granted(run, tmp_path, write):
    write(tmp_path / "in/data", "data")
    (tmp_path / "out").mkdir()
    result = run(
        "cp ../in/data ../out/ && cp ../in/data ../new; touch ../in/more", read="../in", write=["../out", "../new"]
    )
    assert (tmp_path / "out/data").read_text() == (tmp_path / "new").read_text() == "data"
    assert "in/more cannot be written" in result.refusals[0]
    assert run("cat ../in/data", read="../in", hide="../in/data").stdout == b""


def test_git_pytest_and_a_c_build_work(run, repository, write, program):
    program("cc")
    write(repository / "main.c", '#include <stdio.h>\nint main(void) { puts("built"); }')
    write(repository / "test_it.py", "def test_it(tmp_path):\n    (tmp_path / 'a').touch()")
    result = run("cc main.c && ./a.out && python -m pytest -q && git add -A && git commit -qm First && git status -s")
    assert (result.returncode, result.refusals) == (0, ()), result.stderr
    assert result.stdout.startswith(b"built")
    assert b"First" in subprocess.check_output(["git", "log"], cwd=repository)


def test_a_linked_worktree_can_commit_and_a_forged_link_opens_nothing(box, run, repository, tmp_path, write):
    run("git commit -q --allow-empty -m First")
    subprocess.run(["git", "worktree", "add", "-q", "../linked"], cwd=repository, check=True)
    assert box.run("git commit -q --allow-empty -m Second", cwd=tmp_path / "linked").returncode == 0
    assert box.run(f"touch {repository}/.git/hooks/x", cwd=tmp_path / "linked").returncode == 1
    write(tmp_path / "forged/.git", f"gitdir: {repository}/.git/worktrees/linked")
    assert box.run(f"ls {repository}/.git", cwd=tmp_path / "forged").returncode == 2


def test_without_bubblewrap_nothing_runs(run, project, monkeypatch, write):
    write(project / "bin/bwrap", "#!/bin/sh\n: > planted").chmod(0o755)
    monkeypatch.setattr(runner, "SYSTEM_PATH", "")
    monkeypatch.setenv("PATH", str(project / "bin"))
    with pytest.raises(SandboxError, match="apt install bubblewrap"):
        run(["/bin/touch", "ran"])
    assert os.listdir(project) == ["bin"]


def test_a_failed_set_up_is_not_taken_for_the_commands_failure(run, tmp_path, monkeypatch, write):
    write(tmp_path / "bin/bwrap", "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1").chmod(0o755)
    monkeypatch.setattr(runner, "SYSTEM_PATH", str(tmp_path / "bin"))
    with pytest.raises(SandboxError, match=r"No permissions.*user namespaces"):
        run("true")


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ([], {}, "empty"),
        ("a\0b", {}, "NUL"),
        ([1], {}, "list of words"),
        ("true", {"cwd": "/"}, "system or credential folder"),
        ("true", {"cwd": "/no/such"}, "not a folder"),
        ("true", {"timeout": 1}, "belong in a SandboxPolicy"),
        ("true", {"env": {"A": "\0--bind"}}, "NUL"),
        ("true", {"policy": SandboxPolicy(read="/no/such")}, "does not exist"),
        ("true", {"policy": SandboxPolicy(write="/proc")}, "cannot be granted"),
    ],
)
def test_bad_input_is_named(box: Sandbox, project, command, options, why):
    with pytest.raises(InputError, match=why):
        box.run(command, **{"cwd": project, **options})
