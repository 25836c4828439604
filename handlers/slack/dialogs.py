"""The dialog that asks for the reason when someone denies a request.

It opens for anyone, because Slack allows only three seconds. Rights are checked on submission.
"""

from __future__ import annotations

import json

from bot.model.events import Asker, Click
from bot.slack.blocks import plain
from handlers.slack import payloads
from handlers.slack.payloads import Payload

DENIAL = "denial"


def denial(body: Payload) -> Payload:
    click = payloads.click(body)
    field = {"type": "plain_text_input", "action_id": "text", "max_length": 500}
    return {
        "type": "modal",
        "callback_id": DENIAL,
        "private_metadata": json.dumps([click.button, click.asker.channel, click.asker.thread_ts]),
        "title": plain("Deny this request"),
        "submit": plain("Deny"),
        "close": plain("Back"),
        "blocks": [
            {"type": "input", "block_id": "reason", "label": plain("Why not?"), "element": field}
        ],
    }


def submitted(body: Payload) -> Click:
    view, user = body["view"], body["user"]
    button, channel, thread_ts = json.loads(view["private_metadata"])
    text = view["state"]["values"]["reason"]["text"]["value"]
    return Click(Asker(user["id"], user.get("team_id"), channel, thread_ts), button, text)
