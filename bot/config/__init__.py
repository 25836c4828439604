"""Reads and validates the config file and the environment."""

from bot.config.fields import ActionName, ConfigPath, OneOrMore, Url
from bot.config.loading import load_config, parse_config, suggestion
from bot.config.secrets import Secrets
from bot.config.settings import (
    Config,
    HttpSettings,
    Model,
    PagerDuty,
    PlatformSettings,
    Prometheus,
    Sender,
)

__all__ = [
    "ActionName",
    "Config",
    "ConfigPath",
    "HttpSettings",
    "Model",
    "OneOrMore",
    "PagerDuty",
    "PlatformSettings",
    "Prometheus",
    "Secrets",
    "Sender",
    "Url",
    "load_config",
    "parse_config",
    "suggestion",
]
