"""The bounds on untrusted input. An action past any of them is answered with `ask`."""

MAX_CODE_CHARS = 1024 * 1024
"""One command, script or patch."""

MAX_PARSED_CHARS = 256 * 1024
"""Source handed to a parser that cannot be interrupted: Python, JavaScript, PowerShell and SQL."""

MAX_PATH_CHARS = 4096
"""One path."""

MAX_DEPTH = 16
"""Code within code: `-c`, `eval`, remote commands and local scripts."""

MAX_NESTING = 48
"""Brackets, substitutions, wrappers and function calls within one piece of code, or levels of a document."""

MAX_PATH_PARTS = 128
"""Folders in one path."""

MAX_WORDS = 10_000
"""Words of one command, and those that one brace pattern or glob may become."""

MAX_ARGUMENTS = 100_000
"""Values among one tool call's arguments."""

MAX_ALTERNATIVES = 16
"""Values tracked for one variable that branches set differently; beyond that it counts as unknown."""

MAX_SECONDS = 0.5
"""Processor time for one analysis."""

MAX_PATTERN_SECONDS = 0.1
"""The regular expressions of one pack, on one action."""

MAX_DOCUMENT_BYTES = 4 * 1024 * 1024
"""One settings or rule file."""

MAX_ASSET_BYTES = 16 * 1024 * 1024
"""A pack's model file, or all the rule files in its wheel."""

MAX_SECRET_CHARS = 32 * 1024
"""One sensitive value with its label, such as a private key. Parts of a file or stream overlap by this much."""

MAX_VAULT_CHARS = 4 * 1024 * 1024
"""The values that one vault remembers, with their placeholders."""

MAX_RULE_SECONDS = 0.05
"""One user's pattern on one text, on top of `MAX_RULE_SECONDS_PER_CHAR`."""

MAX_RULE_SECONDS_PER_CHAR = 1e-6

MAX_SQL_CHARS = 16 * 1024
"""One statement that is held to a policy's allowlist."""
