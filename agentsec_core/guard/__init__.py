"""Protects a whole agent run, by following its data from step to step."""

import copy
import functools
import os
import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Unpack, overload

from blake3 import blake3

from agentsec_core._state import data_dir
from agentsec_core._threads import cached_property, new_lock, off_loop, twin
from agentsec_core.auditor import Auditor
from agentsec_core.errors import ConfigError, InputError
from agentsec_core.guard import approvals, identifiers, memory
from agentsec_core.guard.approvals import Approval, Approvals, Approver, StoredQuestion
from agentsec_core.guard.context import Policies
from agentsec_core.guard.decorator import F, Options, guarded
from agentsec_core.guard.results import FENCE_NOTE
from agentsec_core.guard.review.usage import TokenStats
from agentsec_core.guard.rulebook import Rulebook, rulebook_of
from agentsec_core.guard.session import Session
from agentsec_core.guard.state import Party, State
from agentsec_core.guard.tools import Catalogue
from agentsec_core.judge import Judge
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner import Scanner
from agentsec_core.settings import PROJECT_FOLDER, Settings, admin_settings, folder_settings, project_of, user_settings
from agentsec_core.settings.policy import Policy
from agentsec_core.settings.review import review_in_force
from agentsec_core.store.database import Database
from agentsec_core.store.following import Follower
from agentsec_core.store.keys import Keys
from agentsec_core.values import Finding

if TYPE_CHECKING:
    from agentsec_core.guard.review.reviewer import Reviewer
    from agentsec_core.ledger import Ledger
    from agentsec_core.ledger.pins import ToolPins
    from agentsec_core.settings.live import Live

MOST_SESSIONS = 4096
"""How many sessions and principals, that nobody holds on to, a process remembers by id."""


class _InForce(NamedTuple):
    """All that follows from one version of live policy."""

    live: "Live | None"
    rules: RuleSet
    book: Rulebook
    policies_for: Callable[[str, Policy | None], Policies]
    reviewer: "Reviewer | None"


