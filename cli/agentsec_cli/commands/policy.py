"""`agent-sec-cli policy`."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from agentsec_cli import recording, report
from agentsec_core.live import HISTORY_DAYS, LivePolicy
from agentsec_core.live.drafts import STATUSES
from agentsec_core.rulepack.entries import EFFECTS
from agentsec_core.settings.policy import CAPABILITIES, MODES
from agentsec_core.text.display import printable

Row = dict[str, Any]

_KINDS = ("command", "pattern", "keyword", "path", "outside", "tool", "trusted_tool", "trusted_skill")
_UNPLAYED = {
    "masked": "with masked values",
    "cut": "cut short in the record",
    "context": "decided by files or session state that are gone",
    "texts": "checks of texts",
    "limit": "beyond the limit of one replay",
}
_MOST_SHOWN = 20
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_days = click.option("--days", type=float, default=HISTORY_DAYS, show_default=True, help="How much history to read.")


@click.group()
def policy() -> None:
    """Change the policy while agents run, and approve rules drafted from the record."""


def _live() -> LivePolicy:
    return LivePolicy(auditor=recording.auditor())


def _say(text: str) -> None:
    click.echo(printable(text))


def _changing(name: str) -> Callable[[Callable[..., list[Row]]], click.Command]:
    """Makes a command of a function that returns changes."""

    def make(function: Callable[..., list[Row]]) -> click.Command:
        @functools.wraps(function)
        def run(reason: str, preview: bool, days: float, as_json: bool, **arguments: Any) -> None:
            live, changes = _live(), function(**arguments)
            if preview:
                _show_preview(live.preview(changes, days=days), as_json)
                return
            before = live.version()
            version = live.change(
                [it | {"reason": reason} if it["op"] == "add" else it for it in changes], reason=reason
            )
            if as_json:
                report.print_json({"version": version})
            else:
                click.echo(f"Version {version} is in force." if version != before else "That changes nothing.")

        for option in (
            click.option("--reason", default="", help="Kept in the history. For a new rule, also its message."),
            click.option("--preview", is_flag=True, help="Only show what this would change in the recorded history."),
            _days,
            _json,
        ):
            option(run)
        return policy.command(name)(run)

    return make


def _switches(names: tuple[str, ...], enabled: bool) -> list[Row]:
    view = _live().view()
    layers, checklists = {it["key"] for it in view["layers"]}, {it["id"] for it in view["checklists"]}

    def switch(name: str) -> Row:
        if name == "observe":
            return {"op": "observe"}
        if name in layers or "/" in name:
            return {"op": "layer" if name in layers else "category", "key": name}
        return {"op": "checklist" if name in checklists else "rule", "id": name}

    return [switch(name) | {"enabled": enabled} for name in names]


@_changing("on")
@click.argument("names", nargs=-1, required=True)
def switch_on(names: tuple[str, ...]) -> list[Row]:
    """Switch on layers, categories, rules, checklists or `observe`."""
    return _switches(names, True)


@_changing("off")
@click.argument("names", nargs=-1, required=True)
def switch_off(names: tuple[str, ...]) -> list[Row]:
    """Switch off layers, categories, rules, checklists or `observe`."""
    return _switches(names, False)


@_changing("severity")
@click.argument("rule")
@click.argument("severity", type=click.Choice(["warn", "deny", "default"], False))
def set_severity(rule: str, severity: str) -> list[Row]:
    """Make a RULE ask (warn) or deny."""
    return [{"op": "rule", "id": rule, "severity": severity.replace("default", "")}]


@_changing("deny-mode")
@click.argument("rule")
@click.argument("mode", type=click.Choice(list(EFFECTS), False))
def set_deny_mode(rule: str, mode: str) -> list[Row]:
    """Say whether a protected path is guarded against reading, writing or both."""
    return [{"op": "rule", "id": rule, "deny_mode": mode}]


@_changing("mode")
@click.argument("capability", type=click.Choice(CAPABILITIES, False))
@click.argument("mode", type=click.Choice([*MODES, "default"], False))
def set_mode(capability: str, mode: str) -> list[Row]:
    """Set how strictly a capability's findings are enforced."""
    return [{"op": "mode", "capability": capability, "mode": mode.replace("default", "")}]


@_changing("add")
@click.argument("kind", type=click.Choice(_KINDS, False))
@click.argument("value")
@click.option("--severity", type=click.Choice(["warn", "deny"], False), default="deny", show_default=True)
@click.option("--deny-mode", type=click.Choice(list(EFFECTS), False), default="deny_write", show_default=True)
@click.option("--agent", default="", help="Only in this agent's sessions.")
@click.option("--expires", default="", metavar="YYYY-MM-DD", help="The last day on which it applies.")
def add(**fields: str) -> list[Row]:
    """Add a rule of your own, as in: add command "kubectl delete namespace"."""
    return [{"op": "add", **fields}]


@_changing("remove")
@click.argument("ids", nargs=-1, required=True)
def remove(ids: tuple[str, ...]) -> list[Row]:
    """Remove rules or checklists of your own."""
    return [{"op": "remove", "id": name} for name in ids]


@_changing("restore")
@click.argument("version", type=int)
def restore(version: int) -> list[Row]:
    """Go back to an earlier VERSION."""
    return [{"op": "restore", "version": version}]


@_changing("reset")
def reset() -> list[Row]:
    """Drop every change."""
    return [{"op": "reset"}]


@policy.command("import")
@click.argument("file", type=Path, default="~/.config/agentmoss/agent_moss_runtime.json")
def import_runtime(file: Path) -> None:
    """Take in what an AgentMoss runtime FILE changes."""
    live = _live()
    for note in live.import_agentmoss(file):
        click.echo(f"Note: {printable(note)}", err=True)
    click.echo(f"Version {live.version()} is in force.")


