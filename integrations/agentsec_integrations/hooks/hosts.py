"""What each host lets a guard do. The hook, the installer, `doctor` and the table in docs/hosts.md all read this."""

import os
from pathlib import Path
from typing import NamedTuple

from agentsec_core.errors import InputError

_EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop")
_NO_FAILURES = tuple(name for name in _EVENTS if name != "PostToolUseFailure")


class Host(NamedTuple):
    name: str
    title: str
    program: str
    folder: str
    """Of its user's settings, in the home folder."""
    file: str
    variable: str = ""
    """Moves that folder."""
    dialect: str = "commands"
    events: tuple[str, ...] = _EVENTS
    asks: bool = True
    asks_of_prompts: bool = False
    rewrites_calls: bool = True
    rewrites_prompts: bool = False
    rewrites_failures: bool = True
    """Whether the output of a failed command can be replaced, as that of any other call can in every host."""
    rewrites_answers: bool = False
    mentions: str = ""
    """What an `@path` in a prompt pulls in without a tool call: `files`, or whole `folders` too."""
    skill_sign: str = ""
    """What stands before a skill's name in a prompt that loads it."""
    instructions: tuple[str, ...] = ("AGENTS.md",)
    """The files it loads at the start, as globs in the project or above it, or with `~/` in its own folder."""
    rewrites_instructions: bool = False
    tested: str = ""
    """The version that `make test-hosts` drives. Without one, the tests use fixtures written from its documents."""
    limits: tuple[str, ...] = ()
    """What else goes unguarded."""

    @property
    def home(self) -> Path:
        moved = os.environ.get(self.variable, "").strip() if self.variable else ""
        return Path(moved).expanduser().absolute() if moved else Path.home() / self.folder

    @property
    def gaps(self) -> list[str]:
        """What a hook cannot prevent here."""
        noticed = [
            (self.rewrites_failures, "the output of a failed command reaches the model unmasked"),
            (self.rewrites_instructions, "instruction and memory files reach the model unmasked"),
            (self.rewrites_answers, "the model's answer is shown unmasked"),
        ]
        return [*(text for prevented, text in noticed if not prevented), *self.limits]


HOSTS = {
    host.name: host
    for host in (
        Host(
            "claude-code",
            "Claude Code",
            "claude",
            ".claude",
            "settings.json",
            "CLAUDE_CONFIG_DIR",
            rewrites_failures=False,
            mentions="files",
            skill_sign="/",
            instructions=(
                *("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md", ".claude/rules/**/*.md"),
                *("~/CLAUDE.md", "~/rules/**/*.md", "~/projects/{project}/memory/MEMORY.md"),
            ),
            tested="2.1.358",
            limits=("`--safe-mode` and `--bare` start it without hooks",),
        ),
        Host(
            "codex",
            "Codex",
            "codex",
            ".codex",
            "hooks.json",
            "CODEX_HOME",
            events=_NO_FAILURES,
            asks=False,
            rewrites_calls=False,  # Only together with an "allow", which is never ours to give.
            skill_sign="$",
            instructions=("AGENTS.md", "AGENTS.override.md", "~/AGENTS*.md", "~/memories/memory_summary.md"),
            tested="0.177.4",
            limits=("what is typed into a running process (`write_stdin`) and hosted web search fire no hook",),
        ),
        Host(
            "qwen",
            "Qwen Code",
            "qwen",
            ".qwen",
            "settings.json",
            "QWEN_HOME",
            rewrites_calls=False,
            rewrites_failures=False,
            mentions="folders",
            skill_sign="/",
            instructions=("QWEN.md", "AGENTS.md", ".qwen/QWEN*.md", ".qwen/rules/**/*.md", "~/QWEN.md", "~/AGENTS.md"),
            tested="0.24.4",
            limits=("`--safe-mode` and `--bare` start it without hooks",),
        ),
        Host(
            "qoder",
            "Qoder CLI",
            "qodercli",
            ".qoder",
            "settings.json",
            rewrites_failures=False,
            mentions="files",
            skill_sign="/",
            instructions=("AGENTS.md", "AGENTS.local.md", ".qoder/rules/**/*.md", "~/AGENTS.md"),
        ),
        Host(
            "cosh",
            "Copilot Shell",
            "cosh",
            ".copilot-shell",
            "extensions/agent-sec/cosh-extension.json",  # An untrusted folder drops the hooks in settings.
            events=(*_EVENTS, "BeforeModel", "AfterModel"),
            asks_of_prompts=True,
            rewrites_failures=False,
            mentions="folders",
            instructions=("COPILOT.md", "AGENTS.md", "~/COPILOT.md"),
        ),
        Host(
            "xiaoo",
            "xiaoO",
            "xiaoo",
            ".config/xiaoo",
            "config.toml",
            dialect="xiaoo",
            events=("Chat.message.received", "Tool.*.pre", "Tool.*.post", "Tool.*.error"),
            rewrites_prompts=True,
            rewrites_failures=False,
            instructions=(),
            limits=("instruction files and answers are not checked, and it shows no notices",),
        ),
        Host(
            "hermes",
            "Hermes Agent",
            "hermes",
            ".hermes",
            "config.yaml",
            "HERMES_HOME",
            dialect="plugins",
            rewrites_prompts=True,
            rewrites_answers=True,
            rewrites_instructions=True,
            instructions=(),
            tested="0.19.0",
            limits=(
                "a streamed answer is shown before it is masked",
                "the results of memory providers' and context engines' tools are not checked",
                "its own requests for titles and summaries pass no plugin, and may hold a prompt unmasked",
            ),
        ),
        Host(
            "openclaw",
            "OpenClaw",
            "openclaw",
            ".openclaw",
            "openclaw.json",
            "OPENCLAW_STATE_DIR",
            dialect="plugins",
            rewrites_answers=True,
            instructions=("AGENTS.md", "SOUL.md", "TOOLS.md", "USER.md", "IDENTITY.md", "MEMORY.md", "HEARTBEAT.md"),
            tested="2026.9.6",
            limits=(
                "an answer is masked only when it is sent to a channel",
                "its Codex and Copilot runtimes pass neither prompts nor results to the plugin",
            ),
        ),
    )
}
_ALIASES = {"claude": "claude-code", "qwen-code": "qwen", "qwencode": "qwen", "copilot-shell": "cosh"}


def host_named(name: str) -> Host:
    key = name.strip().lower().replace("_", "-")
    try:
        return HOSTS[_ALIASES.get(key, key)]
    except KeyError:
        raise InputError(f"the host must be one of {', '.join(HOSTS)}") from None
