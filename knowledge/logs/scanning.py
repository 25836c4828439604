"""Cuts a log of any size down to an excerpt that is small enough to read line by line.

The excerpt is the log's end, a few samples, and the text around each pattern's first and last
hits and around the last checkpoints. It also has the lines that say where each rank ran. A log
that fits in the end is kept whole.
"""

from __future__ import annotations

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from knowledge.logs.reading import Reader
from knowledge.logs.tallying import RankCounter, Tally
from knowledge.model import Part
from knowledge.rulebook.finder import Finder

_END_BYTES = 1024 * 1024
_END_LINES = 4000
_CONTEXT = 8 * 1024
_HITS_BYTES = 512 * 1024
_SAMPLES = 8
_SAMPLE = 2 * 1024
_QUIET_BLOCKS = 32
"""A pattern's streak of hits is over after this many blocks without one."""
_START_UP_BYTES = 4 * 1024 * 1024
_MOST_PLACES = 4096
_PLACES_A_RANK = re.compile(rb"ank:? \d+ ?(?:/|of) ?\d+,? on [^\n]{1,200}\n")


class Passage(NamedTuple):
    offset: int
    line: int | None
    """This is the number of the passage's first line."""
    text: bytes
    skips: tuple[tuple[int, int], ...] = ()
    """These ranges of lines are skipped, because they only repeat the lines around them."""
    numbers: tuple[int, ...] = ()
    """For an export, this gives the line of the file that each log line came from."""
    tallies: tuple[Tally, ...] = ()
    """The tallies cover the whole log, so only one of its passages has them."""
    is_data: bool = False
    """True if the file is JSON or a table in which no log was found."""

    def lines(self) -> list[tuple[int | None, bytes, int]]:
        """Returns each unskipped line's number, its text, and the bytes skipped just before it."""
        lines = self.text.removesuffix(b"\n").split(b"\n")
        skipped = {stop: sum(map(len, lines[start:stop])) for start, stop in self.skips}
        edges = [0, *chain.from_iterable(self.skips), len(lines)]
        kept = chain.from_iterable(map(range, edges[::2], edges[1::2]))
        return [(self._number(at), lines[at], skipped.get(at, 0)) for at in kept]

    def _number(self, at: int) -> int | None:
        return self.numbers[at] if at < len(self.numbers) else self.line and self.line + at

    @property
    def end(self) -> int:
        return self.offset + len(self.text)

    def part(self, start: int, stop: int | None = None) -> Passage:
        line = self.line and self.line + _newlines(self.text[:start])
        return Passage(self.offset + start, line, self.text[start:stop])


class _Scanned(NamedTuple):
    number: int
    before: Passage | None
    block: Passage
    after: Passage
    hits: dict[int, int]
    """This gives the end of each pattern's first match."""
    streaks_begun: set[int]


def excerpt(reader: Reader, finder: Finder) -> list[Passage]:
    middle = _Middle(finder)
    end: deque[Passage] = deque()
    for block in _numbered(reader):
        end.append(block)
        while len(end) > 1 and block.end - end[1].offset > _END_BYTES:
            middle.scan(end.popleft(), after=end[0])
    lines = sum(_newlines(block.text) for block in end)
    while lines > _END_LINES:
        block = end.popleft()
        lines -= _newlines(block.text)
        if lines < _END_LINES:
            cut = len(block.text.rsplit(b"\n", _END_LINES - lines + 1)[0]) + 1
            end.appendleft(block.part(cut))
            block = block.part(0, cut)
        middle.scan(block, after=end[0])
    passages = [
        passage._replace(numbers=_origins(passage, reader.numbers), is_data=reader.is_data)
        for passage in _without_overlap([*middle.passages(), *end])
    ]
    if len(passages) > 1 and not reader.skipped:
        for block in end:
            middle.ranks.add(block.text, finder.search(block.text)[0])
        passages[0] = passages[0]._replace(tallies=middle.ranks.tallies())
    return passages


def as_sent(reader: Reader, parts: Iterable[Part]) -> list[Passage]:
    """Rebuilds the passages of an excerpt that `jobdoctor notify` made and sent."""
    lines = io.BytesIO(b"".join(reader))
    passages = (
        Passage(
            *(part.offset, part.line, b"".join(islice(lines, part.lines))),
            numbers=part.numbers,
            tallies=part.tallies,
        )
        for part in parts
    )
    return [passage for passage in passages if passage.text]


def whole(reader: Reader) -> Iterator[Passage]:
    """Yields all of a log, numbered as its excerpt would be."""
    for passage in _numbered(reader):
        yield passage._replace(numbers=_origins(passage, reader.numbers))


def _origins(passage: Passage, numbers: Sequence[int] | None) -> tuple[int, ...]:
    if not (numbers and passage.line):
        return ()
    return tuple(numbers[passage.line - 1 : passage.line + _newlines(passage.text)])


