"""`agent-sec-cli rules`."""

import dataclasses
from pathlib import Path
from typing import Any

import click
import yaml
from rich.console import Console
from rich.table import Table
from rich.text import Text

from agentsec_cli import report
from agentsec_core import ConfigError, InputError, IntegrityError, PackSource
from agentsec_core.guard.examples import Player
from agentsec_core.rulepack import discovery, wheel
from agentsec_core.rulepack.pack import Pack, load_pack
from agentsec_core.rulepack.ruleset import RuleSet
from agentsec_core.scanner import examples
from agentsec_core.scanner.engine import Engine
from agentsec_core.text.display import printable


@click.group()
def rules() -> None:
    """Inspect, test, build and verify rule packs."""


def _in_force() -> RuleSet:
    ruleset = Engine(None, None).rules
    for notice in ruleset.notices:
        click.echo(f"Note: {printable(notice)}", err=True)
    return ruleset


def _pack(name: str) -> Pack:
    """The pack at a path, or the installed or bundled one of that name."""
    if not Path(name).exists():
        for pack in [*discovery.installed_packs(), discovery.bundled_pack()]:
            if pack.name == name:
                return pack
    return load_pack(Path(name).absolute())


def _describe(ruleset: RuleSet, name: str) -> dict[str, object]:
    rule = ruleset.rule_named(name)
    if rule is None:
        raise InputError(f"no rule is named {name!r}; see `agent-sec-cli rules list`")
    overrides = [
        {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in dataclasses.asdict(override).items()
            if value
        }
        | ({"only": exception.value or exception.path, "project": exception.project} if exception else {})
        for override, may_loosen, _, exception in ruleset.adjustments.get(rule["id"], ())
        if not override.expired and (may_loosen or override.severity != "off")
    ]
    source = ruleset.sources.get(rule["id"], "live policy" if name.startswith("place-") else "AGENT_MOSS_CUSTOM_RULES")
    return {**rule, "locked": ruleset.is_locked(rule), "source": source, "overrides": overrides}


@rules.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print every field as JSON.")
def list_rules(as_json: bool) -> None:
    """List the rules in force in this folder."""
    ruleset = _in_force()
    if as_json:
        report.print_json([_describe(ruleset, name) for name in sorted(ruleset.rules)])
        return
    clauses = {rule["id"]: rule["match"] for rule in ruleset.section("rules")}
    table = Table("Rule", "Severity", "What it stops", box=None, pad_edge=False)
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    for name, rule in sorted(ruleset.rules.items()):
        grades = sorted({clause.get("severity", rule["severity"]) for clause in clauses.get(name, [{}])}, reverse=True)
        severity = "advice" if rule.get("advisory") else "/".join(grades)
        ids = "\n".join([name, *rule.get("ids", {}).values()])
        changed = "\n(overridden)" if _describe(ruleset, name)["overrides"] else ""
        table.add_row(Text(ids), Text(severity + changed), Text(printable(rule["message"]["en"])))
    console = Console()
    console.width = console.width if console.is_terminal else 200
    console.print(table)
    click.echo(f"\n{len(ruleset.rules)} rules from {', '.join(map(_title, ruleset.packs.values()))}")


def _title(pack: Pack) -> str:
    return printable(f"{pack.name} {pack.version}" if pack.version else str(pack.path))


@rules.command()
@click.argument("rule_id")
def show(rule_id: str) -> None:
    """Show one rule, where it is defined and what overrides it."""
    text = yaml.safe_dump(_describe(_in_force(), rule_id), sort_keys=False, allow_unicode=True, width=120)
    click.echo("\n".join(map(printable, text.splitlines())))


@rules.command()
@click.argument("packs", nargs=-1)
def test(packs: tuple[str, ...]) -> None:
    """Run each rule's examples, for PACKS or else all packs in force."""
    _test([_pack(name) for name in packs] or list(_in_force().packs.values()))


def _test(packs: list[Pack]) -> None:
    found: list[Any] = [rule for pack in packs for _, rule in pack.rules()]
    if not any(any(pack.content.values()) for pack in packs):
        raise ConfigError(f"{packs[0].path}: holds no rules; rule files end in .yaml")
    failures = list(examples.failures(packs, Player))
    for failure in failures:
        click.echo(printable(failure))
    if failures:
        raise ConfigError(f"{len(failures)} example(s) disagree with their rule")
    count = sum(len(rule["examples"]["hit"]) + len(rule["examples"]["pass"]) for rule in found)
    click.echo(f"All {count} examples of {len(found)} rule(s) hold.")


@rules.command()
@click.argument("pack", default="default")
@click.option("-o", "--output", type=Path, default="dist", show_default=True, help="The folder for the wheel.")
@click.option("--key", type=Path, help="An Ed25519 private key in PEM form. Default: your own, made on first use.")
def build(pack: str, output: Path, key: Path | None) -> None:
    """Test the PACK folder (by default, ours) and make a signed wheel of it."""
    source = _pack(pack)
    _test([source])
    built = load_pack(wheel.build_wheel(source, output, key).absolute())
    click.echo(f"Built {printable(str(built.path))}\nInstall it with pip, and pin it in settings.yaml:\n")
    pin = {"name": built.name, "version": built.version, "digest": built.digest, "key": built.key}
    click.echo(yaml.safe_dump({"packs": [pin]}, sort_keys=False), nl=False)


@rules.command()
@click.argument("pack", required=False)
@click.option("--version", default="", help="The version that PACK must have.")
@click.option("--digest", default="", help="The digest that it must have.")
@click.option("--key", default="", help="The public key that must have signed it, as `build` prints it.")
def verify(pack: str | None, version: str, digest: str, key: str) -> None:
    """Check the signature of PACK (a wheel, folder or name), or else the pins of all packs in force."""
    if pack is None:
        if version or digest or key:
            raise click.UsageError("name the PACK that --version, --digest or --key is about")
        for each in _in_force().packs.values():
            click.echo(f"{_title(each)}  {each.digest}  {f'signed by {each.key}' if each.key else 'not signed'}")
        return
    found = _pack(pack)
    discovery.check_pin(found, PackSource(found.name, version=version, digest=digest, key=key))
    if not found.key and not digest:
        raise IntegrityError(f"{found.path}: not signed; build it, or check it against a --digest")
    if found.path.suffix == ".whl":
        wheel.check_wheel(found)
    click.echo(f"{_title(found)} is intact: {found.digest}")
    if found.key:
        click.echo(
            f"Signed by {found.key}" + ("" if key or digest else "\nAnyone can sign: pass --key to check who did.")
        )
