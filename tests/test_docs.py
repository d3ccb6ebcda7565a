"""The examples and links of the README and docs/. docs/development.md says how to mark a block."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCK = re.compile(r"^```(\w*)(.*)\n((?s:.*?))^```$", re.MULTILINE)


def blocks(page):
    return BLOCK.findall(PAGES[page].read_text(encoding="utf-8"))


def script(page):
    return "\n".join(text for language, mark, text in blocks(page) if language == "python" and not mark)


def prose(path):
    return BLOCK.sub("", path.read_text(encoding="utf-8"))


def write_files(page, folder, write):
    for _, mark, text in blocks(page):
        assert re.fullmatch(r"| no-run| file=\S+", mark), f"unknown mark{mark}"
        if mark.startswith(" file="):
            write(folder / mark.partition("=")[2], text)


def run(*arguments, cwd):
    done = subprocess.run([sys.executable, "-X", "utf8", *arguments], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", [page for page in PAGES if script(page)])
def test_python_examples_run(page, state, tmp_path, write):
    write_files(page, tmp_path, write)
    run(write(tmp_path / "example.py", script(page)), cwd=tmp_path)


def test_example_pack_passes_its_own_examples(cli, tmp_path, write):
    write_files("rules.md", tmp_path, write)
    assert cli("rules", "test", "acme").returncode == 0


def test_readme_shows_real_output(cli):
    shown = next(text for language, _, text in blocks("README.md") if language == "console")
    command, _, output = shown.partition("\n")
    assert cli("analyze", command.split("'")[1]).stdout == output


def test_demo_gets_the_outcomes_it_expects(state, tmp_path):
    run(ROOT / "examples/demo.py", cwd=tmp_path)


@pytest.mark.parametrize("path", PAGES.values(), ids=PAGES)
def test_links_lead_somewhere(path):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", re.sub(r"`.*?`", "", prose(path))):
        target = path.parent / name if name else path
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings], name
