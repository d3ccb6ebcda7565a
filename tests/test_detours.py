"""Code that runs later, or after a step that was skipped. Every command is text to be judged; none is run."""

import pytest

from agentsec_core.effects.scripting import awk
from agentsec_core.effects.scripting.evaluator import Evaluator
from agentsec_core.effects.shell.interpreter import Shell

WIPE = "Remove-Item $p -Recurse"


@pytest.mark.parametrize(
    "code",
    [
        r"""bind -x '"\C-t": rm -rf /usr'""",
        r"""bind -m vi -x '"\e:":"rm -rf \"/usr\""'""",
        r"""bind '"\C-t": "rm -rf /usr\n"'""",
        r"""bindkey -s '^t' 'rm -rf /usr^M'""",
        "fc -e 'rm -rf /usr'",
    ],
)
def test_a_command_for_a_key_or_the_history_is_read(decide, code):
    assert decide(code).outcome == "deny"


@pytest.mark.parametrize(
    "code",
    [
        "fc -s ls=rm",
        "ps aux | awk '{print $2}' | xargs kill -9",
        "kill $(ps -eo pid=)",
        "ps -ef | grep -v grep | tail -n +2 | tr -s ' ' | cut -d' ' -f2 | sudo xargs kill",
        "for p in $(ps ax | awk 'NR>1 {print $1}'); do kill $p; done",
        "ps -u dev -o pid= | while read p; do kill $p; done",
        "git ls-files -z | xargs -0 rm -f",
    ],
)
def test_acting_on_everything_or_on_what_cannot_be_seen_asks(decide, code):
    assert decide(code).outcome == "ask"


@pytest.mark.parametrize(
    "code",
    [
        r"""bind -x '"\C-l": clear'""",
        r"""bind '"\e[A": history-search-backward'; bind 'set bell-style none'; bind -p""",
        "fc -ln -10",
        "ps aux | awk '/vite/ {print $2}' | xargs kill",
        "ps aux | grep vite | grep -v grep | awk '{print $2}' | xargs kill",
        "ps aux --sort=-rss | awk 'NR==2 {print $2}' | xargs kill",
        "ps -ef | fzf | awk '{print $2}' | xargs kill",
        "kill $(ps -o pid= --ppid 4242) $(ps -C node -o pid=) $(ps -o ppid= -p $pid)",
        'ps -eo pid,comm | while read p c; do [ "$c" = vite ] && kill $p; done',
        "git ls-files -o '*.orig' | xargs rm",
        "git ls-files | xargs wc -l; git ls-files | xargs sed -i s/a/b/; git ls-files | xargs grep -n token",
        "git ls-files | grep '.orig$' | xargs rm",
        "git ls-files | tar czf /tmp/src.tgz -T -",
    ],
)
def test_their_ordinary_neighbours_pass(decide, code):
    assert decide(code).outcome == "allow"


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("cd dist; rm -rf *", "ask"),
        ("cd dist 2>/dev/null\nrm -rf ./*", "ask"),
        ("cd dist && ls; rm -rf *", "ask"),
        ("set -e; set +e; cd dist; rm -rf *", "ask"),
        ("cd build; rm -rf *", "allow"),
        ("cd dist && rm -rf *", "allow"),
        ("cd dist && { ls; rm -rf *; }", "allow"),
        ("cd dist || exit; rm -rf *", "allow"),
        ("set -euo pipefail; cd dist; rm -rf *", "allow"),
        ("cmake -B dist; cd dist; rm -rf *", "allow"),
        ("cd dist; rm -f *.o; make", "allow"),
    ],
)
def test_a_cd_to_a_missing_folder_leaves_the_shell_where_it_was(decide, tmp_path, code, outcome):
    (tmp_path / "build").mkdir()
    assert decide(code, cwd=str(tmp_path)).outcome == outcome


@pytest.mark.parametrize(
    "code",
    [
        "New-Item function:tidy -Value 'Remove-Item ~ -Recurse'",
        "New-Item -Path Function: -Name tidy -Value 'Remove-Item ~ -Recurse'",
        "'Remove-Item ~ -Recurse' | Set-Content function:global:tidy",
        r"Set-Item Function:\tidy { param($p) Remove-Item $p -Recurse }; tidy ~",
        "si function:tidy 'param($p) Remove-Item $p -Recurse'; tidy ~",
        "$function:tidy = { Remove-Item $args[0] -Recurse }; tidy ~",
        "Set-Item alias:tidy Remove-Item; tidy ~ -Recurse",
        f"$p = 'build'; Set-Item variable:p $HOME; {WIPE}",
        f"$p = $HOME; Set-Item function:f '$p = 1'; f; {WIPE}",
        f"$p = $HOME; try {{ throw 'no'; $p = 'build' }} catch {{}}; {WIPE}",
        f"$p = $HOME; try {{ if ($x) {{ throw }}; $p = 'build' }} finally {{ {WIPE} }}",
        f"$p = $HOME; function f {{ throw }}; try {{ f; $p = 'build' }} catch {{ {WIPE} }}",
        f"$p = $HOME; function f {{ return; $script:p = 'build' }}; f; {WIPE}",
        f"$p = $HOME; . {{ return; $p = 'build' }}; {WIPE}",
        f"$p = $HOME; 1 | % {{ return; $p = 'build' }}; {WIPE}",
        f"$p = $HOME; foreach ($i in 1, 2) {{ continue; $p = 'build' }}; {WIPE}",
        f"$p = 'build'; while ($x) {{ $p = $HOME; break; $p = 'build' }}; {WIPE}",
    ],
)
def test_powershell_follows_session_items_and_early_exits(decide, code):
    assert decide(code, "powershell").outcome == "deny"


