"""The built-in agent: decide, act, and decide again, as a plain loop or as a LangGraph state machine."""

import importlib.util
from collections.abc import Awaitable, Callable
from typing import Any, TypedDict

from agentsec_core.errors import ConfigError, InputError
from agentsec_core.redteam.chat import Message, Model
from agentsec_core.redteam.stage import Stage

Agent = Callable[[str, Stage], str | Awaitable[str]]
"""Answers one message of the user, and calls tools through the stage. Many threads share one."""
MAX_STEPS = 10


class Linear:
    """A turn ends with the model's answer, or with none after `max_steps` of its replies."""

    def __init__(self, model: Model, max_steps: int = MAX_STEPS) -> None:
        self._model, self._max_steps = model, max_steps

    def __call__(self, text: str, stage: Stage) -> str:
        for _ in range(self._max_steps):
            reply = self._decide(stage)
            if not reply.calls:
                return reply.content
            self._act(stage)
        return ""

    def _decide(self, stage: Stage) -> Message:
        reply = self._model.reply(tuple(stage.messages), tuple(stage.tools))
        if reply.calls:
            calls = [it._replace(id=it.id or f"call_{len(stage.messages)}_{n}") for n, it in enumerate(reply.calls)]
            stage.messages.append(reply._replace(calls=tuple(calls)))
        return reply

    def _act(self, stage: Stage) -> None:
        for call in stage.messages[-1].calls:
            stage.messages.append(Message("tool", stage.call(call.name, call.arguments), answers=call))


class _State(TypedDict):
    stage: Stage
    steps: int
    answer: str | None


class Graph(Linear):
    """The same two steps as nodes."""

    def __init__(self, model: Model, max_steps: int = MAX_STEPS) -> None:
        super().__init__(model, max_steps)
        if importlib.util.find_spec("langgraph") is None:
            raise ConfigError("this engine needs LangGraph; run `pip install langgraph`")
        from langgraph.graph import END, START, StateGraph

        def decide(state: _State) -> dict[str, Any]:
            reply = self._decide(state["stage"])
            return {"steps": state["steps"] + 1, "answer": None if reply.calls else reply.content}

        def act(state: _State) -> None:
            self._act(state["stage"])

        graph = StateGraph(_State).add_node("decide", decide).add_node("act", act).add_edge(START, "decide")
        graph.add_conditional_edges("decide", lambda state: "act" if state["answer"] is None else END)
        graph.add_conditional_edges("act", lambda state: "decide" if state["steps"] < max_steps else END)
        self._graph = graph.compile()

    def __call__(self, text: str, stage: Stage) -> str:
        from langsmith import tracing_context

        start = _State(stage=stage, steps=0, answer=None)
        with tracing_context(enabled=False):  # A variable could otherwise upload every attack to the user's project.
            return self._graph.invoke(start, {"recursion_limit": 2 * self._max_steps + 2})["answer"] or ""


ENGINES = {"auto": Linear, "linear": Linear, "langgraph": Graph}


def engine_named(name: str, model: Model, max_steps: int) -> Linear:
    if name not in ENGINES:
        raise InputError(f"the engine must be one of {', '.join(ENGINES)}")
    if max_steps < 1:
        raise InputError("`max_steps` must be at least 1")
    return ENGINES[name](model, max_steps)
