"""The examples and links of the README and docs/. docs/development.md says how to mark a block."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from agentsec_cli.main import main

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
        assert re.fullmatch(r"| run| no-run| file=\S+", mark), f"unknown mark{mark}"
        if mark.startswith(" file="):
            write(folder / mark.partition("=")[2], text)


def run(*arguments, cwd):
    done = subprocess.run([sys.executable, "-X", "utf8", *arguments], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", [page for page in PAGES if script(page)])
def test_python_examples_run(page, state, tmp_path, write):
    write_files(page, tmp_path, write)
    run(write(tmp_path / "example.py", script(page)), cwd=tmp_path)


def shell_blocks(page, *marks):
    return [text for language, mark, text in blocks(page) if language == "sh" and mark in marks]


@pytest.mark.parametrize("page", [page for page in PAGES if shell_blocks(page, " run")])
def test_shell_examples_run(page, state, tmp_path, write, program):
    """An exit code of 1 is a verdict. An error is told by its message."""
    write_files(page, tmp_path, write)
    variables = os.environ | {"HOME": str(tmp_path), "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    text = "trap '(($? == 1)) || exit 2' ERR\n" + "".join(shell_blocks(page, " run")) + "true"
    done = subprocess.run([program("bash"), "-c", text], cwd=tmp_path, env=variables, input=b"", capture_output=True)
    assert done.returncode == 0, done.stderr
    assert not re.search(rb"(?im)^(usage|traceback|bash:|(scan )?error)|\"error\",", done.stderr + done.stdout), done


def commands_shown(page):
    for language, _, text in blocks(page):
        if language in ("sh", "console"):
            yield from re.findall(r"(?m)(?:^|[$|] |^[A-Z_]+=\S+ )agent-sec-cli (.*)", text.replace("\\\n", ""))


@pytest.mark.parametrize("page", [page for page in PAGES if list(commands_shown(page))])
def test_every_command_shown_exists_with_its_options(page):
    for line in commands_shown(page):
        command, context = main, click.Context(main)
        words = iter(shlex.split(line, comments=True))
        while (word := next(words, "--")) not in ("--", "|", "&&"):
            options = {name: it for it in command.params for name in (*it.opts, *it.secondary_opts)}
            if re.match(r"--?[a-z]", word):
                assert word.partition("=")[0] in [*options, "--help"], line
                if word in options and not options[word].is_flag:
                    next(words)
            elif isinstance(command, click.Group):
                command = command.get_command(context, word)
                assert command, line


def test_api_reference_is_current():
    done = subprocess.run([sys.executable, "-X", "utf8", ROOT / "docs/write_api.py"], capture_output=True, check=True)
    assert done.stdout.decode() == PAGES["api.md"].read_text(encoding="utf-8"), "run `make docs`"


def test_example_pack_passes_its_own_examples(cli, tmp_path, write):
    write_files("rules.md", tmp_path, write)
    assert cli("rules", "test", "acme").returncode == 0


def test_example_rule_passes_its_own_examples(cli, tmp_path, write):
    write_files("extending.md", tmp_path, write)
    assert cli("rules", "test", "rules/live.yaml").returncode == 0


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
