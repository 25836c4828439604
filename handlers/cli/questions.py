"""The questions of `jobdoctor init`. The config's own models validate each answer."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import typer
from pydantic import TypeAdapter, ValidationError

from bot.config import suggestion
from bot.config.fields import ChannelId, Domain, Url, UserId
from bot.platforms import KINDS, settings_for
from handlers.cli.first_config import Answers, Settings
from knowledge.decoding import decode

T = TypeVar("T")
MAX_TRIES = 10
MAX_ANSWER = 4096


class NoAnswer(Exception):
    pass


def interview() -> Answers:
    typer.echo("Enter takes the answer in brackets. You can change everything in the file later.\n")
    kinds = _ask(f"Where do jobs run? Any of {', '.join(KINDS)}", _kinds, "kubernetes")
    platforms = {kind: _platform(kind) for kind in kinds}
    channel = _ask("Id or link of the channel for alerts", _optional(ChannelId))
    direct = bool(channel) and yes_or_no("Send cheap failures to their owner by direct message?")
    on_call = _ask(
        "Member ids of the on-call, who approve retries; with none the bot changes no job",
        lambda text: [TypeAdapter(UserId).validate_python(word) for word in _words(text)],
    )
    visible_to = _ask(
        "Who may see a job's log: the whole workspace, or its owner and the on-call",
        lambda text: _one_of(text, ["workspace", "owner"]),
        "workspace",
    )
    domain = _ask(
        "Your e-mail domain, if the account ana belongs to ana@that domain", _optional(Domain)
    )
    return Answers(platforms, channel, direct, on_call, visible_to, domain)


def yes_or_no(question: str) -> bool:
    def read(text: str) -> bool:
        if text.lower() not in ("y", "yes", "n", "no"):
            raise ValueError("Answer yes or no.")
        return text.lower().startswith("y")

    return _ask(question, read, "no")


def _platform(kind: str) -> Settings:
    def ask(key: str, question: str, read: Callable[[str], Any] = str, default: str = "") -> None:
        def validated(text: str) -> Any:
            if value := read(text):
                settings_for(kind).model_validate({**settings, key: value})
            return value

        if answer := _ask(f"{kind}: {question}", validated, default):
            settings[key] = answer

    settings: dict[str, str | list[str]] = {"kind": kind}
    keys = settings_for(kind).model_fields
    if "kubeconfig" in keys:
        ask("kubeconfig", "path of the bot's kubeconfig; none if it will run in a pod", _full_path)
    if "ssh" in keys:
        ask("ssh", "login node to reach by ssh; none if the bot will run on one")
    if "namespaces" in keys:
        ask("namespaces", "namespaces of the jobs; none for the default one", _words)
    if "log_roots" in keys:
        ask("log_roots", "folders under which jobs write their logs", _words, "/home")
    if "url" in keys:
        question = f"{kind}: address of its API"
        settings["url"] = _ask(question, TypeAdapter(Url).validate_python, default=None)
        needed = "DETERMINED_TOKEN" if kind == "determined" else ""
        ask("token", "name of the environment variable that will hold its token", _variable, needed)
    return settings


def _ask(question: str, read: Callable[[str], T], default: str | None = "") -> T:
    hint = "" if default is None else f" [{default or 'none'}]"
    for _ in range(MAX_TRIES):
        typer.echo(f"{question}{hint}: ", nl=False)
        text = _line()
        try:
            if not text.isprintable() or "\ufffd" in text:
                raise ValueError("That holds a stray character. Type it again.")
            if "$" in text:
                raise ValueError("No shell reads this answer. Write it without $.")
            return read("" if text.lower() == "none" and not default else text or default or "")
        except ValidationError as error:
            details = error.errors()[0]
            problem = details.get("ctx", {}).get("error") or f"is not valid: {details['msg']}."
            typer.echo(f"  That {problem}")
        except ValueError as error:
            typer.echo(f"  {error}")
    raise NoAnswer(f"No usable answer came in {MAX_TRIES} tries.")


def _line() -> str:
    stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
    line = stream.readline(MAX_ANSWER)
    if not line:
        raise NoAnswer("The input ended before this question was answered.")
    if not stream.isatty():
        typer.echo()
    return decode(line).strip().strip("\"'")


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(text.replace(",", " ").split()))


def _one_of(text: str, choices: list[str]) -> str:
    if text.lower() not in choices:
        raise ValueError(f"{text!r} is not a choice. {suggestion(text, choices)}")
    return text.lower()


def _kinds(text: str) -> list[str]:
    words = _words(text.lower().replace("k8s", "kubernetes")) or [text]
    return [_one_of(word, list(KINDS)) for word in words]


def _optional(shape: Any) -> Callable[[str], str]:
    return lambda text: text and str(TypeAdapter(shape).validate_python(text))


def _full_path(text: str) -> str:
    """Makes the path absolute, because the config reads a relative one from its own folder."""
    return text and str(Path(os.path.expanduser(text)).absolute())  # noqa: PTH111


def _variable(text: str) -> str:
    if text and not re.fullmatch(r"[A-Z_][A-Z0-9_]{0,30}", text):
        raise ValueError("Give a name in capitals, like API_TOKEN, and not the token itself.")
    return text and f"${{{text}}}"
