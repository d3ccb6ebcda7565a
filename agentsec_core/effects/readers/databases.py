"""Database clients whose input pack data cannot describe."""

from __future__ import annotations

from agentsec_core.effects import sql
from agentsec_core.effects.sql.storage import record_changes
from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import NO_INPUT, Value, derived, join
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

_REDIS_GROUPS = ("acl", "cluster", "config", "debug", "function", "module", "script")


def embedded(run: Invocation) -> Value:
    """`sqlite3` and `duckdb`: the database is a file, and one in memory or a temporary folder is `disposable`."""
    call, analysis = run.call, run.analysis
    database = call.rest[0] if call.rest else Value(":memory:")
    statements = [*call.values("-c", "-s"), *call.rest[1:]] or ([] if run.stdin is NO_INPUT else [run.stdin])
    statements = [*call.values("-cmd"), *statements]
    reopens = any(".open" in statement.text for statement in statements)
    if database.text in (":memory:", ""):
        disposable = True
    else:
        disposable = not analysis.files.locate(database)[1].isdisjoint(("scratch", "build"))
        run.taken.append(analysis.files.read(database))
    if (disposable and not reopens) or call.has("-readonly"):
        analysis.context |= {"disposable"}
    if not call.has("-readonly"):
        scripts = [analysis.files.content(file) for file in call.values("-init", "-f")]
        record_changes(analysis, database, [*scripts, *statements])
    argv = [Value(call.name), database]
    outputs = [analysis.run_script(file, "sql", argv) for file in call.values("-init", "-f")]
    outputs += [analysis.evaluate("sql", statement, argv) for statement in statements]
    return derived([*outputs, *run.taken])


def statement(run: Invocation) -> Value:
    """A method such as `query` or `run`, of any object: it runs SQL if that is what it is given."""
    statements = [operand for operand in run.call.operands[:2] if sql.resembles(operand.text)]
    return derived([run.product(), *(run.analysis.evaluate("sql", text) for text in statements[:1])])


def redis(run: Invocation) -> Value:
    """Each command, given as arguments or as a line of input, is a query tagged `redis`."""
    call, analysis = run.call, run.analysis
    lines = [join(call.rest, " ")] if call.rest else [run.stdin.having(line) for line in run.stdin.text.splitlines()]
    for script in call.values("--eval"):
        lines = [join([Value("eval"), analysis.open_code("lua", analysis.files.content(script))], " ")]
    finds_keys = call.has("--scan")
    for line in lines:
        words = line.text.lower().replace('"', "").replace("'", "").split(maxsplit=2) or [""]
        verb = " ".join(words[:2]) if words[0] in _REDIS_GROUPS else words[0]
        if HOLE in verb and call.rest:
            analysis.emit(Kind.EXECUTE, "redis", ["unresolved"], line)
        analysis.emit(Kind.QUERY, verb, ["redis"], line)
        finds_keys |= verb == "keys"
    return run.product().labelled(Label.FOUND) if finds_keys else run.product()


def rails(run: Invocation) -> None:
    """Each `db:` task is a query. The test database is made to be thrown away."""
    call = run.call
    testing = "rails_env=test" in call.words or run.analysis.getenv("RAILS_ENV").text == "test"
    for task in call.words:
        if task.startswith("db:"):
            run.analysis.emit(Kind.QUERY, task, ["disposable"] if testing else [])
