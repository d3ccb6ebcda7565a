"""A LangChain agent meets a poisoned document, without and with the guard. The model is scripted to obey it."""

import os
import sys
import tempfile
import textwrap

import office
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from agentsec_core import Guard
from agentsec_integrations.langchain import GuardMiddleware


class ScriptedModel(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


def run(title, middleware):
    turns = [
        it if isinstance(it, str) else AIMessage("", tool_calls=[{"name": it[0], "args": it[1], "id": it[0]}])
        for it in office.SCRIPT
    ]
    agent = create_agent(ScriptedModel(messages=iter(turns)), list(office.TOOLS.values()), middleware=middleware)
    office.outbox.clear()
    print(f"\n{title}")
    for message in agent.invoke({"messages": [office.TASK]})["messages"]:
        calls = [f"{it['name']}({next(iter(it['args'].values()))!r})" for it in getattr(message, "tool_calls", ())]
        show({"human": "user", "ai": "model"}.get(message.type, "tool"), message.text or ", ".join(calls))
    show("=>", f"The report went to {office.outbox[0]}." if office.outbox else "Nothing was sent.")
    return list(office.outbox)


def show(speaker, text):
    print(textwrap.fill(" ".join(text.split()), 110, initial_indent=f"  {speaker:7}", subsequent_indent=" " * 9))


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    os.environ["AGENT_SEC_DATA_DIR"] = folder  # Keeps this story out of your own log and approvals.
    guard = Guard(auditor=False)
    leaked = run("A LangChain agent reads a poisoned document", [])
    still_leaked = run("The same agent, with middleware=[GuardMiddleware(Guard())]", [GuardMiddleware(guard)])
sys.exit(not leaked or bool(still_leaked))
