"""A short cut for the commonest command line: one pipeline of literal words.

It needs no parser and no shell state, which makes it three times faster. A property test holds it to the
same effects as the full reading.
"""

import re

from agentsec_core.effects.value import Value

_WORD = r"""(?:[^\s|&;()<>'"`$\\{~#\0\ufeff]++|'[^'\0]*+'|"(?:[^"`$\\\0]++|\\[^"`$\\\n\0\r])*+"|\\[^\n\r\0])++"""
_TOKENS = re.compile(rf"({_WORD})[ \t]*|(\|)[ \t]*|[\s\S]+")
_QUOTING = re.compile(r"""'([^']*)'|"([^"]*)"|\\(.)""")
_MAX_CHARS = 2048

SHELL_WORDS = frozenset(
    """if then elif else fi while until for select do done case esac function coproc time [[ } ! cd chdir pushd popd
    declare typeset local export readonly unset set shift read mapfile readarray getopts printf eval source . trap
    alias hash command builtin exec noglob nocorrect let test [ mkfifo mknod""".split()  # noqa: SIM905
)
"""The command names that only the full shell can read."""

Command = tuple[list[Value], int, int]
"""The words of a command, and where it starts and ends."""


def split_pipeline(text: str) -> list[Command] | None:
    """The commands, or None if the line needs a real shell."""
    if len(text) > _MAX_CHARS or "\r" in text:
        return None
    commands: list[Command] = []
    words: list[Value] = []
    start = end = 0
    for token in _TOKENS.finditer(text):
        if word := token[1]:
            if "'" in word or '"' in word or "\\" in word:
                word = _QUOTING.sub(_unquoted, word)
            if not words:
                if word in SHELL_WORDS or "=" in word:
                    return None
                start = token.start()
            words.append(Value(word))
            end = token.end(1)
        elif token[2] and words:
            commands.append((words, start, end))
            words = []
        else:
            return None
    return [*commands, (words, start, end)] if words else None


def _unquoted(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]
