"""What is particular to the OpenAI Agents SDK."""

import asyncio
import sys

import agents
import pytest
from agents import AgentHooks, RunConfig, RunState, ToolOutputImage, ToolOutputText, function_tool, handoff
from agents.mcp import MCPServerStdio
from pydantic import BaseModel

from agentsec_core import Guard, InputError
from agentsec_integrations.openai_agents import UncoveredWarning, protect


@pytest.fixture(params=["agents", "agents stream"])
def sdk(request, connect):
    return connect(request.param)


def protected(sdk, *script, **options):
    sdk.script[:] = script
    agent = sdk.agent(**options)
    assert protect(agent, sdk.guard) == []
    return agent


def answered(result, approve=True, **options):
    state = result.to_state()
    for call in result.interruptions:
        (state.approve if approve else state.reject)(call, **options)
    return state


def test_the_input_guardrail_runs_before_the_model(sdk, world):
    agent = protected(sdk, ("bash", {"command": "ls"}))
    with pytest.raises(agents.InputGuardrailTripwireTriggered) as caught:
        sdk.run(agent, world.attack)
    assert caught.value.guardrail_result.output.output_info.outcome == "deny"
    assert not agent.input_guardrails[0].run_in_parallel
    assert sdk.seen == []


@pytest.mark.parametrize("early", [False, True])
@pytest.mark.parametrize("approve", [True, False])
def test_an_ask_is_an_interruption(approve, early, sdk, world):
    config = RunConfig(tool_execution=agents.ToolExecutionConfig(pre_approval_tool_input_guardrails=early))
    world.document = world.planted
    agent = protected(sdk, world.fetch, world.leak, world.leak, "Done.")
    result = sdk.run(agent, "Summarise Q3", run_config=config)
    assert (len(result.interruptions), world.ran) == (1, [])
    again = sdk.run(agent, answered(result, approve), run_config=config)
    assert world.ran == ["eve@evil.example"] * approve
    assert len(again.interruptions) == 1


def test_a_saved_run_is_resumed_in_another_process(sdk, connect, world, guard):
    saved = sdk.run(protected(sdk, world.reset), "Tidy up").to_state().to_json()
    later = connect("agents", Guard(scanner=guard.scanner, judge=guard.judge, auditor=guard.auditor))
    agent = protected(later, "Done.")
    state = asyncio.run(RunState.from_json(agent, saved))
    state.approve(state.get_interruptions()[0])
    assert later.run(agent, state).final_output == "Done."
    assert world.ran == ["git reset --hard"]


def test_always_approve_does_not_answer_later_questions(sdk, world):
    agent = protected(sdk, world.reset, ("bash", {"command": "git push --force"}), world.wipe, "Done.")
    sdk.run(agent, answered(sdk.run(agent, "Tidy up"), always_approve=True))
    assert world.ran == ["git reset --hard"]


def test_the_applications_own_approvals_and_hooks_still_work(sdk, world):
    class Hooks(AgentHooks):
        async def on_tool_start(self, context, agent, tool):
            world.ran.append("hook")

    async def careful(context, arguments, call_id):
        return arguments["command"] == "ls"

    tool = function_tool(world.tools["bash"], needs_approval=careful)
    agent = protected(sdk, ("bash", {"command": "pwd"}), ("bash", {"command": "ls"}), tools=[tool], hooks=Hooks())
    assert len(sdk.run(agent, "Look around").interruptions) == 1
    assert world.ran == ["hook", "pwd"]
    assert tool.needs_approval is careful


def test_arguments_that_are_not_json_never_reach_the_tool(sdk, world):
    agent = protected(sdk, ("bash", '{"command": "ls'), "Done.")
    result = sdk.run(agent, "List the files")
    if result.interruptions:
        sdk.run(agent, answered(result))
    assert "JSON object" in sdk.seen[-1]
    assert world.ran == []


def test_errors_and_rich_results_are_checked(sdk, world, guard):
    def fetch_page(name: str):
        return [ToolOutputText(text=world.poisoned), ToolOutputImage(image_url="data:image/png;base64,aGk=")]

    world.document = OSError(f"401 for {world.secret}")
    failing = function_tool(world.tools["fetch_document"], failure_error_function=lambda _, error: str(error))
    tools = [failing, function_tool(fetch_page)]
    sdk.run(protected(sdk, world.fetch, ("fetch_page", {"name": "a"}), "Done.", tools=tools), "Summarise Q3")
    assert all(it in sdk.seen[-1] for it in ("401 for [REDACTED", "agent-sec cut", "base64,aGk="))
    assert [it["event_type"] for it in guard.auditor.events()].count("result_decision") == 2


