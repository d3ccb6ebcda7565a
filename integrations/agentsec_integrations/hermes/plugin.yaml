name: agent-sec
version: "1"
description: Checks prompts, tool calls, results and answers with agent-sec.
