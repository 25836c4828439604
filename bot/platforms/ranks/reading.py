"""Turns the ranks' files into logs, which are read many to a process and within a total size."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median

from bot.platforms.log_files import FILES_PER_PROCESS, LogFile, LogFiles
from bot.platforms.ranks.places import Writer
from bot.platforms.ranks.search import MOST_FILES, Found, JobRun, RankFile, is_named_after
from bot.platforms.read_ahead import ReadAhead, share_of
from bot.platforms.unread import left_out
from knowledge.model import Evidence, Log

MOST_WHOLE = 8
"""This many of the files that are over their share are read in full all the same."""
LARGEST_SHARE = 4 * 2**20
DUMP_BYTES_IN_ALL = 2**30
_BATCH_BYTES = 16 * 2**20
_GROWTH = 2**20
"""A running job's file may grow by this much between being listed and being read."""


def evidence_of(source: LogFiles, run: JobRun, found: Found) -> Evidence:
    dumps = [each for each in found.files if each.place.writer is Writer.RECORDER]
    texts = _oddest_first([e for e in found.files if e.place.writer is not Writer.RECORDER])
    problems = [(p.writer, why) for p, why in found.problems.items() if p not in found.empty]
    if len(texts) > MOST_FILES:
        why = f"I read at most {MOST_FILES:,} of a job's files, and it has {len(texts):,}."
        problems.append((texts[-1].place.writer, f"{why} Run `jobdoctor explain` on their folder."))
        texts = _without_half_read_ranks(texts)
    if sum(each.size for each in dumps) > DUMP_BYTES_IN_ALL:
        why = f"They are over {DUMP_BYTES_IN_ALL // 2**30} GB in all."
        problems.append((Writer.RECORDER, f"{why} Run `jobdoctor explain` on their folder."))
        dumps = []
    is_private = any(each.is_private for each in (*texts, *dumps))
    # A requeue overwrites srun's files, so it has to know of any that cannot be saved.
    at_risk = [left_out(writer.value, why) for writer, why in problems if writer is Writer.SRUN]
    gaps = [f"Cannot read {w.value}: {why}" for w, why in problems if w is not Writer.SRUN]
    gaps += [why for place, why in found.problems.items() if place in found.empty][-1:]
    logs = (*_logs(source, run, texts, dumps, is_private), *at_risk)
    return Evidence(logs, gaps=tuple(gaps), is_private=is_private)


def _logs(
    source: LogFiles, run: JobRun, texts: list[RankFile], dumps: list[RankFile], is_private: bool
) -> Iterator[Log]:
    share = share_of(len(texts), LARGEST_SHARE)
    large = [each.file for each in texts if each.size > share]
    cut = set(large[MOST_WHOLE:])
    sizes = {each.file: share if each.file in cut else each.size for each in (*texts, *dumps)}
    streamed = {*large[:MOST_WHOLE], *(file for file in sizes if sizes[file] > _BATCH_BYTES)}

    def fetch(batch: Sequence[LogFile]) -> list[bytes | OSError]:
        wanted = [(file, share if file in cut else sizes[file] + _GROWTH) for file in batch]
        return source.ends(wanted, may_be_private=is_private)

    shared = posixpath.commonprefix([file.path for file in (*run.logs, *sizes)]).rfind("/") + 1
    for files, is_dump in ((texts, False), (dumps, True)):
        batches = _batches({e.file: sizes[e.file] for e in files if e.file not in streamed})
        ahead = ReadAhead(list(batches), fetch, keeps_all=not is_dump)
        for each in files:
            file = each.file
            yield Log(
                file.path[shared:],
                source.opener(file, is_private) if file in streamed else partial(ahead.open, file),
                node=_node(each, run),
                rank=_rank(each, run),
                attempt=each.attempt,
                is_tail=file in cut,
                is_dump=is_dump,
                may_be_anothers=is_dump and not is_named_after(run, each),
            )


def _rank(file: RankFile, run: JobRun) -> int | None:
    # torchrun numbers its folders by local rank, which is the global rank only on a single node.
    is_local = file.place.writer is Writer.TORCHRUN and len(run.nodes) != 1
    task = file.values.get("task")
    return int(task) if task and file.place.has_ranks and not is_local else None


def _node(file: RankFile, run: JobRun) -> str | None:
    nodes = file.place.nodes or run.nodes
    if len(nodes) == 1:
        return nodes[0]
    if number := file.values.get("node_number"):
        return nodes[int(number)] if int(number) < len(nodes) else None
    return node if (node := file.values.get("node")) in nodes else None


def _oddest_first(files: Sequence[RankFile]) -> list[RankFile]:
    """Ranks that only waited print much the same, so a file of another size has more to tell."""
    sizes = defaultdict(list)
    for each in files:
        sizes[_kind(each)].append(each.size)
    usual = {kind: median(alike) for kind, alike in sizes.items()}

    def order(each: RankFile) -> tuple[int, bool, float, int, str]:
        oddness = abs(each.size - usual[_kind(each)])
        task = int(each.values.get("task", 0))
        return -each.attempt, not each.size, -oddness, task, each.file.path

    return sorted(files, key=order)


def _kind(file: RankFile) -> tuple[str, str, int]:
    return file.place.pattern, file.values.get("stream", ""), file.attempt


def _without_half_read_ranks(files: Sequence[RankFile]) -> list[RankFile]:
    """A rank would seem silent if its output were read and its errors were not."""
    lost = {(each.attempt, each.values.get("task")) for each in files[MOST_FILES:]}
    kept = files[:MOST_FILES]
    return [e for e in kept if (e.attempt, e.values.get("task", "")) not in lost] or list(kept)


def _batches(sizes: dict[LogFile, int]) -> Iterator[list[LogFile]]:
    batch: list[LogFile] = []
    held = 0
    for file, size in sizes.items():
        if batch and (len(batch) == FILES_PER_PROCESS or held + size > _BATCH_BYTES):
            yield batch
            batch, held = [], 0
        batch.append(file)
        held += size
    yield batch