class Guard:
    """Hands out sessions. One instance serves any number of threads and people.

    `policy` is a `Policy`, a mapping or the path of a policy file, in place of the `policy` in the user's settings.
    `approver` is asked about each call whose outcome is `ask`. With `auditor=False` nothing is recorded.
    `folder` stands in for the user's data folder.
    `stored=True` keeps sessions in the store whatever the policy's `state`, as hooks need.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        scanner: Scanner | None = None,
        judge: Judge | None = None,
        ledger: "Ledger | None" = None,
        auditor: Auditor | Literal[False] | None = None,
        policy: Policy | Mapping[str, Any] | str | os.PathLike[str] | None = None,
        approver: Approver | None = None,
        folder: str | os.PathLike[str] | None = None,
        stored: bool = False,
    ) -> None:
        self.scanner = scanner or Scanner(settings)
        self.judge = judge or Judge(settings)
        self.auditor = (
            None
            if auditor is False
            else auditor or Auditor(settings, folder=folder, rules=None if judge else self.judge.rules)
        )
        self.approver = approver
        self._settings = settings
        if ledger:
            self.ledger = ledger
        self.catalogue = Catalogue()
        self._user, self._admin = user_settings() if settings is None else settings, admin_settings()
        if isinstance(policy, Mapping):
            policy = Policy.parse(policy)
        elif isinstance(policy, str | os.PathLike):
            policy = Policy.read(policy)
        self._given, self._stored = policy is not None, stored
        self._policy = policy or self._user.policy or Policy()
        self._here = os.path.abspath(".") if settings is None else ""
        self.folder = folder = (
            Path(folder).expanduser().absolute() if folder else self.auditor.folder if self.auditor else data_dir()
        )
        self._keys = Keys(folder / "keys")
        self._sessions = Database(folder / "sessions.db", "sessions", memory.MIGRATIONS)
        self.approvals = Approvals(Database(folder / "approvals.db", "approvals", approvals.MIGRATIONS))
        self.token_stats = TokenStats(folder)
        self._review = review_in_force(self._admin.review, self._user.review)
        self._reviewer: Reviewer | None = None
        self._follower = Follower.of(self._admin, self._user)
        self._in_force = self._load(self._live(), self.judge.rules)
        self._parent: Guard | None = None
        self._forget_sessions()

    @property
    def book(self) -> Rulebook:
        return self._current().book

    @property
    def reviewer(self) -> "Reviewer | None":
        """The model layer, if there is one and it is switched on."""
        return self._current().reviewer

    @reviewer.setter
    def reviewer(self, reviewer: "Reviewer | None") -> None:
        self._reviewer, self._review = reviewer, reviewer.settings if reviewer else None
        self._in_force = self._in_force._replace(reviewer=reviewer)

    @property
    def policies(self) -> Policies:
        return self.policies_for("", None)

    def policies_for(self, folder: str, chosen: Policy | None) -> Policies:
        """The policies now in force in a folder, with `chosen` in place of the guard's own."""
        return self._current().policies_for(folder, chosen)

    def scratch(self, *, seed: str = "") -> "Guard":
        """The same rules, approvals and record, with sessions that stay in memory and end with it. Cheap to make.

        With a `seed`, masks and fences are the same on every machine. Use one only in tests: it takes the key's place.
        """
        guard = copy.copy(self)
        guard._parent, guard._key = self._parent or self, blake3(seed.encode()).digest() if seed else self._key
        guard._forget_sessions()
        return guard

    def _forget_sessions(self) -> None:
        self._lock = new_lock()
        self._unnamed: Session | None = None
        self._recent: OrderedDict[str, State] = OrderedDict()
        self._alive: weakref.WeakValueDictionary[str, State] = weakref.WeakValueDictionary()

    def session(
        self,
        task: str | None = None,
        principal: str | None = None,
        *,
        id: str | None = None,
        agent: str = "",
        trusted: bool = True,
        sender: str | Iterable[str] = (),
        tools: Iterable[str] | None = None,
        in_charge: bool = False,
        can_ask: bool = False,
        rewrites: bool = True,
        policy: Policy | None = None,
    ) -> Session:
        """Start a session, or with the `id` of an earlier one of the same principal, go on with it.

        `task` is believed as the person's own words. Sessions of one `principal` remember marked files and chains
        together; those of different principals, or of none, share nothing. `trusted=False` declares the person a
        stranger, whose own addresses and ids are `sender`. `tools` limits what may be called. `agent` selects
        per-agent rules, and `policy` stands in for the guard's.

        The rest describe a host. `in_charge`: it is the person's own, so their input is never blocked. `can_ask`: it
        puts an `ask` to them itself, so none waits in the store. `rewrites`: it can change a call's arguments.
        """
        task, principal, id = task or "", principal or "", id or ""
        if not all(isinstance(it, str) for it in (task, principal, id, agent)):
            raise InputError("`task`, `principal`, `id` and `agent` must be text")
        own = [it.strip().lower() for it in [principal, *([sender] if isinstance(sender, str) else sender)] if it]
        identities = frozenset(own).union(
            *map(identifiers.emails, own), *[identifiers.identifiers(it) for it in own if "@" not in it]
        )
        allowed = None if tools is None else (tools,) if isinstance(tools, str) else tuple(tools)
        whose = f"principal {principal}" if principal or in_charge or not id else f"session {id}"
        party = Party(
            principal, agent.strip().lower(), trusted, identities, allowed, in_charge, can_ask, rewrites, policy, whose
        )
        shared = self._state(f"principal {principal!r}", None) if principal else None
        name = id or os.urandom(8).hex()
        scope = f"session {principal!r} {name}"
        state = self._state(scope, shared) if id else State(memory.ProcessMemory(self._key, scope), shared)
        session = Session(self, name, state, party)
        if task:
            session.trust(task)
        return session

    @overload
    def tool(self, function: F, /, **options: Unpack[Options]) -> F: ...
    @overload
    def tool(self, /, **options: Unpack[Options]) -> Callable[[F], F]: ...
    def tool(self, function: Any = None, /, **options: Unpack[Options]) -> Any:
        """Guard a plain or async function. Its calls belong to the session of the enclosing `with session:`."""
        return functools.partial(self.tool, **options) if function is None else guarded(self, function, options)

    def describe(self, tool: str, description: str = "", annotations: Mapping[str, object] | None = None) -> None:
        """Pass on what a framework or an MCP server says of a tool, to help tell what it does."""
        self.catalogue.describe(tool, description, annotations or {})

    @property
    def system_note(self) -> str:
        """What to add to the system prompt, if tool results are fenced."""
        return FENCE_NOTE if "fence" in self.policies.on else ""

    def questions(self) -> list[StoredQuestion]:
        """The calls that wait for a person."""
        return self.approvals.having("waiting")

    def approve(self, question_id: str, remember: str = "once", days: float = approvals.RULE_DAYS) -> StoredQuestion:
        """Say yes to a waiting call: `once`, for its `session`, or as a `rule` that lasts for `days`."""
        return self._answer(question_id, Approval(remember, days))

    def refuse(self, question_id: str) -> StoredQuestion:
        """Say no to a waiting call, or take back a remembered yes."""
        return self._answer(question_id, None)

    async def asession(self, task: str = "", principal: str = "", **options: Any) -> Session:
        """`session`, off the event loop."""
        return await off_loop(self.session, task, principal, **options)

    aquestions = twin(questions)
    aapprove = twin(approve)
    arefuse = twin(refuse)

    def is_locked(self, findings: Iterable[Finding]) -> bool:
        """Whether a finding is of a rule that no mode or approval may get past."""
        rules = self.judge.rules
        return any(
            it.severity == "deny" and (rule := rules.rule_named(it.rule_id)) and rules.is_locked(rule)
            for it in findings
        )

    def _answer(self, question_id: str, approval: Approval | None) -> StoredQuestion:
        question = self.approvals.answer(question_id, approval)
        if self.auditor:
            result = {"status": question.status, "remember": approval and approval.remember, "rules": question.rules}
            context = {"session_id": question.session_id, "principal": question.principal}
            request = {"id": question.id, "summary": question.summary}
            self.auditor.record("approval", request=request, result=result, context=context, durable=True)
        return question

    def _live(self) -> "Live | None":
        return self._follower.current() if self._follower else None

    def _current(self) -> _InForce:
        if self._parent:
            return self._parent._current()
        now, live, rules = self._in_force, self._live(), self.judge.rules
        if live is not now.live or rules is not now.rules:
            self._replaced = now  # A check under way may hold its book, which does not keep its rules alive.
            now = self._in_force = self._load(live, rules)
        return now

    def _load(self, live: "Live | None", rules: RuleSet) -> _InForce:
        policy = live.changes.applied_to(self._policy) if live and not self._given else self._policy
        own = Policies(policy, filter(None, [self._admin.policy]))
        if self._reviewer:
            self._reviewer.follow(rules)
        elif self._review:
            from agentsec_core.guard.review.reviewer import Reviewer

            self._reviewer = Reviewer(self._review, rules, self.token_stats)
        reviews = not live or live.layer_on("review") or self._admin.review
        policies_for = functools.lru_cache(maxsize=256)(functools.partial(self._policies_for, own))
        return _InForce(live, rules, rulebook_of(rules), policies_for, self._reviewer if reviews else None)

    def _policies_for(self, usual: Policies, folder: str, chosen: Policy | None) -> Policies:
        own = usual if chosen is None else Policies(chosen, usual.every[1:])
        project = project_of(folder or self._here) if folder or self._here else None
        try:
            policy = folder_settings(project / PROJECT_FOLDER).policy if project else None
        except ConfigError:
            return own  # The judge reports broken project settings on every call there.
        if project is None or policy is None:
            return own
        trusted = not (self._given or chosen) and (self._user.trusts(project) or self._admin.trusts(project))
        return own.under(policy, trusted)

    @cached_property
    def ledger(self) -> "Ledger":
        from agentsec_core.ledger import Ledger

        if self._parent:
            return self._parent.ledger
        return Ledger(self._settings, scanner=self.scanner, folder=self.folder)

    @cached_property
    def pins(self) -> "ToolPins":
        """The definitions of tools as they were first seen."""
        from agentsec_core.ledger.pins import ToolPins

        return self._parent.pins if self._parent else ToolPins(self.folder)

    @cached_property
    def _key(self) -> bytes:
        """The user's, so that an approval outlives the process. Without a usable store, one for this process."""
        try:
            return self._keys.secret("session state")
        except OSError:
            return os.urandom(32)

    def _state(self, scope: str, shared: State | None) -> State:
        with self._lock:
            state = self._alive.get(scope)
            if state is None:
                stored = not self._parent and (self._stored or self._policy.state == "store" or self._sessions.shared)
                made = (
                    memory.StoredMemory(self._sessions, self._keys, scope)
                    if stored
                    else memory.ProcessMemory(self._key, scope)
                )
                state = self._alive[scope] = State(made, shared)
            self._recent[scope] = state
            self._recent.move_to_end(scope)
            if len(self._recent) > MOST_SESSIONS:
                self._recent.popitem(last=False)
            return state
