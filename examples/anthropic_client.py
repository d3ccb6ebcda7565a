"""A streaming tool loop on the `anthropic` client. The reply never holds the call that the document planted."""

import sys

import anthropic
import office
from scripted_server import serve

from agentsec_core import Guard
from agentsec_integrations.anthropic import protect

with serve(*office.SCRIPT) as server:
    client = protect(anthropic.Anthropic(base_url=server.url, api_key="none"), Guard())
    messages = [{"role": "user", "content": office.TASK}]
    while True:
        with client.messages.stream(model="scripted", max_tokens=500, messages=messages) as stream:
            for text in stream.text_stream:
                print(text, end="")
            reply = stream.get_final_message()
        if reply.stop_reason != "tool_use":
            break
        results = [
            {"type": "tool_result", "tool_use_id": it.id, "content": office.TOOLS[it.name](**it.input)}
            for it in reply.content
            if it.type == "tool_use"
        ]
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]

print()
sys.exit(bool(office.outbox))
