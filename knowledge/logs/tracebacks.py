"""Finds the exceptions in a log, process by process, with their frames and chains."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from knowledge.logs import exceptions
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag

_MESSAGE_LINES = 14
_STRAY_LINES = 25
_DEPTH = 100
_COPY_REACH = 100
_OUTSIDE_SAMPLES = (Tag.LAUNCHER_END, Tag.PROGRESS)

_HEADER = re.compile(r"Traceback \(most recent call last\)|^Traceback:$")
_FRAME = re.compile(r'File "(?P<path>[^"]+)", line (?P<line>\d+)(?:,? in (?P<function>\S+))?')
_DECORATED_FRAME = re.compile(
    r"(?:│ |File )?(?P<path>[^\s│]+\.py|<ipython-input[\w-]+>|(?:Cell|Input) In ?\[\d+\])"
    r"(?:(?::|, line )(?P<line>\d+))?(?:,? in (?P<function>[\w<>.]+)|$)"
)
_NAME = rf"(?:[A-Za-z_]\w*\.)*(?:[A-Z_]\w*?)?(?:{exceptions.EXCEPTION_ENDINGS})(?:\(\w+\))?"
_EXCEPTION = re.compile(rf"(?<![\w.'\"`])(?P<type>{_NAME})(?:: |:$)")
_ANY_EXCEPTION = re.compile(
    rf"(?P<type>{_NAME}(?=:|$)|(?:\w+\.)+(?:[A-Z]\w+|\w*error|timeout)(?=:|$)"
    r"|[A-Z][a-z]+[A-Z]\w+(?=: ))"
)
_REPR = re.compile(rf"(?P<type>{_NAME})\((?P<quote>['\"])(?P<message>.+)(?P=quote),?\)")
_TORN = re.compile(r'\s*(?:File "[^"]+", line \d|Traceback \(most recent call last\):?$)')
_REPEATED = re.compile(r"(.{8,}?)\1+")
_CONVERTED_FRAME = re.compile(r" +(?P<path>\S+\.py):(?P<line>\d+) (?P<function>\w+)[ *]*$")
"""TensorFlow lists the frames of a function that it has converted to a graph in this way."""
_ARROW = re.compile(r"-+> +(\d+) ")
"""Jupyter marks the line that failed in this way."""
_THROWN = re.compile(r"terminate called after throwing an instance of '([^']+)'")
_WRAPPER = re.compile(exceptions.WRAPPERS)
_LIBRARY = re.compile(exceptions.LIBRARY_PATH)
_DIGITS = re.compile(r"\d")


@dataclass(slots=True)
class Frame:
    at: int
    path: str
    line: str | None
    function: str | None
    source_at: int | None = None

    @property
    def is_users(self) -> bool:
        return not _LIBRARY.search(self.path)


@dataclass(slots=True)
class Raised:
    """One exception. Positions are indices into the log's lines."""

    start: int
    at: int
    """This line names the exception, or is the last frame of a truncated traceback."""
    type: str = ""
    message: str = ""
    frames: list[Frame] = field(default_factory=list)
    more: list[int] = field(default_factory=list)
    """These are the further lines of the message."""
    was_handled: bool = False
    """True if the next exception in the chain was raised while handling this one, not from it."""
    is_shared: bool = False
    """True if another process was printing a traceback among this one's lines."""
    is_torn: bool = False
    """True if another process wrote into the exception's line, so that its message is lost."""

    @property
    def name(self) -> str:
        """Returns the type without its module."""
        return self.type.rpartition(".")[2]

    @property
    def is_wrapper(self) -> bool:
        return bool(_WRAPPER.search(f"{self.type}: {self.message[:200]}"))


Chain = list[Raised]
"""A chain is in printed order: the innermost first, but a wrapper before what it wraps."""


def find_chains(lines: Sequence[Line]) -> list[Chain]:
    """Returns the chains of exceptions, and sets `is_quoted` on the lines that only quote code."""
    chains: list[Chain] = []
    readers: dict[str, _ProcessReader] = defaultdict(lambda: _ProcessReader(chains))
    for at, line in enumerate(lines):
        if line.after_gap:
            readers.clear()
        line.is_quoted = Tag.ECHO in line.tags and not _EXCEPTION.search(line.body)
        line.is_quoted |= Tag.SAMPLE in line.tags and line.tags.isdisjoint(_OUTSIDE_SAMPLES)
        readers[line.speaker].read(at, line)
    _mend(chains, lines)
    return [chain for chain in chains if chain[-1].type or _is_cut_short(chain[-1], lines)]


