"""Named locks, which decide which replica runs a task and which one writes to Slack."""

from __future__ import annotations


class Locks:
    """These are the locks of a bot that runs alone, so it gets every one that it asks for."""

    def take(self, name: str) -> bool:
        """Takes the lock if it is free. Returns whether this replica holds it at this moment."""
        return True

    def release(self, name: str) -> None:
        pass

    def close(self) -> None:
        """Releases every lock."""
