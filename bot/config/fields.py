"""Defines the types of value, and the base class of sections, that the config is made of."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    SecretStr,
    ValidationInfo,
    model_validator,
)

USER_FIX = 'Use a Slack member id, like U0123456789: open the profile and choose "Copy member ID".'
CHANNEL_FIX = (
    "Use the channel's id, like C0123456789, and not its name: the id is at the bottom of the "
    "channel's details. Its link works too."
)


def _shaped(pattern: str, fix: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(f"cannot be {value!r}. {fix}")
        return value

    return AfterValidator(check)


def _id_in_link(value: Any) -> Any:
    link = r"https://[\w.-]+\.slack\.com/(?:archives|client/\w+)/(\w+)/?"
    match = re.fullmatch(link, value) if isinstance(value, str) else None
    return match[1] if match else value


def _beside_the_config(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context["folder"] if info.context else Path()
    try:
        return folder / path.expanduser()
    except RuntimeError:
        raise ValueError("starts with a ~ that is nobody's home. Write the full path.") from None


def _web_address(url: str) -> str:
    parts = urlsplit(url := url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("is no web address. Write it like https://host.example.com.")
    return url.rstrip("/")


def _header_value(secret: SecretStr) -> SecretStr:
    value = secret.get_secret_value().strip()
    if not re.fullmatch(r"[ -~]+", value):
        raise ValueError("is empty or holds characters that no token has. Copy it again.")
    return SecretStr(value)


UserId = Annotated[str, _shaped(r"[UW][A-Z0-9_]+", USER_FIX)]
ChannelId = Annotated[str, BeforeValidator(_id_in_link), _shaped(r"[CG][A-Z0-9_]+", CHANNEL_FIX)]
PlatformName = Annotated[str, _shaped(r"\w[\w.-]*", "Use letters, digits, dots and dashes.")]
Domain = Annotated[str, _shaped(r"[\w-]+(\.[\w-]+)+", "Write it like example.com, with no @.")]
ConfigPath = Annotated[Path, AfterValidator(_beside_the_config)]
Url = Annotated[str, AfterValidator(_web_address)]
Token = Annotated[SecretStr, AfterValidator(_header_value)]
GroupId = Annotated[
    str, _shaped(r"S[A-Z0-9_]+", "Use the group's id, like S0123456789: it is in the group's menu.")
]
ActionName = Literal["retry", "cancel", "cleanup", "restart"]
OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            for key in data:
                if key not in cls.model_fields:
                    raise UnknownKey(str(key), list(cls.model_fields))
        return data


class UnknownKey(ValueError):
    def __init__(self, key: str, known: list[str]) -> None:
        super().__init__(key)
        self.key = key
        self.known = known
