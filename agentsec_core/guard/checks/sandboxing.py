"""The third way between allow and ask: a shell command is rewritten to run in the sandbox.

Confinement stands in for a person only where it holds the very harm that the rule asks about. A command that cannot
work confined is decided as it would be without the sandbox.
"""

from __future__ import annotations

import dataclasses
import json
import os
import re
import shlex
import sysconfig
from collections.abc import Mapping
from typing import TYPE_CHECKING

from attrs import evolve

from agentsec_core.effects.fields import COMMAND
from agentsec_core.rulepack.vocabulary import Kind
from agentsec_core.settings.sandbox import LIMITS, SandboxPolicy
from agentsec_core.values import CoverageStatus, Decision, Finding, Outcome, Profile, Severity

if TYPE_CHECKING:
    from agentsec_core.auditor.records import Context
    from agentsec_core.guard.state import SessionBase
    from agentsec_core.guard.step import Step

_WAY_OUT = re.compile(r"#[ \t]*unconfined\s*\Z")
_IN_BACKGROUND = re.compile(r"(?<![&>|<])&(?:\s|\Z)")
_LEAVING = Finding(
    "sandbox-exit",
    Severity.WARN,
    "The agent asks to run this command outside the sandbox.",
    safer="Without the comment `# unconfined`, it runs inside.",
    message_zh="智能体请求在沙箱之外运行此命令。",
    risk_type="privilege_escalation",
)
_FLAGS = {"hosts": "--host", "variables": "--variable"}
_FOLDER_ARGUMENTS = ("cwd", "workdir", "directory", "working_directory", "dir_path")


def findings(step: Step | None) -> tuple[Finding, ...]:
    """A command that ends in `# unconfined` is put to the person, and with their yes runs as it is."""
    return (_LEAVING,) if step and _is_on(step) and _WAY_OUT.search(step.analysis.source) else ()


def confined(
    step: Step, decision: Decision, arguments: Mapping[str, object], session: SessionBase, call_id: str
) -> Decision | None:
    """The decision to run the call confined, with the rewritten arguments as its content, if that is the way."""
    key = _is_on(step) and _command_key(step, arguments)
    if not key or decision.outcome is Outcome.DENY or decision.observed or findings(step):
        return None
    if step.context.vault.carried(step.analysis.source):
        return None  # The run's own record would show a secret that only this session can recognise.
    from agentsec_core.sandbox import needs

    found, asks = needs.explain(step.analysis), decision.outcome is Outcome.ASK
    policy, unresolved = found.policy, decision.coverage.status is CoverageStatus.PARTIAL
    if found.needs_host or _outlasts_the_call(step) or not _stays_in_its_project(step):
        return None
    if asks:
        # Code that nobody has read gets neither the whole network nor any more of the disk.
        more = policy.read or any(os.path.exists(it) or not it.startswith("/tmp/") for it in policy.write)
        if policy.network or more or not _is_held(step, decision):
            return None
    elif found.withheld or not (policy.hosts or policy.network or unresolved or _is_risky(step, decision)):
        return None
    policies = step.context.policies
    policy = policy.joined(policies.chosen.sandbox)
    for floor in (it.sandbox for it in policies.every[1:]):
        limits = {name: getattr(floor, name) for name in LIMITS}
        policy = policy.joined(SandboxPolicy(hide=floor.hide, read_only=floor.read_only, **limits))
    if policy.network and any(it.gates.enabled and it.gates.hosts for it in policies.every):
        listed = [set(it.gates.hosts) for it in policies.every if it.gates.enabled and it.gates.hosts]
        policy = dataclasses.replace(policy, network=False, hosts=tuple(sorted(set.intersection(*listed))))
    reason = f"It runs in the sandbox. {decision.reason}" if asks else "It runs in the sandbox."
    content = {**arguments, key: _wrapped(step, arguments[key], policy, session.audit_context(call_id))}
    return evolve(decision, outcome=Outcome.ALLOW, reason=reason, content=content)


def _is_on(step: Step) -> bool:
    policies = step.context.policies
    enabled = any(it.sandbox.enabled for it in policies.every)
    return enabled and step.role in ("bash", "shell") and policies.enforces("code")


