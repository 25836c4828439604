"""Reads the bot's secrets from environment variables, or from the files that they name."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot.errors import ConfigError
from knowledge.decoding import decode

SLACK_API_URL = "https://slack.com/api/"
MAX_FILE_BYTES = 64 * 1024


@dataclass(frozen=True)
class Secrets:
    bot_token: str = field(repr=False)
    app_token: str | None = field(default=None, repr=False)
    signing_secret: str | None = field(default=None, repr=False)
    webhook_token: str | None = field(default=None, repr=False)
    slack_api_url: str = SLACK_API_URL

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Secrets:
        secrets = cls.for_calling_slack(environment)
        secrets.check_slack_can_reach_us()
        return secrets

    @classmethod
    def for_calling_slack(cls, environment: Mapping[str, str]) -> Secrets:
        bot_token = secret("SLACK_BOT_TOKEN", environment)
        if bot_token is None:
            raise ConfigError(
                "SLACK_BOT_TOKEN is not set. Export the Slack app's bot token, which starts with "
                "xoxb-, or try `jobdoctor demo`, which needs none."
            )
        api_url = (secret("SLACK_API_URL", environment) or SLACK_API_URL).rstrip("/") + "/"
        if not re.match(r"https?://[^/]", api_url):
            raise ConfigError(f"SLACK_API_URL is no web address. Write it like {SLACK_API_URL}")
        return cls(
            bot_token,
            secret("SLACK_APP_TOKEN", environment),
            secret("SLACK_SIGNING_SECRET", environment),
            secret("JOBDOCTOR_WEBHOOK_TOKEN", environment),
            api_url,
        )

    def check_slack_can_reach_us(self) -> None:
        if self.app_token is None and self.signing_secret is None:
            raise ConfigError(
                "Slack has no way to reach the bot. Export SLACK_APP_TOKEN for Socket Mode, "
                "or SLACK_SIGNING_SECRET for HTTP."
            )


def secret(name: str, environment: Mapping[str, str]) -> str | None:
    value = (variable(name, environment) or "").strip()
    if not (value.isascii() and value.isprintable()):
        raise ConfigError(f"{name} holds a curly quote or another stray character. Copy it again.")
    return value or None


def variable(name: str, environment: Mapping[str, str]) -> str | None:
    """Returns the variable NAME, or the content of the file that NAME_FILE names."""
    pointer = f"{name}_FILE"
    if not environment.get(pointer):
        return environment.get(name)
    if environment.get(name):
        raise ConfigError(f"Both {name} and {pointer} are set. Unset one of them.")
    # No message gives the path, which is the secret itself if the two variables were mixed up.
    try:
        with Path(environment[pointer]).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        value = decode(content, "strict").rstrip("\r\n")
    except OSError as error:
        raise ConfigError(
            f"Cannot read the file that {pointer} names: {error.strerror}. "
            "Check its path, and that the bot's account may read it."
        ) from None
    except UnicodeDecodeError:
        raise ConfigError(f"The file that {pointer} names is not text. Save it as UTF-8.") from None
    if not value or len(content) > MAX_FILE_BYTES:
        size = "too large" if value else "empty"
        raise ConfigError(f"The file that {pointer} names is {size}. Put only the secret in it.")
    return value
