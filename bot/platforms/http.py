"""Calls to a platform's web API. Reads are retried; a write is sent once, since it may land."""

from __future__ import annotations

import json
import ssl
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, Any, TypeVar

import httpx
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import from_json

from bot.config import HttpSettings
from bot.errors import NotAllowed, PlatformDown, PlatformError, TooLarge
from bot.platforms.http_errors import Transient, retry_read, status_error

LOG_TIME_FACTOR = 3
MAX_DETAIL = 2000


class Reply(BaseModel):
    """The part of a vendor's reply that the bot reads. A null or "" counts as absent."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_unset(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value not in (None, "")}
        return data


R = TypeVar("R", bound=Reply)
Time = Annotated[datetime, AfterValidator(lambda time: time.replace(tzinfo=time.tzinfo or UTC))]


class Api:
    max_reply_bytes = 64 * 2**20
    timeouts_per_reply = 10
    """A timeout limits only each pause, so a reply that trickles needs a limit of its own."""
    section = "platforms.{name}"

    def __init__(self, name: str, settings: HttpSettings, url_key: str = "url") -> None:
        """`url_key` names the setting that holds the address, for a platform with several."""
        self.name = name
        self.settings = settings
        self._url = getattr(settings, url_key)
        self.section = self.section.format(name=name)
        self.url_setting = f"`{self.section}.{url_key}`"

    def read(self, shape: type[R], path: str, params: Mapping[str, Any] | None = None) -> R:
        return self.shaped(shape, self.get(path, params))

    def shaped(self, shape: type[R], data: Any) -> R:
        try:
            return shape.model_validate(data)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "its top level"
            raise PlatformDown(
                f"{self.name} sent a reply that the bot cannot read (at {where}). "
                f"Check {self.url_setting}."
            ) from None

    def get(self, path: str, params: Mapping[str, Any] | None = None) -> Any:
        return self._parse(self.get_bytes(path, params))

    @retry_read
    def get_bytes(self, path: str, params: Mapping[str, Any] | None = None) -> bytes:
        return self._send("GET", path, params=params)

    def post(self, path: str, body: object = None) -> Any:
        return self._parse(self._send("POST", path, json=body))

    def headers(self) -> dict[str, str]:
        headers = {key: value.get_secret_value() for key, value in self.settings.headers.items()}
        if self.settings.token:
            headers["Authorization"] = f"Bearer {self.settings.token.get_secret_value()}"
        return headers

    def detail(self, body: bytes) -> str:
        """Returns the reason in an error reply. Override it, since vendors' formats differ."""
        return body.decode(errors="replace")

    @cached_property
    def _client(self) -> httpx.Client:
        ca_file = self.settings.ca_file
        try:
            verify = ssl.create_default_context(cafile=ca_file) if ca_file else True
        except OSError:
            raise PlatformDown(
                f"Cannot read certificates from {ca_file}. Check `{self.section}.ca_file`."
            ) from None
        return httpx.Client(base_url=self._url, verify=verify)

    def _send(self, method: str, path: str, **options: Any) -> bytes:
        check = f"Check that it is running, and {self.url_setting}."
        seconds = self.settings.timeout_seconds
        # A service gathers a whole log before it answers, so a log gets more time.
        to_answer = seconds * LOG_TIME_FACTOR if path.endswith(("logs", "logs/file")) else seconds
        options |= {"headers": self.headers(), "timeout": httpx.Timeout(seconds, read=to_answer)}
        try:
            with self._client.stream(method, path, **options) as reply:
                body = self._read(reply, to_answer * self.timeouts_per_reply)
        except httpx.TimeoutException as error:
            waited = to_answer if isinstance(error, httpx.ReadTimeout) else seconds
            raise PlatformDown(f"{self.name} did not answer in {waited:g} s. {check}") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                check = f"Check `{self.section}.ca_file`, and {self.url_setting}."
            raise Transient(f"Cannot reach {self.name} ({error}). {check}") from None
        if not reply.is_success:
            raise self._error(reply.status_code, body)
        return body

    def _read(self, reply: httpx.Response, seconds: float) -> bytes:
        chunks, size, deadline = [], 0, time.monotonic() + seconds
        for chunk in reply.iter_bytes():
            chunks.append(chunk)
            if (size := size + len(chunk)) > self.max_reply_bytes:
                raise TooLarge(f"{self.name} sent more than {self.max_reply_bytes // 2**20} MB.")
            if time.monotonic() > deadline:
                raise PlatformDown(f"{self.name} had not finished its reply after {seconds:g} s.")
        return b"".join(chunks)

    def _error(self, status: int, body: bytes) -> PlatformError:
        if status in (401, 403):
            return NotAllowed(
                f"{self.name} refused the bot (HTTP {status}). "
                f"Check the credentials under `{self.section}`."
            )
        if status < 400:
            return PlatformDown(
                f"{self.name} redirects to another address, which the bot does not follow. "
                f"Check {self.url_setting}."
            )
        # Cut between words, since redaction would not recognise half of a secret.
        words = self.detail(body)[: MAX_DETAIL + 1]
        detail = " ".join(words.split()[: -1 if len(words) > MAX_DETAIL else None])
        return status_error(self.name, status, detail)

    def _parse(self, body: bytes) -> Any:
        # This parser is four times as fast, but refuses a byte-order mark or a lone surrogate.
        with suppress(ValueError):
            return from_json(body, cache_strings="keys")
        try:
            return json.loads(body)
        except (ValueError, RecursionError):
            raise PlatformDown(
                f"{self.name} did not answer in JSON. Check {self.url_setting}."
            ) from None
