"""Reads the Slack app's manifest. The copy in this folder is a link to the top-level file."""

from __future__ import annotations

import json
from importlib.resources import files
from typing import Any
from urllib.parse import quote

import yaml


def scopes() -> list[str]:
    return list(_manifest()["oauth_config"]["scopes"]["bot"])


def link_to_create_app() -> str:
    compact = json.dumps(_manifest(), separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(compact, safe='')}"


def _manifest() -> Any:
    return yaml.safe_load(files("bot.slack").joinpath("manifest.yml").read_bytes())
