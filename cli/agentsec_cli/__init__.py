"""The `agent-sec-cli` program: each command parses, calls the core and prints."""
