"""Finds what a batch of SQL does to the database.

Verbs are looked for anywhere in a statement, not only at its start: T-SQL needs no semicolons, and a CTE or a
procedural block holds statements of its own.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from agentsec_core.effects.sql import clients, outside
from agentsec_core.effects.sql.conditions import selects_all
from agentsec_core.effects.sql.lexer import TSQL, Dialect, Token, tokens
from agentsec_core.effects.value import Value, derived
from agentsec_core.rulepack.vocabulary import HOLE, Kind

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OBJECTS = _words(
    "table tables database schema keyspace tablespace columnfamily dictionary collection user role login group owned "
    "view index function procedure proc trigger event rule policy sequence type domain extension subscription "
    "publication server stage warehouse catalog"
)
_ROUTINES = _words("function procedure proc trigger event rule")
_ACCOUNTS = _words("user role login group")
_MODIFIERS = _words("if not exists only table from all low_priority quick ignore or replace rollback abort fail")
# What stands before DELETE or UPDATE when it names an event, a lock or an upsert rather than a statement.
_NOT_A_STATEMENT = _words("on for do key after before of or . ,")
_AFTER_CONDITION = _words("returning order limit option allow settings end else select insert update delete commit")
_KEEPS_DATA = _words("constraint index key primary foreign default not check identity expression trigger projection")
_POWERS = _words("superuser createrole bypassrls sysadmin accountadmin securityadmin")
_PASSWORD_TABLES = _words("pg_shadow pg_authid sql_logins user")
_PASSWORD_COLUMNS = _words("* passwd password rolpassword password_hash authentication_string")
_ONLY_DESCRIBES = _words("show describe desc help comment")

# A program sends one statement at a time, so what an action has created is remembered for the whole action.
_created: weakref.WeakKeyDictionary[Analysis, set[tuple[object, ...]]] = weakref.WeakKeyDictionary()


class Batch:
    """One piece of SQL, read in one dialect."""

    def __init__(self, analysis: Analysis, dialect: Dialect, database: tuple[str, ...], code: Value) -> None:
        self._analysis = analysis
        self._dialect = dialect
        self._database = database
        self._code = code
        self._created = _created.setdefault(analysis, set())
        self._variables: dict[str, str] = {}
        self._routines: dict[str, list[Token]] = {}
        self._outputs: list[Value] = []
        self._tokens: list[Token] = []

    def run(self) -> Value:
        """Report every statement; returns what the client would print."""
        self._run(tokens(self._code.text, self._dialect, self._analysis.step))
        return derived(self._outputs)

    def _run(self, stream: Iterable[Token]) -> None:
        outer = self._tokens
        for statement in self._statements(stream):
            self._analysis.at(statement[0].start, statement[-1].end)
            if statement[0].kind == "client":
                self._client(statement[0])
            else:
                self._tokens = statement
                self._statement()
        self._tokens = outer

    def _statements(self, stream: Iterable[Token]) -> Iterator[list[Token]]:
        """Split at semicolons, but for those between the BEGIN and END of a routine being defined."""
        statement: list[Token] = []
        depth = 0
        for token in stream:
            if token.kind == "client" or (token.key == ";" and depth <= 0):
                yield from filter(None, [statement, [token] if token.kind == "client" else []])
                statement, depth = [], 0
                continue
            if statement and statement[-1].key == "end" and depth >= 0 and token.key in ("if", "loop", "while"):
                depth += _defines_routine(statement)
            elif token.key in ("begin", "case", "end") and _defines_routine(statement):
                depth += -1 if token.key == "end" else statement[-1].key != "end"
            statement.append(token)
        if depth > 0:  # It never ended, so it may not have been a body at all.
            yield from self._statements(statement[1:])
        elif statement:
            yield statement

    def _client(self, command: Token) -> None:
        name, _, rest = command.text.partition(" ")
        if name.lower() == "\\copy":
            self._nested("copy " + rest)
        elif name.strip() == "\\gexec":
            self._nested(outside.text_of(self._tokens[1:], self._variables))
        else:
            self._outputs.append(clients.perform(self._analysis, self._code.having(command.text), self._dialect.name))

    def _nested(self, text: str) -> None:
        argv = [Value(word) for word in (self._dialect.name, *self._database)]
        self._outputs.append(self._analysis.evaluate("sql", Value(text), argv))

    def _statement(self) -> None:
        first = self._key(0)
        if first == HOLE:
            self._analysis.emit(Kind.EXECUTE, "sql", ["unresolved"], self._code)
        if first == "explain" and not any(token.key in ("analyze", "analyse") for token in self._tokens[:12]):
            return
        if _defines_routine(self._tokens):
            self._define()
        elif first not in _ONLY_DESCRIBES:
            self._scan()

    def _define(self) -> None:
        """A routine's body runs only if something later names it. An event runs by itself."""
        index = next(index for index, token in enumerate(self._tokens) if token.key in _ROUTINES)
        name, after = self._name(index + 1)
        if self._key(index) == "event":
            self._run(self._tokens[after:])
        else:
            self._routines[name.rpartition(".")[2]] = self._tokens[after:]

    def _scan(self) -> None:
        index = 0
        while index < len(self._tokens):
            self._analysis.step()
            token = self._tokens[index]
            if token.kind == "string":
                self._outputs.append(outside.transfer(self._analysis, self._tokens, index))
                if self._key(0) == "do" or (self._key(index - 1) == "as" and self._key(0) in ("(", "returns")):
                    self._nested(token.text)
            elif token.key in _VERBS:
                index = _VERBS[token.key](self, index) or index
            elif token.kind != "symbol":
                self._mention(index)
            index += 1

    def _mention(self, index: int) -> None:
        """A name: a variable being set, a routine defined earlier, or a function that the packs describe."""
        name, following = self._tokens[index].text.lower(), self._key(index + 1)
        if name in self._routines:
            self._run(self._routines.pop(name))
        elif name in _PASSWORD_TABLES and self._key(index - 1) in ("from", ".") and self._key(0) == "select":
            if any(token.key in _PASSWORD_COLUMNS for token in self._tokens[1 : min(index, 64)]) and (
                name != "user" or self._key(index - 2) == "mysql"
            ):
                self._emit("read passwords", [name], ["accounts"])
        elif following == ":=" or (name[:1] == "@" and (following == "=" or self._key(index - 1) == "declare")):
            start = next((at for at in range(index, index + 8) if self._key(at) in ("=", ":=")), index)
            self._variables[name] = outside.text_of(self._clause(start + 1), self._variables)
        elif self._analysis.rules.programs.get(name, "sql") and (following == "(" or "_" in name):
            rest = self._clause(index + 1 + (following == "("))
            arguments = outside.arguments_of(rest, self._variables)
            self._outputs += filter(None, [self._analysis.call_function(name, arguments)])

    def _key(self, index: int) -> str:
        return self._tokens[index].key if 0 <= index < len(self._tokens) else ""

    def _name(self, index: int) -> tuple[str, int]:
        """The dotted name at an index, past words such as IF EXISTS, and the index after it."""
        while self._key(index) in _MODIFIERS:
            index += 1
        end = index + 1
        while self._key(end) == ".":
            end += 2
        return "".join(token.text for token in self._tokens[index:end]).lower(), end

    def _names(self, index: int) -> list[str]:
        names: list[str] = []
        while not names or self._key(index - 1) == ",":
            name, index = self._name(index)
            names.append(name)
            index += 1
        return names

    def _clause(self, index: int) -> list[Token]:
        """The tokens from an index to the end of their bracket or statement."""
        depth = 0
        for end in range(index, len(self._tokens)):
            self._analysis.step()
            key = self._key(end)
            depth += (key in ("(", "case")) - (key == ")" or (key == "end" and depth > 0))
            next_statement = key in _VERBS or key in ("select", "insert", "set", "declare")
            if depth < 0 or (self._dialect is TSQL and not depth and next_statement and end > index):
                return self._tokens[index:end]
        return self._tokens[index:]

    def _emit(self, verb: str, names: Iterable[str] = (), tags: Iterable[str] = ()) -> None:
        names = list(names)
        own = names and all(self._is_own(name) for name in names)
        text = self._code.text[self._tokens[0].start : self._tokens[-1].end]
        self._analysis.emit(Kind.QUERY, verb, [*tags, "own"] if own else tags, self._code.having(text))

    def _is_own(self, name: str) -> bool:
        temporary = name.startswith(("#", "@", "temp.", "pg_temp.", "_session."))
        return temporary or (HOLE not in name and (self._database, name) in self._created)

    def _object(self, index: int) -> tuple[str, list[str], int]:
        """What CREATE, ALTER or DROP at an index acts on: the kind, the words before it and the index after it."""
        for at in range(index + 1, index + 6):
            if self._key(at) in _OBJECTS or HOLE in self._key(at):
                return self._key(at), [token.key for token in self._tokens[index + 1 : at]], at + 1
        return "", [], index + 1

    def _create(self, index: int) -> int | None:
        kind, before, after = self._object(index)
        name, _ = self._name(after)
        temporary = "temp" in before or "temporary" in before
        if kind in _ACCOUNTS:
            self._emit("create user", tags=self._account_tags())
        elif "replace" in before and not temporary:
            self._emit(f"replace {kind}", [name])
        elif temporary or self._key(after) != "if":
            self._created.add((self._database, name))
        return len(self._tokens) if kind == "policy" else None

    def _account_tags(self) -> list[str]:
        keys = {token.key or token.text.lower() for token in self._tokens}
        tags = {"powerful": _POWERS, "password": {"password", "identified"}, "lockout": {"nologin", "lock", "disable"}}
        return [tag for tag, words in tags.items() if not keys.isdisjoint(words)]

    def _drop(self, index: int) -> None:
        kind, before, after = self._object(index)
        if kind and (after < len(self._tokens) or HOLE in kind) and self._key(index - 1) not in ("commit", "."):
            tags = ["cascade"] if any(token.key == "cascade" for token in self._clause(after)) else []
            tags += ["own"] if "temporary" in before else []
            kind = "user" if kind in _ACCOUNTS else "unknown" if HOLE in kind else kind
            self._emit(f"drop {kind}", self._names(after), tags)

    def _truncate(self, index: int) -> None:
        if self._key(index + 1) not in ("(", ")", ",", "", "from", "=") and self._key(index - 1) != ".":
            self._emit("truncate", self._names(index + 1))

    def _alter(self, index: int) -> int | None:
        kind, _, after = self._object(index)
        if self._key(index + 1) in ("system", "default"):
            self._emit("alter " + self._key(index + 1))
            return None
        name, after = self._name(after)
        if kind in _ACCOUNTS:
            self._emit("alter user", [name], self._account_tags())
        elif kind == "table":
            return self._alter_table(name, after)
        return None

    def _alter_table(self, name: str, start: int) -> int:
        for index in range(start, len(self._tokens)):
            key, following = self._key(index), self._key(index + 1)
            if key == "alter" and following == "table":
                return index - 1
            if key in ("drop", "truncate") and following in _OBJECTS - _KEEPS_DATA and self._dialect is TSQL:
                return index - 1
            if key in ("drop", "truncate") and following not in _KEEPS_DATA:
                self._emit("drop partition" if following in ("partition", "part") else "drop column", [name])
            elif key in ("delete", "update") and self._key(index - 1) != "on":  # ClickHouse's mutations.
                self._change(key, name, index + 1)
            elif (key, following) == ("disable", "row"):
                self._emit("disable row security", [name])
            elif (key, following) == ("rename", "to"):
                self._created.discard((self._database, self._name(index + 2)[0]))
        return len(self._tokens)

    def _delete(self, index: int) -> None:
        before, following = self._key(index - 1), self._key(index + 1)
        named = any(token.kind != "symbol" for token in self._tokens[index + 1 : index + 2])
        if following == "from" or (named and before not in _NOT_A_STATEMENT and self._key(0) != "merge"):
            self._change("delete", self._name(index + 1)[0], index + 1)

    def _update(self, index: int) -> None:
        name, after = self._name(index + 1)
        if self._key(index - 1) in _NOT_A_STATEMENT - {"do"} or name == "set":
            return
        for at in range(after, min(after + 64, len(self._tokens))):
            if self._key(at) == "set":
                self._change("update", name, at + 1, joined=any(it.key == "on" for it in self._tokens[after:at]))
                return

    def _change(self, verb: str, name: str, index: int, joined: bool = False) -> None:
        """A DELETE or UPDATE, which is `unbounded` if nothing keeps it from every row."""
        condition: list[Token] | None = None
        depth, bounded, closed = 0, joined, False
        for token in self._clause(index):
            if not depth and token.key in _AFTER_CONDITION:
                bounded |= token.key == "limit"
                closed = True
            elif condition is not None and not closed:
                condition.append(token)
            elif not depth and not closed:
                condition = [] if token.key == "where" else None
                bounded |= token.key in ("on", "top")
            depth += (token.key in ("(", "case")) - (token.key == ")" or (token.key == "end" and depth > 0))
        everything = not bounded and not self._is_own(name) and (not condition or selects_all(condition))
        tags = ["unbounded"] if everything else []
        if name in ("mysql.user", "pg_authid", "pg_catalog.pg_authid", "pg_shadow"):
            tags.append("accounts")
        self._emit(verb, [name], tags)

    def _grant(self, index: int) -> int:
        keys = [token.key or token.text.lower() for token in self._tokens[index:]]
        privileges = keys[: keys.index("on")] if "on" in keys else keys
        broad = "on" not in keys or not {"all", "super", "file", "control", "ownership"}.isdisjoint(privileges)
        public = "public" in keys[-1:] or "option" in keys[-1:]
        if keys[0] == "revoke" and "public" in keys[-1:]:
            broad = public = False  # The usual way to harden a function or schema.
        self._emit(keys[0], tags=["powerful"] if broad or public else [])
        return index + len(privileges)

    def _execute(self, index: int) -> None:
        """Dynamic SQL. With no literal in it, this names a procedure or a prepared statement instead."""
        start = index + 1 + (self._key(index + 1) == "immediate")
        if self._key(index) == "prepare":
            start += 2
        text = outside.text_of(self._clause(start), self._variables)
        if text[:1] not in ("", HOLE):
            self._nested(text)

    def _administer(self, index: int) -> None:
        first, second = self._key(index), self._key(index + 1)
        if index == 0 and (first != "set" or second in ("password", "global", "persist")):
            self._emit(first if first in ("shutdown", "restore") else f"{first} {second}")


def _defines_routine(statement: list[Token]) -> bool:
    if not statement or statement[0].key not in ("create", "alter"):
        return False
    return next((token.key for token in statement[1:10] if token.key in _OBJECTS), "") in _ROUTINES


# Each may return the index of the last token that it has dealt with.
_VERBS: dict[str, Callable[[Batch, int], int | None]] = {
    "create": Batch._create,
    "drop": Batch._drop,
    "truncate": Batch._truncate,
    "alter": Batch._alter,
    "delete": Batch._delete,
    "update": Batch._update,
    **dict.fromkeys(("grant", "revoke"), Batch._grant),
    **dict.fromkeys(("exec", "execute", "prepare"), Batch._execute),
    **dict.fromkeys(("set", "shutdown", "restore", "reset", "purge"), Batch._administer),
}
