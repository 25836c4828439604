"""Calls Slack's Web API, and sorts its errors into temporary and permanent ones."""

from __future__ import annotations

from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

import httpx
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError

from bot.config import Secrets

TIMEOUT_SECONDS = 15
TEMPORARY = {
    "internal_error",
    "fatal_error",
    "service_unavailable",
    "request_timeout",
    "update_failed",
    "message_limit_exceeded",
    # These last while a workspace or a channel is moved into an Enterprise organisation.
    "team_added_to_org",
    "org_login_required",
    "migration_in_progress",
    "external_channel_migrating",
}
# These count as temporary too, so that work waits for a new token and is not thrown away.
BAD_TOKEN = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
SLACK_HOSTS = {"hooks.slack.com", "files.slack.com"}


class SlackDown(Exception):
    """The call is worth trying again. If it was a write, it may have taken effect."""


class RateLimited(SlackDown):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"rate limited for {seconds:g} s")
        self.seconds = seconds


class SlackRefused(Exception):
    """Trying again will not help. The text is Slack's error code."""


class SlackApi:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        # The SDK's own retry on a dropped connection posts a message twice.
        self._web = WebClient(
            secrets.bot_token, secrets.slack_api_url, TIMEOUT_SECONDS, retry_handlers=[]
        )
        self._http = httpx.Client(timeout=TIMEOUT_SECONDS)

    def call(self, method: str, **arguments: Any) -> dict[str, Any]:
        """Calls an API method by the SDK's name for it, such as chat_postMessage."""
        reply: dict[str, Any] = self._response(method, arguments).data
        return reply

    def scopes(self) -> list[str] | None:
        """Returns the bot token's scopes, if Slack names them."""
        headers = httpx.Headers(self._response("auth_test", {}).headers)
        return headers.get_list("x-oauth-scopes", split_commas=True) or None

    def _response(self, method: str, arguments: dict[str, Any]) -> Any:
        try:
            return getattr(self._web, method)(**arguments)
        except SlackApiError as error:
            response: Any = error.response
            if isinstance(response, dict):
                raise SlackDown("the reply was not JSON") from None
            code = response.data.get("error") if isinstance(response.data, dict) else None
            raise _error_for(response.status_code, code, response.headers) from None
        except (SlackClientError, OSError, HTTPException) as error:
            raise SlackDown(type(error).__name__) from None

    def respond(self, response_url: str, body: dict[str, Any]) -> None:
        try:
            reply = self._http.post(self._checked_url(response_url), json=body)
        except httpx.HTTPError as error:
            raise SlackDown(type(error).__name__) from None
        if not reply.is_success:
            raise _error_for(reply.status_code, reply.text[:100], reply.headers)

    def download(self, url: str, limit: int) -> bytes:
        headers = {"Authorization": f"Bearer {self._secrets.bot_token}"}
        content = bytearray()
        try:
            with self._http.stream("GET", self._checked_url(url), headers=headers) as reply:
                if not reply.is_success:
                    raise _error_for(reply.status_code, "file_not_found", reply.headers)
                # Without the scope, Slack answers 200 with its sign-in page.
                if reply.headers.get("content-type", "").startswith("text/html"):
                    raise SlackRefused("missing_scope")
                for chunk in reply.iter_bytes():
                    content += chunk
                    if len(content) > limit:
                        raise SlackRefused("file_too_large")
        except httpx.HTTPError as error:
            raise SlackDown(type(error).__name__) from None
        return bytes(content)

    def close(self) -> None:
        self._http.close()

    def _checked_url(self, url: str) -> str:
        given, configured = urlsplit(url), urlsplit(self._secrets.slack_api_url)
        is_slack = configured.netloc == "slack.com" and given.netloc in SLACK_HOSTS
        if given.scheme != configured.scheme or not (is_slack or given.netloc == configured.netloc):
            raise SlackRefused("not_a_slack_address")
        return url


def _error_for(status: int, code: str | None, headers: Any) -> Exception:
    if status == 429 or code in ("ratelimited", "rate_limited"):
        wait = str(headers.get("Retry-After") or headers.get("retry-after") or "")
        return RateLimited(int(wait) if wait.isdecimal() else 1)
    if status >= 500 or code in TEMPORARY | BAD_TOKEN:
        return SlackDown(code or f"HTTP {status}")
    return SlackRefused(code or f"HTTP {status}")
