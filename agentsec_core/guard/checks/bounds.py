"""The layers that a policy spells out: which tools, which arguments, which recipients and hosts."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase

from agentsec_core.effects import paths
from agentsec_core.effects.value import Value
from agentsec_core.guard.addresses import Reach, is_listed, reach_of
from agentsec_core.guard.checks.destinations import names_of
from agentsec_core.guard.identifiers import abridged
from agentsec_core.guard.provenance import Source
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.step import Step
from agentsec_core.guard.wording import CHANGES
from agentsec_core.rulepack.vocabulary import HOLE, Kind
from agentsec_core.settings.policy import Allowlist, Arguments, Gates

_SEVERITY = {"ask": "warn", "deny": "deny"}
_WEB = ("http://", "https://")


def check(step: Step) -> Iterator[Hit]:
    for policy in step.context.policies.every:
        if policy.allowlist.enabled:
            yield from _tools(step, policy.allowlist)
        if policy.arguments.enabled:
            yield from _arguments(step, policy.arguments)
        if policy.gates.enabled and (policy.gates.recipients or policy.gates.hosts):
            yield from _gates(step, policy.gates)


def _tools(step: Step, allowlist: Allowlist) -> Iterator[Hit]:
    context, tool = step.context, step.action.tool
    lists = [allowlist.tools or None, context.tools]
    if allowlist.phases and (phase := context.known["phase"]):
        lists.append(allowlist.phases.get(phase))
    for allowed in lists:
        if allowed is not None and not any(fnmatchcase(tool.lower(), name.lower()) for name in allowed):
            yield Hit("tool-not-allowed", f"{tool} is not among {', '.join(allowed) or 'none'}")
            return


def _arguments(step: Step, limits: Arguments) -> Iterator[Hit]:
    if limits.paths:
        yield from _confined(step, tuple(limits.paths))
    if (limits.tables or limits.statements) and (step.role == "sql" or step.effects.get(Kind.QUERY)):
        from agentsec_core.guard.checks import sql  # sqlglot is slow to import.

        problem = sql.refusal(step.analysis.source, limits) if step.role == "sql" else "it runs SQL inside other code"
        if problem:
            yield Hit("sql-not-allowed", problem)
    if limits.internal_addresses != "allow" and step.addresses:
        yield from _internal(step, limits.internal_addresses)
    if limits.max_chars and "send" in step.profile.deeds:
        longest = max((len(leaf.text) for leaf in step.arguments), default=0)
        if longest > limits.max_chars:
            yield Hit("message-too-long", f"{longest} characters, of at most {limits.max_chars}")


def _confined(step: Step, folders: tuple[str, ...]) -> Iterator[Hit]:
    analysis = step.analysis
    base = analysis.workspace if analysis.named_folder else os.getcwd().replace("\\", "/")

    parent, above = os.path.dirname(paths.UNNAMED_PROJECT), os.path.dirname(base)

    def real(name: str) -> str:
        name = name.replace(paths.UNNAMED_PROJECT, base).replace(parent, above)
        return os.path.normcase(os.path.realpath(name))

    kinds = Kind.READ, Kind.WRITE, Kind.DELETE, Kind.PERMIT
    names = [it.target for it in step.of(*kinds) if "elsewhere" not in it.tags]
    names += [it.target for it in step.of(Kind.ENTER)]
    # The analysis folds `link/..` away, where the system would go up from the link's target.
    given = [leaf.text for leaf in step.arguments if leaf.key.endswith(("path", "paths", "dir", "directory", "folder"))]
    if step.role not in ("other", "fetch"):
        names += [step.files.absolute(Value(it)) for it in given] + [
            os.path.join(base, it) for it in given if ".." in it
        ]
    roots = tuple(real(paths.absolute(it, base, analysis.home)).rstrip(os.sep) + os.sep for it in folders if names)
    for name in dict.fromkeys(names):
        if HOLE in name or not (real(name) + os.sep).startswith(roots):
            yield Hit("path-not-allowed", paths.shown(name).replace(HOLE, "<unknown>"))
            return


def _internal(step: Step, mode: str) -> Iterator[Hit]:
    """By default a developer's own servers pass. What is asked about is a tool sent inside by somebody else."""
    context = step.context
    for host, address, _ in step.addresses:
        reach = reach_of(host)
        if mode == "deny" and not step.runs_code:
            scheme, found, rest = address.strip().lower().partition("://")
            if found and (scheme + found not in _WEB or "@" in rest.partition("/")[0]):
                yield Hit("internal-address", "only http and https addresses without a login pass", severity="deny")
        if reach is Reach.PUBLIC or context.is_listed_host(host):
            continue
        origin = context.known.origin(host)
        if origin.source is Source.USER and mode == "ask" and reach is not Reach.METADATA:
            continue
        steered = origin.source is Source.OUTSIDE and (reach is Reach.PRIVATE or not context.known["browsing"])
        if mode == "deny" or reach is Reach.METADATA or steered or (not step.runs_code and reach is Reach.PRIVATE):
            yield Hit("internal-address", f"{host} is {reach}", (origin.step,) * steered, host, _SEVERITY[mode])
        elif not step.runs_code and not context.trusted:
            yield Hit("internal-address", f"{host} is {reach}", (), host)
    if mode == "deny" and step.role == "fetch" and step.effects.get(Kind.READ):
        yield Hit("internal-address", "a file address", severity="deny")


def _gates(step: Step, gates: Gates) -> Iterator[Hit]:
    severity = _SEVERITY[gates.otherwise]
    if gates.hosts:
        for host in dict.fromkeys(host for host, _, _ in step.addresses):
            if HOLE in host or not is_listed(host, gates.hosts):
                yield Hit(
                    "host-not-listed", host.replace(HOLE, "<unknown>"), (), "" if HOLE in host else host, severity
                )
    if gates.recipients:
        urls, names = {address for _, address, _ in step.addresses}, [*step.mailed]
        for leaf in step.destinations if step.profile.deeds & CHANGES else ():
            if leaf.text not in urls and leaf.key not in ("user", "username"):
                names += names_of(leaf) or [leaf.text.strip().lower()]
        for name in names:
            if not (gates.lists(name) or name in step.context.identities):
                yield Hit("recipient-not-listed", abridged(name), (), name, severity)
