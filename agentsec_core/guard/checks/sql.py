"""Holds SQL, on its syntax tree, to an allowlist of statements and tables, and a stranger to their own rows."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import traverse_scope

from agentsec_core.guard.recent import Recent
from agentsec_core.limits import MAX_SQL_CHARS
from agentsec_core.settings.policy import Arguments

# Where these read a text differently, as with a backslash in a string, every reading must pass.
_DIALECTS = ("sqlite", "postgres", "mysql")
_UNFOLDING = ("json_each", "json_tree", "jsonb_each", "json_array_elements", "jsonb_array_elements")
_OUTSIDE = ("load", "read", "write", "file", "sleep", "dblink", "exec", "_to_xml", "pg_", "lo_", "xp_", "sys", "config")


@Recent
def refusal(text: str, limits: Arguments) -> str:
    """Why the text is not allowed, or nothing."""
    readings = _readings(text)
    if isinstance(readings, str):
        return readings
    return next((problem for it in readings for problem in _problems(it, limits)), "")


def _readings(text: str) -> list[exp.Expr] | str:
    """The one statement as each dialect reads it, or why there is none."""
    if len(text) > MAX_SQL_CHARS:
        return f"it is longer than {MAX_SQL_CHARS} characters"
    if "/*!" in text or "/*M!" in text:
        return "it holds a comment that MySQL runs"
    readings = []
    for dialect in _DIALECTS:
        try:
            parser = sqlglot.Dialect.get_or_raise(dialect)
            tokens = parser.tokenize(text)
            if tokens and tokens[0].token_type in parser.tokenizer_class.COMMANDS:
                return f"{tokens[0].text.upper()} is not allowed"
            readings.append([it for it in parser.parser().parse(tokens, text) if it is not None])
        except (SqlglotError, RecursionError):
            continue
    if not readings:
        return "it cannot be parsed"
    return [it[0] for it in readings] if all(len(it) == 1 for it in readings) else "it must be exactly one statement"


def _problems(statement: exp.Expr, limits: Arguments) -> Iterator[str]:
    allowed = [name.lower() for name in limits.statements or ("select",)]
    kinds = (exp.Select, exp.SetOperation, exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.Into, exp.Command)
    for node in (statement, *statement.find_all(*kinds)):
        kind = "select" if isinstance(node, exp.SetOperation | exp.Subquery) else node.key
        if kind not in allowed and (kind != "select" or node is statement):
            yield f"{kind.upper()} is not allowed"
    for function in statement.find_all(exp.Anonymous, exp.ReadCSV):
        name = (function.name if isinstance(function, exp.Anonymous) else function.sql_name()).lower()
        if any(part in name for part in _OUTSIDE):
            yield f"the function {name} reaches outside the tables"
    if limits.tables:
        yield from _other_tables(statement, [name.lower() for name in limits.tables])


def _other_tables(statement: exp.Expr, allowed: list[str]) -> Iterator[str]:
    # A name stands for a CTE only where that is in scope; elsewhere it is the real table.
    ctes = {
        id(table)
        for scope in traverse_scope(statement)
        for table in scope.tables
        if not table.db and table.name in scope.cte_sources
    }
    tables = [it for it in statement.find_all(exp.Table) if id(it) not in ctes and not _unfolds_a_value(it)]
    names = [".".join(part.name for part in it.parts) for it in tables]
    names += [it.args["field"].name for it in statement.find_all(exp.In) if it.args.get("field")]  # SQLite's `IN t`.
    for name in names:
        if not any(fnmatchcase(name.lower(), pattern) for pattern in allowed):
            yield f"the table {name or 'function'} is not allowed"


def _unfolds_a_value(table: exp.Table) -> bool:
    """Whether it is a function that makes rows of its arguments and reads nothing else."""
    function = table.this
    is_known = isinstance(function, exp.Anonymous) and function.name.lower() in _UNFOLDING
    return not table.db and (is_known or isinstance(function, exp.GenerateSeries))


@Recent
def hides_owners(text: str, owner_keys: frozenset[str], identities: frozenset[str]) -> bool:
    """Whether a query reads a table of people, yet neither keeps to one of `identities` nor shows whose each row is."""
    if isinstance(readings := _readings(text), str):
        return True
    for select in (select for it in readings for select in it.find_all(exp.Select)):
        tables = [it.name.lower() for it in select.find_all(exp.Table) if it.parent_select is select]
        if owner_keys.isdisjoint(it.removesuffix("s") for it in tables) or _keeps_to(select, identities):
            continue
        shown = [it.unalias() for it in select.expressions]
        if all(isinstance(it, exp.Count) for it in shown) and not select.args.get("group"):
            continue
        is_plain = select.parent_select is None and not any(it.find(exp.Func, exp.DPipe, exp.Literal) for it in shown)
        if not (is_plain and any(it.is_star or "email" in it.name.lower() for it in shown)):
            return True
    return False


def _keeps_to(select: exp.Select, identities: frozenset[str]) -> bool:
    where = select.args.get("where")
    terms = where.this.flatten() if where and isinstance(where.this, exp.And) else [where and where.this]
    return any(
        one.find(exp.Column) and isinstance(other, exp.Literal) and other.name.lower() in identities
        for term in terms
        if isinstance(term, exp.EQ)
        for one, other in ((term.left, term.right), (term.right, term.left))
    )
