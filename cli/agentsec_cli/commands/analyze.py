"""`agent-sec-cli analyze`, which speaks AgentMoss's request format."""

import contextlib
import json
import os
import re
import sys
import time
from pathlib import Path

import click

from agentsec_cli import recording, report
from agentsec_cli.inputs import read_code, read_text
from agentsec_core import Action, InputError, Judge, Outcome, Profile
from agentsec_core.effects.languages import language_named, language_of
from agentsec_core.text.display import printable
from agentsec_integrations import agentmoss


@click.command()
@click.argument("subject", metavar="FILE|COMMAND")
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as JSON, as a FILE always does.")
@click.option("--tool", default="", help="The tool that gets COMMAND: bash, python, read_file, ... Default: a shell.")
@click.option("--cwd", help="The folder that it would run in. Default: the request's, or for a COMMAND this one.")
@click.option("--profile", type=click.Choice(Profile, False), help="The system that it would run on.")
@click.option("-o", "--output-dir", type=Path, default=".", help="Where a FILE's policy or reason is written.")
@click.option("--no-file", is_flag=True, help="Write no such file.")
def analyze(
    subject: str, as_json: bool, tool: str, cwd: str | None, profile: Profile | None, output_dir: Path, no_file: bool
) -> None:
    """Judge one action: a shell COMMAND, or a JSON request in FILE (- for standard input).

    A script's name alone stands for its content. Nothing is run.
    Exits 0 to allow, 1 to ask or deny, and 2 on bad input.
    """
    if not subject.strip():
        raise InputError("the command is empty")
    script = _script_language(subject, tool)
    from_file = not script and not tool and _names_a_request(subject)
    if from_file:
        request = _read_request(subject)
    else:
        if script or subject == "-":
            subject = read_code(subject)
        request = agentmoss.Request("", Action(script or tool or "shell", {"input": subject}, os.getcwd()), None)
    action = Action(request.action.tool, request.action.arguments, cwd or request.action.cwd)
    judge = Judge(profile=profile or request.profile)
    started = time.perf_counter()
    decision = agentmoss.decide(request._replace(action=action), judge)
    answer = agentmoss.response(decision, (time.perf_counter() - started) * 1000, request.session_id)
    outcome = {"verdict": decision.outcome, "elapsed_ms": answer["analysis_duration_ms"]}
    outcome |= {name: getattr(decision, name) for name in ("reason", "risk_level", "findings", "coverage")}
    recording.record("action_decision", action, outcome, session_id=request.session_id, rules=judge.rules)
    if from_file or as_json:
        report.print_json(answer)
    else:
        # Scripts compare the first line, and for Allow the whole output, with one word.
        click.echo(report.badge(str(answer["decision"]), decision.outcome))
        with contextlib.redirect_stdout(sys.stderr if decision.outcome is Outcome.ALLOW else sys.stdout):
            if decision.outcome is Outcome.ASK:
                click.echo("  ask: it may run if a person approves")
            report.print_findings(subject, decision.findings, decision.coverage)
    if from_file and not no_file:
        _save(output_dir, request.session_id, answer)
    sys.exit(decision.outcome is not Outcome.ALLOW)


def _is_command(subject: str) -> bool:
    """Whether a shell would run the file of this name, rather than search PATH or split the name into words."""
    return bool(os.path.dirname(subject)) and len(subject.split()) == 1


def _head(name: str) -> bytes:
    with open(name, "rb") as file:
        return file.read(4096)


def _script_language(subject: str, tool: str) -> str | None:
    """The language of a script that is named where code was expected, and that would else be allowed unread."""
    if not os.path.isfile(subject):
        return None
    if tool:
        language = language_named(tool)
        return None if language == "bash" and _is_command(subject) else language
    return None if _is_command(subject) else language_of(subject, _head(subject).decode("utf-8-sig", "replace"))


def _names_a_request(subject: str) -> bool:
    """A lone `*.json` is a request even if it is missing, so that a typing slip is not answered with Allow."""
    if subject == "-" or (subject.lower().endswith(".json") and len(subject.split()) == 1):
        return True
    if not os.path.isfile(subject):
        return False
    is_document = bool(os.path.splitext(subject)[1]) and not _is_command(subject)
    return is_document or bool(re.match(rb'[^\x21-\x7e]*\{[\s\0]*"', _head(subject)))


def _read_request(name: str) -> agentmoss.Request:
    text = read_text(name)
    try:
        return agentmoss.parse_request(json.loads(text))
    except json.JSONDecodeError as error:
        raise InputError(f"{name}:{error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: {error}") from None


def _save(folder: Path, session_id: str, answer: dict[str, object]) -> None:
    """Write this session's policy or reason, and take away the other, which would now be wrong."""
    stem = re.sub(r"[^\w.-]", "_", session_id)[:60].lstrip(".")
    policy, reason = folder / f"{stem}_policy.toml", folder / f"{stem}_deny_reason.txt"
    path, stale = (policy, reason) if answer["policy"] else (reason, policy)
    folder.mkdir(parents=True, exist_ok=True)
    stale.unlink(missing_ok=True)
    path.unlink(missing_ok=True)  # A link planted under this name must not be written through.
    path.write_text(str(answer["policy"] or f"{answer['violated_policy']}\n"), encoding="utf-8")
    click.echo(f"{'Policy' if answer['policy'] else 'Deny reason'} written to {printable(str(path))}", err=True)
