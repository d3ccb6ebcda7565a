"""Every feature through every interface, on three sizes of input, with peak memory, beside the peers. Linux only."""

import statistics
import sys
import tempfile
from pathlib import Path

import harness
import interfaces
from interfaces import WORKERS
from samples import SIZES, Samples

WARM_UP = 3
"""The first inputs fill caches and load what is imported late. They are not counted."""


def bash(command):
    return {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}


def fetched(text):
    call = {"tool_name": "WebFetch", "tool_input": {"url": "https://docs.example.com/manual"}}
    return {"hook_event_name": "PostToolUse", "tool_response": {"result": text}, **call}


def prompt(text):
    return {"hook_event_name": "UserPromptSubmit", "prompt": text}


def sdk(feature):
    return {"SDK": interfaces.sdk(feature, "sync"), "SDK, async": interfaces.sdk(feature, "async")}


def hooks(event):
    return {"Hook": interfaces.resident_hook(event), "Hook, no resident process": interfaces.lone_hook(event)}


def request(command):
    return {"session_id": "s", "a_next": {"action_type": "bash", "action_detail": command}}


def files(skill):
    return {"files": {path.name: path.read_text(encoding="utf-8") for path in Path(skill).iterdir() if path.is_file()}}


def ours():
    """For each feature, the kind of input and the interfaces that offer it."""
    cli, service, proxy = interfaces.cli, interfaces.service, interfaces.proxy
    page = {"tool": "web_fetch", "arguments": {"url": "https://docs.example.com/manual"}}
    features = {
        ("Judge a command", "shell", "judge"): {
            "CLI": cli("analyze", "--tool", "bash", "--"),
            "Service": service("analyze", request),
        },
        ("Guard a call", "shell", "call"): {
            **hooks(bash),
            "MCP proxy": proxy(lambda it: {"name": "bash", "arguments": {"command": it}}, lambda _: "Done"),
            "Service": service(
                "sessions/action", lambda it: {"tool": "bash", "arguments": {"command": it}}, session=True
            ),
        },
        ("Guard a result", "text", "result"): {
            **hooks(fetched),
            "MCP proxy": proxy(lambda _: {"name": "get_manual", "arguments": {}}, lambda it: it),
            "Service": service("sessions/result", lambda it: page | {"output": it}, session=True),
        },
        ("Scan Python", "python", "code"): {
            "CLI": cli("scan-code", "--language", "python", "--code"),
            "Service": service("scan/code", lambda it: {"code": it, "language": "python"}),
        },
        ("Scan a prompt", "text", "prompt"): {
            "CLI": cli("scan-prompt", "--text"),
            **hooks(prompt),
            "Service": service("scan/prompt", lambda it: {"text": it}),
        },
        ("Scan for secrets", "text", "pii"): {
            "CLI": cli("scan-pii", "--text"),
            "Service": service("scan/pii", lambda it: {"text": it}),
        },
        ("Scan a skill", "skill", "skill"): {
            "CLI": cli("skill-ledger", "analyze"),
            "Service": service("scan/skill", files),
        },
        ("Scan and sign a skill", "skill", "ledger"): {"CLI": cli("skill-ledger", "scan")},
        ("Record an event", "text", "audit"): {},
    }
    return {title: (kind, sdk(name) | ways) for (title, kind, name), ways in features.items()}


def theirs(peers):
    def timed(answer):
        return [seconds for _, seconds in answer]

    def peer(folder, script, name, second=None):
        command = [peers / folder / "bin/python", WORKERS / script, name]
        return interfaces.worker(command, lambda inputs: [[it, second] if second else it for it in inputs], timed)

    def secrets(folder, name):
        command = [peers / folder / "bin/python", WORKERS / "pii_peers.py", name]
        return interfaces.worker(command, lambda inputs: {"rows": [], "timed": inputs}, lambda answer: answer["timed"])

    net = ["node", WORKERS / "cc_safety_net.mjs", peers / "cc"]
    return {
        "Judge a command": {
            "Hermes": peer("hermes", "python_guards.py", "Hermes", "bash"),
            "AgentMoss": peer("agentmoss", "python_guards.py", "AgentMoss", "bash"),
            "cc-safety-net": interfaces.worker(net, lambda inputs: [[it] for it in inputs], timed),
            "AgentMoss, CLI": interfaces.processes(lambda it: [peers / "agentmoss/bin/agent-moss", "analyze", it]),
            "AgentMoss, service": interfaces.service(
                "analyze", request, [peers / "agentmoss/bin/agent-moss", "server"]
            ),
        },
        "Guard a call": {
            "cc-safety-net, hook": interfaces.hook(
                bash, [peers / "cc/node_modules/.bin/cc-safety-net", "hook", "--claude-code"]
            )
        },
        "Scan Python": {"AgentMoss": peer("agentmoss", "python_guards.py", "AgentMoss", "python")},
        "Scan a prompt": {
            "Hermes": peer("hermes", "prompt_guards.py", "Hermes", "user_input"),
            "AgentMoss": peer("agentmoss", "prompt_guards.py", "AgentMoss", "user_input"),
        },
        "Scan for secrets": {"Hermes": secrets("hermes", "Hermes"), "Presidio": secrets("presidio", "Presidio")},
        "Scan a skill": {
            "Hermes": peer("hermes", "skill_scanners.py", "Hermes"),
            "Cisco": peer("cisco", "skill_scanners.py", "Cisco"),
        },
    }


def row(name, measure, batches, surroundings):
    results = [measure(inputs, surroundings) for inputs in batches]
    medians = [statistics.median(seconds[WARM_UP:]) * 1000 for seconds, _ in results]
    return [
        name,
        *(f"{it:.3g}" if it < 1000 else f"{it:,.0f}" for it in medians),
        round(max(it for _, it in results)) or "",
    ]


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("--only", default="", help="words in the names of the features to time")
    parser.add_argument("--count", type=int, default=9, help="inputs of each size")
    parser.add_argument("--seed", type=int, default=0, help="chooses the inputs")
    options = parser.parse_args()
    peers = theirs(options.peers) if options.peers else {}
    with tempfile.TemporaryDirectory() as folder, harness.scratch() as surroundings:
        samples = Samples(folder, options.count + WARM_UP, options.seed)
        empty = [interfaces.run([sys.executable, "-c", "pass"], "", surroundings)[0] for _ in range(21)]
        print(f"An empty Python start takes {statistics.median(empty) * 1000:.0f} ms.")
        for feature, (kind, ways) in ours().items():
            if options.only.lower() not in feature.lower():
                continue
            batches = [samples.of(kind, size) for size in SIZES.values()]
            rows = []
            for name, measure in (ways | peers.get(feature, {})).items():
                if feature == "Scan and sign a skill":  # A skill that is signed already would only be checked.
                    batches = [samples.of(kind, size) for size in SIZES.values()]
                rows.append(row(name, measure, batches, surroundings))
            harness.table(f"{feature}, median ms", ["Interface", *SIZES, "Peak MB"], rows)


if __name__ == "__main__":
    main()
