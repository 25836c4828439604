"""Defines every config key, apart from those that one platform adds in its own module."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from bot.config.fields import (
    ActionName,
    ChannelId,
    ConfigPath,
    Domain,
    GroupId,
    OneOrMore,
    PlatformName,
    Section,
    Token,
    Url,
    UserId,
)
from knowledge.model import Cause
from knowledge.redaction import Redactor

YEAR_IN_MINUTES = 365 * 24 * 60
POSTGRES = re.compile(
    r"postgres(ql)?(\+psycopg)?://([^@/\s]+@)?(\[[0-9a-fA-F:]+\]|[\w.-]*)(:[0-9]{1,5})?"
    r"/[^@/?\s]+(\?[^@\s]*)?"
)


class Prometheus(Section):
    """Says where a platform's GPU metrics are."""

    url: Url
    token: Token | None = None
    headers: dict[str, Token] = {}
    ca_file: ConfigPath | None = None


class Model(Section):
    """Names an OpenAI-compatible server, which gives second opinions."""

    url: Url
    name: str = Field(min_length=1, max_length=200)
    token: Token | None = None
    ca_file: ConfigPath | None = None
    timeout_seconds: float = Field(default=120, gt=0, le=600)
    max_per_hour: int = Field(default=20, ge=1)
    max_characters: int = Field(default=12_000, ge=2000, le=100_000)


class PlatformSettings(Section):
    host_kinds: ClassVar[tuple[str, ...]] = ()
    """`runs_on` may name a platform of one of these kinds."""

    kind: str
    timeout_seconds: float = Field(default=10, gt=0, le=600)
    trust_owners: bool = False
    owners: dict[str, Annotated[list[UserId], OneOrMore]] = {}
    link: Url | None = None
    runs_on: str | None = None
    disabled_actions: Annotated[list[ActionName], OneOrMore] = []
    max_memory_gb: float = Field(default=512, gt=0)
    max_time_hours: float = Field(default=72, gt=0)
    prometheus: Prometheus | None = None


class HttpSettings(PlatformSettings):
    url: Url
    token: Token | None = None
    headers: dict[str, Token] = {}
    ca_file: ConfigPath | None = None


class PagerDuty(Section):
    schedule: str
    token: Token
    url: Url = "https://api.pagerduty.com"


class OnCall(Section):
    users: Annotated[list[UserId], OneOrMore] = []
    user_group: GroupId | None = None
    pagerduty: PagerDuty | None = None

    @model_validator(mode="after")
    def _names_someone(self) -> Self:
        if not (self.users or self.user_group or self.pagerduty):
            raise ValueError("names nobody. Give `users`, `user_group` or `pagerduty`.")
        return self


class Actions(Section):
    approvers: Annotated[list[UserId], OneOrMore] = []
    self_approval: bool = False
    request_expiry_minutes: float = Field(default=60, gt=0, le=7 * 24 * 60)
    max_retries: int = Field(default=3, ge=1)
    max_targets: int = Field(default=30, ge=1, le=200)
    max_destructive_per_hour: int = Field(default=5, ge=1)
    stale_after_hours: float = Field(default=72, ge=0, le=100_000)
    auto_retry: Annotated[list[Literal["preempted", "node_failure"]], OneOrMore] = []
    dry_run: bool = False


class Route(Section):
    channel: ChannelId
    platform: Annotated[list[str], OneOrMore] = []
    namespace: Annotated[list[str], OneOrMore] = []
    owner: Annotated[list[str], OneOrMore] = []
    labels: dict[str, str] = {}
    cause: Annotated[list[Cause], OneOrMore] = []

    @model_validator(mode="after")
    def _has_a_condition(self) -> Self:
        if not (self.platform or self.namespace or self.owner or self.labels or self.cause):
            raise ValueError(
                "would take every alert. Give it a `platform`, `namespace`, `owner`, `labels` "
                "or `cause`, or change `alerts.channel`."
            )
        return self


class Alerts(Section):
    channel: ChannelId
    routes: list[Route] = []
    direct_messages: bool = False
    expensive_gpu_hours: float = Field(default=8, ge=0)
    weekly_digest: bool = False

    @property
    def channels(self) -> list[str]:
        return list(dict.fromkeys([self.channel, *(route.channel for route in self.routes)]))


class Watch(Section):
    enabled: bool = True
    interval_seconds: float = Field(default=30, gt=0, le=3600)
    waiting_minutes: float = Field(default=360, gt=0, le=YEAR_IN_MINUTES)
    silent_minutes: float = Field(default=30, gt=0, le=YEAR_IN_MINUTES)

    @property
    def grace(self) -> timedelta:
        """Returns how long to wait for a passing obstacle to clear before reporting it."""
        return timedelta(seconds=4 * self.interval_seconds)

    @property
    def longest_wait(self) -> timedelta:
        return timedelta(minutes=self.waiting_minutes)

    @property
    def least_silence(self) -> timedelta:
        return timedelta(minutes=self.silent_minutes)


