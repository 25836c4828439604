"""Puts the ranks' dumps side by side: who is in each group, and who waits in which call."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from knowledge.dumps.recorder import Dump, Entry

_DEFAULT_GROUP = "0"


class Waiting:
    def __init__(self, dumps: Sequence[Dump]) -> None:
        self.dumps = {dump.rank: dump for dump in sorted(dumps, key=lambda dump: dump.rank)}
        self._made: dict[str, dict[int, dict[int, Entry]]] = defaultdict(dict)
        self._listed: dict[str, str] = {}
        self._descriptions: dict[str, str] = {}
        for rank, dump in self.dumps.items():
            for entry in dump.entries:
                made = self._made[entry.group].setdefault(rank, {})
                if entry.is_collective:
                    made[entry.sequence] = entry
            for name, group in dump.groups.items():
                self._listed.setdefault(name, group.members)
                self._descriptions.setdefault(name, group.description)
        self._members = {name: members_in(text) for name, text in self._listed.items()}
        self.everyone = ranks_of(dumps)
        self._gave_up = {group: self._first_unanswered(group) for group in [*self._made]}
        self.unfinished = {
            rank: [entry for entry in dump.entries if self._is_unfinished(dump, entry)]
            for rank, dump in self.dumps.items()
        }

    def members(self, group: str) -> list[int]:
        """Gloo lists no members, so those of its groups are known only from their calls."""
        if listed := self._members.get(group):
            return listed
        return self.everyone if group == _DEFAULT_GROUP else [*self._made[group]]

    def present(self, group: str) -> list[int]:
        return [rank for rank in self.members(group) if rank in self.dumps]

    def call(self, rank: int, group: str, sequence: int) -> Entry | None:
        return self._made[group].get(rank, {}).get(sequence)

    def last_made(self, rank: int, group: str) -> int | None:
        return max(self._made[group].get(rank, ()), default=None)

    @cached_property
    def waits(self) -> dict[str, dict[int, Entry]]:
        """This gives, for each group, each member's first unfinished collective."""
        waits: dict[str, dict[int, Entry]] = defaultdict(dict)
        for rank, entries in self.unfinished.items():
            for entry in entries:
                if entry.is_collective:
                    waits[entry.group].setdefault(rank, entry)
        return dict(waits)

    def peer_of(self, rank: int, entry: Entry) -> int | None:
        """Old versions number the two ends 0 and 1, whatever their positions in the group."""
        members = self.members(entry.group)
        if not entry.ends or max(entry.ends) >= len(members) or members[entry.ends[0]] != rank:
            return None
        return members[entry.ends[1]]

    def may_wait_unseen(self, rank: int) -> bool:
        """Returns whether a Gloo rank's last call may have timed out on a rank with no dump."""
        dump = self.dumps[rank]
        group = dump.entries[-1].group if dump.is_gloo else _DEFAULT_GROUP
        if group == _DEFAULT_GROUP or self._members.get(group):
            return False
        return len(self.dumps) < len(self.everyone) or self.members(group) == [rank]

    def described(self, entry: Entry) -> str:
        """Returns words such as "all-reduce 7 of group 35 (tp)"."""
        if entry.group == _DEFAULT_GROUP:
            return str(entry)
        description = self._descriptions.get(entry.group, "").replace("undefined", "")
        return f"{entry} of group {entry.group}" + (f" ({description})" if description else "")

    def _is_unfinished(self, dump: Dump, entry: Entry) -> bool:
        gave_up = self._gave_up[entry.group] if entry.is_collective else None
        return not entry.is_finished or (gave_up is not None and entry.sequence >= gave_up)

    def _first_unanswered(self, group: str) -> int | None:
        """Finds a call that timed out but is recorded as finished, as with Gloo or after an abort.

        It is one that some member never made, or a last call on which the members disagree.
        """
        made = [calls for calls in self._made[group].values() if calls]
        if not made or any(not entry.is_finished for calls in made for entry in calls.values()):
            return None
        present = self.present(group)
        lasts = [last for rank in present if (last := self.last_made(rank, group)) is not None]
        if not lasts:
            return None
        if min(lasts) < max(lasts):
            return min(lasts) + 1
        last_calls = [calls[lasts[0]] for calls in made if lasts[0] in calls]
        kinds = {(entry.operation, entry.size) for entry in last_calls}
        return lasts[0] if len(kinds) > 1 else None


def ranks_of(dumps: Sequence[Dump]) -> list[int]:
    """Returns the ranks that the job had at least. Gloo does not record how many there were."""
    lists = {group.members for dump in dumps for group in dump.groups.values()}
    listed = {rank for members in lists for rank in members_in(members)}
    own = {dump.rank for dump in dumps}
    # Names that end in numbers far apart hold something else, such as process ids.
    is_dense = not listed and max(own, default=0) < 2 * len(own)
    return [*range(max(own) + 1)] if is_dense else sorted(listed | own)


def members_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,7}", text)]
