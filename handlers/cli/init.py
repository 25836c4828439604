"""`jobdoctor init` asks a few questions and writes a first config."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handlers.cli.setup import COULD_NOT, stop

if TYPE_CHECKING:
    from handlers.cli.first_config import Answers


def init(
    config: Annotated[
        Path, typer.Option("--config", metavar="FILE", help="The config file to write.")
    ] = Path("config.yaml"),
) -> None:
    """Write a config, and print the link that creates the Slack app. Contacts nothing."""
    from handlers.cli import questions
    from handlers.cli.first_config import render

    if os.path.isdir(config) or not os.access(config.parent, os.W_OK):  # noqa: PTH112
        stop(f"Cannot write {config}. Give --config a file in a folder of yours.", COULD_NOT)
    try:
        replaces = os.path.lexists(config)
        if replaces and not questions.yes_or_no(f"{config} exists. Replace it?"):
            stop(f"{config} is unchanged. Name another file with --config.", COULD_NOT)
        answers = questions.interview()
    except questions.NoAnswer as reason:
        stop(f"\n{reason} Nothing was written.", COULD_NOT)
    try:
        with config.open("w" if replaces else "x", encoding="utf-8") as file:
            file.write(render(answers))
    except OSError as error:
        stop(f"Cannot write {config}: {error.strerror}. Name another with --config.", COULD_NOT)
    typer.echo(_next_steps(shlex.quote(str(config)), answers))


def _next_steps(config: str, answers: Answers) -> str:
    from bot.slack.manifest import link_to_create_app

    more = "".join(f" {name}=..." for name in answers.variables)
    where = "the alert channel, and wherever" if answers.channel else "each channel where"
    return f"""
Wrote {config}. Next:

1. Open this link to create the Slack app, then choose Install to Workspace:

{link_to_create_app()}

2. Copy the Bot User OAuth Token from OAuth & Permissions. Under Basic Information, make an
   app-level token with the scope connections:write. Then:
     export SLACK_BOT_TOKEN=xoxb-... SLACK_APP_TOKEN=xapp-...{more}
3. In {where} people will ask: /invite @jobdoctor
4. jobdoctor doctor --config {config}
5. jobdoctor serve --config {config}
6. In Slack: /jobdoctor jobs all"""
