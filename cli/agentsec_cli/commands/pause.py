"""`agent-sec-cli pause`."""

import datetime
import re

import click

from agentsec_cli import recording
from agentsec_core import AgentSecError, Auditor, Settings
from agentsec_integrations.hooks import faults
from agentsec_integrations.hooks import pause as pausing

_UNITS = {"h": 3600, "m": 60, "s": 1}
_PART = r"(\d{1,9}(?:\.\d+)?)\s*(h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)\s*"


@click.command()
@click.argument("duration", required=False)
@click.option("--reason", default="", help="For the audit log.")
def pause(duration: str | None, reason: str) -> None:
    """Let hooks stop nothing but tampering for DURATION, such as 10m or 1h30m. `off` ends a pause.

    Without a DURATION, say whether there is one. It works even if the settings are broken.
    """
    text = (duration or "").strip().lower()
    if text in ("off", "0"):
        if pausing.ends():
            _record({"status": "resumed"}, reason)
        pausing.end()
    elif duration is not None:
        if not re.fullmatch(f"(?:{_PART})+", text):
            raise click.BadParameter(
                "give a time with its unit, such as 90s, 10m or 1h30m, or `off`", param_hint="DURATION"
            )
        seconds = sum(float(number) * _UNITS[unit[0]] for number, unit in re.findall(_PART, text))
        _record({"status": "paused", "seconds": seconds, "until": _local(pausing.begin(seconds)).isoformat()}, reason)
    if until := pausing.ends():
        click.echo(f"Paused until {_local(until):%H:%M:%S}. `agent-sec-cli pause off` ends it sooner.")
        if faults.has_floor():
            click.echo("The administrator's policy still applies.")
    else:
        click.echo("Not paused.")


def _local(time: float) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(round(time)).astimezone()


def _record(result: dict[str, object], reason: str) -> None:
    for settings in (None, Settings()):  # The defaults, if the user's cannot be read.
        try:
            with Auditor(settings, on_error=recording.warn) as auditor:
                auditor.record(
                    "pause", request={"reason": reason}, result=result, context=recording.context(), durable=True
                )
            return
        except AgentSecError as error:
            recording.warn(error)
