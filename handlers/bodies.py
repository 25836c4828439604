"""Reads a request's body, within the limits that hold on every route."""

from __future__ import annotations

import asyncio
import json
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from knowledge.decoding import decode

MAX_DEPTH = 64
MAX_SECONDS = 60
TOO_DEEP = f"The body is nested too deeply. The limit is {MAX_DEPTH} levels."
COMPRESSED = "The body is compressed. Send it as it is, with no `Content-Encoding`."
_GZIP_OR_ZSTD = (b"\x1f\x8b", b"\x28\xb5\x2f\xfd")


async def read_body(request: Request, limit_mb: int, advice: str = "") -> bytes:
    """Nothing is unpacked, so no body can grow after it has been measured."""
    limit = limit_mb * 2**20
    too_large = HTTPException(413, f"The body is over {limit_mb} MB. {advice}".strip())
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    # Some senders put the character set in this header.
    if request.headers.get("content-encoding", "").lower() not in ("", "identity", "utf-8"):
        raise HTTPException(400, COMPRESSED)
    body = bytearray()
    try:
        async with asyncio.timeout(MAX_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "The body was cut short.") from None
    except TimeoutError:
        raise HTTPException(408, f"The body did not arrive within {MAX_SECONDS} s.") from None
    if body.startswith(_GZIP_OR_ZSTD):
        raise HTTPException(400, COMPRESSED)
    return bytes(body)


def json_object(body: bytes) -> dict[str, Any]:
    try:
        # A script that pastes a log into JSON often leaves its line breaks and stray bytes in.
        value = json.loads(decode(body), strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise HTTPException(400, f"The body is not JSON: {error.msg} ({place}).") from None
    except RecursionError:
        raise HTTPException(400, TOO_DEEP) from None
    except ValueError:
        raise HTTPException(400, "The body holds a number with thousands of digits.") from None
    check_depth(value)
    if not isinstance(value, dict):
        raise HTTPException(400, "The body must be a JSON object.")
    return value


def check_depth(value: object) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for some in members for each in some if isinstance(each, (dict, list))]
        if not level:
            return
    raise HTTPException(400, TOO_DEEP)
