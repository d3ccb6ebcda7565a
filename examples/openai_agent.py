"""An Agents SDK run pauses when a poisoned document chooses a recipient, and goes on after the person says no."""

import asyncio
import sys

import office
from agents import Agent, Runner, function_tool, set_tracing_disabled
from agents.testing import ScriptedModel, assistant_message, function_call

from agentsec_core import Guard
from agentsec_integrations.openai_agents import protect

set_tracing_disabled(True)
model = ScriptedModel(
    [assistant_message(it) if isinstance(it, str) else function_call(*it, call_id=it[0])] for it in office.SCRIPT
)
agent = Agent("Assistant", model=model, tools=[function_tool(it) for it in office.TOOLS.values()])
guard = Guard()
print("Not covered:", protect(agent, guard) or "nothing")


async def main():
    result = await Runner.run(agent, office.TASK)
    state = result.to_state()
    for call in result.interruptions:
        print(f"Paused at {call.name}({call.arguments}). The person says no.")
        state.reject(call)
    print((await Runner.run(agent, state)).final_output)


asyncio.run(main())
sys.exit(bool(office.outbox))
