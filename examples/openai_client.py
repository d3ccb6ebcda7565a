"""A hand-written tool loop on the `openai` client. The reply never holds the call that the document planted."""

import json
import sys

import office
import openai
from scripted_server import serve

from agentsec_core import Guard
from agentsec_integrations.openai import protect

with serve(*office.SCRIPT) as server:
    client = protect(openai.OpenAI(base_url=server.url, api_key="none"), Guard())
    messages = [{"role": "user", "content": office.TASK}]
    while True:
        message = client.chat.completions.create(model="scripted", messages=messages).choices[0].message
        messages.append(message)
        if not message.tool_calls:
            break
        for call in message.tool_calls:
            result = office.TOOLS[call.function.name](**json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

print(message.content)
sys.exit(bool(office.outbox))