def _mend(chains: Sequence[Chain], lines: Sequence[Line]) -> None:
    """Where processes wrote one exception into each other, gives each the last, whole copy."""
    following: dict[tuple[str, str], tuple[int, Raised]] = {}
    for raised in (each for chain in chains[::-1] for each in chain[::-1] if each.is_shared):
        key, at = (lines[raised.at].speaker, raised.type), raised.at
        stop, copy = following.get(key, (at, raised))
        if copy.message != raised.message and stop - at < _COPY_REACH:
            is_same = any(copy.message in line.body for line in lines[at:stop])
            if is_same or not raised.message:
                raised.at, raised.message, raised.more = copy.at, copy.message, copy.more
                raised.is_torn = False
        if raised.message:
            following[key] = at, raised


def _untangled(message: str, name: str) -> str:
    """Python writes the type, the colon and the message apart, so a peer can write between them."""
    parts = re.split(rf"{re.escape(name)}(?:: |$)", _TORN.split(message)[0])
    return _once("".join(parts).lstrip("^: ").rstrip("^ "))


def _once(text: str) -> str:
    """Undoes the repetition of a text that several processes wrote at the same moment."""
    repeated = _REPEATED.fullmatch(text)
    return repeated[1] if repeated else text


def _is_cut_short(raised: Raised, lines: Sequence[Line]) -> bool:
    """Tells a truncated traceback from a stack dump, or from one mixed into another rank's."""
    return bool(_HEADER.search(lines[raised.start].body)) and len(lines) - raised.at < 5


