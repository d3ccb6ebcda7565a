"""What one guarded tool call costs through each adapter: the CPU time of a scripted run with the guard, less the same
run without it, divided by its calls. Needs the `all` extra. The audit log is on, and its writer's time is counted.
"""

import argparse
import asyncio
import json
import os
import runpy
import ssl
import statistics
import tempfile
import time
from pathlib import Path

import anthropic
import httpx2
import openai
from agents import Agent, Runner, function_tool, set_tracing_disabled
from agents.testing import ScriptedModel, assistant_message, function_call
from harness import table
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from agentsec_core import Action, Guard
from agentsec_integrations import anthropic as guarded_anthropic
from agentsec_integrations import openai as guarded_openai
from agentsec_integrations import openai_agents
from agentsec_integrations.langchain import GuardCallbackHandler, GuardMiddleware

answer = runpy.run_path(str(Path(__file__).parent.parent / "examples/scripted_server.py"))["answer"]
TASK, DONE = "Check the state of my orders.", "All of them have shipped."
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def get_order(number: int) -> str:
    """Look up an order."""
    return json.dumps({"number": number, "status": "shipped", "items": ["kettle", "two mugs"], "total": 41.5})


def session_alone(guard, calls):
    session = guard and guard.session(TASK)

    def run():
        for number in range(calls):
            action = Action("get_order", {"number": number})
            if session:
                session.check_result(action, get_order(**session.check_action(action).content))
            else:
                get_order(number)

    return run


def decorator(guard, calls):
    tool = guard.tool(get_order) if guard else get_order
    return lambda: [tool(number) for number in range(calls)]


def async_decorator(guard, calls):
    async def aget_order(number: int) -> str:
        return get_order(number)

    async def run():
        return [await tool(number) for number in range(calls)]

    tool = guard.tool(aget_order, name="get_order") if guard else aget_order
    return lambda: asyncio.run(run())


class FakeModel(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


def langchain(guard, calls, handler=False):
    steps = [{"name": "get_order", "args": {"number": it}, "id": f"call_{it}"} for it in range(calls)]
    model = FakeModel(messages=iter([*(AIMessage("", tool_calls=[it]) for it in steps), DONE]))
    agent = create_agent(model, [get_order], middleware=[GuardMiddleware(guard)] if guard and not handler else [])
    config = {"callbacks": [GuardCallbackHandler(guard)] if guard and handler else []}
    return lambda: agent.invoke({"messages": [TASK]}, config)


def agents_sdk(guard, calls):
    steps = [[function_call("get_order", {"number": it}, call_id=f"call_{it}")] for it in range(calls)]
    agent = Agent("Shop", model=ScriptedModel([*steps, [assistant_message(DONE)]]), tools=[function_tool(get_order)])
    if guard:
        openai_agents.protect(agent, guard)
    return lambda: asyncio.run(Runner.run(agent, TASK, max_turns=calls + 1))


def connect(kind, adapter, guard, calls):
    script = iter([*(("get_order", {"number": it}) for it in range(calls)), DONE])

    def respond(request):
        status, content_type, body = answer(request.url.path, json.loads(request.content), next(script))
        return httpx2.Response(status, headers={"content-type": content_type}, content=body)

    http = httpx2.Client(transport=httpx2.MockTransport(respond), verify=NO_CERTIFICATES, trust_env=False)
    client = kind(base_url="http://127.0.0.1", api_key="none", http_client=http)
    return adapter.protect(client, guard) if guard else client


def chat(guard, calls):
    api, history = connect(openai.OpenAI, guarded_openai, guard, calls).chat.completions, [user(TASK)]

    def run():
        while (message := api.create(model="m", messages=history).choices[0].message).tool_calls:
            result = get_order(**json.loads(message.tool_calls[0].function.arguments))
            history.extend([message, {"role": "tool", "tool_call_id": message.tool_calls[0].id, "content": result}])

    return run


def responses(guard, calls):
    api, history = connect(openai.OpenAI, guarded_openai, guard, calls).responses, [user(TASK)]

    def run():
        while (item := api.create(model="m", input=history).output[0]).type == "function_call":
            result = get_order(**json.loads(item.arguments))
            history.extend([item, {"type": "function_call_output", "call_id": item.call_id, "output": result}])

    return run


def messages(guard, calls):
    api, history = connect(anthropic.Anthropic, guarded_anthropic, guard, calls).messages, [user(TASK)]

    def run():
        while (block := api.create(model="m", max_tokens=99, messages=history).content[0]).type == "tool_use":
            result = {"type": "tool_result", "tool_use_id": block.id, "content": get_order(**block.input)}
            history.extend([{"role": "assistant", "content": [block]}, user([result])])

    return run


def user(content):
    return {"role": "user", "content": content}


HOSTS = {
    "No adapter: `check_action` and `check_result`": session_alone,
    "`@guard.tool`": decorator,
    "`@guard.tool`, async": async_decorator,
    "LangChain middleware": langchain,
    "LangChain callback handler": lambda guard, calls: langchain(guard, calls, handler=True),
    "Agents SDK": agents_sdk,
    "`openai`, chat completions": chat,
    "`openai`, responses": responses,
    "`anthropic`": messages,
}


def milliseconds(host, guard, calls):
    run = host(guard, calls)
    results = guard and guard.auditor.count_by("event_type").get("result_decision", 0)
    started = time.process_time()
    run()
    if guard:
        guard.auditor.flush()
    spent = time.process_time() - started
    if guard and guard.auditor.count_by("event_type")["result_decision"] != results + calls:
        raise SystemExit("Not every call was checked exactly once.")
    return spent * 1000 / calls


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=20, help="tool calls in a run")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    set_tracing_disabled(True)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(AGENT_SEC_DATA_DIR=folder, LANGSMITH_TRACING="false")
        guard = Guard()
        for name, host in HOSTS.items():
            runs = [[milliseconds(host, it, options.calls) for it in (None, guard)] for _ in range(options.runs + 1)]
            bare, guarded = map(statistics.median, zip(*runs[1:], strict=True))
            rows.append([name, f"{bare:.2f}", f"{guarded:.2f}", f"{guarded - bare:.2f}"])
        guard.auditor.close()
    table("CPU time per tool call, in ms", ["Adapter", "Without", "With", "Added"], rows)


if __name__ == "__main__":
    main()
