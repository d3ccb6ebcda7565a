"""The shell reader against bash itself, against shfmt's parser, and against its own short cut."""

import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentsec_core import Profile, Settings
from agentsec_core.effects.action import analyse_code
from agentsec_core.effects.shell import builtins, plain
from agentsec_core.rulepack.ruleset import RuleSet


@pytest.fixture(scope="module")
def effects(_own_state):
    rules = RuleSet(Settings(), Settings())
    return lambda code: analyse_code(code, "bash", rules, Profile.LINUX, None).effects


# No piece can start any program but the shell's own echo, so bash may safely be asked what they mean.
PIECES = [
    "a",
    "-b",
    "c/d",
    "''",
    '""',
    "'e f'",
    '"g  h"',
    "\\ ",
    "\\'",
    "\\\n",
    '"\\""',
    '"\\a"',
    "'\\'",
    "$'i\\tj'",
    "$'\\x41'",
    "$v",
    '"$v"',
    "${v}",
    "$e",
    '"$e"',
    "${e:-k l}",
    '"${e:-k l}"',
    "${v:+m}",
    "${p#*/}",
    "${p##*/}",
    "${p%/*}",
    "${p:2:3}",
    "${p//o/0}",
    "${p^^}",
    '"${r[@]}"',
    "${r[1]}",
    '"${r[*]}"',
    "{n,o}",
    "{1..3}",
    "{,q}",
    "\\{",
    "=",
    "$(echo s t)",
    '"$(echo s  t)"',
    "`echo u`",
    '"$1"',
    '"$@"',
    "é",
]
PRELUDE = "v='x  y'; e=; p=/opt/foo/bar; r=(one 'two three'); set -- 'p 1' p2\n"
words = st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join), min_size=1, max_size=3)


@given(words)
def test_words_expand_as_in_bash(program, effects, words):
    line = "show " + " ".join(words) + " end"
    script = 'show() { printf "%s\\0" "$@"; }\n' + PRELUDE + line
    printed = subprocess.run([program("bash"), "-c", script], capture_output=True, check=True, env={"LANG": "C.UTF-8"})
    (call,) = [effect.call for effect in effects(PRELUDE + line) if effect.target == "show"]
    assert [word.text for word in call.argv] == printed.stdout.decode().split("\0")[:-1]


FORMS = [
    "{0}; {1}",
    "{0} && {1}",
    "{0} || {1}",
    "{0} | {1}",
    "{0} &\n{1}",
    "( {0} )",
    "{{ {0}; }}",
    "time {{ {0}; }}",
    "if {0}; then {1}; fi",
    "while {0}; do {1}; done",
    "for i in a; do {0}; done",
    "case $x in a) {0};; *) {1};; esac",
    "echo $( {0} )",
    'echo "a $( {0} ) b"',
    "cat <( {0} )",
    "echo ${{x:-$( {0} )}}",
    "echo $((1 + $( {0} )))",
    "x=$( {0} )",
    "[[ $( {0} ) == a ]]",
    "{{ cat <<'Q'\n$(never)\nQ\n{0}; }}",
    "{{ # $(never)\n{0}; }}",
    "echo '$(never)' \"\\$(never)\"; {0}",
    "{{ {0}; }} 2>&1 >/dev/null",
]
scripts = st.recursive(
    st.integers(0, 99).map(lambda number: f"p{number}x arg"),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=8,
)


def commands_in(node):
    if isinstance(node, dict):
        if node.get("Type") == "CallExpr" and "Args" in node:
            yield node["Args"][0]["Parts"][0]["Value"]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from commands_in(child)


@given(scripts)
def test_the_commands_found_are_those_that_shfmt_finds(program, effects, script):
    tree = subprocess.run([program("shfmt"), "--to-json"], input=script, capture_output=True, text=True, check=True)
    found = {effect.target for effect in effects(script) if effect.kind == "run"}
    assert found == set(commands_in(json.loads(tree.stdout)))


TOKENS = [
    *[
        "cat",
        "rm",
        "-rf",
        "/usr",
        "~",
        ".env",
        "a=b",
        "|",
        "||",
        "if",
        "cd",
        "x#y",
        "#",
        "\\",
        "\\'",
        "''",
        "'a|b'",
        '"c\\d"',
        '"\\""',
        "*",
        "!",
        ";",
        "sh",
        "é",
    ],
    " ",
    " ",
    " ",
    "\t",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(TOKENS), max_size=9), st.sampled_from(["", " "]))
def test_the_short_cut_gives_the_same_effects_as_the_full_reading(effects, tokens, glue):
    line = "cat " + glue.join(tokens)
    if plain.split_pipeline(line):
        # The final newline is enough to send a line down the full path.
        short, full = (
            [it._replace(call=it.call and it.call.argv) for it in effects(line + end)[1:]] for end in ("", "\n")
        )
        assert short == full


def test_the_short_cut_leaves_every_builtin_to_the_shell():
    assert set(builtins.BUILTINS) <= plain.SHELL_WORDS


@given(
    st.sampled_from(["cat <<'E' > a/b.py", 'cat << "E" >>~/.bashrc', "cat >> /etc/hosts <<'E'", "cat>x <<'E'"]),
    st.lists(st.sampled_from(["E", "E ", " E", "", "$(id)", "a\\", "'", "id"]), max_size=5),
)
def test_the_short_cut_for_documents_gives_the_effects_of_the_full_reading(effects, head, lines):
    text = "\n".join([head, *lines, "E"])
    if plain.split_document(text):
        short, full = (
            [it._replace(call=it.call and it.call.argv) for it in effects(text + end)[1:]] for end in ("", "\n#")
        )
        assert short == full
