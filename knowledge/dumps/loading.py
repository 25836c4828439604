"""Turns an untrusted pickle or JSON file into plain data, running nothing and in bounded memory."""

from __future__ import annotations

import io
import json
import pickle
import re
from collections.abc import Iterable, Iterator
from typing import NoReturn

from knowledge.logs.dumps import MOST_BYTES
from knowledge.logs.reading import NotALog

_MOST_OBJECTS = 500_000
_CUT_SHORT = "it is a flight recorder dump that is cut short or damaged"
_TOO_MUCH = "it holds more values than a flight recorder dump does"
_NOT_PLAIN = "it holds more than the plain data of a flight recorder dump, so it was not loaded"

# These opcodes make numbers, lists and dicts. Python allocates its memo up to the highest index
# that is stored (`r`), so that is limited. Checking with `pickletools` takes 20 times as long.
_PLAIN = re.compile(
    rb"(?s)(?:[hqK\x80].|[(\]}aesuN)\x88\x89\x94]|M..|[Jj]....|r..[\0-\x1f]\0|G.{8}|\x8a(?:%b))*+"
    % b"|".join(rb"\x%02x.{%d}" % (size, size) for size in range(10))
)
_LENGTH_BYTES = {pickle.BINUNICODE: 4, pickle.SHORT_BINUNICODE: 1}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise NotALog(_NOT_PLAIN)


def load(chunks: Iterable[bytes]) -> object:
    """Raises NotALog with the reason. Values may be shared or circular, so never walk them all."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MOST_BYTES:
            raise NotALog(f"it is a flight recorder dump of over {MOST_BYTES // 2**20} MB")
    if data.count(b"]") + data.count(b"[") + data.count(b"}") + data.count(b"{") > _MOST_OBJECTS:
        raise NotALog(_TOO_MUCH)
    try:
        if data.startswith(pickle.PROTO):
            plain = io.BytesIO(b"".join(_checked(bytes(data))))
            # Unless it can peek, the unpickler calls `read` once for every opcode.
            return _Unpickler(io.BufferedReader(plain)).load()
        return json.loads(data)
    except (pickle.PickleError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise NotALog(_CUT_SHORT) from None


def _checked(data: bytes) -> Iterator[bytes]:
    """Yields a pickle that can make nothing but strings, numbers, lists and dicts."""
    at = 0
    for _ in range(_MOST_OBJECTS):
        plain = _PLAIN.match(data, at)
        assert plain
        yield plain[0]
        opcode, at = data[plain.end() : plain.end() + 1], plain.end() + 1
        if width := _LENGTH_BYTES.get(opcode):
            end = at + width + int.from_bytes(data[at : at + width], "little")
            yield data[at - 1 : end]
            at = min(end, len(data))
        elif opcode == pickle.TUPLE2:
            # Hashing nested tuples can take for ever or crash Python. A dump's only tuple is a
            # group's name and description, of which this keeps the name.
            yield pickle.POP
        elif opcode == pickle.FRAME:
            at = min(at + 8, len(data))
        elif opcode == pickle.STOP:
            yield opcode
            return
        else:
            raise NotALog(_CUT_SHORT if len(data) - at < 10 else _NOT_PLAIN)
    raise NotALog(_TOO_MUCH)
