"""Works out what a person sees in a message, and whom it notifies."""

import re
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_MENTION = re.compile(r"<(?:@(\w+)|!subteam\^(\w+)|!(here|channel|everyone))(?:\|[^<>]*)?>")
_BARE_MENTION = re.compile(r"(?<![\w@])@\w[\w-]*")
_INLINE_PARENTS = {"rich_text_section", "rich_text_preformatted", "rich_text_quote"}
_INLINE = {
    "user": "@{user_id}",
    "usergroup": "@{usergroup_id}",
    "broadcast": "@{range}",
    "channel": "#{channel_id}",
    "emoji": ":{name}:",
    "link": "{url}",
}


def nodes(tree: Any) -> Iterator[Json]:
    """Yields every object in a tree of blocks, parents first."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for child in tree:
            yield from nodes(child)


def buttons(blocks: list[Json]) -> list[tuple[Json, Json]]:
    """Returns a (block, button) pair for each button."""
    return [(b, node) for b in blocks for node in nodes(b) if node.get("type") == "button"]


def decoded(mrkdwn: str) -> str:
    text = _MARKUP.sub(lambda m: m[2] or re.sub(r"^!(subteam\^)?", "@", m[1]), mrkdwn)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def shown(tree: Any) -> str:
    if isinstance(tree, list):
        return "\n".join(filter(None, map(shown, tree)))
    if not isinstance(tree, dict):
        return ""
    kind = tree.get("type")
    if kind == "mrkdwn":
        return decoded(tree["text"])
    if kind in _INLINE_PARENTS:
        return "".join(map(shown, tree["elements"]))
    if isinstance(tree.get("text"), str):
        return str(tree["text"])
    if kind in _INLINE:
        return _INLINE[kind].format_map(tree)
    parts = ("label", "text", "fields", "elements", "element", "accessory", "hint", "rows")
    return shown([tree.get(part) for part in parts])


def pings_in(text: str, bare: bool) -> set[str]:
    found = {user or group or f"@{everyone}" for user, group, everyone in _MENTION.findall(text)}
    if bare:
        found |= set(_BARE_MENTION.findall(_MARKUP.sub(" ", text)))
    return found


def pings(blocks: list[Json]) -> set[str]:
    found: set[str] = set()
    for node in nodes(blocks):
        match node.get("type"):
            case "mrkdwn" | "markdown":
                found |= pings_in(node["text"], bare=not node.get("verbatim"))
            case "user":
                found.add(node["user_id"])
            case "usergroup":
                found.add(node["usergroup_id"])
            case "broadcast":
                found.add(f"@{node['range']}")
    return found
