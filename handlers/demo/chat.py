"""Serves the demo's chat page, and each person's view of the local Slack."""

import asyncio
import html
import re
from collections.abc import Callable
from dataclasses import asdict
from importlib.resources import files
from pathlib import PurePath
from typing import Annotated, Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import (
    AfterValidator,
    Base64Bytes,
    BaseModel,
    Field,
    StringConstraints,
    ValidationError,
)

from bot.errors import JobDoctorError
from handlers.demo.cast import CHANNEL, CHANNEL_NAME, PEOPLE
from handlers.demo.platform import DemoPlatform
from handlers.demo.slack import LocalSlack, Message, NotAcknowledged
from handlers.demo.slack.model import File, View
from knowledge.model import State

MAX_BODY = 16 * 2**20
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES[".svg"] = "image/svg+xml"
_PNG = b"\x89PNG\r\n\x1a\n"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _known_user(user: str) -> str:
    if all(person.id != user for person in PEOPLE):
        raise ValueError("is nobody in the demo")
    return user


class Viewer(BaseModel):
    user: Annotated[str, AfterValidator(_known_user)]


class Attachment(BaseModel):
    name: str = Field(min_length=1, max_length=255)
    content: Base64Bytes


class Typed(Viewer):
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=40_000)]
    files: list[Attachment] = []
    direct: bool = False
    thread: str | None = None


class AboutMessage(Viewer):
    ts: str


class Click(Viewer):
    ts: str | None = None
    """The button is on this message, or else on the Home tab."""
    label: str
    block: int = Field(ge=0)


class InDialog(Viewer):
    view: str
    values: dict[str, str] = {}


Body = TypeVar("Body", bound=BaseModel)


