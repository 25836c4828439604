"""Takes the dumps and stacks out of a job's files, as each is read."""

from __future__ import annotations

from collections.abc import Iterable

from knowledge.decoding import decode_log
from knowledge.dumps.loading import load
from knowledge.dumps.recorder import Dump, reduced
from knowledge.dumps.stacks import Stacks, read_stacks
from knowledge.logs.dumps import rank_of_dump
from knowledge.logs.reading import NotALog, without_colour
from knowledge.model import Log


def dump_in(log: Log, chunks: Iterable[bytes]) -> Dump:
    """Raises NotALog with the reason why the dump cannot be used."""
    if (rank := rank_of_dump(log.name)) is None:
        raise NotALog("it is a flight recorder dump, and its name must end in its rank's number")
    return reduced(log, rank, load(chunks))


def stacks_in(log: Log, text: bytes) -> Stacks:
    """Raises NotALog for a file that is py-spy's JSON, but is damaged."""
    stacks = read_stacks(log, decode_log(without_colour(text)).replace("\xa0", " "))
    if not stacks.processes and text.lstrip().startswith(b"[") and b'"owns_gil"' in text[:1000]:
        raise NotALog("it is py-spy's output, but cut short or damaged")
    return stacks
