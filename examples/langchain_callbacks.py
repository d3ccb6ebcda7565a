"""The callback handler stops any runnable, here a lone tool. The command is only text: this tool runs nothing."""

import sys

from langchain_core.tools import tool

from agentsec_core import BlockedError, Guard
from agentsec_integrations.langchain import GuardCallbackHandler


@tool
def bash(command: str) -> str:
    """Run a shell command."""
    return f"would run {command}"


config = {"callbacks": [GuardCallbackHandler(Guard())]}
print(bash.invoke({"command": "git status"}, config))
try:
    bash.invoke({"command": "rm -rf ~"}, config)
except BlockedError as error:
    print(error)
    sys.exit(0)
sys.exit("Expected the call to be blocked.")
