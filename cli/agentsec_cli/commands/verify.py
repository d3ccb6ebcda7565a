"""`agent-sec-cli verify`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from agentsec_cli import recording, shipped
from agentsec_cli.report import print_json
from agentsec_core import AgentSecError, ConfigError, IntegrityError, Ledger
from agentsec_core.ledger.discovery import SYSTEM_ROOTS
from agentsec_core.ledger.mirror import META
from agentsec_core.ledger.publisher import SIGNATURE, Code, Verified, verify_pack, verify_skill
from agentsec_core.rulepack import discovery
from agentsec_core.rulepack.pack import load_pack
from agentsec_core.settings import admin_settings, user_settings
from agentsec_core.text.display import printable

_LAST_LINES = {
    "verified": "VERIFICATION PASSED",
    "failed": "VERIFICATION FAILED",
    "no_candidates": "VERIFICATION SKIPPED: NO CANDIDATE SKILLS",
}


@click.command()
@click.option("--skill", "-s", "skills", multiple=True, metavar="DIR", help="A skill to verify.")
@click.option("--pack", "packs", multiple=True, metavar="PATH", help="A rule pack's wheel or folder.")
@click.option("--key", "keys", multiple=True, help="ed25519:HEX or an OpenPGP key file. Default: those in settings.")
@click.option("--format", "form", type=click.Choice(["text", "json"], False), default="text")
def verify(skills: tuple[str, ...], packs: tuple[str, ...], keys: tuple[str, ...], form: str) -> None:
    """Check skills and rule packs against their publisher's key. Exits 1 if any fails.

    With no --skill or --pack, it checks the system's skills and the signed packs in use.
    """
    request, unsigned = {"skill": list(skills), "pack": list(packs)}, list[str]()
    try:
        keys = keys or tuple(Ledger().settings.publisher_keys)
        results = [verify_skill(path, keys) for path in skills]
        results += [verify_pack(path, keys) for path in packs]
        if not results:
            results = [*_installed_skills(keys, unsigned), *_installed_packs(keys, unsigned)]
    except (AgentSecError, OSError) as error:
        recording.record("verify", request, error=error)
        raise
    failed = sum(not result for result in results)
    outcome = "failed" if failed else "verified" if results else "no_candidates"
    counts = {"checked": len(results), "passed": len(results) - failed, "failed": failed}
    recording.record("verify", request, {"outcome": outcome, **counts})
    if form == "json":
        listed = [{"ok": bool(result), **result._asdict()} for result in results]
        print_json({"outcome": outcome, **counts, "results": listed, "unsigned": unsigned})
    else:
        for result in results:
            name = printable(os.path.basename(os.path.abspath(result.name)))
            click.echo(f"[OK] {name}" if result else f"[ERROR] {name}\n  {result.code}: {printable(result.error)}")
        for name in unsigned:
            click.echo(f"[SKIP] {printable(name)}: nobody has signed it")
        click.echo("".join(f"\n{name.upper()}: {number}" for name, number in counts.items()))
        click.echo(_LAST_LINES[outcome])
    sys.exit(bool(failed))


def _installed_skills(keys: tuple[str, ...], unsigned: list[str]) -> Iterator[Verified]:
    for root in filter(os.path.isdir, SYSTEM_ROOTS):
        yield from (verify_skill(it, keys) for it in sorted(Path(root).iterdir()) if it.is_dir() and it.name[0] != ".")
    ours = shipped.skills()
    if any((skill / META / SIGNATURE).exists() for skill in ours):
        yield from (verify_skill(skill, keys) for skill in ours)
    else:
        unsigned += [f"the bundled skill {skill.name}" for skill in ours]


def _installed_packs(keys: tuple[str, ...], unsigned: list[str]) -> Iterator[Verified]:
    """A key that the settings pin for a pack is trusted for that pack."""
    pins = [*admin_settings().packs, *user_settings().packs]
    found = [discovery.bundled_pack()]
    for path in (None, *(pin.path for pin in pins if pin.path)):
        try:
            found += [load_pack(Path(path))] if path else discovery.installed_packs()
        except ConfigError as error:
            code = Code.SIG_INVALID if isinstance(error, IntegrityError) else Code.UNREADABLE
            yield Verified(path or "installed rule packs", code=code, error=str(error))
    for pack in found:
        pinned = [pin.key for pin in pins if pin.key and (pin.name == pack.name or Path(pin.path) == pack.path)]
        if pack.key or pinned:
            trusted = [f"ed25519:{key.rpartition(':')[2]}" for key in pinned] or keys
            yield verify_pack(pack.path, trusted)._replace(name=pack.name)
        else:
            unsigned.append(f"the rule pack {pack.name}")
