"""Holds NeMo's settings, and the paging and error handling that its services share."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Annotated, Any, Self

from pydantic import model_validator

from bot.config import HttpSettings, OneOrMore, Url
from bot.errors import NotFound, PlatformDown, PlatformError, Rejected
from bot.platforms.http import Api, Reply

PAGE_SIZE = 100


class NemoSettings(HttpSettings):
    host_kinds = ("kubernetes",)

    nim_url: Url | None = None
    entity_store_url: Url | None = None
    workspaces: Annotated[list[str], OneOrMore] = []  # noqa: RUF012
    """Naming any selects NeMo Platform's jobs API, which replaced Customizer's own."""
    deployment: str | None = None

    @model_validator(mode="after")
    def _deployment_can_be_found(self) -> Self:
        if self.deployment is None:
            return self
        if not re.fullmatch(r"[a-z0-9-]+/[a-z0-9.-]+", self.deployment):
            raise ValueError("needs `deployment` as namespace/name, such as nemo/customizer.")
        if not self.runs_on:
            raise ValueError("needs `runs_on`, to name the cluster that `deployment` is in.")
        return self


class _Pagination(Reply):
    total_pages: int = 0


class _Page(Reply):
    data: list[dict[str, Any]]
    pagination: _Pagination = _Pagination()


class NemoApi(Api):
    def pages(self, path: str, params: Mapping[str, Any] | None = None) -> Iterator[dict[str, Any]]:
        for number in count(1):
            try:
                query = {"page": number, "page_size": PAGE_SIZE, **(params or {})}
                page = self.read(_Page, path, query)
            except NotFound:
                raise PlatformDown(
                    f"{self.name} does not serve {path}. Check {self.url_setting}."
                ) from None
            yield from page.data
            # An empty page is not the end: the server can filter jobs out after paging.
            if number >= page.pagination.total_pages:
                return

    def check_address(self, error: NotFound, name: str, list_path: str) -> None:
        """Raises if a 404 came from a wrong address, rather than from a missing `name`."""
        if name not in str(error):
            next(self.pages(list_path, {"page_size": 1}), None)

    def detail(self, body: bytes) -> str:
        try:
            detail = json.loads(body)["detail"]
            if isinstance(detail, list):
                return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in detail)
            return str(detail)
        except (ValueError, LookupError, TypeError):
            return super().detail(body)

    def _error(self, status: int, body: bytes) -> PlatformError:
        error = super()._error(status, body)
        # This comes as HTTP 500, yet is a plain refusal: no job was created.
        return Rejected(str(error)) if "errored during download" in str(error) else error
