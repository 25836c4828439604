"""The refusal to act on something that no longer matches the plan that was approved."""

from bot.errors import Refusal


def changed_since_preview(name: str) -> Refusal:
    return Refusal(f"`{name}` has changed since the preview. Ask again.")