@policy.command()
@click.option("--all", "everything", is_flag=True, help="Also list what has not been changed.")
@_json
def show(everything: bool, as_json: bool) -> None:
    """Show the layers, and all that differs from the packs."""
    view = _live().view()
    if as_json:
        report.print_json(view)
        return
    for note in [*view["notices"], *([view["read_only"]["reason"]] if view["read_only"] else [])]:
        click.echo(f"Note: {printable(note)}", err=True)
    click.echo(f"Version {view['version']}" + ("; only observing" if view["observe"]["enabled"] else ""))
    rules = [it for it in view["rules"] if everything or it["changed"] or not it["builtin"]]
    checklists = [it for it in view["checklists"] if everything or not (it["enabled"] and it["builtin"])]
    parts = {
        "Layers": [_line(it, it["key"], it["about"]["en"]) for it in view["layers"]],
        "Modes": [f"{it['capability']}: {it['mode'] or 'default'}" for it in view["modes"] if everything or it["mode"]],
        "Categories": [_line(it, it["key"], "") for it in view["categories"] if everything or not it["enabled"]],
        "Rules": [_line(it, it["id"], _about(it)) for it in rules],
        "Checklists": [_line(it, it["id"], "") for it in checklists],
    }
    for title, lines in parts.items():
        if lines:
            click.secho(f"\n{title}", bold=True)
            for line in lines:
                _say(f"  {line}".rstrip())


def _line(row: Row, name: str, about: str) -> str:
    state = "on" if row.get("active", row["enabled"]) else "off"
    return f"{state:<4} {name:<28} {about}" + (f" [{row['pin']['reason']}]" if row["pin"] else "")


def _about(row: Row) -> str:
    if row["section"] != "custom":
        return f"{row.get('deny_mode') or row['severity']}: {row['message']['en']}"
    verbs = {"exception": f"{row['rule']} lets pass", "path": f"path ({row['deny_mode']})"}
    verb = verbs.get(row["kind"], row["kind"])
    grade = "" if row["kind"] == "exception" or row["kind"].startswith("trusted") else row["severity"]
    scopes = [f"({name} {row[name]})" for name in ("project", "agent", "scenario", "expires") if row[name]]
    return " ".join(filter(None, [grade, verb, row["value"] or row["path"], *scopes]))


@policy.command()
@click.option("--limit", type=int, default=20, show_default=True)
@_json
def history(limit: int, as_json: bool) -> None:
    """List the latest versions, with who changed what."""
    versions = _live().history(limit)
    if as_json:
        report.print_json(versions)
        return
    for it in versions:
        _say(f"{it['version']:>4}  {it['time']}  {it['author']}  {it['reason']}".rstrip())
        for change in it["changes"]:
            _say(" ".join([" " * 5, change["op"], *(f"{key}={part}" for key, part in change.items() if key != "op")]))
    if not versions:
        click.echo("The policy has never been changed.")


@policy.command()
@_days
@_json
def learn(days: float, as_json: bool) -> None:
    """Draft rules from repeated approvals and repeated objections of the model. None takes effect yet."""
    _show_drafts(_live().learn(days=days), as_json)


@policy.command()
@click.argument("draft_id", metavar="[ID]", required=False)
@click.option("--status", type=click.Choice(STATUSES, False), help="Only those with this status.")
@_days
@_json
def drafts(draft_id: str | None, status: str | None, days: float, as_json: bool) -> None:
    """List the drafts, or show what the one with ID would change in the recorded history."""
    live = _live()
    if draft_id is None:
        _show_drafts(live.drafts(status or ""), as_json)
        return
    draft = live.draft(draft_id)
    if not as_json:
        _show_drafts([draft], False)
    _show_preview(live.preview([draft["change"]], days=days), as_json)


@policy.command()
@click.argument("draft_id", metavar="ID")
@_json
def approve(draft_id: str, as_json: bool) -> None:
    """Put a draft in force."""
    _show_drafts([_live().approve(draft_id)], as_json)


@policy.command()
@click.argument("draft_id", metavar="ID")
@click.option("--reason", default="")
@_json
def reject(draft_id: str, reason: str, as_json: bool) -> None:
    """Turn a draft down for good."""
    _show_drafts([_live().reject(draft_id, reason)], as_json)


def _show_drafts(found: list[Row], as_json: bool) -> None:
    if as_json:
        report.print_json(found)
        return
    for it in found:
        click.echo(f"{it['id']}  {it['status']:<9}{report.badge(it['effect'], it['effect'])}")
        _say(f"    {it['explanation']['en']}")
    if not found:
        click.echo("There are no drafts.")


def _show_preview(preview: Row, as_json: bool) -> None:
    if as_json:
        report.print_json(preview)
        return
    click.echo(
        f"Of {preview['examined']} record(s), {preview['replayed']} were replayed and {preview['changed']} would "
        f"change: {preview['stricter']} stricter, {preview['looser']} looser."
    )
    for why, count in preview["not_replayed"].items():
        click.echo(f"Not replayed: {count} {_UNPLAYED[why]}.")
    for note in preview["notes"]:
        click.echo(note)
    for it in preview["samples"][:_MOST_SHOWN]:
        before, after = (report.badge(it[key], it[key]) for key in ("before", "after"))
        click.echo(f"  {it['timestamp'][:19]}  {before} -> {after}  {it['summary']}")
    if preview["changed"] > _MOST_SHOWN:
        click.echo(f"  and {preview['changed'] - _MOST_SHOWN} more")
