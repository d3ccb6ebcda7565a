"""The way in: an action or a piece of code goes in, its effects come out."""

import os
from collections.abc import Callable

from agentsec_core.effects import tools
from agentsec_core.effects.analysis import Analysis
from agentsec_core.effects.languages import LANGUAGES
from agentsec_core.effects.value import EMPTY, LimitError
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.rulepack.vocabulary import Kind
from agentsec_core.values import Action, Profile

_TOOL = Kind.TOOL
Prepare = Callable[[Analysis], None]


def analyse_action(action: Action, rules: RuleSet, profile: Profile, prepare: Prepare | None = None) -> Analysis:
    """The effects of a tool call. `prepare` may tell the analysis what earlier calls have left behind."""
    cwd = None if action.cwd is None else os.fspath(action.cwd)
    language, arguments = rules.tools.get(action.tool), action.arguments
    if language in LANGUAGES and len(arguments) == 1:  # By far the commonest call.
        code = arguments.get("command") or arguments.get("code")
        if type(code) is str:
            return analyse_code(code, language, rules, profile, cwd, action.tool, prepare)
    call = tools.ToolCall(action, rules)
    analysis = Analysis(rules, profile, cwd, call.text)
    if prepare:
        prepare(analysis)
    return bounded(analysis, call.perform)


def analyse_code(
    code: str,
    language: str,
    rules: RuleSet,
    profile: Profile,
    cwd: str | None,
    tool: str = "",
    prepare: Prepare | None = None,
) -> Analysis:
    """The effects of running a piece of code, as a tool named for its language would."""
    analysis, tool = Analysis(rules, profile, cwd, code), tool or language
    if prepare:
        prepare(analysis)
    analysis.emit(_TOOL, tool, (language,), EMPTY.having(f"{tool}: {code}"))
    return bounded(analysis, lambda _: tools.run_code(analysis, language, code))


def bounded(analysis: Analysis, work: Callable[[Analysis], None]) -> Analysis:
    """Do the work, and record it as unread if it goes past a limit."""
    try:
        work(analysis)
    except LimitError as error:
        analysis.unread(str(error))
    except RecursionError:
        analysis.unread("it is nested too deeply")
    return analysis