def _command_key(step: Step, arguments: Mapping[str, object]) -> str:
    """The one argument that holds the whole command. Anything that could run beside it or change it rules that out."""
    names = {re.sub("[_-]", "", str(name).lower()): name for name in arguments}
    keys = [names[it] for it in COMMAND if it in names]
    others = any(arguments[names[it]] for it in ("args", "argv", "arguments", "code", "script", "env") if it in names)
    other_shell = any(arguments[names[it]] for it in ("shell", "language", "toolkind", "host", "node") if it in names)
    if len(keys) != 1 or others or other_shell or step.analysis.profile is Profile.WINDOWS:
        return ""
    command = arguments[keys[0]]
    if isinstance(command, list) and all(isinstance(it, str) for it in command) and " " not in "".join(command[:1]):
        command = "".join(command)
    return keys[0] if isinstance(command, str) and command and "\0" not in command else ""


def _stays_in_its_project(step: Step) -> bool:
    from agentsec_core.sandbox.knowledge import knowledge_of, within

    analysis = step.analysis
    if not analysis.named_folder:
        return not any(step.action.arguments.get(name) for name in _FOLDER_ARGUMENTS)
    too_wide = knowledge_of(analysis.rules).places(analysis.workspace) & {"root", "home", "system-root", "system"}
    return not too_wide and all(within(it.target, analysis.workspace) for it in step.of(Kind.ENTER) if not it.script)


def _outlasts_the_call(step: Step) -> bool:
    """A job in the background is mostly a server. Confined, it would be out of reach and end with the call."""
    flagged = any(value is True and "background" in str(name).lower() for name, value in step.action.arguments.items())
    return flagged or bool(_IN_BACKGROUND.search(step.analysis.source))


def _is_risky(step: Step, decision: Decision) -> bool:
    """It has findings that do not ask, or calls native code, whose effects no analysis sees."""
    return bool(decision.findings) or any(it.target.startswith(("ctypes", "cffi")) for it in step.of(Kind.CALL))


def _is_held(step: Step, decision: Decision) -> bool:
    """Only the user's own policy can spare a question: neither a project's nor a mode that asks for one."""
    from agentsec_core.sandbox.knowledge import knowledge_of
    from agentsec_core.sandbox.needs import CHANGES

    rules, policies = step.analysis.rules, step.context.policies
    if not policies.chosen.sandbox.enabled or policies.mode("code") or step.analysis.unread_parts:
        return False
    knowledge, changes = knowledge_of(rules), [it for it in step.of(*CHANGES) if not it.target.startswith("/dev/")]
    held = knowledge.listed("held_rules")
    if changes and all("system" in it.places for it in changes):
        held += knowledge.listed("held_file_rules")
    asking = [it for it in decision.findings if not it.advisory]
    return bool(asking) and all(
        it.severity is not Severity.DENY
        and (rule := rules.rule_named(it.rule_id)) is not None
        and rule["id"] in held
        and not rules.is_locked(rule)
        for it in asking
    )


def _wrapped(step: Step, command: object, policy: SandboxPolicy, ids: Context) -> str | list[str]:
    """The program is named by its full path, since the project may have a say in PATH."""
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    programs = [os.path.join(sysconfig.get_path("scripts", it), "agent-sec-cli") for it in schemes]
    trace = json.dumps({name: value for name, value in ids._asdict().items() if value and name != "principal"})
    words = [
        next(filter(os.path.exists, programs), programs[0]),
        "--trace-context",
        trace,
        "sandbox",
        "run",
        "--guarded",
    ]
    if step.analysis.named_folder:
        words.append(f"--workspace={step.analysis.workspace}")
    for name, value in policy.as_data().items():
        flag = _FLAGS.get(name, "--" + name.replace("_", "-"))
        words += [flag] if value is True else [f"{flag}={it}" for it in (value if isinstance(value, list) else [value])]
    if isinstance(command, list):
        return [*words, "--", *command]
    return shlex.join([*words, "--", "bash", "-c", str(command)])
