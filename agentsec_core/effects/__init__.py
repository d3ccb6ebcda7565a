"""Reads a command, script or tool call into the effects it would have, without running any of it."""