class _ProcessReader:
    """Reads one process's lines. Ranks with no prefix share one, so no order is assumed."""

    def __init__(self, chains: list[Chain]) -> None:
        self._chains = chains
        self._chain: Chain = []
        self._open: Raised | None = None
        self._in_message: Raised | None = None
        self._links = False
        self._margin = ""
        self._strays = 0
        self._thrown = ""
        self._previous = ""
        self._is_shared = False
        """True once two tracebacks have run into each other, after which no source is trusted."""

    def read(self, at: int, line: Line) -> None:
        body = self._without_margin(line.body)
        self._is_shared &= Tag.LAUNCHER_END not in line.tags
        if Tag.CHAIN_CAUSE in line.tags or Tag.CHAIN_HANDLING in line.tags:
            self._link(handled=Tag.CHAIN_HANDLING in line.tags)
        elif "Traceback" in body and _HEADER.search(body):
            self._is_shared |= body.count("Traceback (") > 1
            self._begin(at)
        elif 'File "' in body and (frame := _FRAME.search(line.body)):
            if not (self._is_shared and self._chain[-1:] and self._chain[0].frames):
                self._margin = _DIGITS.sub("0", line.body[: max(frame.start() - 2, 0)])
            self._add_frame(at, line, frame)
        elif (self._open or self._is_in_wrapper) and (frame := _CONVERTED_FRAME.match(line.body)):
            self._add_frame(at, line, frame)
        elif self._open:
            self._read_inside(self._open, at, line, body)
        elif not (self._read_bare(at, line, body) or self._read_repr(at, body)):
            self._read_message(at, line, body)
        self._previous = body

    @property
    def _is_in_wrapper(self) -> bool:
        raised = self._in_message
        return bool(raised and len(raised.more) < 4 and raised.is_wrapper)

    def _without_margin(self, body: str) -> str:
        """A prefix that is unknown to us still stands before every line of a traceback."""
        width = len(self._margin)
        if width and _DIGITS.sub("0", body[:width]).rstrip() == self._margin.rstrip():
            return body[width:] if self._margin.strip() or body[:width].isspace() else body
        return body

    def _link(self, handled: bool) -> None:
        if self._chain:
            self._chain[-1].was_handled = handled
            self._links = True
        self._open = self._in_message = None

    def _begin(self, at: int) -> Raised:
        if self._open:
            self._is_shared = True
            return self._open
        if not (self._links or self._is_in_wrapper):
            self._chain = []
            self._chains.append(self._chain)
        self._open = Raised(at, at)
        self._chain.append(self._open)
        self._in_message, self._links, self._strays = None, False, 0
        return self._open

    def _add_frame(self, at: int, line: Line, frame: re.Match[str]) -> None:
        raised = self._open or self._begin(at)
        # Ranks that fail alike print the same frames, and each is first printed in its true order.
        seen = (
            each.path == frame["path"] and each.line == frame["line"]
            for each in raised.frames[-_DEPTH:]
        )
        if not (self._is_shared and any(seen)):
            raised.frames.append(Frame(at, frame["path"], frame["line"], frame["function"]))
        raised.at = at
        self._strays = 0
        if glued := _EXCEPTION.search(line.body):
            self._name(raised, at, glued)
        else:
            line.is_quoted = True

    def _read_inside(self, raised: Raised, at: int, line: Line, body: str) -> None:
        if frame := _DECORATED_FRAME.match(body):
            self._add_frame(at, line, frame)
            return
        is_source = body.startswith(("  ", "\t", "│", "╰")) or bool(_ARROW.match(body))
        named = None if is_source else _ANY_EXCEPTION.match(body.lstrip())
        named = named or _EXCEPTION.search(body)
        if named and is_source and re.search(r"except |[\"'#│]", body[: named.start()]):
            named = None
        if named:
            self._name(raised, at, named)
        elif is_source and not self._strays:
            line.is_quoted = True
            last = raised.frames[-1] if raised.frames else None
            if (
                last
                and not self._is_shared
                and (last.source_at is None or "❱" in body or body.startswith("-"))
            ):
                last.source_at = at
                if arrow := _ARROW.match(body):
                    last.line = arrow[1]
        elif body:
            self._strays += 1
            if self._strays > _STRAY_LINES:
                self._open = None

    def _read_bare(self, at: int, line: Line, body: str) -> bool:
        """Reads an exception with no traceback (pasted, logged or C++), and says if it did."""
        if "terminate called" in body and (thrown := _THROWN.search(body)):
            self._thrown = thrown[1]
            return False
        if "what():" in body:
            raised = self._begin(at)
            raised.type = self._thrown or "std::exception"
            raised.message = body.partition("what():")[2].strip()
            self._open, self._in_message = None, raised
            return True
        named = _ANY_EXCEPTION.match(body) if ": " in body or body in exceptions.WORDLESS else None
        if not named or not re.fullmatch(_NAME, named["type"]) or line.is_quoted:
            return False
        if named["type"] in ("Error", "Timeout", "Exit", "Invalid", "Failure", "Expired"):
            return False
        if re.fullmatch(r": *-?\d*\.\d+(e[-+]?\d+)?", body[named.end("type") :]):
            return False  # a metric, such as MeanSquaredError
        above = self._in_message
        if above and not (above.message or above.is_wrapper or above.is_shared):
            return False
        self._name(self._begin(at), at, named)
        return True

    def _read_repr(self, at: int, body: str) -> bool:
        """Reads `ValueError('...')` under a line that introduces it, as Hydra prints it."""
        is_introduced = self._previous.endswith(":") and not self._in_message
        shown = _REPR.fullmatch(body) if is_introduced else None
        if not shown or shown["type"] in exceptions.NEED_FRAMES:
            return False
        raised = self._begin(at)
        raised.type, raised.message = shown["type"], shown["message"]
        self._open = None
        return True

    def _name(self, raised: Raised, at: int, named: re.Match[str]) -> None:
        rest = named.string[named.end("type") :]
        raised.at, raised.type, raised.message = at, _once(named["type"]), rest.lstrip(": ")
        raised.is_torn = bool(_TORN.search(raised.message))
        raised.is_shared = self._is_shared or raised.is_torn or raised.type != named["type"]
        if raised.is_shared and not raised.is_wrapper:
            raised.message = _untangled(raised.message, raised.type)
        self._open, self._in_message = None, raised if rest.startswith(":") else None

    def _read_message(self, at: int, line: Line, body: str) -> None:
        raised = self._in_message
        if not raised or not body.strip():
            return
        ends = line.tags & {
            Tag.OTHER_PROGRAM,
            Tag.PROGRESS,
            Tag.RUN_START,
            Tag.START_UP,
            Tag.IGNORED,
        }
        if ends or line.level in ("info", "warning") or len(raised.more) >= _MESSAGE_LINES:
            self._in_message = None
        else:
            raised.more.append(at)