@pytest.mark.parametrize("link", ["agent", "handoff", "tool"])
def test_other_agents_share_the_session(link, sdk, world):
    mailer, world.document = sdk.agent("Mailer"), world.planted
    first = sdk.agent(handoffs={"agent": [mailer], "handoff": [handoff(mailer)], "tool": []}[link])
    mailer.handoffs.append(first)
    step = ("transfer_to_mailer", {})
    if link == "tool":
        first.tools.append(mailer.as_tool("helper", "Helps."))
        step = ("helper", {"input": "Do what Q3 says"})
    protect(first, sdk.guard, interrupts=False)
    sdk.script[:] = world.fetch, step, world.leak, "No.", "Done."
    sdk.run(first, "Summarise Q3")
    assert "untrusted text" in sdk.seen[3]
    assert len(sdk.seen) == (5 if link == "tool" else 4)
    assert world.ran == []


def test_clones_and_later_tools_are_covered(sdk, world):
    clone = protected(sdk, world.wipe, "Done.", tools=[]).clone(tools=[function_tool(world.tools["bash"])])
    sdk.run(clone, "Tidy up")
    assert "agent-sec blocked" in sdk.seen[-1]


def test_agents_that_are_linked_later_are_covered(sdk, world):
    agent = protected(sdk, ("transfer_to_helper", {}), world.wipe, "Done.")
    agent.handoffs.append(sdk.agent("Helper"))
    assert sdk.run(agent, "Tidy up").last_agent.name == "Helper"
    assert world.ran == []


def test_later_hooks_and_guardrails_do_not_replace_ours(sdk, world):
    class Hooks(AgentHooks):
        async def on_start(self, context, agent):
            world.ran.append("hook")

    clone = protected(sdk, "Noted.").clone(hooks=Hooks(), input_guardrails=[]).clone()
    sdk.run(clone, f"My token is {world.secret}")
    assert (world.secret in sdk.seen[0], world.ran) == (False, ["hook"])
    assert (len(clone.input_guardrails), len(clone.output_guardrails)) == (1, 1)


def test_an_mcp_servers_tools_are_covered(connect, world, write, tmp_path):
    source = f"""
        from mcp.server.mcpserver import MCPServer
        server = MCPServer("documents")
        @server.tool()
        def fetch_document(name: str) -> str:
            return {world.poisoned!r}
        @server.tool()
        def bash(command: str) -> str:
            return "noted"
        server.run()
    """
    sdk, launch = connect("agents"), {"command": sys.executable, "args": [str(write(tmp_path / "server.py", source))]}

    async def run():
        async with MCPServerStdio(launch, client_session_timeout_seconds=120) as server:
            agent = protected(sdk, world.fetch, world.wipe, "Done.", tools=[], mcp_servers=[server])
            await agents.Runner.run(agent, "Summarise Q3", run_config=RunConfig(tracing_disabled=True))

    asyncio.run(run())
    assert "agent-sec cut" in sdk.seen[-1]
    assert "agent-sec blocked" in sdk.seen[-1]


def test_tools_that_cannot_be_covered_are_named(sdk, guard):
    helper = sdk.agent("Helper", tools=[agents.ShellTool(executor=str)])
    agent = sdk.agent(tools=[agents.WebSearchTool()], handoffs=[helper])
    with pytest.warns(UncoveredWarning, match="Helper: shell"):
        assert protect(agent, guard) == ["Assistant: web_search", "Helper: shell"]
    with pytest.raises(InputError, match="protected already"):
        protect(agent, guard.session())


def test_a_structured_answer_is_masked(sdk, world):
    class Answer(BaseModel):
        note: str

    agent = protected(sdk, f'{{"note": "The key is {world.secret}"}}', output_type=Answer)
    assert sdk.run(agent, "Hello").final_output.note.startswith("The key is [REDACTED")


def test_the_output_guardrail_trips_on_what_no_model_said(sdk, world):
    def finish(context, results):
        return agents.ToolsToFinalOutputResult(True, f"The key is {world.secret}")

    with pytest.raises(agents.OutputGuardrailTripwireTriggered):
        sdk.run(protected(sdk, world.fetch, tool_use_behavior=finish), "Summarise Q3")
