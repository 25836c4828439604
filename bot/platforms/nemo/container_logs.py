"""Reads evidence from `container-logs`, whose `logs` and `status` have no fixed shape."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from bot.platforms.nemo.replies import Container, ContainerLogs, Failure
from knowledge.model import Evidence, Fact, Log


def container_evidence(reply: ContainerLogs) -> Evidence:
    entries = {name: entry for name, entry in reply.entries.items() if entry}
    outputs, events = [], []
    facts: list[Fact] = []
    for name, entry in sorted(entries.items(), key=lambda item: _succeeded(item[1])):
        texts = [(path, text) for path, text in strings(entry.logs, (name,)) if text.strip()]
        outputs += [Log.of(f"{' '.join(path)} log", text) for path, text in texts]
        if not _succeeded(entry):
            events += _events(name, entry, has_run=bool(texts))
            facts += _facts(name, entry.status)
    logs = [*_error(reply.error), *outputs]
    if events:
        logs.append(Log.of("container events", "\n".join(events), from_platform=True))
    return Evidence(logs=tuple(logs), facts=tuple(facts))


def strings(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yields each text in a JSON value with its path of keys. A list is joined into one text."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from strings(inner, (*path, key))
    elif isinstance(value, list):
        lines = [text.removesuffix("\n") for item in value for _, text in strings(item)]
        yield path, "\n".join(lines)


def _succeeded(entry: Container) -> bool:
    return isinstance(entry.status, dict) and entry.status.get("phase") == "Succeeded"


def _error(error: Failure) -> list[Log]:
    summary = ": ".join(filter(None, (error.exception_type, error.message)))
    trace = "\n".join(text for _, text in strings(error.stack_trace))
    parts = (trace, "" if summary in trace else summary, error.explanation)
    text = "\n".join(filter(None, parts))
    return [Log.of("job error", text)] if text else []


def _events(name: str, entry: Container, has_run: bool) -> list[str]:
    return [
        f"{event.type} {event.reason} {name}: {event.message}"
        for event in sorted(entry.events, key=lambda event: event.last_seen)
        if not (has_run and event.reason == "FailedScheduling")
    ]


def _facts(name: str, status: Any) -> Iterator[Fact]:
    if isinstance(status, dict) and isinstance(reason := status.get("reason"), str):
        text = ": ".join(filter(None, (f"{name} {reason}", str(status.get("message") or ""))))
        yield Fact("reason", reason, "container logs", text)
    if isinstance(status, dict | list):
        for inner in status.values() if isinstance(status, dict) else status:
            yield from _facts(name, inner)