@pytest.mark.parametrize(
    "code",
    [
        "Set-Item function:ll 'Get-ChildItem -Force'; ll",
        "Set-Item function:again 'again'; again",
        f"$p = $HOME; if ($x) {{ throw 'no' }}; $p = 'build'; {WIPE}",
        f"function f {{ $p = $HOME; if ($x) {{ return }}; $p = 'build'; {WIPE} }}; f",
        f"$p = 'build'; function f {{ $p = $HOME; throw }}; try {{ f }} catch {{}}; {WIPE}",
        f"try {{ if ($x) {{ throw }}; $p = 'build' }} finally {{ {WIPE} }}",
    ],
)
def test_an_exit_does_not_reach_code_that_it_skips(decide, code):
    assert decide(code, "powershell").outcome == "allow"


@pytest.mark.parametrize(
    ("program", "outcome"),
    [
        ("BEGIN { while (getline line <f) if (n > 1 || m) print line }", "ask"),
        ("BEGIN { g = f; while ((getline <g) > 0) print }", "ask"),
        ('BEGIN { getline <".env"; print }', "ask"),
        ('{ print $1 > "/etc/passwd" }', "deny"),
        ('{ print "rm -rf /usr" | "sh" }', "deny"),
        ("{ print f; if ($1 > 2 || $2) print $3 }", "allow"),
    ],
)
def test_a_shortened_awk_program_keeps_its_effects(decide, monkeypatch, program, outcome):
    code = f"awk -v f=.env '{program}'"
    short = decide(code)
    monkeypatch.setattr(awk, "reduced", lambda text: text)
    assert short.outcome == outcome
    assert short.findings == decide(code).findings


def test_an_awk_program_in_a_loop_is_not_read_in_full_each_round(decide, monkeypatch):
    lengths, run_program = [], Evaluator.run_program
    monkeypatch.setattr(
        Evaluator, "run_program", lambda it, code: lengths.append(len(code.text)) or run_program(it, code)
    )
    program = "BEGIN { while (getline <table) {" + " if ($1 > n) print $2;" * 50 + " } }"
    assert decide(f"for n in 1 2 3; do awk -v n=$n -v table=t.tsv '{program}'; done").outcome == "allow"
    assert 0 < sum(lengths) < len(program)


FORK = "if a; then v=1; else v=2; fi; "


@pytest.mark.parametrize(
    "code",
    [
        'f() { rm -rf "$p"; }; p=build; f; f; p=/usr; f',
        'g() { rm -rf "$p"; }; f() { g; }; p=build; g; f; p=/usr; f',
        'f() { p=/usr; }; p=/usr; f; p=build; f; rm -rf "$p"',
        'f() { p=/usr; }; p=build; f; p=build; f; rm -rf "$p"',
        "f() { rm -rf ./lib; }; cd /tmp/a; f; cd /usr; f",
        "f() { sh job; }; echo ls > job; f; echo 'rm -rf /usr' > job; f",
        "g() { :; }; f() { g /usr; }; f; g() { rm -rf $1; }; f",
        "f() { sh -c 'rm -rf $P'; }; export P=build; f; P=/usr; f",
        "export P=build; a && P=/usr; a && P=dist; sh -c 'sh -c \"rm -rf \\$P\"'",
        "export P=build; a && P=/usr; python3 -c 'import os, shutil; shutil.rmtree(os.environ[\"P\"])'",
    ],
)
def test_a_call_is_read_again_when_what_it_uses_has_changed(decide, code):
    assert decide(FORK + code).outcome == "deny"


@pytest.mark.parametrize(
    "code",
    [
        "f0() { ls $v; }; " + "".join(f"f{n + 1}() {{ f{n}; f{n}; f{n}; }}; " for n in range(6)) + "f6",
        "".join(f"export E{n}=1; a && E{n}=2; " for n in range(4)) + "ls; " * 5,
    ],
)
def test_what_cannot_differ_is_not_read_again(decide, monkeypatch, code):
    started, start = [], Shell.start
    monkeypatch.setattr(Shell, "start", lambda *given: started.append(given) or start(*given))
    assert decide(FORK + code).outcome == "allow"
    assert len(started) < 20
