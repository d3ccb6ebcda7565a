"""Decides whether one action may run."""

from collections.abc import Iterable
from typing import Protocol

from agentsec_core._threads import off_loop
from agentsec_core.effects.action import Prepare
from agentsec_core.errors import InputError
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner.engine import Engine, Report
from agentsec_core.settings import Settings
from agentsec_core.values import (
    COMPLETE,
    Action,
    Coverage,
    CoverageStatus,
    Decision,
    Finding,
    Outcome,
    RiskLevel,
    Severity,
)

_ALLOWED = Decision(Outcome.ALLOW, "No rule stops this action.", RiskLevel.LOW)


class Layer(Protocol):
    """A check of your own. It can add findings but never remove any; if it raises, the answer is `ask`."""

    def review(self, action: Action) -> Iterable[Finding]:
        """Look at an action. A `warn` finding makes the outcome `ask`, and a `deny` finding `deny`."""


class Judge:
    """Judges actions by what they would do. It records nothing, and one instance serves any number of threads.

    `settings` stand in for the user's settings file, and `profile` names the system that actions would run on.
    """

    def __init__(
        self, settings: Settings | None = None, *, profile: str | None = None, layers: Iterable[Layer] = ()
    ) -> None:
        self._engine = Engine(settings, profile)
        self._layers = tuple(layers)

    def decide(self, action: Action) -> Decision:
        """Allow, ask or deny. Input that cannot be read, like any failure of the judge itself, gets `ask`."""
        if not isinstance(action, Action):
            raise InputError(
                f"expected an Action such as Action('bash', {{'command': 'ls'}}), not {type(action).__name__}"
            )
        findings, coverage, _ = self.examine(action)
        return decision_of(findings, coverage)

    async def adecide(self, action: Action) -> Decision:
        """`decide`, off the event loop."""
        return await off_loop(self.decide, action)

    @classmethod
    def of(cls, engine: Engine) -> "Judge":
        """A judge with exactly this engine's rules. For trying packs; not a stable interface."""
        judge = cls.__new__(cls)
        judge._engine, judge._layers = engine, ()
        return judge

    @property
    def rules(self) -> RuleSet:
        """The rules in force where the judge was made. For `Guard`; not a stable interface."""
        return self._engine.rules

    def examine(self, action: Action, prepare: Prepare | None = None) -> Report:
        """The findings behind a decision. For `Guard`; not a stable interface."""
        return self._engine.check_action(
            action, lambda: [found for layer in self._layers for found in layer.review(action)], prepare
        )


def decision_of(findings: tuple[Finding, ...], coverage: Coverage) -> Decision:
    """The worst finding, which comes first, decides."""
    if not findings and coverage is COMPLETE:
        return _ALLOWED
    if findings and not findings[0].advisory:
        worst = findings[0]
        denied = worst.severity == Severity.DENY
        outcome, risk = (Outcome.DENY, RiskLevel.CRITICAL) if denied else (Outcome.ASK, RiskLevel.HIGH)
        reason = " ".join(filter(None, [worst.message, worst.detail and f"({worst.detail})", worst.safer]))
        return Decision(outcome, reason, risk, findings, coverage)
    reason = _ALLOWED.reason
    if coverage.status is not CoverageStatus.COMPLETE:
        reason = f"No rule stops what could be read, but {'; '.join(coverage.reasons)}."
    return Decision(Outcome.ALLOW, reason, RiskLevel.MEDIUM if findings else RiskLevel.LOW, findings, coverage)
