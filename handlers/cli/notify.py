"""`jobdoctor notify` reports a job, or sends its log, to a running bot."""

from __future__ import annotations

import json
import os
import re
import sys
import time
import uuid
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handlers.cli.setup import BAD_USAGE, COULD_NOT, stop
from knowledge.decoding import decode

if TYPE_CHECKING:
    import httpx

    from knowledge.model import Part

TOKEN = "JOBDOCTOR_WEBHOOK_TOKEN"
PAUSES = (1, 2, 4, 8)
RETRY_STATUSES = (408, 429, 502, 503, 504)


def notify(
    id: Annotated[str | None, typer.Argument(help="The job's id. Optional with --log.")] = None,
    log: Annotated[
        str | None, typer.Option(metavar="FILE", help="The job's log; - is standard input.")
    ] = None,
    platform: Annotated[
        str | None, typer.Option(metavar="NAME", help="The platform's name in the bot's config.")
    ] = None,
    owner: Annotated[str | None, typer.Option(metavar="ACCOUNT", help="Whose log this is.")] = None,
    url: Annotated[
        str | None, typer.Option(envvar="JOBDOCTOR_URL", help="The bot's address.")
    ] = None,
) -> None:
    """Report a failed job, or send a log, to a running bot. Needs JOBDOCTOR_WEBHOOK_TOKEN."""
    id = (id or "").strip()
    if not id and not log:
        stop("Give a job's id, or a log with --log FILE.", BAD_USAGE)
    address, token = _address(url), _token()
    text, parts = _read(log) if log else ("", ())
    if log and not text and not (id and platform):
        stop(f"{_name(log)} is empty, so there is nothing to explain.", COULD_NOT)
    job_id = id or Path(_name(log or "")).name
    fields = {
        "job_id": job_id,
        "platform": platform,
        "owner": owner,
        "log": text,
        "log_parts": [vars(part) for part in parts],
        "failure_id": uuid.uuid4().hex,
    }
    body = json.dumps({key: value for key, value in fields.items() if value}, ensure_ascii=False)
    _send(address, token, body.encode(errors="replace"))
    typer.echo(f"Reported {job_id}.".encode(errors="replace"))


def _address(url: str | None) -> httpx.URL:
    import httpx

    if not url:
        stop("Give the bot's address with --url, or export JOBDOCTOR_URL.", BAD_USAGE)
    is_valid = False
    with suppress(httpx.InvalidURL, ValueError):
        address = httpx.URL(url.strip().rstrip("/").removesuffix("/webhooks/job") + "/webhooks/job")
        is_web = address.scheme in ("http", "https") and (address.port or 0) < 2**16
        is_valid = is_web and bool(address.host) and not address.userinfo
    if not is_valid:
        stop("The bot's address is not valid. Write it like http://host:3000.", BAD_USAGE)
    return address


def _token() -> str:
    token = os.environ.get(TOKEN, "").strip()
    if not token and (path := os.environ.get(f"{TOKEN}_FILE")):
        try:
            token = decode(Path(path).read_bytes()).strip()
        except OSError as error:
            stop(f"Cannot read the file that {TOKEN}_FILE names: {error.strerror}.", BAD_USAGE)
    if not token:
        stop(f"{TOKEN} is not set. Export the token that the bot takes webhooks with.", BAD_USAGE)
    if not re.fullmatch("[ -~]+", token):
        stop(f"{TOKEN} holds a curly quote or another stray character. Copy it again.", BAD_USAGE)
    return token


def _name(log: str) -> str:
    return "standard input" if log == "-" else log


def _read(log: str) -> tuple[str, tuple[Part, ...]]:
    from knowledge.logs.sending import to_send

    try:
        with nullcontext(sys.stdin.buffer) if log == "-" else Path(log).open("rb") as stream:
            return to_send(stream)
    except OSError as error:
        stop(f"Cannot read {_name(log)}: {error.strerror or error}.", COULD_NOT)


def _send(address: httpx.URL, token: str, body: bytes) -> None:
    """Sending twice is safe, since the bot counts one `failure_id` once."""
    import httpx

    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    bot = f"The bot at {address.netloc.decode()}"
    for pause in (*PAUSES, None):
        try:
            reply = httpx.post(address, content=body, headers=headers, timeout=15)
        except httpx.RequestError as error:
            problem = f"{bot} did not answer: {str(error).rstrip('.') or 'no reply came'}."
        except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
            stop(f"Check the address, and the proxy and SSL_CERT variables: {error}", BAD_USAGE)
        else:
            if reply.status_code == 202:
                return
            problem = f"{bot} answered {reply.status_code}. {_reason(reply)}"
            if reply.status_code not in RETRY_STATUSES:
                stop(problem, BAD_USAGE if reply.status_code in (400, 401) else COULD_NOT)
        if pause is None:
            stop(f"{problem} I gave up after {len(PAUSES) + 1} tries.", COULD_NOT)
        typer.echo(f"{problem} Trying again in {pause} s.", err=True)
        time.sleep(pause)


def _reason(reply: httpx.Response) -> str:
    if reply.status_code == 401:
        return f"Check {TOKEN}, and that it opens this route and platform."
    with suppress(ValueError, KeyError, TypeError):
        if reply.status_code != 404:
            return str(reply.json()["error"])
    return "Check that the address leads to Job Doctor."
