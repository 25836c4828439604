"""Calls Determined's master, and handles its login, paging and log streams."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator, Mapping
from typing import Any, Self

from pydantic import SecretStr, model_validator

from bot.config import HttpSettings
from bot.errors import NotAllowed, NotFound, PlatformDown, PlatformError, Rejected
from bot.platforms.determined.replies import Login
from bot.platforms.http import Api, R, Reply

ROOT = "/api/v1"
LOGIN = f"{ROOT}/auth/login"
PAGE_SIZE = 100


class DeterminedSettings(HttpSettings):
    host_kinds = ("slurm", "pbs")

    username: str | None = None
    password: SecretStr = SecretStr("")

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if bool(self.token) == bool(self.username):
            raise ValueError("needs either `token`, or `username` and `password`.")
        return self


class _SignedOut(NotAllowed):
    """The master no longer accepts the session's token."""


class _Pagination(Reply):
    total: int = 0


class _Page(Reply):
    pagination: _Pagination = _Pagination()


class Master(Api):
    settings: DeterminedSettings

    def __init__(self, name: str, settings: DeterminedSettings) -> None:
        super().__init__(name, settings)
        self._session = ""
        self._lock = threading.Lock()

    def pages(
        self, shape: type[R], path: str, key: str, params: Mapping[str, Any] | None = None
    ) -> Iterator[R]:
        offset = 0
        while True:
            try:
                reply = self.get(path, {"offset": offset, "limit": PAGE_SIZE, **(params or {})})
            except NotFound as error:
                raise PlatformDown(f"{error}. Check {self.url_setting}.") from None
            total = self.shaped(_Page, reply).pagination.total
            items = reply.get(key) or []
            yield from (self.shaped(shape, item) for item in items)
            offset += len(items)
            if not items or offset >= total:
                return

    def headers(self) -> dict[str, str]:
        session = {"Authorization": f"Bearer {self._session}"} if self._session else {}
        return super().headers() | session

    def detail(self, body: bytes) -> str:
        try:
            error = json.loads(body)["error"]
            return str(error.get("error") or error["message"])
        except (ValueError, LookupError, TypeError, AttributeError):
            return super().detail(body)

    def stream(self, shape: type[R], path: str, query: Mapping[str, Any]) -> Iterator[R]:
        for row in self.get_bytes(path, query).splitlines():
            document = self._parse(row) if row.strip() else None
            if isinstance(document, dict):
                if document.get("error"):
                    raise PlatformDown(f"{self.name} broke off the log: {self.detail(row)}")
                yield self.shaped(shape, document.get("result"))

    def _send(self, method: str, path: str, **options: Any) -> bytes:
        if not self.settings.username or path == LOGIN:
            return super()._send(method, path, **options)
        session = self._session or self._log_in("")
        try:
            return super()._send(method, path, **options)
        except _SignedOut:
            # A login lasts a week. The refused call did nothing, so even a write may follow.
            self._log_in(session)
            return super()._send(method, path, **options)

    def _log_in(self, expired: str) -> str:
        with self._lock:
            if self._session == expired:
                password = self.settings.password.get_secret_value()
                login = {"username": self.settings.username, "password": password}
                try:
                    reply = self.post(LOGIN, login)
                except NotFound:
                    raise PlatformDown(
                        f"{self.name} has no Determined login. Check {self.url_setting}."
                    ) from None
                self._session = self.shaped(Login, reply).token
            return self._session

    def _error(self, status: int, body: bytes) -> PlatformError:
        error = super()._error(status, body)
        if "non terminal state" in str(error):
            return Rejected(str(error))  # This can be HTTP 500, yet nothing was continued.
        return _SignedOut(str(error)) if status == 401 else error
