"""The way in: an action or a piece of code goes in, its effects come out."""

import os
from collections.abc import Callable

from agentsec_core.effects import tools
from agentsec_core.effects.analysis import Analysis
from agentsec_core.effects.value import LimitError, Value
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.rulepack.vocabulary import Kind
from agentsec_core.values import Action, Profile

Prepare = Callable[[Analysis], None]


def analyse_action(action: Action, rules: RuleSet, profile: Profile, prepare: Prepare | None = None) -> Analysis:
    """The effects of a tool call. `prepare` may tell the analysis what earlier calls have left behind."""
    call = tools.ToolCall(action, rules)
    cwd = None if action.cwd is None else os.fspath(action.cwd)
    analysis = Analysis(rules, profile, cwd, call.text)
    if prepare:
        prepare(analysis)
    return bounded(analysis, call.perform)


def analyse_code(code: str, language: str, rules: RuleSet, profile: Profile, cwd: str | None) -> Analysis:
    """The effects of running a piece of code."""

    def perform(analysis: Analysis) -> None:
        analysis.emit(Kind.TOOL, language, [language], Value(f"{language}: {code}"))
        tools.run_code(analysis, language, code)

    return bounded(Analysis(rules, profile, cwd, code), perform)


def bounded(analysis: Analysis, work: Callable[[Analysis], None]) -> Analysis:
    """Do the work, and record it as unread if it goes past a limit."""
    try:
        work(analysis)
    except LimitError as error:
        analysis.unread(str(error))
    except RecursionError:
        analysis.unread("it is nested too deeply")
    return analysis
