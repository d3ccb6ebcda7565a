"""A proxy that guards any stdio MCP server. `messages` translates, and `relay` moves the lines."""
