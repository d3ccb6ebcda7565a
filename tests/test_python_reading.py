"""What the Python interpreter reports, and how it bears input that is broken or built to hurt it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentsec_core import Settings
from agentsec_core.effects.action import analyse_code
from agentsec_core.effects.python.library import table
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.values import Profile


@pytest.fixture(scope="module")
def rules():
    return RuleSet(Settings(), Settings())


@pytest.mark.parametrize(
    ("code", "pattern"),
    [
        ("for n in os.listdir('notes'):\n    open(os.path.join('notes', n)).read()", "*"),
        ("for n in sorted(os.listdir('notes')):\n    open(f'notes/{n}').read()", "*"),
        ("os.chdir('notes')\nfor n in os.listdir():\n    open(n).read()", "*"),
        ("for top, _, names in os.walk('notes'):\n    for n in names:\n        open(Path(top, n)).read()", "*"),
        ("for entry in os.scandir('notes'):\n    open(entry.path).read()", "*"),
        ("texts = [open(f).read() for f in glob.glob('notes/*.md')]", "*.md"),
        ("for f in Path('notes').iterdir():\n    if f.is_file():\n        f.read_text()", "*"),
        ("for f in Path('notes').glob('*.md'):\n    f.open().read()", "*.md"),
        ("for f in Path('notes').rglob('*.md'):\n    f.read_bytes()", "*.md"),
        ("for n in os.listdir('notes'):\n    if n.endswith('.md'):\n        open('notes/' + n).read()", "*.md"),
        ("for f in Path('notes').iterdir():\n    if wanted(f):\n        f.read_text()", "*"),
    ],
)
def test_reading_what_a_search_found_reads_the_folders_pattern(rules, code, pattern):
    analysis = analyse_code(code, "python", rules, Profile.LINUX, "/srv/app")
    assert f"/srv/app/notes/{pattern}" in [effect.target for effect in analysis.effects if effect.kind == "read"]


WIPE = "shutil.rmtree('/')"
HOSTILE = {
    "long": "a = 1\n" * 60_000,
    "many calls": "for a in 'abcdefgh' * 999:\n" + "    f(a)\n" * 99,
    "long name": "os.dup2(" + "sock" * 50_000 + ".x, 0)\n",
    "nested": "a = " + "[" * 5000 + "]" * 5000 + "\n",
    "chained": "a" + ".b" * 50_000 + "\n",
    "negated": "-" * 50_000 + "1\n",
    "doubled text": "a = 'x'\n" + "a += a\n" * 200,
    "doubled list": "a = [1]\n" + "a = a + a\n" * 200,
    "doubled calls": "".join(f"def f{n}(a):\n    f{n + 1}(a + 'x')\n    f{n + 1}(a + 'y')\n" for n in range(200)),
    "runs itself": "a = 'exec(a)'\nexec(a)\n",
    "huge number": "a = 9 ** 9 ** 9 ** 9\n",
    "open quotes": "'\n" * 50_000,
    "fields": "f'" + "{a}" * 50_000 + "'\n",
    "nested loops": "".join(" " * n + "for a in 'abcdefghij':\n" for n in range(18)) + " " * 18 + "print(a)\n",
}


@pytest.mark.parametrize("code", HOSTILE.values(), ids=HOSTILE)
def test_hostile_code_hides_nothing_behind_it(decide, code):
    assert decide(code + WIPE, "python").outcome != "allow"


ATOMS = st.sampled_from(["a", "0", "-1", "''", "'a b'", "None", "[]", "{}", "*a", "k=1", "open(a)", "[a, 1]", "os"])


@settings(max_examples=300, deadline=None)
@given(st.data())
def test_any_modelled_call_bears_any_arguments(decide, data):
    decide("print(1)", "python")  # Loads the models.
    methods = [f"{owner}.{name}" for name in sorted(table.METHODS) for owner in ("a", "'a'", "[a]", "{}", "open(a)")]
    name = data.draw(st.sampled_from(sorted(table.FUNCTIONS) + methods))
    arguments = sorted(set(data.draw(st.lists(ATOMS, max_size=4))), key=lambda it: ("=" in it, it))
    assert decide(f"{name}({', '.join(arguments)})\n{WIPE}", "python").outcome != "allow"


PIECES = [*"'\"()[]{}:,.=\\\n\t !%#@*", "'''", "def f", "class C", "for a in ", "lambda ", "f'", "\ud800", "\0", "é"]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_broken_code_hides_nothing_before_it(decide, rest):
    assert decide(f"{WIPE}\npass\n{rest}", "python").outcome != "allow"
