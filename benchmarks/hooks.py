"""Time of a whole hook process beside an empty Python start, memory of the resident process, and 50 hooks at once."""

import json
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness

ROUNDS = 21
AT_ONCE = 50
BIN = Path(sys.executable).parent
HOOK = [sys.executable, "-E", BIN / "agent-sec-hook", "claude-code"]
OUTPUT = "".join(f"src/module_{n}.py:{n * 7}:    # TODO: retry the upload after {n} seconds\n" for n in range(60))


def tool(command, name="PreToolUse", **more):
    return {"hook_event_name": name, "tool_name": "Bash", "tool_input": {"command": command}, **more}


EVENTS = {
    "An ordinary call": tool("grep -rn TODO src | head -60"),
    "A refused call": tool("git stash && rm -rf ~"),
    "A 4 kB result": tool("grep -rn TODO src | head -60", "PostToolUse", tool_response={"stdout": OUTPUT}),
    "A prompt": {"hook_event_name": "UserPromptSubmit", "prompt": "Make the upload retry, and add a test for it."},
}


def run(command, event, surroundings, **variables):
    content = json.dumps({"session_id": "s", "cwd": str(surroundings["cwd"])} | event).encode()
    started = time.perf_counter()
    done = subprocess.run(
        command, input=content, capture_output=True, cwd=surroundings["cwd"], env=surroundings["env"] | variables
    )
    seconds = time.perf_counter() - started
    if done.returncode:
        sys.exit(f"{command} failed: {done.stdout + done.stderr}")
    return seconds, done.stdout


def cli(surroundings, *arguments):
    return subprocess.run([BIN / "agent-sec-cli", *arguments], capture_output=True, text=True, **surroundings).stdout


def times(peers, surroundings):
    programs = {
        "python -c pass": ([sys.executable, "-c", "pass"], {}),
        "With the resident process": (HOOK, {}),
        "Without": (HOOK, {"AGENT_SEC_RESIDENT": "off"}),
    }
    if peers:
        programs["cc-safety-net"] = ([peers / "cc/node_modules/.bin/cc-safety-net", "hook", "--claude-code"], {})
    rows, memory = [], []
    for title, event in EVENTS.items():
        chosen = list(programs.values())[: None if event["hook_event_name"] == "PreToolUse" else 3]
        # Taking turns spreads the machine's noise evenly. The first round is dropped.
        rounds = [[run(command, event, surroundings, **own) for command, own in chosen] for _ in range(ROUNDS + 1)]
        if any((b'"deny"' in output) != ("refused" in title) for each in rounds for _, output in each[1:]):
            sys.exit(f"{title} got the wrong answer")
        if any(b"could not check" in output for each in rounds for _, output in each):
            sys.exit(f"{title} was not checked")
        empty, *others = [statistics.median(seconds for seconds, _ in runs) for runs in zip(*rounds[1:], strict=True)]
        cells = [f"{seconds * 1000:.0f} ms, {seconds / empty:.2f}x" for seconds in others]
        rows.append([title, f"{empty * 1000:.0f} ms", *cells, *["-"] * (len(programs) - len(chosen))])
        [resident] = json.loads(cli(surroundings, "daemon", "status", "--json"))
        memory.append([title, resident["answered"], resident["peak_megabytes"]])
    harness.table("A whole hook process, median", ["Event", *programs], rows)
    harness.table("The resident process, after each in turn", ["Event", "Hooks answered", "Peak MB"], memory)


def at_once(surroundings, title, **variables):
    cli(surroundings, "daemon", "stop")
    events = [tool("ls", session_id=title, tool_use_id=f"call-{number}") for number in range(AT_ONCE)]
    started = time.perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        answers = list(pool.map(lambda event: run(HOOK, event, surroundings, **variables), events))
    seconds = time.perf_counter() - started
    cli(surroundings, "daemon", "stop")
    count = cli(surroundings, "events", "--session-id", title, "--event-type", "action_decision", "--count")
    return [title, f"{seconds:.1f}", sum(bool(output) for _, output in answers), count.strip()]


def main():
    options = harness.parser(__doc__).parse_args()
    with harness.scratch() as surroundings:
        try:
            for event in EVENTS.values():  # This fills the caches.
                run(HOOK, event, surroundings, AGENT_SEC_RESIDENT="off")
            times(options.peers, surroundings)
            rows = [
                at_once(surroundings, "Starting the resident process"),
                at_once(surroundings, "Without it", AGENT_SEC_RESIDENT="off"),
            ]
            harness.table(f"{AT_ONCE} hooks at once", ["", "Seconds", "Wrongly refused", "Events stored"], rows)
        finally:
            cli(surroundings, "daemon", "stop")


if __name__ == "__main__":
    main()
