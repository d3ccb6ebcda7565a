"""Splits SQL into tokens the way one database and its client would.

sqlglot's tokenizer cannot do this part: it drops MySQL's executable comments, knows no client commands and gives up
on an unclosed quote, though a client runs everything before it. It also takes 0.2 s to import, which a SELECT
should not pay.
"""

import functools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from agentsec_core.effects.decoding import unescape
from agentsec_core.effects.value import Value


class Dialect(NamedTuple):
    """Where databases disagree on what is code and what is only a string or a comment."""

    name: str
    client: str
    """A pattern for a line that the client takes for itself when it stands where a statement could start."""
    backslashes: bool = False
    dollars: bool = False
    brackets: bool = False
    nesting: bool = False


POSTGRES = Dialect("postgres", r"(?!)", dollars=True, nesting=True)
MYSQL = Dialect("mysql", r"(?:system|source|pager|tee|delimiter)[ \t]", backslashes=True)
SQLITE = Dialect("sqlite", r"\.[a-z]", brackets=True)
TSQL = Dialect("tsql", r":?!!|:[a-z]", brackets=True, nesting=True)
_DIALECTS = {
    name: dialect
    for dialect, names in (
        (POSTGRES, "postgres postgresql psql psycopg psycopg2 asyncpg cockroach"),
        (MYSQL, "mysql mariadb pymysql"),
        (SQLITE, "sqlite sqlite3"),
        (TSQL, "tsql mssql sqlcmd"),
        (Dialect("duckdb", SQLITE.client, dollars=True, nesting=True), "duckdb"),
        (Dialect("oracle", r"(?:host|spool)[ \t]|[!@]"), "oracle"),
        (Dialect("cql", r"source[ \t]", dollars=True), "cql"),
        (Dialect("snowflake", r"!", backslashes=True, dollars=True), "snowflake"),
        (Dialect("clickhouse", r"(?!)", backslashes=True, dollars=True, nesting=True), "clickhouse"),
    )
    for name in names.split()
}
_DISPUTED = re.compile(r"[\\#$\[]|/\*|--\S")
_COMMENT_EDGE = re.compile(r"/\*|\*/")
_END_OF_ROWS = re.compile(r"^\\\.\r?$", re.MULTILINE)


def dialects_for(hint: str, text: str) -> list[Dialect]:
    """The dialect that a hint names, or else each one that might read the text differently."""
    if dialect := _DIALECTS.get(hint.lower()):
        return [dialect]
    return [POSTGRES, MYSQL, SQLITE, TSQL] if _DISPUTED.search(text) else [POSTGRES]


class Token(NamedTuple):
    kind: str
    """`word`, `name` (quoted), `string`, `symbol` or `client` (a whole command)."""
    text: str
    """Without its quotes."""
    key: str
    """What to compare with: a word in lower case, a symbol as it is, and nothing for the rest."""
    start: int
    end: int


@functools.cache
def _patterns(dialect: Dialect) -> tuple[re.Pattern[str], re.Pattern[str]]:
    mysql = dialect.name == "mysql"
    escaped = r"(?:[^{0}\\]++|\\.|{0}{0})*+{0}?"
    plain = r"(?:[^{0}]++|{0}{0})*+{0}?"
    body = escaped if dialect.backslashes else plain
    parts = {
        "skip": r"--(?=\s|\Z)[^\n]*|#[^\n]*|/\*M?!\d*|\*/(?!\*)" if mysql else r"--[^\r\n]*",
        "comment": r"/\*",
        "client": r"\\[gG]|\\[!.][^\n]*" if mysql else r"\\(?:!|copy\b)[^\n]*|\\[a-z][^\n\\]*",
        "escaped": "e'" + escaped.format("'") if dialect.dollars else "(?!)",
        "string": "n?'" + body.format("'") + ('|"' + body.format('"') if mysql else ""),
        "dollar": r"\$(?:[^\W\d]\w*)?\$" if dialect.dollars else "(?!)",
        "name": '"' + body.format('"') + "|`" + plain.format("`") + (r"|\[[^\]]*+\]?" if dialect.brackets else ""),
        "word": r"[\w\x00@#][\w\x00$@]*" if mysql else r"[\w\x00@#][\w\x00$@#]*",
        "symbol": r"\|\||[<>!:]=|<>|::|\S",
    }
    token = r"\s*+(?:" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in parts.items()) + ")"
    return re.compile(token, re.I | re.S), re.compile(rf"\s*+(?P<client>(?:{dialect.client})[^\n]*)", re.I)


def tokens(text: str, dialect: Dialect, step: Callable[[], None]) -> Iterator[Token]:
    """The tokens of any text. The client's own ends of a statement (`GO`, a new delimiter) are given as `;`."""
    pattern, client = _patterns(dialect)
    position, fresh, delimiter = 0, True, ";"
    first = previous = ""
    rows_follow = False
    # sqlcmd's commands may start any line, since its statements need no semicolon.
    while match := ((fresh or dialect is TSQL) and client.match(text, position)) or pattern.match(text, position):
        step()
        kind = match.lastgroup or ""
        start, position = match.span(kind)
        if delimiter != ";" and text.startswith(delimiter, start):
            token = Token("symbol", ";", ";", start, start + len(delimiter))
        elif kind in ("skip", "comment"):
            position = _after_comment(text, position, dialect, step) if kind == "comment" else position
            continue
        else:
            token = _token(kind, text, start, position, delimiter)
        position = token.end
        if token.kind == "client" and token.text.lower().startswith("delimiter"):
            delimiter = (token.text.split()[1:] or [";"])[0]
            continue
        if dialect is TSQL and token.key == "go":
            token = token._replace(key=";")
        first = token.key if fresh else first
        rows_follow |= dialect is POSTGRES and (first, previous, token.key) == ("copy", "from", "stdin")
        fresh, previous = token.key == ";" or token.kind == "client", token.key
        yield token
        if fresh and rows_follow:
            rows_follow, line_end = False, text.find("\n", position)
            if not text[position:line_end].strip() and (end := _END_OF_ROWS.search(text, position)):
                position = end.end()


def _token(kind: str, text: str, start: int, end: int, delimiter: str) -> Token:
    raw = text[start:end]
    if kind == "word" and delimiter in raw:
        raw = raw[: raw.index(delimiter)]  # END$$
    if kind in ("word", "symbol"):
        return Token(kind, raw, raw.lower(), start, start + len(raw))
    if kind == "client":
        return Token(kind, raw, "", start, end)
    if kind == "dollar":
        close = text.find(raw, end)
        close = len(text) if close < 0 else close
        return Token("string", text[end:close], "", start, min(close + len(raw), len(text)))
    raw = raw.lstrip("eEnN")
    quote = "]" if raw[0] == "[" else raw[0]
    inner = raw[1:].removesuffix(quote).replace(quote * 2, quote)
    if kind == "escaped":
        inner = unescape(Value(inner)).text
    return Token("name" if kind == "name" else "string", inner, "", start, end)


def _after_comment(text: str, position: int, dialect: Dialect, step: Callable[[], None]) -> int:
    if not dialect.nesting:
        end = text.find("*/", position)
        return len(text) if end < 0 else end + 2
    depth = 1
    for edge in _COMMENT_EDGE.finditer(text, position):
        step()
        depth += 1 if edge[0] == "/*" else -1
        if not depth:
            return edge.end()
    return len(text)
