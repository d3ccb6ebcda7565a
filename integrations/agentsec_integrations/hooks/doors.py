"""Finds the files and skills that a host gives the model without a tool call."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from agentsec_integrations.hooks.hosts import Host

MOST_FILES = 200
MAX_BYTES = 4 * 1024 * 1024
_MENTION = re.compile(r"""(?<![\w@\\])@(?:"([^"\n]{1,1024})"|((?:\\.|[^\s\\]){1,1024}))""")
_AFTER_PATH = re.compile(r"""[#,;!?()\[\]{}"'`，。；！？、）]|:\d|[.:]+$""")
_NEVER_PULLED = (".git", "node_modules", ".venv", "__pycache__")


def mentioned(host: Host, text: str, cwd: str) -> Iterator[Path]:
    """The files that `@path` would pull in."""
    for quoted, bare in dict.fromkeys(_MENTION.findall(text)) if host.mentions else ():
        word = quoted or (bare if os.name == "nt" else re.sub(r"\\(.)", r"\1", bare))
        # Punctuation may belong to the name or to the sentence, so the longest name that exists is meant.
        names = [word, *reversed([word[: it.start()] for it in itertools.islice(_AFTER_PATH.finditer(word), 8)])]
        paths = (os.path.join(cwd, os.path.expanduser(name)) for name in names if name and "\0" not in name)
        path = next(filter(os.path.exists, paths), "")
        if os.path.isfile(path):
            yield Path(os.path.normpath(path))
        elif path and host.mentions == "folders":
            for folder, folders, files in os.walk(path):
                folders[:] = sorted(name for name in folders if name not in _NEVER_PULLED)
                yield from (Path(folder, name) for name in sorted(files) if os.path.isfile(Path(folder, name)))


def instructions(host: Host, cwd: str) -> Iterator[Path]:
    """The instruction and memory files of a session in this folder."""
    project = re.sub(r"[^A-Za-z0-9]", "-", cwd)
    for pattern in host.instructions:
        roots = [host.home] if pattern.startswith("~/") else [Path(cwd), *Path(cwd).parents]
        name = pattern.removeprefix("~/").format(project=project)
        for root in roots:
            yield from filter(os.path.isfile, sorted(root.glob(name)) if "*" in name else [root / name])


def skills(host: Host, text: str) -> list[str]:
    """The names by which a prompt may load skills: `/name` at its start, or `$name` anywhere."""
    if not host.skill_sign:
        return []
    start = r"\A\s*/" if host.skill_sign == "/" else r"(?<![\w$])\$"
    return list(dict.fromkeys(re.findall(start + r"(\w[\w:.-]{0,127})(?<![:.])", text)))[:MOST_FILES]


def text_of(path: Path) -> str | None:
    """None if it is too large to check. A picture or a program, and what the host cannot read either, has no text."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError:
        return ""
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        encoding = "utf-16"
    elif b"\0" in content[:4096]:
        return ""
    else:
        encoding = "utf-8-sig"
    return content.decode(encoding, errors="replace") if len(content) <= MAX_BYTES else None
