"""Judges what a value looks like: random, made of words, a path, or somebody's password."""

from __future__ import annotations

import re

_PIECE = re.compile(rb"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_STRETCH = re.compile(rb"[A-Za-z0-9]+")
_MIXED = re.compile(rb"[0-9][A-Za-z]|[A-Za-z][0-9A-Z]|(?<![a-z])[a-z]{31}")
_HEX = re.compile(rb"[0-9a-f]+|[0-9A-F]+")
_DIGITS = re.compile(rb"[0-9]+")
_NUMBER = re.compile(rb"[-+]?[0-9.]+(?:[eE][-+]?[0-9]{1,3})?")
_UUID = re.compile(rb"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_JOINT = re.compile(rb"[_./:-]+")
_WORD = re.compile(rb"(?:[A-Z]?[a-z]{2,20}|[A-Z]{1,12}|[a-z])?[0-9]{0,14}[A-Za-z]{0,2}")
_CAMEL = re.compile(rb"[A-Z]{0,6}[a-z]{0,20}(?:[A-Z]{1,6}[a-z]{2,20}){1,10}")
_FOLDER = re.compile(rb"\.?(?:[A-Z]?[a-z]{3,}[0-9]*|[A-Z]{4,})(?:[_.-][\w.-]*)?")
_SYMBOL = re.compile(rb"[!@#$%^&*?+~][A-Za-z0-9]|[A-Za-z][!@#$%^&*+~]{2}")
_NO_PASSWORD = re.compile(rb"[/.]|^[$_-]|^[A-Za-z_]+@[0-9]{1,3}$|%[A-Za-z](?:$|[_%-])|[^!-~]")
"""This matches a path, an address, a variable, a metric such as `Recall@10`, or a format."""
_ENOUGH = 256
"""A longer value is judged by its start."""


def is_random(value: bytes) -> bool:
    """This is true of keys and of digests alike. Only a label tells those two apart."""
    if not _MIXED.search(value) or _NUMBER.fullmatch(value):
        return False
    if _UUID.search(value[:_ENOUGH]):
        return True
    stretches = _STRETCH.findall(value[:_ENOUGH])
    if any(map(_is_random_stretch, stretches)):
        return True
    return len(stretches) > 1 and is_scrambled(value, 20)


def is_scrambled(value: bytes, shortest: int) -> bool:
    """Recognises mixed capitals, small letters and digits, as in base64 but never in hex."""
    value = value[:_ENOUGH]
    if len(value) < shortest or value.islower() or value.isupper():
        return False
    stretches = _STRETCH.findall(value)
    if len(stretches) > len(value) // 6 or re.fullmatch(rb"(?i)[0-9a-f]+", value):
        return False
    longest = max(stretches, key=len, default=b"")
    return len(longest) >= 8 and not is_wordy(value) and _mean_piece(b"".join(stretches)) <= 2.7


def is_hex(value: bytes) -> bool:
    return bool(_HEX.fullmatch(value))


def is_uuid(value: bytes) -> bool:
    return bool(_UUID.fullmatch(value))


def is_wordy(value: bytes) -> bool:
    """Recognises a word, a number, or a name made of them, like `wiki_en_2024` or `NoSuchKey`."""
    parts = _JOINT.split(value[:_ENOUGH])
    return all(_WORD.fullmatch(part) or _CAMEL.fullmatch(part) for part in parts)


def is_path(value: bytes) -> bool:
    """Base64 has slashes too, but no words between them."""
    parts = value[:_ENOUGH].split(b"/")
    folders = [part for part in parts if _FOLDER.fullmatch(part)] if parts[1:] else []
    is_by_chance = sum(map(len, folders)) < 6 and b"".join(parts).isalnum() and parts[0] != b""
    return bool(folders) and b"+" not in value and not (is_by_chance and is_scrambled(value, 30))


def is_like_a_password(value: bytes) -> bool:
    has_letters = value.islower() or value.lower() != value
    return len(value) >= 6 and has_letters and bool(_DIGITS.search(value) or _SYMBOL.search(value))


def is_strong_password(value: bytes) -> bool:
    """Recognises capitals, small letters and digits together, but not a name like `ResNet50`."""
    if not 8 <= len(value) <= 64 or _NO_PASSWORD.search(value) or not _DIGITS.search(value):
        return False
    if value.islower() or value.isupper() or value.lower() == value.upper():
        return False
    return bool(re.search(rb"[!@#$%^&*?]", value)) or (
        len(value) >= 12 and value.isalnum() and is_random(value)
    )


def _is_random_stretch(stretch: bytes) -> bool:
    size = len(stretch)
    if size < 10 or stretch.isdigit():
        return False
    numbers = len(_DIGITS.findall(stretch))
    if is_hex(stretch):
        return size >= 16 and numbers > 0
    if stretch.islower() or stretch.isupper():
        return (size >= 16 and numbers >= 3) or (size >= 20 and numbers >= 2) or size >= 32
    if not numbers:
        return size >= 16 and _mean_piece(stretch) <= (2.6 if size < 24 else 3.2)
    return _mean_piece(stretch) <= (2.8 if size < 16 else 3.1 if size < 24 else 3.6)


def _mean_piece(stretch: bytes) -> float:
    """Returns the mean length of a run of like characters: long in words, short if random."""
    return len(stretch) / len(_PIECE.findall(stretch))
