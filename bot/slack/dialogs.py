"""Builds dialogs. A private message to someone whose dialog is open is shown in that dialog."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from bot.model.wording import one_line
from bot.slack.blocks import Block, Content, plain

MAX_METADATA = 3000
MAX_OPTION = 75


def form(name: str, title: str, submit: str, blocks: Sequence[Block], state: object) -> Content:
    """Builds a dialog with inputs. Slack sends `state` back with the submission."""
    view = {
        **_frame(title, blocks),
        "callback_id": name,
        "submit": plain(submit),
        "private_metadata": metadata(state),
    }
    return Content(title, [view])


def metadata(state: object) -> str:
    return json.dumps(state, ensure_ascii=False, separators=(",", ":"))


def is_form(blocks: Sequence[Block]) -> bool:
    return any(block["type"] == "modal" for block in blocks)


def view(blocks: Sequence[Block]) -> Block:
    return blocks[0] if is_form(blocks) else _frame("Job Doctor", blocks)


def text_field(name: str, label: str, hint: str, value: str, limit: int, **more: Any) -> Block:
    element = {"type": "plain_text_input", "max_length": limit, **more}
    return _input(name, label, hint, element | ({"initial_value": value[:limit]} if value else {}))


def choice(
    name: str, label: str, hint: str, options: Mapping[str, str], chosen: str | None = None
) -> Block:
    """`options` maps each value to what is shown for it."""
    shown = {value: {"text": _option(text), "value": value} for value, text in options.items()}
    element = {"type": "static_select", "options": [*shown.values()]}
    initial = {"initial_option": shown[chosen]} if chosen and chosen in shown else {}
    return _input(name, label, hint, element | initial)


def _option(text: str) -> Block:
    block = plain(text)  # this can make the text longer, so it is cut afterwards
    return {**block, "text": one_line(block["text"], MAX_OPTION)}


def _input(name: str, label: str, hint: str, element: Block) -> Block:
    field = {"block_id": name, "label": plain(label), "hint": plain(hint)}
    return {"type": "input", **field, "element": {**element, "action_id": "value"}}


def _frame(title: str, blocks: Sequence[Block]) -> Block:
    return {"type": "modal", "title": plain(title), "close": plain("Close"), "blocks": [*blocks]}
