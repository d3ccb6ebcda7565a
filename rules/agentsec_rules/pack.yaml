format: 1
name: default
version: 0.1.0
description: The default rules of agent-sec, for Linux, macOS and Windows.
