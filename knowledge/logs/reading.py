"""Reads a log as people have it (gzipped, exported, coloured) in blocks, in constant memory."""

from __future__ import annotations

import codecs
import io
import re
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO

from knowledge.decoding import wide_encoding
from knowledge.logs.dumps import DUMP, MOST_BYTES, holds_stacks, starts_as_dump
from knowledge.logs.exports import BadExport, Unpacked, unpacked

BLOCK = 256 * 1024
LONGEST_LINE = 2 * 1024 * 1024
LIMIT = 4 * 1024**3
"""A log over this size is read up to here, and then only at its end."""
_END = 16 * 1024 * 1024
_MAX_RATIO, _AT_ANY_RATIO = 100, 128 * 1024 * 1024

_ESCAPE = re.compile(rb"\x1b(?:\[[0-9;?]*+[ -/]?[@-~]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|\(B)")
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a PyTorch checkpoint",
    b"\x80\x02": "a pickle or a PyTorch checkpoint",
    b"\x80\x03": "a pickle",
    b"\x80\x04": "a pickle",
    b"\x80\x05": "a pickle",
    b"\x7fELF": "a program or a core dump",
    b"\x89HDF": "an HDF5 file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"%PDF-": "a PDF",
    b"\x93NUMPY": "a NumPy array",
    b"GGUF": "a GGUF model",
    b"PAR1": "a Parquet file",
    b"\xfd7zXZ": "an xz archive",
    b"\x28\xb5\x2f\xfd": "a zstd archive",
    b"BZh91AY": "a bzip2 archive",
}
_CONTROLS = bytes(set(range(1, 32)) - set(b"\a\b\t\n\f\r\x1b"))


class NotALog(OSError):
    """The file is not a log that can be read."""


class IsADump(NotALog):
    """Whoever can use a dump takes its bytes from here, since a stream may open only once."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        super().__init__(f"it looks like {DUMP}, not a text log")
        self.chunks = chunks


class Reader:
    """Yields blocks that end at a line's end, without colour codes or no-break spaces."""

    def __init__(self, stream: IO[bytes], limit: int | None = None) -> None:
        self._stream = stream
        self.limit = LIMIT if limit is None else limit
        self._is_plain = True
        self.skipped = False
        """True once the middle has been left out, after which line numbers are unknown."""
        self.damaged = False
        self.numbers: Sequence[int] | None = None
        """For an export, this gives the line of the file that each log line came from."""
        self.is_data = False
        """True if the file is JSON or a table in which no log was found."""
        self.stacks = bytearray()
        """This is the start of the text, if its first block holds the output of `py-spy dump`."""

    def __iter__(self) -> Iterator[bytes]:
        head, chunks = _peek(iter(lambda: self._stream.read(BLOCK), b""))
        if head.startswith(b"\x1f\x8b"):
            self._is_plain = False
            head, chunks = _peek(self._unzipped(chunks))
        if starts_as_dump(head):
            raise IsADump(chunks)
        refuse_binary(head)
        if encoding := wide_encoding(head):
            self._is_plain = False
            texts = codecs.iterdecode(chunks, encoding, "replace")
            head, chunks = _peek(text.encode() for text in texts)
        try:
            blocks, self.numbers, self.is_data = self._unpacked(head, self._noting_stacks(chunks))
        except BadExport as error:
            raise NotALog(str(error)) from None
        for block in _whole_lines(blocks if self.numbers else self._head_and_end(iter(blocks))):
            plain = block.replace(b"\0", b"") if b"\0" in block else block
            yield without_colour(plain.replace(b"\xc2\xa0", b" ") if b"\xc2" in plain else plain)

    def _unpacked(self, head: bytes, chunks: Iterator[bytes]) -> Unpacked:
        return unpacked(head, chunks)

    def _noting_stacks(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in chunks:
            if size < MOST_BYTES and (self.stacks or (not size and holds_stacks(chunk))):
                self.stacks += chunk
            size += len(chunk)
            yield chunk

    def _unzipped(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        unzip, room = zlib.decompressobj(wbits=31), _AT_ANY_RATIO
        try:
            for chunk in chunks:
                room += _MAX_RATIO * len(chunk)
                while chunk:
                    if unzip.eof:
                        unzip = zlib.decompressobj(wbits=31)
                    block = unzip.decompress(chunk, BLOCK)
                    if (room := room - len(block)) < 0:
                        raise NotALog(f"it unpacks to over {_MAX_RATIO} times its size")
                    yield block
                    chunk = unzip.unused_data if unzip.eof else unzip.unconsumed_tail
            yield unzip.flush()
            self.damaged = not unzip.eof
        except zlib.error:
            self.damaged = True

    def _head_and_end(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in chunks:
            yield chunk
            size += len(chunk)
            if size >= self.limit:
                break
        else:
            return
        skipped = self._is_plain and self._seek_to_end()
        end: deque[bytes] = deque()
        size = 0
        for chunk in chunks:
            end.append(chunk)
            size += len(chunk)
            while size > _END:
                size -= len(end.popleft())
                skipped = True
        if skipped:
            self.skipped = True
            end[0] = b"\n" + end[0].partition(b"\n")[2]
        yield from end

    def _seek_to_end(self) -> bool:
        if not getattr(self._stream, "seekable", bool)():
            return False
        here = self._stream.tell()
        return self._stream.seek(max(here, self._stream.seek(0, io.SEEK_END) - _END)) > here


def without_colour(text: bytes) -> bytes:
    return b"".join(_ESCAPE.split(text)) if b"\x1b" in text else text  # faster than sub()


def last_blocks(blocks: Iterable[bytes], size: int) -> bytes:
    """Joins the fewest final blocks that hold more than `size` bytes, or else all of them."""
    end, held = deque[bytes](), 0
    for block in blocks:
        end.append(block)
        held += len(block)
        while held - len(end[0]) > size:
            held -= len(end.popleft())
    return b"".join(end)


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 4096:
            break
    return head[:4096], chain([head], chunks)


def refuse_binary(head: bytes) -> None:
    if head.startswith((codecs.BOM_LE, codecs.BOM_BE)):
        return
    kind = next((kind for magic, kind in _NOT_TEXT.items() if head.startswith(magic)), None)
    if head[4:10] == b'\0\0\0\0{"':
        kind = "a safetensors checkpoint"
    if starts_as_dump(head):
        kind = DUMP
    if head[257:262] == b"ustar":
        kind = "a tar archive"
    if not kind and len(head) - len(head.translate(None, _CONTROLS)) > max(len(head) // 14, 64):
        kind = "binary data"
    if kind:
        raise NotALog(f"it looks like {kind}, not a text log")


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        cut = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r") + 1
        if not cut and len(rest) > LONGEST_LINE:
            cut = chunk.rfind(b" ") + 1 or len(chunk)
        if cut:
            yield b"".join((rest, memoryview(chunk)[:cut]))
            rest = chunk[cut:]
        else:
            rest += chunk
    if rest:
        yield rest
