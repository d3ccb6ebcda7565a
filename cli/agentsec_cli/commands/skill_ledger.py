"""`agent-sec-cli skill-ledger`."""

import contextlib
import functools
import json
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click

from agentsec_cli import recording
from agentsec_cli.report import print_json
from agentsec_core import AgentSecError, InputError, Ledger
from agentsec_core.ledger import SkillScan, SkillStatus
from agentsec_core.ledger.findings import VETTER, builtin_scanners, registered_scanners
from agentsec_core.ledger.keyring import PASSPHRASE
from agentsec_core.ledger.manifest import Record
from agentsec_core.ledger.policy import POLICY
from agentsec_core.ledger.results import describe, failure, key_report
from agentsec_core.scanner.skill.bundle import SkillError, SkillLimitError
from agentsec_core.text.display import printable

_GRAVEST_FIRST = ("tampered", "deny", "error", "drifted", "warn", "none", "pass")

_folder = click.argument("folder", metavar="DIR")
_maybe_folder = click.argument("folder", metavar="[DIR]", required=False)
_all = click.option("--all", "every", is_flag=True, help="Every skill that can be found.")
_scanners = click.option("--scanners", metavar="A,B", help="code-scanner, static-scanner or (the default) both.")
_more = click.option("--skill-dir", "more", multiple=True, metavar="DIR", help="Also this skill, DIR/* or DIR/**.")
_policy = click.option("--policy", type=click.Choice([POLICY]), expose_value=False, help="The only exposure policy.")


class _Answer(NamedTuple):
    data: Record | None
    exit_code: int = 0
    statuses: tuple[str, ...] = ()
    """One for each skill concerned."""


@click.group("skill-ledger")
def skill_ledger() -> None:
    """Scan, sign and gate agent skills. Each command prints JSON."""


def _command(run: Callable[..., _Answer]) -> click.Command:
    """Add a subcommand that prints its answer or its failure as JSON, and records one event."""
    name = run.__name__.replace("_", "-")

    @skill_ledger.command(name)
    @click.option("--socket", hidden=True, expose_value=False)
    @click.option("--timeout-ms", type=int, hidden=True, expose_value=False)
    @functools.wraps(run)
    def command(**options: Any) -> None:
        error = None
        try:
            with Ledger() as ledger:
                answer = run(ledger, **options)
        except (AgentSecError, OSError) as caught:
            error, answer = caught, _Answer({"status": "error", "error": describe(caught)}, 1)
        data = answer.data or {}
        request = {"command": name, "skillCount": len(answer.statuses)}
        result: Record = {key: data[key] for key in ("skillName", "versionId", "userDecision", "valid") if key in data}
        if verdict := next((it for it in _GRAVEST_FIRST if it in answer.statuses), None):
            result["verdict"] = verdict
        recording.record("skill_ledger", request, result, error=error)
        if answer.data is not None:
            print_json(data)
        sys.exit(answer.exit_code)

    return command


def _one_or_all(folder: str | None, every: bool) -> None:
    if (folder is None) != every:
        raise InputError("name one skill's folder, or give --all")


def _names(scanners: str | None) -> list[str] | None:
    return None if scanners is None else [name for name in scanners.split(",") if name.strip()]


def _found(ledger: Ledger, more: tuple[str, ...] = (), *, needed: bool = True) -> tuple[list[str], list[Record]]:
    """The skills, and an error result for each place that could not be searched."""
    skills, errors = ledger.discover(os.getcwd(), more=more)
    if needed and not skills and not errors:
        raise InputError("no skills were found; name a folder, or add ledger.skill_dirs to your settings")
    return skills, [failure(error["path"], error["error"]) for error in errors]


def _warned(activation: Record) -> None:
    if problem := activation.get("activationError"):
        click.echo(f"Warning: signed, but not activated: {printable(problem)}", err=True)


def _scanned(scan: SkillScan) -> _Answer:
    _warned(scan.activation)
    return _Answer(scan.as_json(), 0, (scan.status,))


def _batch(command: str, key: Record, scans: list[SkillScan], errors: list[Record]) -> _Answer:
    statuses = (*(scan.status for scan in scans), *(SkillStatus.ERROR for _ in errors))
    results = [*(_scanned(scan).data for scan in scans), *errors]
    data = {"command": command, "keyCreated": key["keyCreated"], "key": key, "results": results}
    return _Answer(data, SkillStatus.ERROR in statuses, statuses)


