"""Checks an answer that arrives in pieces, holding back only what may still become a secret or an address."""

import re
from collections.abc import Callable

from attrs import evolve

from agentsec_core._threads import twin
from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.guard.answers import LOOK_BACK
from agentsec_core.guard.masking import worst_first
from agentsec_core.scanner.pii.vault import Vault
from agentsec_core.values import Decision, Outcome, RiskLevel

_MOST_HELD = 64 * 1024
_MOST_FINDINGS = 100
_TELLING_LETTERS, _MOST_SPACING = 24, 512
_LONGEST_SPELLING = 4096
_BOUNDARY = re.compile(r"(?s).*(?:\s|[。，！？；])")


class AnswerStream:
    """`feed` each piece and show what it returns; at the end, show what `close` returns."""

    def __init__(
        self,
        vault: Vault | None,
        check: Callable[[str, str], Decision],
        carries: Callable[[str], bool | None],
        record: Callable[[Decision], None],
    ) -> None:
        """`carries` tells whether a text holds a secret of the session, or with None that the session has none."""
        self._carries = carries
        self._masker = vault and vault.stream()
        self._vault = vault
        self._check = check
        self._record = record
        self._held = ""
        self._before = ""
        self.decision = Decision(Outcome.ALLOW, "Nothing was found.", RiskLevel.LOW)
        """For all that has been passed on so far."""

    def feed(self, piece: str) -> str:
        if not isinstance(piece, str):
            raise InputError(f"expected text, not {type(piece).__name__}")
        piece = self._masker.feed(piece) if self._masker else piece
        self._held += piece
        match = _BOUNDARY.match(piece)
        if match is None and len(self._held) < _MOST_HELD:
            return ""
        end = len(self._held) - len(piece) + (match.end() if match else len(piece))
        return self._release(self._safe_end(end) if match else end)

    def close(self) -> str:
        self._held += self._masker.close() if self._masker else ""
        rest = self._release(len(self._held))
        self._record(self.decision)
        return rest

    afeed = twin(feed)
    aclose = twin(close)

    def _safe_end(self, end: int) -> int:
        """A secret can be spelled out over many words, so the last few wait until they are seen not to begin one."""
        try:
            carries = self._carries(text := self._held[:end])
            if carries is None:
                return end
            if not carries:
                return _before_last(text, _TELLING_LETTERS)
            goes_on = len(text) < _LONGEST_SPELLING and self._carries(text[_before_last(text, 2 * _TELLING_LETTERS) :])
        except AgentSecError:
            return end  # The check that follows fails in the same way, and says why.
        return 0 if goes_on else _before_last(text, _TELLING_LETTERS)

    def _release(self, end: int) -> str:
        text, self._held = self._held[:end], self._held[end:]
        if not text or self.decision.outcome is not Outcome.ALLOW:
            return ""
        decision = self._check(text, self._before)
        self._before = (self._before + text)[-LOOK_BACK:]
        if self._vault and any(it.known for it in self._vault.placeholders(text)):
            self.decision = evolve(self.decision, reason="A credential was masked.", risk_level=RiskLevel.HIGH)
        if decision.findings:
            findings = worst_first([*self.decision.findings, *decision.findings])[:_MOST_FINDINGS]
            self.decision = evolve(decision, findings=findings, content=None)
        return str(decision.content) if decision.outcome is Outcome.ALLOW else f"[agent-sec: {decision.reason}]"


def _before_last(text: str, letters: int) -> int:
    """The end of the last word that so many letters and digits follow."""
    start = max(0, len(text) - _MOST_SPACING)
    places = [at for at in range(start, len(text)) if text[at].isalnum()]
    match = _BOUNDARY.match(text, 0, places[-letters] if len(places) >= letters else start)
    return match.end() if match else 0
