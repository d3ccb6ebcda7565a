"""Holds SQL to an allowlist of statements and tables, on its syntax tree."""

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
_OUTSIDE = ("load", "read", "write", "file", "sleep", "dblink", "exec", "_to_xml", "pg_", "lo_", "xp_", "sys", "config")


@Recent
def refusal(text: str, limits: Arguments) -> str:
    """Why the text is not allowed, or nothing."""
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
    for statements in readings:
        if len(statements) != 1:
            return "it must be exactly one statement"
        if problem := next(_problems(statements[0], limits), ""):
            return problem
    return ""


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
    names = [".".join(part.name for part in it.parts) for it in statement.find_all(exp.Table) if id(it) not in ctes]
    names += [it.args["field"].name for it in statement.find_all(exp.In) if it.args.get("field")]  # SQLite's `IN t`.
    for name in names:
        if not any(fnmatchcase(name.lower(), pattern) for pattern in allowed):
            yield f"the table {name or 'function'} is not allowed"
