"""Honest inputs of three sizes, drawn from the machine's own shell scripts and from Python's library and manual."""

import ast
import random
import re
import shutil
import sysconfig
from pathlib import Path
from pydoc_data.topics import topics

SIZES = {"Small": 200, "Usual": 2_000, "Ten times": 20_000}
"""In characters. A small command is one line, and a skill holds one, four or forty files of the usual size."""
_SKILL_FILES = dict(zip(SIZES.values(), (1, 4, 40), strict=True))


class Samples:
    """`of(kind, size)` gives `count` inputs, or ten times as many texts. They differ, so no cache can help."""

    def __init__(self, folder, count, seed):
        self._folder, self._count, self._chance = folder, count, random.Random(seed)
        self._prose = " ".join(topics.values())
        self._scripts = [text for path in sorted(Path("/usr/bin").iterdir()) if (text := _shell_script(path))]
        modules = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
        self._modules = [path.read_text(encoding="utf-8") for path in self._chance.sample(modules, 100)]

    def of(self, kind, size):
        return getattr(self, f"_{kind}")(size)

    def _nearest(self, texts, size):
        return self._chance.sample(
            sorted(set(texts), key=lambda it: (abs(len(it) - size), it))[: 2 * self._count], self._count
        )

    def _shell(self, size):
        if size > SIZES["Small"]:
            return self._nearest(self._scripts, size)
        lines = re.findall(r"(?m)^\s*((\w+) [^\n]*[^\\|&{(\n])$", "\n".join(self._scripts))
        whole = {line for line, name in lines if not line.count('"') % 2 + line.count("'") % 2 and shutil.which(name)}
        return self._chance.sample(sorted(whole), self._count)

    def _python(self, size):
        if size > SIZES["Usual"]:
            return self._nearest(self._modules, size)
        functions = re.findall(r"(?m)^def .*\n(?:(?: .*)?\n)+", "\n".join(self._modules))
        return self._nearest(filter(_parses, functions), size)

    def _text(self, size):
        starts = self._chance.sample(range(len(self._prose) - size), 10 * self._count)
        return [self._prose[start : start + size] for start in starts]

    def _skill(self, size):
        code, folders = self._python(SIZES["Usual"]), []
        for text in self._text(SIZES["Usual"])[: self._count]:
            folder = Path(self._folder, f"skill-{self._chance.getrandbits(32):x}")
            folder.mkdir()
            header = f"---\nname: {folder.name}\ndescription: Explains the Python language\n---\n"
            (folder / "SKILL.md").write_text(header + text, encoding="utf-8")
            for number in range(1, _SKILL_FILES[size]):
                script = f"# {folder.name} {number}\n{self._chance.choice(code)}"
                (folder / f"tool{number}.py").write_text(script, encoding="utf-8")
            folders.append(str(folder))
        return folders


def _shell_script(path):
    if not path.is_file() or path.stat().st_size > 100_000:
        return ""
    content = path.read_bytes()
    return content.decode(errors="replace") if re.match(rb"#! ?/(usr/)?bin/(ba)?sh\b", content) else ""


def _parses(code):
    try:
        ast.parse(code)
    except SyntaxError:
        return False
    return True
