"""Reads our rules and a team's own from their folders."""

from __future__ import annotations

import marshal
import sys
from collections.abc import Sequence
from pathlib import Path

from knowledge.rulebook.cache import cached
from knowledge.rulebook.expressions import compiled
from knowledge.rulebook.rule import Rule, Rulebook, RuleError

BUILT_IN = Path(__file__).parents[1] / "rules"
_FORMAT = [Path(__file__).parent / name for name in ("rule_format.py", "progress_format.py")]


def load_rulebook(folders: Sequence[Path] = (), disabled: Sequence[str] = ()) -> Rulebook:
    """Later folders come first, so that a team's rule wins a tie and replaces one of its id."""
    books = [_read_folder(folder) for folder in reversed([BUILT_IN, *folders])]
    rules: dict[str, Rule] = {}
    for rule in (rule for book in books for rule in book.rules):
        rules.setdefault(rule.id, rule)
    for name in disabled:
        if name not in rules:
            raise RuleError(f"Cannot disable a rule. {no_such_rule(name, [*rules])}")
    taken_over = {*disabled, *(rule.id for rule in rules.values() if not rule.is_built_in)}
    off = {*disabled, *(r.id for r in rules.values() if r.is_built_in and r.refines in taken_over)}
    return Rulebook(
        [rule for rule in rules.values() if rule.id not in off],
        [clue for book in books for clue in book.clues],
        [format_ for book in books for format_ in book.progress],
    )


def no_such_rule(name: str, known: Sequence[str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(name, known, 1)
    hint = f"Did you mean `{nearest[0]}`?" if nearest else "See `jobdoctor rules list`."
    return f"No rule has the id `{name}`. {hint}"


def _read_folder(folder: Path) -> Rulebook:
    try:
        paths = sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
        )
        files = {str(path): path.read_bytes() for path in paths}
    except OSError as error:
        raise RuleError(f"Cannot read rules from {error.filename}: {error.strerror}.") from None

    def check_all() -> bytes:
        from knowledge.rulebook.rule_format import check

        checked = [check(name, content) for name, content in files.items()]
        compiled.cache_clear()  # checking compiled thousands of expressions, and few are ever used
        return marshal.dumps(checked)

    # Marshal loads three times as fast as JSON, but its format belongs to one version of Python.
    key = [sys.version.encode(), *map(Path.read_bytes, _FORMAT), *files.values()]
    checked = marshal.loads(cached("rules", key, check_all))
    rules: dict[str, Rule] = {}
    for name, file in zip(files, checked, strict=True):
        for entry in file["rules"]:
            rule = Rule.of({**entry, "file": name, "is_built_in": folder == BUILT_IN})
            if (first := rules.setdefault(rule.id, rule)) is not rule:
                raise RuleError(
                    f"{name}:{rule.line}: the id `{rule.id}` is taken by {first.file}:{first.line}"
                )
    return Rulebook(
        [*rules.values()],
        [clue for file in checked for clue in file["clues"]],
        [
            {**format_, "file": name}
            for name, file in zip(files, checked, strict=True)
            for format_ in file["progress"]
        ],
    )
