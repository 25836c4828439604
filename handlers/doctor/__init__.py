"""Checks every connection and permission that a config needs, and changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.config import Config
from bot.platforms import open_platforms
from handlers.doctor import database, model, on_call, platforms, slack
from handlers.doctor.results import Result, Results, guarded, ok, warning
from knowledge.rulebook.loading import load_rulebook


def examine(config: Config, environment: Mapping[str, str]) -> Iterator[tuple[str, list[Result]]]:
    """Yields each subject with its results. Checks run in parallel, so timeouts do not add up."""
    subjects: dict[str, Callable[[], Results]] = {
        "Slack": partial(slack.check, config, environment),
        "On-call": partial(on_call.check, config, environment),
        "Database": partial(database.check, config.database),
    }
    if config.rules.folders or config.rules.disabled:
        subjects["Rules"] = partial(_rules, config)
    if config.model:
        subjects["Model"] = partial(model.check, config.model)
    for name, platform in open_platforms(config).items():
        subjects[f"Platform {name}"] = partial(platforms.check, config, platform)
    if not config.platforms:
        subjects["Platforms"] = platforms.none_configured
    with ThreadPoolExecutor(len(subjects)) as pool:
        results = pool.map(lambda check: list(guarded(check)), subjects.values())
        yield from zip(subjects, results, strict=True)


def _rules(config: Config) -> Results:
    rules = load_rulebook(config.rules.folders, config.rules.disabled).rules
    yield ok(f"{len(rules)} rules load.")
    for folder in config.rules.folders:
        for path in sorted(folder.glob("*.y*ml.txt")):
            yield warning(f"{path} is not loaded. Remove the `.txt` that an editor added to it.")