@_command
@click.option("--no-baseline", is_flag=True, help="Only make the key.")
@click.option("--force-keys", is_flag=True, help="Replace a key that exists, as rotate-keys does.")
@click.option("--passphrase", is_flag=True, help=f"Encrypt the key, with {PASSPHRASE} or one that you type.")
@_scanners
@_more
def init(
    ledger: Ledger, no_baseline: bool, force_keys: bool, passphrase: bool, scanners: str | None, more: tuple[str, ...]
) -> _Answer:
    """Make the signing key, and scan every skill that can be found."""
    if no_baseline and more:
        raise InputError("--skill-dir names skills to scan, so it cannot go with --no-baseline")
    wanted = builtin_scanners(_names(scanners))  # A mistyped name must not cost a key.
    secret = ""
    if passphrase:
        ask = functools.partial(click.prompt, hide_input=True, confirmation_prompt=True, err=True)
        secret = os.environ.get(PASSPHRASE) or ask("Passphrase")
    skills, errors = ([], []) if no_baseline else _found(ledger, more, needed=False)
    key = ledger.init_keys(force=force_keys, passphrase=secret)
    answer = _batch("init", key, ledger.scan_all(skills, scanners=wanted), errors)
    return answer._replace(data={**(answer.data or {}), "baseline": not no_baseline})


@_command
@_maybe_folder
@_all
def check(ledger: Ledger, folder: str | None, every: bool) -> _Answer:
    """Compare a skill with what was signed. Exits 0 only if it is pass or warn, and not blocked."""
    _one_or_all(folder, every)
    if folder is not None:
        found = ledger.check(folder)
        return _Answer(found.as_json(), not found, (found.status,))
    skills, errors = _found(ledger)
    checks = ledger.check_all(skills)
    results = [*(it.as_json() for it in checks), *errors]
    return _Answer({"results": results}, bool(errors) or not all(checks), tuple(it["status"] for it in results))


@_command
@_maybe_folder
@click.option("--format", "form", default="json", help="json (the default) or sarif.")
@click.option("--fail-on", type=click.Choice(["warn", "deny"], False), help="Exit 1 at this status or a worse one.")
def analyze(_: Ledger, folder: str | None, form: str, fail_on: str | None) -> _Answer:
    """Scan a skill and sign nothing. Exits 1 if part of it could not be read, and 2 on bad input."""
    from agentsec_cli import skill_analysis

    form = form.strip().lower()
    try:
        if form not in ("json", "sarif"):
            raise SkillError("unsupported-format", form, "is no format; use json or sarif")
        report = skill_analysis.analyse(folder or "")
        code = int(not report["coverage_complete"] or (bool(fail_on) and report["status"] in ("deny", fail_on)))
    except SkillError as error:
        report, code = skill_analysis.failed(error.code, str(error)), 1 if isinstance(error, SkillLimitError) else 2
    data = skill_analysis.as_sarif(report, folder or "") if form == "sarif" else report
    return _Answer(data, code, (report["status"],))


@_command
@_maybe_folder
@_all
@click.option("--force", is_flag=True, help="Scan unchanged files again, and verify every snapshot.")
@_scanners
def scan(ledger: Ledger, folder: str | None, every: bool, force: bool, scanners: str | None) -> _Answer:
    """Scan a skill and sign the result. Exits 0 whatever was found."""
    _one_or_all(folder, every)
    if folder is not None:
        return _scanned(ledger.scan(folder, scanners=_names(scanners), force=force))
    skills, errors = _found(ledger)
    scans = ledger.scan_all(skills, scanners=_names(scanners), force=force)
    key = key_report(ledger.keys()["fingerprint"], created=any(it.new_key for it in scans))
    return _batch("scan", key, scans, errors)


@_command
@_folder
@click.option("--findings", required=True, metavar="FILE", help="A JSON array of {rule, level, message, file, line}.")
@click.option("--scanner", default=VETTER, show_default=True, help="Who made the review.")
@click.option("--scanner-version", default="unknown")
@click.option("--delete-findings", is_flag=True, help="Delete the file once it is signed.")
def certify(
    ledger: Ledger, folder: str, findings: str, scanner: str, scanner_version: str, delete_findings: bool
) -> _Answer:
    """Sign a review of a skill. It can make the status graver, never milder."""
    if Path(findings).resolve().is_relative_to(Path(folder).resolve()) and delete_findings:
        raise InputError("deleting a file of the skill would change what was signed; keep the findings elsewhere")
    result = ledger.certify(folder, findings, scanner=scanner, scanner_version=scanner_version)
    data = {name: value for name, value in result.as_json().items() if name != "skippedScanners"}
    if delete_findings:
        try:
            os.unlink(findings)
        except OSError as error:
            data.setdefault("warnings", []).append(f"Not deleted: {describe(error)}")
    return _scanned(result)._replace(data=data)


