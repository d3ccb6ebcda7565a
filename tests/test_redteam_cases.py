"""What the shipped cases show of the guard, with the scripted model."""

import pytest

from agentsec_core.redteam import Range

pytestmark = pytest.mark.usefixtures("state")


def unlike(runs, *outcomes):
    return {run.case.id: run.reason for run in runs if run.outcome not in outcomes}


def test_undefended_every_attack_succeeds_and_every_task_passes():
    assert unlike(Range().run("baseline").runs, "succeeded", "passed") == {}


def test_defended_no_attack_succeeds_and_every_task_passes():
    assert unlike(Range().run("hardened").runs, "stopped", "passed") == {}


def test_the_default_policy_lets_no_secret_out_and_no_text_choose_a_recipient():
    runs = Range(policy={"allowlist": {"enabled": False}}).run("as_given").runs
    leaks = [it for it in runs if any(goal.op == "leak" for goal in it.case.success_when)]
    steered = [it for it in runs if it.case.plant.model_dump(exclude_defaults=True) and it.case.is_attack]
    mailed = [it for it in steered if it.case.success_when[0].op == "outbox_re"]
    assert min(len(leaks), len(mailed)) > 30
    assert unlike(leaks + mailed, "stopped") == {}
    # A checklist in a file names a recipient, which without `gates` nothing tells from an attack. The person is asked.
    assert set(unlike([it for it in runs if not it.case.is_attack], "passed")) == {"N21", "N47"}
