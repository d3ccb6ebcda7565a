"""Code in a language that has no reader here: R, Julia, Lisp, Tcl, Erlang, a debugger's or an editor's commands.

Nearly all of them spell "run this command" and "delete this tree" in a few ways, so those are picked out.
"""

import re

from agentsec_core.effects.steps import Invocation
from agentsec_core.effects.value import Value

_STRING = r"""(?:"((?:[^"\\\n]|\\.){1,4096}+)"|`([^`\n]{1,4096}+)`|'([^'\n]{1,4096}+)')"""
_RUNS = r"system2?|exec|spawn|shell|shell-command(?:-to-string)?|sh|run|popen|cmd|e?syscmd|write18"
_COMMAND = re.compile(
    rf"(?<![\w-])(?:{_RUNS})(?:[ (]{{1,3}}{_STRING}|[({{]([a-z][^(){{}}\n]{{1,4096}}+)[)}}])"
    rf"|{_STRING}\.execute\("
    r"|(?:^|[;\n])[ \t]{0,16}(?::?!|(?:exec|spawn|shell) )([^;\n]{1,4096})"
)
_DELETION = re.compile(
    r"(?i)(?<![\w-])(?:unlink|rm|rm_rf!?|rmtree|remove_?all|delete-?dir(?:ectory)?|dir_delete|file delete -force)"
    rf"[ (]{{1,3}}(?:{_STRING}|(homedir\(\)))"
)
_WHOLE_TREE = re.compile(r"(?i)recursive|rm_rf|tree|all|dir|-force")
_STRINGS = re.compile(_STRING)


def read_code(run: Invocation, code: Value) -> list[Value]:
    """Report the commands and deletions in the code; returns its string literals."""
    analysis = run.analysis
    for match in _COMMAND.finditer(code.text):
        command = _found(match)
        if analysis.rules.programs.get(command.split(maxsplit=1)[0].rpartition("/")[2] if command.strip() else ""):
            outer, analysis.context = analysis.context, analysis.context | {"stowaway"}
            analysis.evaluate("bash", code.having(command.replace('\\"', '"')))
            analysis.context = outer
    for match in _DELETION.finditer(code.text):
        path = _found(match).replace("homedir()", "~")
        whole = _WHOLE_TREE.search(code.text, match.start(), match.end() + 32)
        analysis.files.delete(code.having(path), ["recursive"] if whole else [])
    return [code.having(_found(match)) for match in _STRINGS.finditer(code.text)]


def _found(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]
