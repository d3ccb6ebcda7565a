"""Makes what it can of code that does not parse: notebook cells, Python 2, newer syntax and fragments.

The text is cut into logical lines and each is mended alone. Of a line that cannot be mended the calls are kept,
and if what is left still names something grave, the analysis is told that it went unread.
"""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from agentsec_core.effects.python.source import PLACEHOLDER, parse

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis

_TOKEN = re.compile(
    r"""(?P<string>'''(?:\\.|[^\\])*?(?:'''|\Z)|\"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)"""
    r"""|'(?:\\.|[^\\'\n])*+'?|"(?:\\.|[^\\"\n])*+"?)|\#[^\n]*|\\\n|[][(){}\n]""",
    re.DOTALL,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_PROMPT = re.compile(r"^(?:>>>|\.\.\.)(?: |$)|^```\w*$", re.MULTILINE)
_CELL = re.compile(r"\s*%%(\w+)([^\n]*)\n(.*)", re.DOTALL)
_CELLS_OF_PYTHON = ("time", "timeit", "capture", "prun", "debug")
# IPython runs the common file commands even without a `!`.
_ESCAPE = re.compile(
    r"[ \t]*(?:(?P<target>[\w, ]+=[ \t]*)?(?:!!?|%(?P<magic>\w+))|(?=(?:rm|rmdir|mv|cp|cat|sudo|curl|wget) +[-\w/~.]))"
    r"(?P<rest>(?:\\\n|[^\n])*)"
)
_KEYWORD_AHEAD = re.compile(r"[ \t]*(?:import|def|class|return|with|try|while)\b|[A-Za-z_][\w.]*(?:\(| = )")
_CLAUSE = re.compile(r"(?:elif\b|else\s*:|try\s*:|finally\s*:|except\b[^:]*:|case\b[^:]*:|match\b[^:]*:$)")
_OLD_STATEMENT = re.compile(r"(^|[:;]\s*)(print|exec)\s+(?:>>\s*)?([^;]+)", re.DOTALL)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<![\w.'\"/-])0([0-7]+)\b(?![\w.'\"/])", r"0o\1"),
        (r"(?<=\d)L\b", ""),
        (r"\bur(?=['\"])", "r"),
        (r"^(except\s[^,:]+),\s*(\w+\s*:)", r"\1 as \2"),
        (r"^((?:async\s+)?def\s+\w+|class\s+\w+)\[[^\n]{0,200}?\](?=[(:])", r"\1"),
        (r"^(exec\s.*)\sin\s[\w(), ]+$", r"\1"),
        (rf"(?<=\d){PLACEHOLDER}|{PLACEHOLDER}(?=['\"])", ""),
    ]
]
_CALL = re.compile(r"(?<![\w.])[A-Za-z_][\w.]*+\(")
_GRAVE = re.compile(
    r"\b(?:rmtree|unlink|removedirs|remove|system|[pP]open|subprocess|exec[lv]?p?e?|eval|spawn\w*|dup2|fork|chmod|chown"
    r"|kill|urlopen|socket|ctypes|winreg|__import__|getattr|write_text|write_bytes|shutil|setuid)\s*[(.]"
    r"|\bimport\b.*\b(?:os|subprocess|shutil)\b.*\bas\b|\brm\s+-|\.ssh\b|\.aws\b|/etc/(?:shadow|passwd|sudoers)"
)


def recover(analysis: Analysis, text: str) -> list[ast.stmt]:
    """The statements of a text that is not valid Python. Line numbers are kept."""
    text = _PROMPT.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if cell := _CELL.match(text):
        if cell[1] not in _CELLS_OF_PYTHON:
            return parse(analysis, f"get_ipython().run_cell_magic({cell[1]!r}, {cell[2].strip()!r}, {cell[3]!r})") or []
        text = "\n" * text.count("\n", 0, cell.start(3)) + cell[3]
    if (body := parse(analysis, textwrap.dedent(text))) is not None:
        return body
    lines = []
    for number, line in _logical_lines(analysis, text):
        if code := line.strip():
            lines.append((number, line[: len(line) - len(line.lstrip())], _mend(analysis, code)))
    whole, reached = [], 0
    for number, indent, code in lines:
        whole.append("\n" * (number - reached) + indent + code)
        reached = number + code.count("\n")
    if (body := parse(analysis, textwrap.dedent("".join(whole)))) is not None:
        return body
    # The blocks do not fit together, so each line is read as something that may or may not run.
    body = []
    for number, _, code in lines:
        analysis.step()
        branch = ast.If(ast.Constant(None), _alone(analysis, code) or [], [], lineno=1, col_offset=0)
        body.append(ast.increment_lineno(branch, number))
    return body


