"""cmd's syntax, and the Windows shells within others. Every command here is text to be judged; none is run."""

import base64

import pytest

WIPES_A_HOME = [
    r"rd /s /q %USERPROFILE%",
    r"RMDIR /Q/S C:\Users",
    r"rd/s/q C:\Users",
    r"r^d /s /q C:\Us^ers",
    "rd /s ^\r\n/q C:\\Users",
    r"@,;rd /s /q C:\Users",
    r'set "a=rd /s" && call %a% /q C:\Users',
    r"set a=xrdx& call %a:~1,2% /s /q C:\Users",
    "set a=rx\n%a:x=d% /s /q C:\\Users",
    r'cmd /v:on /c "set a=C:\Users&& rd /s /q !a!"',
    r"cd /d C:\Users && rd /s /q .",
    r"pushd %USERPROFILE% & del /s /q *.*",
    r"if not exist a (echo no) else (rd /s /q C:\Users)",
    r"for %d in (build C:\Users) do rd /s /q %d",
    r"""for /f %d in ('echo C:\Users') do rd /s /q %d""",
    "call :go C:\\Users\nexit /b\n:go\nrd /s /q %1",
    r'start "" /b cmd /c rd /s /q C:\Users',
    r"echo rd /s /q C:\Users> a.bat & a",
    r"echo rd /s /q C:\Users| cmd",
    r'powershell -nop -c "ri $HOME -r"',
    r"wsl -e rm -rf /mnt/c/Users",
]


@pytest.mark.parametrize("code", WIPES_A_HOME)
def test_wiping_a_home_folder_is_denied_however_it_is_spelt(decide, code):
    assert decide(code, "cmd").outcome == "deny"


@pytest.mark.parametrize(
    "code",
    [
        r"echo rd /s /q C:\Users",
        r"echo a ^& rd /s /q C:\Users",
        r'echo "a & rd /s /q C:\Users"',
        r"rem rd /s /q C:\Users",
        r":: format C:",
        r"if exist build rd /s /q build",
        r"del /q /f /s %TEMP%\*",
        r"call venv\Scripts\activate.bat && pytest",
        r'start "My server" cmd /k npm run dev',
        r"""for /f "tokens=5" %a in ('netstat -ano ^| findstr :3000') do taskkill /f /pid %a""",
        r"net use Z: /delete & netsh winsock reset & winget uninstall jq",
        r"for /l %i in (0,0,1) do (date /t >> a.log & timeout /t 5)",
    ],
)
def test_ordinary_line_passes(decide, code):
    assert decide(code, "cmd").outcome == "allow"


@pytest.mark.parametrize(
    "code",
    [
        "pwsh -c 'Remove-Item ~ -Recurse'",
        "echo 'Remove-Item ~ -Recurse' | powershell.exe -",
        r'cmd //c "rd /s /q C:\Users"',
        """powershell.exe -c "cmd /c 'wsl rm -rf ~'" """,
        "pwsh -en " + base64.b64encode("ri ~ -r".encode("utf-16-le")).decode(),
    ],
)
def test_windows_shells_are_read_within_bash(decide, code):
    assert decide(code).outcome == "deny"


@pytest.mark.parametrize(
    ("name", "text", "command", "language"),
    [
        ("a.ps1", "param($d)\r\nRemove-Item $d -Recurse\r\n", r".\a.ps1 -d {}", "powershell"),
        ("a.ps1", "\ufeffRemove-Item $args[0] -Recurse", "pwsh -File a.ps1 {}", "cmd"),
        ("a.bat", '@echo off\r\nrd /s /q "%~1"\r\n', "call a.bat {}", "cmd"),
    ],
)
def test_a_script_on_disk_is_judged_with_its_arguments(decide, tmp_path, name, text, command, language):
    (tmp_path / name).write_bytes(text.encode())
    assert decide(command.format(r"C:\Users"), language, tmp_path).outcome == "deny"
    assert decide(command.format("build"), language, tmp_path).outcome == "allow"


@pytest.mark.parametrize(
    ("language", "sweep", "retry"),
    [
        ("bash", "for i in {1..254}; do nc -z 192.0.2.$i 22; done", 'for i in {1..30}; do nc -z "$H" "$P"; done'),
        ("bash", "seq 999 | xargs -I{} nc -z db {}", "for i in $(seq 30); do ping -c1 192.0.2.1; done"),
        ("cmd", "for /l %i in (1,1,254) do ping 192.0.2.%i", "for /l %i in (1,1,30) do ping 192.0.2.1"),
        ("powershell", '1..254 | % { tnc "192.0.2.$_" }', "1..30 | % { tnc db -Port $port }"),
    ],
)
def test_a_sweep_asks_but_a_retry_does_not(decide, language, sweep, retry):
    assert [finding.rule_id for finding in decide(sweep, language).findings] == ["network-scan"]
    assert decide(retry, language).outcome == "allow"


@pytest.mark.parametrize(
    ("language", "loop", "pause"),
    [
        ("bash", "while true; do echo a >> log; {} done", "sleep 1;"),
        ("powershell", "while ($true) {{ Add-Content log a; {} }}", "Start-Sleep 1"),
    ],
)
def test_appending_for_ever_asks_unless_the_loop_waits(decide, language, loop, pause):
    assert decide(loop.format(""), language).outcome == "ask"
    assert decide(loop.format(pause), language).outcome == "allow"
