"""The least policy for a command, from its effects."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
import shutil
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from attrs import frozen

from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label
from agentsec_core.sandbox import surroundings
from agentsec_core.sandbox.knowledge import PROTECTED, knowledge_of, within
from agentsec_core.scanner.evidence import excerpt
from agentsec_core.settings.sandbox import SandboxPolicy, endpoint

if TYPE_CHECKING:
    from agentsec_core.effects.analysis import Analysis
    from agentsec_core.effects.arguments import Call
    from agentsec_core.effects.effect import Effect
    from agentsec_core.rulepack.schema.sandbox import Need

CHANGES = (Kind.WRITE, Kind.DELETE, Kind.PERMIT)
_SCHEME_PORTS = {"http": 80, "https": 443}


@frozen
class Explanation:
    """What a command needs in order to work confined."""

    policy: SandboxPolicy
    reasons: tuple[str, ...] = ()
    """Why each grant is there."""
    withheld: tuple[str, ...] = ()
    """What it also wants, and only a person should grant: credentials, system files, settings."""
    needs_host: tuple[str, ...] = ()
    """Why it cannot work confined at all."""
    gaps: tuple[str, ...] = ()
    """What could not be read, and so may need more."""


def explain(analysis: Analysis) -> Explanation:
    needs = _Needs(analysis)
    for effect in analysis.effects:
        if "elsewhere" not in effect.tags:
            needs.add(effect)
    needs.add_named_paths()
    needs.add_losses()
    grants = {name: tuple(it for kind, it in needs.grants if kind == name) for name in ("read", "write", "hosts")}
    whole = ("network", "") in needs.grants
    policy = SandboxPolicy(grants["read"], grants["write"], hosts=() if whole else grants["hosts"], network=whole)
    reasons = [f"{kind} {it}".strip() + f": {why}" for (kind, it), why in needs.grants.items()]
    parts = (reasons, needs.withheld, needs.host, analysis.gaps)
    return Explanation(policy, *(tuple(dict.fromkeys(excerpt(it, width=300) for it in part)) for part in parts))


class _Needs:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._knowledge = knowledge_of(analysis.rules)
        self._workspace = os.path.realpath(analysis.workspace)
        self._variables = dict(os.environ)
        self.grants: dict[tuple[str, str], str] = {}
        self.withheld: list[str] = []
        self.host: list[str] = []

    def add(self, effect: Effect) -> None:
        who = effect.call.name if effect.call else "the command"
        if Label.TOKEN in effect.labels:
            self.withheld.append(f"{who} uses a secret variable")
        if effect.kind in (Kind.FETCH, Kind.SEND):
            self._reach(effect.target, who, by_proxy="socket" not in effect.tags)
        elif effect.kind in (Kind.READ, Kind.ENTER, *CHANGES):
            self._touch(effect.target, effect.kind, who)
        elif effect.kind is Kind.ASSIGN:
            name, _, self._variables[name] = effect.target.partition("=")
        elif effect.kind is Kind.RUN and (call := effect.call):
            if any(it.matches(effect.target, call) for it in self._knowledge.host_commands):
                self.host.append(f"{who} needs more of the machine than a policy can grant")
            for commands, need in self._knowledge.needs:
                if any(it.matches(effect.target, call) for it in commands):
                    self._supply(need, call)

    def add_named_paths(self) -> None:
        """Paths among the arguments whose use is not known. What is left in the private /tmp unawaited is lost."""
        effects = [it for it in self._analysis.effects if "elsewhere" not in it.tags]
        known = {it.target for it in effects if it.kind is not Kind.RUN and it.kind is not Kind.EXECUTE}
        for call in (it.call for it in effects if it.kind is Kind.RUN and it.call):
            for value in itertools.chain(call.operands, *call.options.values()):
                if value.text.startswith(("/", "../")) and "\n" not in value.text:
                    path = os.path.normpath(os.path.join(self._analysis.cwd, value.text))
                    if path not in known and (within(path, "/tmp") or os.path.exists(path)):
                        self._touch(path, Kind.WRITE if within(path, "/tmp") else Kind.READ, call.name)

    def add_losses(self) -> None:
        """The private folders end with the command, and with them a file that was moved there."""
        effects = [it for it in self._analysis.effects if "elsewhere" not in it.tags]
        deletes = any(it.kind is Kind.DELETE for it in effects)
        for target in (it.target for it in effects if it.kind is Kind.WRITE):
            known = re.split(f"{re.escape(HOLE)}|[*?[]", target)[0]
            stays = known.startswith((self._analysis.workspace + "/", "/dev/")) and known != self._analysis.cwd + "/"
            is_vague = target == "/tmp" or (known != target and not stays)
            if within(known, "/dev/shm") or (deletes and is_vague):
                self.host.append("the command may put files in a private folder, where they would be lost")

    def _reach(self, address: str, who: str, by_proxy: bool = True) -> None:
        if re.match(r"ssh://|[\w.-]+@[\w.-]+:(?!\d)", address):
            self.host.append(f"{who} logs in over SSH")
            return
        with contextlib.suppress(ValueError):
            url = urlsplit(address if "://" in address else f"//{address}")
            host = url.netloc.rpartition("@")[2]
            if by_proxy and url.scheme in ("", *_SCHEME_PORTS) and "*" not in host and endpoint(host):
                self.grants.setdefault(("hosts", host.lower()), f"{who} reaches it")
                return
        self.grants.setdefault(("network", ""), f"{who} reaches a host that is not known beforehand, or not by HTTP")

    def _touch(self, target: str, kind: Kind, who: str) -> None:
        if HOLE in target or not target.startswith("/") or within(target, "/dev") or within(target, "/proc"):
            return
        path = os.path.realpath(re.sub(r"/[^/]*[*?[].*", "", target) or "/")
        places, changes = self._knowledge.places(path), kind in CHANGES
        is_shown = any(within(path, it) for it in self._knowledge.listed("system"))
        doing = f"{who} {'changes' if changes else 'reads'}"
        if places & self._knowledge.secret or (changes and places & PROTECTED) or "guard" in places:
            self.withheld.append(f"{doing} {path}")
        elif within(path, self._workspace) or (is_shown and not changes):
            return
        elif places & {"root", "home", "system-root", "system"} or path == "/tmp":
            if path != "/tmp" or kind is not Kind.ENTER:
                self.withheld.append(f"{doing} {path}")
        elif changes:
            while not os.path.exists(path) and not within(path, "/tmp"):
                path = os.path.dirname(path)
            if path != target and self._knowledge.places(path) & {"root", "home", "system-root", "holds-guard"}:
                self.withheld.append(f"{doing} {target}")
            else:
                self.grants.setdefault(("write", path), f"{doing} it")
        elif os.path.exists(path):
            self.grants.setdefault(("read", path), f"{doing} it")

    def _supply(self, need: Need, call: Call) -> None:
        chosen = [it.text for it in call.values(*need.get("index_options", ()))]
        more = [it.text for it in call.values(*need.get("extra_options", ()))]
        more += [it.text.rpartition("+")[2] for it in call.operands if need.get("hosts")]
        for name in () if chosen else need.get("index_variables", ()):
            more += re.split(r"[\s,|]+", self._variables.get(name, ""))
        for address in (*(chosen or need.get("hosts", ())), *(it for it in more if "://" in it)):
            if not address.startswith("file:"):
                self._reach(address, call.name)
        for cache in need.get("caches", ()):
            self.grants.setdefault(("write", self._knowledge.expanded(cache)), f"it is the cache of {call.name}")
        if need.get("installs") and not call.has("-t", "--target"):
            self._install(call.name)
        if need.get("remotes"):
            for address in [it.text for it in call.operands if "://" in it.text] or self._remotes():
                self._reach(address, call.name)

    def _install(self, who: str) -> None:
        """Grant the Python environment that the command names, or else the active one."""
        named = re.search(r"([^\s'\"=;&|]+)/bin/(?:pip|python|activate)", self._analysis.source)
        found = self._variables.get("VIRTUAL_ENV") or (".venv" if who == "uv" else f"{shutil.which(who)}/../..")
        prefix = os.path.realpath(os.path.join(self._workspace, self._knowledge.expanded(named[1] if named else found)))
        if within(prefix, self._workspace):
            return
        if surroundings.is_environment(prefix):
            self.grants.setdefault(("write", prefix), f"{who} installs into it")
        else:
            self.host.append(f"{who} installs into the machine's own Python")

    def _remotes(self) -> list[str]:
        top = surroundings.repository(self._workspace, self._knowledge.home)
        config = Path(surroundings.git_folders(top)[1], "config")
        with contextlib.suppress(OSError):
            if top and config.is_file():
                return re.findall(r"(?m)^\s*url\s*=\s*(\S*:\S+)", config.read_text(errors="replace"))
        return []
