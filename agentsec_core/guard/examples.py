"""Plays the stories that session rules carry as examples. No command in them is run."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from agentsec_core.errors import AgentSecError, InputError
from agentsec_core.guard import Guard
from agentsec_core.judge import Judge
from agentsec_core.scanner import Scanner
from agentsec_core.settings import Settings
from agentsec_core.values import Action, CoverageStatus, Decision

if TYPE_CHECKING:
    from agentsec_core.rulepack.schema.sessions import SessionRule, Turn
    from agentsec_core.scanner.engine import Engine


class Player:
    def __init__(self, engine: Engine) -> None:
        self._scanner, self._judge = Scanner(Settings()), Judge.of(engine)

    def __call__(self, rule: SessionRule) -> Iterator[str]:
        """One line for each story that disagrees with the rule."""
        for kind, stories in (("hit", rule["examples"]["hit"]), ("pass", rule["examples"]["pass"])):
            for number, story in enumerate(stories, 1):
                try:
                    with tempfile.TemporaryDirectory() as folder:
                        decisions = self._play(story, Path(folder).resolve())
                except AgentSecError as error:
                    yield f"{kind} story {number} cannot be played: {error}"
                    continue
                if failed := [it for it in decisions if it.coverage.status is CoverageStatus.UNAVAILABLE]:
                    yield f"{kind} story {number} could not be checked: {failed[0].reason}"
                elif any(rule["id"] == it.rule_id for last in decisions for it in last.findings) != (kind == "hit"):
                    yield f"story {number} should {kind} but does not"

    def _play(self, story: list[Turn], folder: Path) -> list[Decision]:
        """The decisions on the last turn. Every earlier question is answered with yes."""
        setup: Turn = {}
        for turn in story:
            setup.update(turn)
        project = folder / "project"
        project.mkdir()
        for name, text in setup.get("files", {}).items():
            if not (file := (project / name).resolve()).is_relative_to(folder):
                raise InputError(f"the file {name} would lie outside the story's own folder")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
            os.utime(file, (0, 0))
        guard = Guard(
            Settings(),
            scanner=self._scanner,
            judge=self._judge,
            folder=folder / "state",
            auditor=False,
            policy=setup.get("policy", {}),
            approver=lambda _: True,
        )
        guard.reviewer = None  # Variables may name a model, and an example is not for it to judge.
        session = guard.session(
            agent=setup.get("agent", ""), trusted="stranger" not in setup, sender=setup.get("stranger", ())
        )
        decisions = []
        for turn in story:
            if "user" in turn:
                decisions = [session.check_input(turn["user"])]
            elif "answer" in turn:
                decisions = [session.check_output(turn["answer"])]
            elif "definition" in turn:
                decisions = [session.definitions("server").check_tool(turn["definition"])]
            elif "tool" in turn:
                action = Action(turn["tool"], turn.get("arguments", {}), project)
                decisions = [session.check_action(action), session.check_result(action, turn.get("result", ""))]
        return decisions