class Sender(Section):
    """A webhook sender with a token of its own."""

    token: Token
    route: Literal["job", "alertmanager", "slurm", "determined"] | None = None
    platform: str | None = None


class Webhooks(Section):
    senders: dict[str, Sender] = {}
    signing_keys: dict[str, Token] = {}
    """Each key is the name of a Determined platform."""


class Rules(Section):
    folders: Annotated[list[ConfigPath], OneOrMore] = []
    disabled: Annotated[list[str], OneOrMore] = []


SettingsFor = Callable[[str], type[PlatformSettings]]
"""Such a function returns the settings class of a kind of platform."""


def _of_its_kind(data: Any, info: ValidationInfo) -> Any:
    if not isinstance(data, dict) or not info.context:
        return data
    if not isinstance(data.get("kind"), str):
        raise ValueError("needs a `kind`, such as `kind: kubernetes`.")
    settings_for: SettingsFor = info.context["settings_for"]
    return settings_for(data["kind"]).model_validate(data, context=info.context)


class Config(Section):
    listen: str = "127.0.0.1:3000"
    database: str = Field(default="sqlite:///jobdoctor.db", repr=False)
    platforms: dict[PlatformName, Annotated[PlatformSettings, BeforeValidator(_of_its_kind)]] = {}
    alerts: Alerts | None = None
    watch: Watch = Watch()
    on_call: OnCall | None = None
    actions: Actions = Actions()
    people: dict[UserId, Annotated[list[str], OneOrMore]] = {}
    email_domain: Domain | None = None
    logs_visible_to: Literal["workspace", "owner"] = "workspace"
    retention_days: int = Field(default=90, ge=7, le=36_500)
    rules: Rules = Rules()
    redact: Annotated[list[str], OneOrMore] = []
    webhooks: Webhooks = Webhooks()
    model: Model | None = None

    @property
    def address(self) -> tuple[str, int]:
        host, _, port = self.listen.rpartition(":")
        return host.strip("[]"), int(port)

    def allows(self, action: str, platform: str) -> bool:
        """Returns whether this config lets the action really be carried out on the platform."""
        is_on = self.on_call is not None and not self.actions.dry_run
        return is_on and action not in self.platforms[platform].disabled_actions

    @field_validator("listen")
    @classmethod
    def _host_and_port(cls, value: str) -> str:
        match = re.fullmatch(r"\S+:([0-9]{1,5})", value)
        if not match or int(match[1]) > 65535:
            raise ValueError(f"cannot be {value!r}. Write a host and a port, like 127.0.0.1:3000.")
        return value

    @field_validator("database")
    @classmethod
    def _database_address(cls, value: str) -> str:
        """The error never quotes the address, as it may hold a password."""
        if value.startswith(("postgresql", "postgres:")):
            if not POSTGRES.fullmatch(value):
                raise ValueError(
                    "must look like postgresql://user:password@host:5432/name. "
                    "In the password, write @ as %40 and / as %2F."
                )
        elif not re.fullmatch(r"sqlite:///.+", value) or ":memory:" in value:
            raise ValueError(
                "must name an SQLite file, like sqlite:///jobdoctor.db, "
                "or a PostgreSQL database, like postgresql://user:password@host/name."
            )
        return value

    @field_validator("redact")
    @classmethod
    def _usable_patterns(cls, patterns: list[str]) -> list[str]:
        if patterns:
            Redactor(patterns)
        return patterns

    @model_validator(mode="after")
    def _names_refer_to_platforms(self) -> Self:
        for name, settings in self.platforms.items():
            if settings.runs_on is not None:
                self._check_host(name, settings)
        for name, sender in self.webhooks.senders.items():
            if sender.platform is not None and sender.platform not in self.platforms:
                raise ValueError(
                    f"`webhooks.senders.{name}.platform` must be a name under `platforms`."
                )
        for name in self.webhooks.signing_keys:
            if name not in self.platforms or self.platforms[name].kind != "determined":
                raise ValueError(
                    f"`webhooks.signing_keys.{name}` must name a platform of kind determined."
                )
        for number, route in enumerate(self.alerts.routes if self.alerts else []):
            if not set(route.platform) <= set(self.platforms):
                raise ValueError(
                    f"`alerts.routes.{number}.platform` must be a name under `platforms`."
                )
        return self

    def _check_host(self, name: str, settings: PlatformSettings) -> None:
        key = f"`platforms.{name}.runs_on`"
        if not settings.host_kinds:
            raise ValueError(f"{key} does not apply to kind {settings.kind}. Remove it.")
        host = self.platforms.get(settings.runs_on or "")
        if host is None or host.kind not in settings.host_kinds:
            kinds = " or ".join(settings.host_kinds)
            raise ValueError(f"{key} must be the name of a platform of kind {kinds}.")
