"""Reads the config for a command, and ends a command with a message instead of a traceback."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from knowledge.model import PLATFORM_KINDS

if TYPE_CHECKING:
    from bot.config import Config
    from bot.db import Store
    from knowledge.base import KnowledgeBase

COULD_NOT = 1
BAD_USAGE = 2

ConfigOption = Annotated[Path, typer.Option("--config", metavar="FILE", help="The config file.")]
RulesOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="A config file that names your rules or model."),
]


def stop(message: object, exit_code: int) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(exit_code)


def printable(text: str) -> str:
    """Removes control characters, with which a job's text could take over the terminal."""
    return "".join(filter(str.isprintable, text))


def check_kind(platform: str | None) -> None:
    if platform is not None and platform not in PLATFORM_KINDS:
        raise typer.BadParameter(f"use one of {', '.join(PLATFORM_KINDS)}", param_hint="--platform")


def config_from(path: Path) -> Config:
    from bot.config import load_config
    from bot.errors import ConfigError
    from bot.platforms import settings_for

    try:
        return load_config(path, settings_for)
    except ConfigError as error:
        stop(error, BAD_USAGE)


def store_from(config: Config) -> Store:
    from bot.db import Store
    from bot.errors import ConfigError

    try:
        return Store.existing(config.database)
    except ConfigError as error:
        stop(error, COULD_NOT)


def knowledge_from(config: Path | Config | None) -> KnowledgeBase:
    from knowledge.base import KnowledgeBase, RuleError

    try:
        if config is None:
            return KnowledgeBase.load()
        from bot.jobs import load_knowledge

        return load_knowledge(config_from(config) if isinstance(config, Path) else config)
    except RuleError as error:
        stop(error, BAD_USAGE)