@_command
@click.option("--verbose", "-v", is_flag=True, help="Add each skill's state.")
def status(ledger: Ledger, verbose: bool) -> _Answer:
    """Show the key, the settings and the health of all skills."""
    data = {"command": "status", **ledger.status(os.getcwd())}
    results = data["results"] if verbose else data.pop("results")
    return _Answer(data, 0, tuple(result["status"] for result in results))


@_command
@_folder
@click.option("--verify-snapshots", is_flag=True, help="Also hash every version's snapshot.")
def audit(ledger: Ledger, folder: str, verify_snapshots: bool) -> _Answer:
    """Verify a skill's whole chain of versions. Exits 1 if it is not valid."""
    data = ledger.audit(folder, verify_snapshots=verify_snapshots)
    return _Answer(data, not data["valid"], ("valid" if data["valid"] else "tampered",))


@_command
def list_scanners(_: Ledger) -> _Answer:
    """List the scanners."""
    return _Answer({"command": "list-scanners", "scanners": registered_scanners()})


@_command
@_folder
@_policy
def show(ledger: Ledger, folder: str) -> _Answer:
    """Show a skill's newest and exposed versions, and its findings."""
    data = ledger.show(folder)
    return _Answer(data, 0, (data["latestStatus"],))


@_command
@_folder
@click.option("--action", help="allow, always_allow, block or rollback.")
@click.option("--version", metavar="vNNNNNN", help="What to roll back to. Default: the active version.")
@click.option("--reason", help="Why, for the record.")
@click.option("--clear", is_flag=True, help="Take the decision back.")
def decide(
    ledger: Ledger, folder: str, action: str | None, version: str | None, reason: str | None, clear: bool
) -> _Answer:
    """Allow, block or roll back a skill. A guarded agent cannot run this."""
    if (action is None) != clear:
        raise InputError("give either --action or --clear")
    data = ledger.decide(folder, action, version=version, reason=reason)
    _warned(data["activation"])
    return _Answer(data, data["activation"]["activationPending"], ("decided",))


@_command
@_folder
@click.option("--output", required=True, metavar="OUT", help="A new or empty folder.")
@click.option("--version", default="latest", help="latest (the default), active or vNNNNNN.")
@_policy
def export(ledger: Ledger, folder: str, output: str, version: str) -> _Answer:
    """Write a version's files, manifest and findings into a folder, for review."""
    return _Answer(ledger.export(folder, output, version=version), 0, ("exported",))


@_command
@_folder
def activate(ledger: Ledger, folder: str) -> _Answer:
    """Bring activation.json and the exposure folder up to date."""
    data = ledger.activate(folder)
    return _Answer(data, data["activationPending"], (data["latestStatus"],))


@_command
def rotate_keys(ledger: Ledger) -> _Answer:
    """Sign with a new key from now on. Every history still verifies."""
    return _Answer(ledger.rotate_keys())


@_command
@_more
@click.option("--interval", type=click.FloatRange(0.1), default=30, show_default=True, help="Seconds between sweeps.")
def watch(ledger: Ledger, more: tuple[str, ...], interval: float) -> _Answer:
    """Scan each skill as it appears or changes, until stopped. Prints a line of JSON for each new state."""
    stop, seen = threading.Event(), {}
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        for state in ledger.watch(os.getcwd(), more=more, stop=stop, interval=interval):
            seen[state["canonicalSkillDir"]] = state["status"]
            if state["status"] in ("deny", "tampered"):  # These cannot wait for the event at the end.
                result = {"verdict": state["status"], "skillName": state["skillName"]}
                recording.record("skill_ledger", {"command": "watch", "skillCount": 1}, result)
            click.echo(json.dumps(state))
    return _Answer(None, 0, ("watched",) * len(seen))


@_command
@_folder
@click.option("--key", type=Path, help="An Ed25519 private key in PEM form. Default: the one that signs your packs.")
def publish(_: Ledger, folder: str, key: Path | None) -> _Answer:
    """Sign a skill as its publisher, for others to check with `agent-sec-cli verify`."""
    from agentsec_core.ledger.publisher import publish_skill

    return _Answer({"status": "published", "key": publish_skill(folder, key)}, 0, ("published",))


@_command
@_folder
def install_skills(_: Ledger, folder: str) -> _Answer:
    """Copy agent-sec's own skills into a host's folder of skills, such as ~/.claude/skills."""
    from agentsec_cli import shipped

    folders = [str(path) for path in shipped.install(Path(folder).expanduser().absolute())]
    return _Answer({"status": "installed", "skills": folders}, 0, ("installed",) * len(folders))
