"""Reads and validates the config file and the environment."""

from bot.config.fields import ActionName, ConfigPath, OneOrMore, Url
from bot.config.loading import load_config, parse_config, suggestion
from bot.config.secrets import Secrets
from bot.config.settings import Config, HttpSettings, PagerDuty, PlatformSettings, Sender

__all__ = [
    "ActionName",
    "Config",
    "ConfigPath",
    "HttpSettings",
    "OneOrMore",
    "PagerDuty",
    "PlatformSettings",
    "Secrets",
    "Sender",
    "Url",
    "load_config",
    "parse_config",
    "suggestion",
]
