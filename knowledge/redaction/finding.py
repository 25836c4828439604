"""Finds the secrets in a text, by every rule that needs nothing but that text."""

from __future__ import annotations

from knowledge.redaction.assignments import assigned
from knowledge.redaction.passwords import likely_passwords
from knowledge.redaction.private_keys import private_keys
from knowledge.redaction.shapes import placed, tokens
from knowledge.redaction.spans import Span, TextWithoutGaps
from knowledge.redaction.surroundings import random_values
from knowledge.redaction.wrapping import wraps


def secrets_in(data: bytes) -> tuple[list[Span], list[bytes]]:
    """Returns the secrets' spans and their values. A wrapped value has a span on each line."""
    spans = [*private_keys(data), *_on_one_line(data)]
    values = [data[start:end] for start, end in spans]
    if gaps := wraps(data):
        unwrapped = TextWithoutGaps(data, gaps)
        for start, end in _on_one_line(unwrapped.data):
            pieces = list(unwrapped.pieces((start, end)))
            spans += pieces
            values += [unwrapped.data[start:end], *(data[slice(*piece)] for piece in pieces)]
    return spans, values


def _on_one_line(data: bytes) -> list[Span]:
    rules = (tokens, placed, assigned, random_values, likely_passwords)
    return [span for rule in rules for span in rule(data)]