class Chat:
    def __init__(self, slack: LocalSlack, platform: DemoPlatform) -> None:
        self._slack = slack
        self._platform = platform
        self._page = {file.name: file for file in (files("handlers.demo") / "page").iterdir()}

    def app(self) -> web.Application:
        app = web.Application(client_max_size=MAX_BODY, middlewares=[_explain_errors])
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/api/state", self._state)
        app.router.add_post("/api/say", _action(Typed, self._say))
        app.router.add_post("/api/click", _action(Click, self._click))
        app.router.add_post("/api/diagnose", _action(AboutMessage, self._diagnose))
        app.router.add_post("/api/submit", _action(InDialog, self._submit))
        app.router.add_post("/api/dismiss", _action(InDialog, self._dismiss))
        app.router.add_post("/api/home", _action(Viewer, self._open_home))
        app.router.add_get("/files/{id}", self._upload)
        app.router.add_get("/{name:[^/]*}", self._page_file)
        return app

    async def _page_file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        content_type = _TYPES.get(PurePath(name).suffix)
        if name not in self._page or content_type is None:
            raise web.HTTPNotFound
        body = self._page[name].read_bytes()
        return web.Response(body=body, content_type=content_type, charset="utf-8")

    async def _upload(self, request: web.Request) -> web.Response:
        for file in self._slack.files():
            if file.id == request.match_info["id"]:
                kind = "image/png" if _is_picture(file) else "text/plain; charset=utf-8"
                return web.Response(body=file.content, headers={"Content-Type": kind})
        raise web.HTTPNotFound

    async def _state(self, request: web.Request) -> web.Response:
        user = Viewer.model_validate(dict(request.query)).user
        jobs = self._platform.jobs(list(State))
        fields = ("id", "name", "state", "progress", "is_protected")
        dialogs, home = self._slack.views(user), self._slack.home(user)
        return web.json_response(
            {
                "bot": self._slack.bot_user_id,
                "channel": {"id": CHANNEL, "name": CHANNEL_NAME},
                "people": [asdict(person) for person in PEOPLE],
                "messages": [_for_page(message) for message in self._seen_by(user)],
                "dialog": asdict(dialogs[-1]) if dialogs else None,
                "home": home.blocks if home else None,
                "jobs": [{field: getattr(job, field) for field in fields} for job in jobs],
            }
        )

    def _seen_by(self, user: str) -> list[Message]:
        channels = (CHANNEL, self._slack.channel_id(user))
        everything = self._slack.everything()
        return [m for m in everything if m.channel in channels and m.only_for in (None, user)]

    def _message(self, ts: str, user: str) -> Message:
        for message in self._seen_by(user):
            if message.ts == ts:
                return message
        raise JobDoctorError("That message is gone.")

    def _say(self, typed: Typed) -> None:
        channel = typed.user if typed.direct else CHANNEL
        text = html.escape(typed.text, quote=False)
        attached = [(file.name, file.content) for file in typed.files]
        if not (text or attached):
            raise JobDoctorError("Type a message, or attach a file.")
        if not text.startswith("/"):
            thread = self._message(typed.thread, typed.user) if typed.thread else None
            if thread and thread.only_for:
                raise JobDoctorError("A private message has no thread.")
            text = re.sub(r"(?i)@job ?doctor\b", f"<@{self._slack.bot_user_id}>", text)
            self._slack.say(text, user=typed.user, channel=channel, thread=thread, files=attached)
        elif text.split()[0] != "/jobdoctor":
            raise JobDoctorError("The only command here is /jobdoctor. Try /jobdoctor help.")
        elif attached:
            raise JobDoctorError("A command cannot carry a file. Mention @jobdoctor instead.")
        elif typed.thread:
            raise JobDoctorError("Slack has no commands in threads. Type it in the channel.")
        else:
            self._slack.command(text.replace("\n", " "), user=typed.user, channel=channel)

    def _click(self, click: Click) -> None:
        place = self._message(click.ts, click.user) if click.ts else self._slack.home(click.user)
        if place is None:
            raise JobDoctorError("Open the Home tab first.")
        try:
            self._slack.click(click.label, on=place, user=click.user, block=click.block)
        except LookupError:
            raise JobDoctorError("That button is gone.") from None

    def _dialog(self, sent: InDialog) -> View:
        for view in self._slack.views(sent.user):
            if view.id == sent.view:
                return view
        raise JobDoctorError("That dialog is closed.")

    def _submit(self, sent: InDialog) -> None:
        try:
            answer = self._slack.submit(self._dialog(sent), sent.values, user=sent.user)
        except (LookupError, ValueError) as error:
            raise JobDoctorError(f"That does not fit the dialog. {error}") from None
        if errors := answer.get("errors"):
            raise JobDoctorError(" ".join(errors.values()))

    def _dismiss(self, sent: InDialog) -> None:
        self._slack.dismiss(self._dialog(sent))

    def _diagnose(self, sent: AboutMessage) -> None:
        message = self._message(sent.ts, sent.user)
        if message.only_for:
            raise JobDoctorError("Slack has no shortcuts on private messages.")
        self._slack.shortcut("diagnose", on=message, user=sent.user)

    def _open_home(self, viewer: Viewer) -> None:
        self._slack.open_home(viewer.user)


def _is_picture(file: File) -> bool:
    return file.content.startswith(_PNG)


def _for_page(message: Message) -> dict[str, Any]:
    fields = ("ts", "channel", "user", "thread_ts", "text", "blocks", "only_for", "mrkdwn")
    shown = {field: getattr(message, field) for field in (*fields, "edited", "shown", "buttons")}
    shown["files"] = [
        {
            "id": f.id,
            "name": f.name,
            "title": f.title,
            "size": len(f.content),
            "is_picture": _is_picture(f),
            "start": "" if b"\0" in f.content[:600] else f.content[:600].decode(errors="ignore"),
        }
        for f in message.files
    ]
    return shown


def _action(shape: type[Body], act: Callable[[Body], None]) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="Send application/json.")
        await asyncio.to_thread(act, shape.model_validate_json(await request.read()))
        return web.Response(status=204)

    return handle


@web.middleware
async def _explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "body"
        return web.Response(status=400, text=f"{place}: {problem['msg']}.")
    except web.HTTPRequestEntityTooLarge:
        return web.Response(status=413, text="That is too long. Paste only its end.")
    except (JobDoctorError, NotAcknowledged) as error:
        return web.Response(status=409, text=str(error))


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
