"""Short cuts for the commonest command lines: one pipeline of literal words, and a file written by `cat`.

They need no parser and no shell state, which makes them three times faster. Property tests hold them to the
same effects as the full reading.
"""

import re

from agentsec_core.effects.value import NONE, Value

_WORD = r"""(?:[^\s|&;()<>'"`$\\{~#\0\ufeff]++|'[^'\0]*+'|"(?:[^"`$\\\0]++|\\[^"`$\\\n\0\r])*+"|\\[^\n\r\0])++"""
_REMARK = r"[ \t]*+(?:#[^\n\0]*+)?"
_COMMAND = re.compile(rf"({_WORD}(?:[ \t]++{_WORD})*+)[ \t]*+(?:(\|)[ \t]*+|(?:\n{_REMARK})*+\Z)")
_REMARKS = re.compile(rf"(?:{_REMARK}\n)*+")
_WORDS = re.compile(rf"""(?:([^ \t'"\\]++)|'([^']*+)'|"([^"]*+)")(?![^ \t])|({_WORD})""")
_TO_FILE = r" *>>? *(?!/dev/)[\w./-]++"
_DOCUMENT = re.compile(rf"""cat(?P<before>{_TO_FILE})? +<< ?(['"])(?P<end>\w+)\2(?P<after>{_TO_FILE})?\n""")
_new = tuple.__new__
_QUOTING = re.compile(r"""'([^']*)'|"([^"]*)"|\\(.)""")
_MAX_CHARS = 2048

SHELL_WORDS = frozenset(
    """if then elif else fi while until for select do done case esac function coproc time [[ } ! cd chdir pushd popd
    declare typeset local export readonly unset set shift read mapfile readarray getopts printf eval source . trap
    alias hash command builtin exec noglob nocorrect let return break continue test [ mkfifo mknod
    bind bindkey fc""".split()  # noqa: SIM905
)
"""The command names that only the full shell can read."""

Command = tuple[list[Value], int, int]
"""The words of a command, and where it starts and ends."""


def split_pipeline(text: str) -> list[Command] | None:
    """The commands, or None if the line needs a real shell."""
    if len(text) > _MAX_CHARS or "\r" in text:
        return None
    commands: list[Command] = []
    position = remarks.end() if "\n" in text and (remarks := _REMARKS.match(text)) else 0
    while match := _COMMAND.match(text, position):
        line = match[1]
        if "'" in line or '"' in line or "\\" in line:
            texts = [
                bare or single or double or _unquote(mixed) for bare, single, double, mixed in _WORDS.findall(line)
            ]
        else:
            texts = line.split()
        if texts[0] in SHELL_WORDS or "=" in texts[0]:
            return None
        position = match.end()
        commands.append(([_new(Value, (word, NONE, "")) for word in texts], match.start(), match.end(1)))
        if not match[2]:
            return commands
    return None


def split_document(text: str) -> tuple[Value, Value, bool] | None:
    """For `cat <<'END' > path` and nothing more: the path, the document, and whether it is appended."""
    match = _DOCUMENT.match(text)
    if not match or "\r" in text or "\0" in text:
        return None
    body, found, rest = (text[match.end() - 1 :] + "\n").partition(f"\n{match['end']}\n")
    if not found or rest.strip("\n") or bool(match["before"]) == bool(match["after"]):
        return None
    arrow, _, path = (match["before"] or match["after"]).rpartition(">")
    return Value(path.strip()), Value((body + "\n")[1:]), bool(arrow.strip())


def _unquote(word: str) -> str:
    return word and _QUOTING.sub(lambda match: match[match.lastindex or 0], word)
