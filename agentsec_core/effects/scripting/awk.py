"""Cuts an awk program down to the files that it opens, if it does nothing else but compute and print.

A shell script's branches and loops bring the same program up hundreds of times, with other variables each time.
"""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence

from agentsec_core.effects.scripting.lexer import Lexer, Token
from agentsec_core.rulepack.vocabulary import HOLE

_LONGEST = 16_384
_REACHES_OUT = ("system", "ENVIRON", "@", HOLE)


def reduced(text: str) -> str:
    """A program with the same effects."""
    return text if len(text) > _LONGEST or any(word in text for word in _REACHES_OUT) else _reduce(text)


@functools.lru_cache(maxsize=32)
def _reduce(text: str) -> str:
    names, opened = Counter[str](), Counter[str]()
    for tokens in _levels(Lexer(text, "awk", lambda: None).tokens()):
        prints = False
        for index, token in enumerate(tokens):
            if token.kind == "name":
                names[token.text] += 1
                prints |= token.text in ("print", "printf")
                if token.text == "getline":
                    opened[_source(tokens[index + 1 : index + 5])] += 1
            elif token.kind == "operator":
                prints &= token.text != ";"
                if ("|" in token.text and token.text != "||") or (prints and ">" in token.text):
                    return text
    # A name that occurs nowhere else still holds what the command line gave it.
    if any(names[name] != count for name, count in opened.items()):
        return text
    return "".join(f"getline <{name};" for name in opened)


def _levels(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    yield tokens
    for token in tokens:
        if token.children:
            yield from _levels(token.children)


def _source(after: Sequence[Token]) -> str:
    """The variable in `getline [line] <variable`, or nothing for any other form."""
    match [(it.kind, it.text) for it in (after[1:] if after and after[0].kind == "name" else after)]:
        case [("operator", "<"), ("name", name)] | [("operator", "<"), ("name", name), ("operator", ";" | ">"), *_]:
            return name if name.isidentifier() else ""
    return ""
