"""Finds prompt injection. `scan.PromptScanner` is the way in; it is imported on first use."""
