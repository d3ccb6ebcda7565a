"""Steps through a run of tokens."""

from collections.abc import Sequence

from agentsec_core.effects.scripting.lexer import Token

END = Token("operator", ";", 0, 0)
CONDITIONS = {"if", "unless", "else", "elsif", "elseif", "case", "when", "while", "until", "and", "or", "rescue"}
KEYWORDS = CONDITIONS | {"do", "then", "end", "for", "foreach", "in", "as", "with", "return", "to"}


class Cursor:
    """A place in a run of tokens."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._index = 0

    def __bool__(self) -> bool:
        return self._index < len(self._tokens)

    def peek(self, ahead: int = 0) -> Token:
        index = self._index + ahead
        return self._tokens[index] if 0 <= index < len(self._tokens) else END

    def take(self) -> Token:
        self._index += 1
        return self.peek(-1)

    def sees(self, kind: str, *texts: str) -> bool:
        token = self.peek()
        return token.kind == kind and token.text in texts

    def skips(self, kind: str, *texts: str) -> bool:
        found = self.sees(kind, *texts)
        self._index += found
        return found

    def sees_value(self) -> bool:
        token = self.peek()
        return token.kind != "operator" and not (token.kind == "name" and token.text in KEYWORDS)
