"""Looks things up in Slack. A lookup that Slack refuses gives the least trusting answer."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import cachetools

from bot.errors import ConfigError, Refusal
from bot.model.events import Asker
from bot.slack.api import BAD_TOKEN, SlackApi, SlackDown, SlackRefused
from bot.slack.people import Channel, Person

T = TypeVar("T")
MAX_FILE_MB = 50
EMAIL_CACHE_SECONDS = 600
MAX_CACHED = 10_000
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Identity:
    team: str
    url: str
    organisation: str | None = None

    def has_member(self, user: dict[str, Any]) -> bool:
        """In an Enterprise organisation a member's `team_id` can be any of its ids, or absent."""
        if user.get("is_stranger"):
            return False
        membership = user.get("enterprise_user") or {}
        is_colleague = self.organisation and membership.get("enterprise_id") == self.organisation
        teams = (membership.get("teams") or ()) if is_colleague else ()
        return self.team in (user.get("team_id"), *teams)


class Workspace:
    def __init__(self, api: SlackApi) -> None:
        self._api = api
        self._identity: Identity | None = None
        self._lock = threading.Lock()
        self._cache: cachetools.TLRUCache[tuple[str, float], Any] = cachetools.TLRUCache(
            MAX_CACHED, ttu=lambda key, _answer, now: now + key[1]
        )

    @property
    def team(self) -> str:
        return self._identified().team

    def link(self, channel: str, ts: str) -> str | None:
        """Builds a message's URL with no call to Slack, or None if the workspace's is not known."""
        url = self._identity.url.rstrip("/") if self._identity else ""
        return f"{url}/archives/{channel}/p{ts.replace('.', '')}" if url else None

    def check(self, app_token: str | None, alert_channel: str | None) -> None:
        """Raises ConfigError if a token is wrong. An outage does not stop the bot from starting."""
        with _checking_token(
            "SLACK_BOT_TOKEN", "the Bot User OAuth Token from OAuth & Permissions"
        ):
            log.info("Serving the Slack workspace %s", self.team)
            if alert_channel and not self.channel(alert_channel).takes_posts:
                log.error("Alerts will wait until the bot is invited to %s", alert_channel)
        if app_token:
            with _checking_token("SLACK_APP_TOKEN", "an app-level token with connections:write"):
                self._api.call("apps_connections_open", app_token=app_token)

    def person(self, asker: Asker) -> Person:
        """Asks Slack every time, with no cache, because the answer decides who may act."""
        identity = self._identified()
        try:
            user = self._api.call("users_info", user=asker.user)["user"]
        except SlackRefused as error:
            if asker.team not in (None, identity.team) and not identity.organisation:
                return Person(asker.user, is_external=True)
            raise Refusal(
                f"I could not check who you are, because Slack answered `{error}`, so I did "
                "nothing. Ask whoever runs me to compare the app's scopes with its manifest."
            ) from None
        return Person(
            asker.user,
            is_guest=any(map(user.get, ("is_restricted", "is_ultra_restricted", "deleted"))),
            is_external=not identity.has_member(user),
            email=user.get("profile", {}).get("email"),
        )

    def channel(self, id: str) -> Channel:
        try:
            channel = self._api.call("conversations_info", channel=id)["channel"]
        except SlackRefused as error:
            log.warning("Cannot look up channel %s: %s", id, error)
            is_hidden = str(error) == "channel_not_found"
            return Channel(id, is_shared_externally=True, takes_posts=not is_hidden)
        return Channel(
            id,
            any(map(channel.get, ("is_ext_shared", "is_pending_ext_shared"))),
            takes_posts=channel.get("is_member", True) and not channel.get("is_archived"),
        )

    def user_by_email(self, email: str) -> str | None:
        def look_up() -> str | None:
            try:
                return str(self._api.call("users_lookupByEmail", email=email)["user"]["id"])
            except SlackRefused:
                return None

        return self.cached(f"email {email}", EMAIL_CACHE_SECONDS, look_up)

    def cached(self, key: str, seconds: float, look_up: Callable[[], T]) -> T:
        """Caches a lookup for `seconds`, so that a storm of alerts stays within Slack's limits."""
        return cachetools.cached(self._cache, lambda: (key, seconds), self._lock)(look_up)()

    def group(self, id: str) -> list[str]:
        return list(self._api.call("usergroups_users_list", usergroup=id)["users"])

    def file(self, id: str) -> tuple[str, bytes]:
        """Returns the name and the content of an uploaded file."""
        try:
            file = self._api.call("files_info", file=id)["file"]
            if "url_private_download" not in file:
                raise SlackRefused("not_downloadable")
            content = self._api.download(file["url_private_download"], MAX_FILE_MB * 2**20)
        except SlackRefused as error:
            raise Refusal(
                f"I could not read that file (`{error}`). I read uploads of up to {MAX_FILE_MB} MB "
                "in channels that I am in; `jobdoctor explain` and `jobdoctor check` take any."
            ) from None
        return file.get("name") or "file", content

    def _identified(self) -> Identity:
        if self._identity is None:
            answer = self._api.call("auth_test")
            url, organisation = str(answer.get("url") or ""), answer.get("enterprise_id")
            self._identity = Identity(str(answer["team_id"]), url, organisation)
        return self._identity


@contextmanager
def _checking_token(variable: str, advice: str) -> Iterator[None]:
    try:
        yield
    except (SlackDown, SlackRefused) as error:
        if str(error) in BAD_TOKEN or isinstance(error, SlackRefused):
            raise ConfigError(f"Slack refused {variable} ({error}). Use {advice}.") from None
        log.warning("Slack does not answer (%s); messages will wait for it", error)