class _Middle:
    """Scans the log before its end. It defers blocks, as later hits replace most."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self.ranks = RankCounter(finder)
        self._checkpoints = _Checkpoints(finder)
        self._waiting: deque[_Scanned] = deque()
        self._blocks = 0
        self._last_block = [-_QUIET_BLOCKS - 1] * finder.size
        self._frequency = [0] * finder.size
        self._windows: dict[int, list[Iterable[Passage]]] = {}
        self._samples: list[Passage] = []
        self._stride = 1
        self._places: list[Passage] = []

    def scan(self, block: Passage, after: Passage) -> None:
        hits, landmarks = self._finder.search(block.text)
        self._checkpoints.note(block, landmarks, hits)
        self.ranks.add(block.text, hits)
        number, last, frequency = self._blocks, self._last_block, self._frequency
        begun = set()
        for pattern in hits:
            if number - last[pattern] > _QUIET_BLOCKS:
                begun.add(pattern)
            last[pattern] = number
            frequency[pattern] += 1
        before = self._waiting[-1].block if self._waiting else None
        self._waiting.append(_Scanned(number, before, block, after, hits, begun))
        self._sample(block)
        if block.offset < _START_UP_BYTES:
            self._places += islice(_placing_ranks(block), _MOST_PLACES - len(self._places))
        self._blocks += 1
        if len(self._waiting) > _QUIET_BLOCKS or block.end - self._waiting[0].block.end > 1 << 24:
            self._settle(self._waiting.popleft(), lets_go=True)

    def passages(self) -> Iterator[Passage]:
        """Returns the passages. If there are too many, those of the rarest patterns stay."""
        while self._waiting:
            self._settle(self._waiting.popleft(), lets_go=False)
        yield from self._samples
        yield from self._places
        yield from self._checkpoints.passages()
        size = 0
        pages: set[int] = set()
        for pattern in sorted(self._windows, key=self._frequency.__getitem__):
            for window in self._windows[pattern]:
                for passage in window:
                    if passage.offset // _CONTEXT not in pages:
                        pages.add(passage.offset // _CONTEXT)
                        size += len(passage.text)
                    yield passage
            if size > _HITS_BYTES:
                return

    def _sample(self, block: Passage) -> None:
        if self._blocks % self._stride == 0:
            self._samples.append(_lines_around(block, 0, _SAMPLE))
        if len(self._samples) > _SAMPLES:
            self._samples = self._samples[::2]
            self._stride *= 2

    def _settle(self, scanned: _Scanned, lets_go: bool) -> None:
        """A window is copied now only if its block is to be freed, since most are never used."""
        number, last, begun = scanned.number, self._last_block, scanned.streaks_begun
        for pattern, end in scanned.hits.items():
            if last[pattern] == number or pattern in begun:
                windows = self._windows.setdefault(pattern, [])
                window = _window(scanned, end)
                windows.append(list(window) if lets_go else window)
                del windows[1:-2]


class _Checkpoints:
    """Keeps the last lines that name a checkpoint, and the last from before the loss became NaN."""

    def __init__(self, finder: Finder) -> None:
        self._about_nan = finder.about_nan
        self._last: dict[bytes, Passage] = {}
        """Each landmark's block is kept whole, because a later one usually replaces it."""
        self._before_nan: dict[bytes, Passage] = {}
        self._is_in_nan = False

    def note(self, block: Passage, landmarks: list[bytes], hits: dict[int, int]) -> None:
        nans = [hits[pattern] for pattern in self._about_nan if pattern in hits]
        if nans and not self._is_in_nan:
            start = block.part(0, block.text.rfind(b"\n", 0, min(nans)) + 1)
            self._before_nan = self._last | {
                text: start for text in landmarks if text in start.text
            }
        self._is_in_nan = bool(nans)
        for text in landmarks:
            self._last[text] = block

    def passages(self) -> Iterator[Passage]:
        for text, block in (*self._before_nan.items(), *self._last.items()):
            yield _lines_around(block, block.text.rfind(text), _SAMPLE)


def _placing_ranks(block: Passage) -> Iterator[Passage]:
    """Yields lines such as `rank 3/16 on gpu-17`, since any rank may turn out to be at fault."""
    for found in _PLACES_A_RANK.finditer(block.text):
        start = block.text.rfind(b"\n", 0, found.start()) + 1
        if found.start() - start < _SAMPLE:
            yield block.part(start, found.end())


def _window(scanned: _Scanned, at: int) -> Iterator[Passage]:
    before, block, after = scanned.before, scanned.block, scanned.after
    if before and at < _CONTEXT:
        yield _lines_around(before, len(before.text), _CONTEXT - at)
    yield _lines_around(block, at, _CONTEXT)
    if (rest := len(block.text) - at) < _CONTEXT:
        yield _lines_around(after, 0, _CONTEXT - rest)


def _lines_around(block: Passage, at: int, reach: int) -> Passage:
    start, stop = max(at - reach, 0), at + reach
    if start:
        start = block.text.find(b"\n", start, at) + 1 or start
    if stop < len(block.text):
        stop = block.text.rfind(b"\n", at, stop) + 1 or stop
    return block.part(start, stop)


def _numbered(reader: Reader) -> Iterator[Passage]:
    offset, line = 0, 1
    for text in reader:
        yield Passage(offset, None if reader.skipped else line, text)
        offset += len(text)
        line += _newlines(text)


def _newlines(text: bytes) -> int:
    return len(text) - len(text.replace(b"\n", b""))  # twice as fast as count(), through memchr


def _without_overlap(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Joins passages that touch, so that there is a gap before each one that is left."""
    run: list[Passage] = []
    for passage in sorted(passages, key=lambda passage: passage.offset):
        if run and passage.offset > run[-1].end:
            yield run[0]._replace(text=b"".join(part.text for part in run))
            run = []
        if not run:
            run = [passage]
        elif passage.end > run[-1].end:
            run.append(passage.part(run[-1].end - passage.offset))
    if run:
        yield run[0]._replace(text=b"".join(part.text for part in run))
