"""The dialog that asks for the reason when someone denies a request.

It opens for anyone, because Slack allows only three seconds. Rights are checked on submission.
"""

from __future__ import annotations

import json

from bot.model.events import Asker, Click
from bot.slack.blocks import INVISIBLE, plain
from handlers.slack import payloads
from handlers.slack.payloads import Payload

DENIAL = "denial"
NO_REASON = {"reason": "Say why, or go back and click Deny, which needs no reason."}


def denial(body: Payload) -> Payload:
    click = payloads.click(body)
    asker = click.asker
    field = {"type": "plain_text_input", "action_id": "text", "max_length": 500}
    return {
        "type": "modal",
        "callback_id": DENIAL,
        "private_metadata": json.dumps(
            [click.button, asker.channel, asker.thread_ts, asker.on_home]
        ),
        "title": plain("Deny this request"),
        "submit": plain("Deny"),
        "close": plain("Back"),
        "blocks": [
            {"type": "input", "block_id": "reason", "label": plain("Why not?"), "element": field}
        ],
    }


def submitted(body: Payload) -> Click:
    view, user = body["view"], body["user"]
    button, channel, thread_ts, *on_home = json.loads(view["private_metadata"])
    text = view["state"]["values"]["reason"]["text"]["value"] or ""
    asker = Asker(user["id"], user.get("team_id"), channel, thread_ts, on_home=any(on_home))
    return Click(asker, button, INVISIBLE.sub("", text).strip())
