"""`jobdoctor rules` lists, shows and tests the rules."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handlers.cli.setup import BAD_USAGE, COULD_NOT, RulesOption, knowledge_from, stop

if TYPE_CHECKING:
    from knowledge.rulebook.rule import Rule

app = typer.Typer(help="List, show and test the rules.", no_args_is_help=True)


@app.command("list")
def list_rules(
    json_lines: Annotated[bool, typer.Option("--json", help="Print a JSON line per rule.")] = False,
    config: RulesOption = None,
) -> None:
    """List the rules, one per line."""
    rules = knowledge_from(config).rules
    width = max((len(rule.id) for rule in rules), default=0)
    for rule in rules:
        row = f"{rule.id:{width}}  {rule.cause:18}  {rule.role:8}  {rule.title}"
        typer.echo(json.dumps(_fields(rule)) if json_lines else row)


@app.command()
def show(rule_id: Annotated[str, typer.Argument(metavar="ID")], config: RulesOption = None) -> None:
    """Print one rule as YAML, ready to copy into a folder of your own."""
    import yaml

    from knowledge.rulebook.loading import no_such_rule

    rules = {rule.id: rule for rule in knowledge_from(config).rules}
    if rule_id not in rules:
        stop(no_such_rule(rule_id, [*rules]), COULD_NOT)
    rule = rules[rule_id]
    document = {"version": 1, "rules": [{k: v for k, v in _fields(rule).items() if v}]}
    typer.echo(f"# {rule.file}:{rule.line}")
    typer.echo(yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100), nl=False)


@app.command()
def test(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Test only the rules in these files.", exists=True, dir_okay=False),
    ] = None,
    config: RulesOption = None,
) -> None:
    """Check that each rule matches its examples, and none of its near misses."""
    from knowledge.rulebook.examples import faults, format_faults

    base = knowledge_from(config)
    rules, formats = base.rules, base.rulebook.progress
    if files:
        wanted = {file.resolve() for file in files}
        rules = tuple(rule for rule in rules if Path(rule.file).resolve() in wanted)
        formats = [each for each in formats if Path(each["file"]).resolve() in wanted]
        sources = [*(rule.file for rule in rules), *(each["file"] for each in formats)]
        if missing := wanted - {Path(source).resolve() for source in sources}:
            stop(
                f"No rule in use comes from {min(missing)}. "
                "Name its folder under `rules.folders` in a config, and pass --config.",
                BAD_USAGE,
            )
    failed = 0
    for rule in rules:
        for fault in faults(base, rule):
            failed += 1
            typer.echo(f"{rule.file}:{rule.line}: {rule.id}: {fault}")
    examples = sum(len((*rule.examples, *rule.situations, *rule.near_misses)) for rule in rules)
    for each in formats:
        examples += len(each["examples"]) + len(each.get("near_misses", ()))
        for fault in format_faults(base.rulebook.progress, each):
            failed += 1
            typer.echo(f"{each['file']}:{each['line']}: {each['id']}: {fault}")
    typer.echo(f"{len(rules)} rules, {examples} examples and near misses, {failed} failed")
    if failed:
        raise typer.Exit(COULD_NOT)


def _fields(rule: Rule) -> dict[str, Any]:
    fields = asdict(rule) | {"cause": rule.cause.value}
    del fields["file"], fields["line"], fields["is_built_in"]
    return fields
