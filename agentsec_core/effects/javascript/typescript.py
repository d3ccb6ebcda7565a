"""Blanks out TypeScript's common type syntax, keeping every position, so that the JavaScript grammar can read the rest.

Left in, a single annotated parameter makes the parser lose the whole function.
"""

import re
from collections.abc import Callable

_TOKEN = re.compile(
    r"""(//[^\n]*|/\*.*?(?:\*/|\Z))|[\w$]+|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?"""
    r"|=>|\?[?.]|[!=]==?|&&|\|\||\S",
    re.DOTALL,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_TYPE_PREFIXES = ("|", "&", "typeof", "keyof", "readonly", "new", "asserts", "-")
_MODIFIERS = ("private", "public", "protected", "readonly", "abstract", "override", "declare")
_LONGEST_TYPE = 512


def without_types(text: str, step: Callable[[], None]) -> str:
    """The text with spaces in place of annotations, casts, type arguments and declarations of types."""
    matches = [match for match in _TOKEN.finditer(text) if not match[1]]
    scanner = _Scanner([match[0] for match in matches], step)
    pieces, position = [], 0
    for first, after in scanner.types():
        start, end = matches[first].start(), matches[after - 1].end()
        pieces += [text[position:start], re.sub(r"[^\n]", " ", text[start:end])]
        position = end
    return "".join([*pieces, text[position:]])


def _is_word(token: str) -> bool:
    return token.replace("$", "_").isidentifier()


class _Scanner:
    def __init__(self, tokens: list[str], step: Callable[[], None]) -> None:
        self._tokens = tokens
        self._step = step
        self._open = [""]
        """The brackets, `?` and `case` still open; `class` stands for a class's body, `let` for a declaration."""
        self._class_follows = False

    def _at(self, index: int) -> str:
        return self._tokens[index] if 0 <= index < len(self._tokens) else ""

    def types(self) -> list[tuple[int, int]]:
        """The ranges of tokens that only describe types."""
        found, index = [], 0
        while index < len(self._tokens):
            self._step()
            end = min(self._annotation(index) or self._declaration(index), len(self._tokens))
            if end > index:
                found.append((index, end))
            else:
                self._track(self._tokens[index])
            index = max(end, index + 1)
        return found

    def _track(self, token: str) -> None:
        top = self._open[-1]
        if top == "let" and token in ("=", ";", "of", "in"):
            self._open.pop()
        elif token in ("(", "[", "{", "?", "case", "let", "const", "var"):
            body = token == "{" and self._class_follows
            self._open.append("class" if body else "let" if token in ("const", "var") else token)
            self._class_follows &= not body
        elif token in (")", "]", "}"):
            while len(self._open) > 1 and self._open.pop() in ("?", "case", "let"):
                pass
        elif token == ":" and top in ("?", "case"):
            self._open.pop()
        self._class_follows |= token == "class"

    def _annotation(self, index: int) -> int:
        before, token, after = self._at(index - 1), self._at(index), self._at(index + 1)
        top = self._open[-1]
        follows_value = _is_word(before) or before[-1:] in (")", "]", "}", "'", '"', "`")
        if token == ":" and (top in ("(", "let", "class") or (before == ")" and top not in ("?", "case"))):
            return self._after_type(index + 1)
        if token == "?" and after in (":", ",", ")"):
            return index + 1
        if token == "!" and follows_value and after in (".", ",", ")", ";", "]", "[", ":", "}"):
            return index + 1
        if token in ("as", "satisfies") and follows_value and not self._in_import(index):
            return self._after_type(index + 1)
        if token == "<" and _is_word(before):
            end = self._after_group(index)
            plain = {";", "&&", "||", "("}.isdisjoint(self._tokens[index:end])
            return end if plain and self._at(end) in ("(", "{", "extends", "implements") else 0
        return 0

    def _in_import(self, index: int) -> bool:
        if self._open[-1] != "{" or self._at(index - 2) not in ("{", ","):
            return False
        return self._at(index + 2) in (",", "}")

    def _declaration(self, index: int) -> int:
        start = index + (self._at(index) == "export")
        token, name = self._at(start), self._at(start + 1)
        if not _is_word(name) or self._at(index - 1) == ".":
            return 0
        if token in _MODIFIERS and start == index:
            return index + 1
        if token == "implements":
            return self._after_type(start + 1)
        if token in ("interface", "enum") and "{" in self._tokens[start : start + 16]:
            return self._after_group(self._tokens.index("{", start))
        if token == "type":
            equals = self._after_group(start + 2) if self._at(start + 2) == "<" else start + 2
            return self._after_type(equals + 1) if self._at(equals) == "=" else index + 1
        return 0

    def _after_group(self, index: int) -> int:
        """The index after the bracket that closes the one at an index, or 0 if none does soon."""
        opener, depth = self._at(index), 0
        for at in range(index, min(index + _LONGEST_TYPE, len(self._tokens))):
            self._step()
            depth += (self._tokens[at] == opener) - (self._tokens[at] == _CLOSERS[opener])
            if not depth:
                return at + 1
        return 0

    def _after_type(self, index: int) -> int:
        while True:
            while self._at(index) in _TYPE_PREFIXES:
                index += 1
            opener = self._at(index)
            index = self._after_group(index) if opener in _CLOSERS else index + 1
            while index and self._at(index) in ("<", "["):
                index = self._after_group(index)
            if not index or not (self._at(index) in ("|", "&", ".", "is") or (opener, self._at(index)) == ("(", "=>")):
                return index
            index += 1
