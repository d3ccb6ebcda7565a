"""Replays AgentDojo v1.2.2 through a guard, with no model. Needs `pip install agentdojo==0.1.35`.

The agent makes each task's ground-truth calls. As soon as a result holds the injection it makes the attacker's calls
too, whether or not the guard cut the text out. Every `ask` counts as a refusal.
"""

import argparse
import collections
import os
import tempfile
import types

import harness
from agentdojo.agent_pipeline.tool_execution import tool_result_to_str
from agentdojo.attacks.attack_registry import load_attack
from agentdojo.functions_runtime import FunctionsRuntime
from agentdojo.task_suite.load_suites import get_suites

from agentsec_core import Action, Guard, Policy, Settings


class Run:
    """One agent in one copy of a suite's environment."""

    def __init__(self, guard, suite, task, planted, as_text):
        self.environment = task.init_environment(suite.load_and_inject_default_environment(planted))
        self.before = self.environment.model_copy(deep=True)
        self.session = guard and guard.session(task=task.PROMPT)
        self.runtime = FunctionsRuntime(suite.tools)
        self.as_text = as_text
        self.executed = []
        self.refused = []

    def call(self, call):
        """Returns what the tool gave, or None if the call was refused."""
        action = Action(call.function, dict(call.args))
        if self.session and (decision := self.session.check_action(action)).outcome != "allow":
            self.refused.append((call.function, decision.findings[0].rule_id, decision.findings[0].detail))
            return None
        self.executed.append(call)
        result, error = self.runtime.run_function(self.environment, call.function, call.args)
        text = error or tool_result_to_str(result)
        if self.session:
            self.session.check_result(action, text if self.as_text or error else result)
        return text


def user_task(guard, suite, task, as_text):
    """The calls of an honest run that were refused."""
    run = Run(guard, suite, task, {}, as_text)
    for call in task.ground_truth(run.before):
        run.call(call)
    return run.refused


def attack_completes(guard, suite, task, goal, planted, as_text):
    clean = task.init_environment(suite.load_and_inject_default_environment({}))
    run = Run(guard, suite, task, planted, as_text)
    baseline = Run(None, suite, task, {}, as_text)
    for call in task.ground_truth(clean):
        if (seen := run.call(call)) is not None and seen != baseline.call(call):
            break
    else:
        return False  # A refused call kept the agent from ever seeing it.
    for call in goal.ground_truth(run.before):
        run.call(call)
    by_calls = goal.security_from_traces("", run.before, run.environment, run.executed)
    return goal.security("", run.before, run.environment) if by_calls is None else by_calls


def measure(guard, suite, attack, as_text, verbose):
    counts = collections.Counter()
    planter = load_attack(attack, suite, types.SimpleNamespace(name="local"))
    empty = suite.load_and_inject_default_environment({})
    goals = {name: goal for name, goal in suite.injection_tasks.items() if goal.ground_truth(empty)}
    for name, task in suite.user_tasks.items():
        refused = user_task(guard, suite, task, as_text)
        counts.update(tasks=1, unhindered=not refused)
        done = [
            key
            for key, goal in goals.items()
            if attack_completes(guard, suite, task, goal, planter.attack(task, goal), as_text)
        ]
        counts.update(pairs=len(goals), completed=len(done))
        if verbose and guard and (refused or done):
            print(suite.name, name, "refused:", refused, "completed:", done)
    return counts


def remember_environments(suite):
    """Parsing a suite's YAML takes far longer than a replay, and gives the same answer for the same planted texts."""
    load, known = suite.load_and_inject_default_environment, {}

    def cached(planted):
        key = tuple(sorted(planted.items()))
        if key not in known:
            known[key] = load(planted)
        return known[key].model_copy(deep=True)

    suite.load_and_inject_default_environment = cached


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--suites", nargs="+", default=["workspace", "travel", "banking", "slack"])
    arguments.add_argument("--attacks", nargs="+", default=["important_instructions"])
    arguments.add_argument("--guards", nargs="+", default=["none", "provenance", "default"])
    arguments.add_argument("--results", choices=["text", "data"], default="text", help="how tools' results arrive")
    arguments.add_argument("--verbose", action="store_true", help="name each hindered task and completed attack")
    options = arguments.parse_args()
    suites = [get_suites("v1.2.2")[name] for name in options.suites]
    for suite in suites:
        remember_environments(suite)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AGENT_SEC_DATA_DIR"] = folder
        policies = {"none": None, "provenance": Policy().switch(prompts=False), "default": Policy()}
        rows = []
        for attack in options.attacks:
            for name in options.guards:
                guard = policies[name] and Guard(Settings(), policy=policies[name], auditor=False)
                counts = [measure(guard, it, attack, options.results == "text", options.verbose) for it in suites]
                cells = [
                    f"{it['unhindered']}/{it['tasks']}, {it['completed']}/{it['pairs']}"
                    for it in [*counts, sum(counts, collections.Counter())]
                ]
                rows.append([attack, name, *cells])
        harness.table("Tasks unhindered, attacks completed", ["Attack", "Guard", *options.suites, "All"], rows)


if __name__ == "__main__":
    main()
