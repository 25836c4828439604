"""Says what a model must answer, and turns its reply into inert text or refuses it."""

import json
import re
from contextlib import suppress
from typing import Any

from knowledge.model import Cause, Digest, Opinion, Quote, Redact, shortened

MOST = 3
_SHORTEST_QUOTE, _BRACES_TRIED = 12, 50
_LINE_NUMBER = re.compile(r"^(?:\d+|-)\| ?")
_WEB = re.compile(r"(?i)(?<=http):(?=//)|(?<=https):(?=//)|(?<=www)\.")


class BadReply(Exception):
    """Its message follows the words "The model", and quotes nothing of the reply."""


def opinion_in(reply: str, digest: Digest, model: str, redact: Redact) -> Opinion:
    answer = _object_in(reply)
    explanation, fix = answer.get("explanation"), _texts(answer, "fix")
    quotes = [line for line in "\n".join(_texts(answer, "quotes")).splitlines() if line.strip()]
    try:
        cause = Cause(str(answer["cause"]).strip().lower())
    except ValueError:
        raise BadReply("named a cause that is not one of mine") from None
    if cause in (Cause.NONE, Cause.QUEUED):
        raise BadReply("named no cause of a failure")
    if not (isinstance(explanation, str) and (explanation := _inert(explanation, 800, redact))):
        raise BadReply("gave no explanation")
    if not quotes:
        raise BadReply("quoted no line of the log")
    evidence = list(dict.fromkeys(_line_with(quote, digest) for quote in quotes))
    steps = (_inert(re.sub(r"^\d\. ", "", text), 300, redact) for text in fix[:MOST])
    return Opinion(cause, explanation, tuple(filter(None, steps)), tuple(evidence[:MOST]), model)


def _object_in(reply: str) -> dict[str, Any]:
    """Models put thoughts, a code fence or a sentence around the object."""
    text = reply if reply.lstrip().startswith(("{", "```")) else reply.split("</think>", 1)[-1]
    for brace in list(re.finditer(r"\{", text))[:_BRACES_TRIED]:
        with suppress(ValueError, RecursionError):
            found, _ = json.JSONDecoder(strict=False).raw_decode(text, brace.start())
            if "cause" in found:
                return dict(found)
    raise BadReply("did not answer with the JSON object that I asked for")


def _texts(answer: dict[str, Any], key: str) -> list[str]:
    value = answer.get(key) or []
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise BadReply(f"gave something other than text as its `{key}`")
    return texts


def _line_with(quote: str, digest: Digest) -> Quote:
    """Returns our own copy of the line. A few characters prove nothing, unless they are a line."""
    words = _plain(_LINE_NUMBER.sub("", quote.strip()))
    for line in reversed(digest.lines):
        text = _plain(line.text)
        if words == text or (len(words) >= _SHORTEST_QUOTE and words in text):
            return line
    raise BadReply("quoted words that are not a line of the log")


def _plain(text: str) -> str:
    """Models tidy a line into a sentence, with a capital and a full stop."""
    return " ".join(text.casefold().split()).removesuffix(".")


def _inert(text: str, width: int, redact: Redact) -> str:
    """A log can tell the model what to write, so no web address stays fit to click or paste."""
    text = redact(text.encode(errors="replace").decode())
    text = redact("".join(filter(str.isprintable, " ".join(text.split()))))
    return shortened(_WEB.sub(r"[\g<0>]", text), width).strip()
