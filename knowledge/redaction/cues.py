"""Finds the words that may announce a secret, with Hyperscan, as fast as a log can be read."""

from __future__ import annotations

from functools import cache

from knowledge.redaction.labels import SERVICES
from knowledge.rulebook.databases import Database, serialised

_WORD = (
    r"(?i)(?:token|keys?|secrets?|pass(?:word|wd|phrase|code)?|pwd|_pw|_pat|_tok|jwt|bearer|login"
    r"|auth(?:orization)?|cred(?:ential)?s?|cookie|signature|sig|wandb|mysql)(?:_?[0-9])?"
)
_HEADING = "|".join(["passwords", *sorted(name for name in SERVICES if len(name) > 3)])
_CERTAIN = ("PRIVATE KEY", r"://[^\s/]*:[^\s/]*@")
_STRICT = (
    *_CERTAIN,
    rf"{_WORD}[^a-z0-9_./-]+[\w+/-]*(?:[a-z][0-9]|[0-9][a-z])[a-z0-9]{{5}}",
    r"(?i)password\W*[=:]",
)
_LOOSE = (
    *_CERTAIN,
    rf"{_WORD}[^a-z0-9]+(?:[0-9]*[a-z]|[0-9]{{8}}|0  )",
    rf"""(?i)(?:{_HEADING})["']?:\s+[^\s0-9]""",
    r"://[^\s/]*@|:[^\s/]{6,64}@|hooks?[./]|/bot[0-9]|curl |tokens:\n|\n\++ ",
    r"hf_|ghp_|sk-|eyJ|nvapi-|xox[a-z]-|glpat-|AKIA",
)


def cues_in(text: bytes, most: int, *, is_strict: bool) -> list[tuple[int, bool]]:
    """Returns where each cue ends, and whether it is the edge of a private key.

    A strict search wants a likely value right after the word.
    """
    cues: list[tuple[int, bool]] = []

    def record(pattern: int, _start: int, end: int, _flags: int, _context: object) -> bool:
        cues.append((end, pattern == 0))
        return len(cues) >= most

    _database(_STRICT if is_strict else _LOOSE).scan(text, record)
    return cues


@cache
def _database(patterns: tuple[str, ...]) -> Database:
    expressions = [pattern.encode() for pattern in patterns]
    return Database("cues", expressions, lambda: serialised(expressions))