def _logical_lines(analysis: Analysis, text: str) -> Iterator[tuple[int, str]]:
    """Each logical line with the number of lines before it, with no comments and with all that it opens closed."""
    position = number = 0
    while position < len(text):
        analysis.step()
        if escape := _ESCAPE.match(text, position):
            line, end = _escaped(escape), escape.end() + 1
        else:
            line, end = _closed(analysis, text, position)
        yield number, line
        number += text.count("\n", position, end)
        position = end


def _escaped(escape: re.Match[str]) -> str:
    """An IPython escape as the call that IPython makes of it."""
    indent = escape[0][: len(escape[0]) - len(escape[0].lstrip())]
    rest = escape["rest"].strip()
    call = f"run_line_magic({escape['magic']!r}, {rest!r})" if escape["magic"] else f"system({rest!r})"
    return f"{indent}{escape['target'] or ''}get_ipython().{call}"


def _closed(analysis: Analysis, text: str, start: int, one_call: bool = False) -> tuple[str, int]:
    """The logical line, or the call, that starts here, and where the text goes on."""
    pieces, position, end = [], start, len(text)
    waiting: list[str] = []
    for token in _TOKEN.finditer(text, start):
        analysis.step()
        pieces.append(text[position : token.start()])
        position, found = token.end(), token[0]
        if found == "\n" and (not waiting or (_KEYWORD_AHEAD.match(text, position) and _unclosed(text, position))):
            end = position
            break
        if token["string"]:
            quote = found[:3] if found[:3] in ("'''", '"""') else found[0]
            found += "" if found.endswith(quote, len(quote)) else quote
        elif found in _CLOSERS:
            waiting.append(_CLOSERS[found])
        elif waiting and found == waiting[-1]:
            waiting.pop()
            if one_call and not waiting:
                return "".join(pieces) + found, position
        pieces.append("" if found[0] == "#" else found)
    else:
        pieces.append(text[position:])
    return "".join(pieces) + "".join(reversed(waiting)), end


def _unclosed(text: str, position: int) -> bool:
    """Whether a line that looks like a statement starts one, rather than going on with the brackets before it."""
    return text[max(0, position - 80) : position].rstrip()[-1:] not in ",([{+"


def _alone(analysis: Analysis, code: str) -> list[ast.stmt] | None:
    """Parse one logical line, which may be the head of a block."""
    if code.startswith("@"):
        code = code[1:]
    elif clause := _CLAUSE.match(code):
        code = ("if" if clause[0] == "elif" else "if 1:") + code[clause.end() :]
    return parse(analysis, code + " pass" if code.endswith(":") else code)


def _mend(analysis: Analysis, code: str) -> str:
    mended = code
    for pattern, replacement in _REWRITES:
        mended = pattern.sub(replacement, mended)
    for attempt in (mended if code.startswith(("except", "exec")) else code, mended):
        if _alone(analysis, attempt) is not None:
            return attempt
    if _alone(analysis, mended := _OLD_STATEMENT.sub(r"\1\2(\3)", mended)) is not None:
        return mended
    calls, rest, position = [], [], 0
    for match in _CALL.finditer(code):
        if match.start() >= position:
            call, end = _closed(analysis, code, match.start(), one_call=True)
            if parse(analysis, call) is not None:
                calls.append(call)
                rest.append(code[position : match.start()])
                position = end
    if _GRAVE.search(" ".join([*rest, code[position:]])):
        analysis.unread("a line of its Python code does not parse")
    kept = f"[{', '.join(calls)}]"
    if code.endswith(":"):
        return f"if {kept}:"
    target = re.match(r"[A-Za-z_]\w*\s*=(?!=)", code)
    return f"{target[0]} {PLACEHOLDER}({kept})" if target else kept
