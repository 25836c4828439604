"""Finds a job, gathers its evidence and diagnoses it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar
from urllib.parse import quote

from bot.config import Config
from bot.db import Store
from bot.errors import NotFound, PlatformError, Refusal
from bot.jobs import cancels, good_runs, taught, typed_ids
from bot.jobs.ask_platforms import Replies, ask_platforms, platform_errors
from bot.jobs.checking import AcceptedJobSite
from bot.jobs.listings import Listings
from bot.jobs.nodes import Nodes
from bot.jobs.originals import Originals
from bot.jobs.redacting import redacted
from bot.jobs.reported import with_reported
from bot.jobs.saved_evidence import with_saved_evidence
from bot.jobs.watched import with_watched
from bot.metrics import DIAGNOSES
from bot.model import Job, with_privacy
from bot.model.events import Command, Event, Report, Shared
from bot.platforms.protocol import Nested, Platform
from bot.platforms.unread import unread
from knowledge.base import KnowledgeBase
from knowledge.changes.summary import summary_of
from knowledge.changes.telling import are_one_program, with_changes
from knowledge.checks import with_checks
from knowledge.logs.excerpts import excerpt_of
from knowledge.model import Cause, Diagnosis, Evidence, GoodRun, Summary
from knowledge.nodes.answering import is_worth_asking, with_node_health
from knowledge.redaction import Redactor

T = TypeVar("T")
NOT_COMPARED = (Cause.NONE, Cause.QUEUED, Cause.CANCELLED)


def load_knowledge(config: Config) -> KnowledgeBase:
    rules, digest_size = config.rules, config.model.max_characters if config.model else 0
    return KnowledgeBase.load(rules.folders, rules.disabled, Redactor(config.redact), digest_size)


class Jobs:
    def __init__(
        self,
        config: Config,
        platforms: Mapping[str, Platform],
        store: Store | None = None,
        knowledge: KnowledgeBase | None = None,
    ) -> None:
        self.store = store
        self.platforms = platforms
        self.knowledge = knowledge or load_knowledge(config)
        self.redact = Redactor(config.redact)
        self.originals = Originals()
        self.listings = Listings()
        self.nodes = Nodes(platforms)

    def search(self, typed: str) -> Replies[Job]:
        """Returns the jobs that the typed text can mean, or raises Refusal to say why none fits."""
        if not self.platforms:
            raise Refusal("I have no platforms to look on. Add one under `platforms` in my config.")
        candidates = typed_ids.candidates(typed, self.platforms)
        problems: dict[str, str] = {}
        searched: dict[str, None] = {}
        for candidate in candidates:
            result = self.find(candidate, list(self.platforms))
            if result.found:
                return result
            problems |= result.problems | result.absences
            searched |= dict.fromkeys(result.answers)
        raise Refusal(_not_found(candidates, [n for n in searched if n not in problems], problems))

    def find(self, id: str, names: list[str]) -> Replies[Job]:
        """Looks for `[platform/][namespace/]id` on the named platforms only."""
        first, _, rest = id.partition("/")
        named = [name for name in names if name.lower() == first.lower()] or [
            name for name in names if self.platforms[name].settings.kind == first.lower()
        ]
        if not (named and rest):
            return self._ask(id, names)
        result = self._ask(rest, named)
        if result.found or result.problems or result.absences:
            return result
        # A first part that names a platform can also be a namespace of that name.
        elsewhere = self._ask(id, names)
        return elsewhere if elsewhere.found else result

    def _ask(self, id: str, names: list[str]) -> Replies[Job]:
        platforms = [self.platforms[name] for name in names]
        absences: dict[str, str] = {}

        def find(platform: Platform) -> list[Job]:
            try:
                return platform.find(id)
            except NotFound as absence:
                absences[platform.name] = str(absence)
                return []

        result = ask_platforms(platforms, find, patience="find")
        jobs: dict[str, dict[str, Job]] = {name: {} for name in result.answers}
        for job in map(self._outermost, result.found):
            jobs.setdefault(job.platform, {})[job.uid] = self.linked(job)
        answers = {name: list(same.values()) for name, same in jobs.items()}
        return Replies(answers, result.problems, dict(absences))

    def evidence(self, job: Job) -> Evidence:
        evidence = self.live_evidence(job)
        if self.store is None:
            return evidence
        evidence = with_saved_evidence(self.store, job, evidence)
        evidence = with_watched(self.store, self.platforms[job.platform], job, evidence)
        evidence = cancels.with_request(self.store, job, evidence)
        return with_reported(self.store, job, evidence, self.originals)

    def live_evidence(self, job: Job) -> Evidence:
        platform = self.platforms[job.platform]
        try:
            with platform_errors(platform.name):
                return platform.evidence(job)
        except PlatformError as error:
            missing = unread("the job's logs", error)
            return replace(missing, platform=platform.settings.kind, state=job.state)

    def diagnose(self, job: Job, *gaps: str) -> Diagnosis:
        evidence = self.evidence(job)
        return self.judge(job, replace(evidence, gaps=(*evidence.gaps, *gaps)))

    def judge(self, job: Job, evidence: Evidence) -> Diagnosis:
        """Explains the evidence and runs the checks. An unverified job's `platform` is empty."""
        if good := self._last_good_run(job, evidence):
            evidence = replace(evidence, usual_warnings=frozenset(good.summary.warnings))
        diagnosis = of_the_logs = self.explain(evidence)
        if job.platform in self.platforms:
            site = AcceptedJobSite([self.platforms[job.platform]])
            diagnosis = with_checks(diagnosis, evidence, site, self.redact.for_job(evidence))
            diagnosis = self._with_nodes(job, evidence, diagnosis)
        if good and diagnosis.cause not in NOT_COMPARED:
            summary = self.summary(evidence, diagnosis)
            if not good_runs.has_default_name(job) or are_one_program(good.summary, summary):
                diagnosis = with_changes(diagnosis, summary, good, self.redact.for_job(evidence))
        DIAGNOSES.labels(diagnosis.cause).inc()
        return replace(diagnosis, digest=None if job.is_private else of_the_logs.digest)

    def summary(self, evidence: Evidence, diagnosis: Diagnosis) -> Summary:
        redact = self.redact.for_job(evidence)
        try:
            return summary_of(evidence, diagnosis, redact)
        except PlatformError:
            return summary_of(replace(evidence, logs=()), diagnosis, redact)

    def _last_good_run(self, job: Job, evidence: Evidence) -> GoodRun | None:
        """Returns it only if everyone who may see this job's text may see that run's too."""
        if self.store is None or job.platform not in self.platforms:
            return None
        with self.store.reading() as session:
            row = good_runs.before(session, self.redacted(job))
        if row and good_runs.may_be_shown_with(row.job, with_privacy(job, evidence)):
            return GoodRun(row.job.address, row.summary)
        return None

    def _with_nodes(self, job: Job, evidence: Evidence, diagnosis: Diagnosis) -> Diagnosis:
        rulebook = self.knowledge.rulebook
        if not is_worth_asking(diagnosis, evidence, rulebook):
            return diagnosis
        if health := self.nodes.health(job, evidence, diagnosis):
            return with_node_health(diagnosis, evidence, health, rulebook, self.redact)
        return diagnosis

    def explain(self, evidence: Evidence) -> Diagnosis:
        """Diagnoses the evidence by the rules, and by the lessons that people have taught."""
        lessons = taught.in_force(self.store) if self.store else []
        evidence = replace(evidence, gaps=self.redacted(evidence.gaps))
        diagnosis = self.knowledge.diagnose(evidence, lessons)
        return replace(diagnosis, is_private=evidence.is_private)

    def excerpt(self, evidence: Evidence) -> str:
        """Returns the most relevant last lines, redacted, in at most 4 KB."""
        try:
            return excerpt_of(evidence, self.redact)
        except PlatformError:
            return ""

    def linked(self, job: Job) -> Job:
        template = self.platforms[job.platform].settings.link
        if template is None:
            return job
        id = job.id.removeprefix(f"{job.namespace}/")
        values = {"id": id, "namespace": job.namespace or "", "name": job.name, "uid": job.uid}
        url = re.sub(r"\{(\w+)\}", lambda m: quote(values.get(m[1], ""), safe=""), template)
        return replace(job, url=url)

    def received(self, event: Event) -> Event:
        """Returns the redacted copy to store, and keeps the original of its log in memory."""
        copy = redacted(event, self.redact.knowing(_log_in(event)))
        self.originals.remember(_log_in(event), _log_in(copy))
        return copy

    def redacted(self, value: T) -> T:
        return redacted(value, self.redact)

    def can_store(self, job: Job) -> bool:
        """Returns whether redaction leaves the id intact, so that the job can be found again."""
        return self.redact(job.id) == job.id

    def outer_job(self, job: Job) -> Job | None:
        for platform in self.platforms.values():
            if platform.settings.runs_on == job.platform and isinstance(platform, Nested):
                with platform_errors(platform.name):
                    if outer := platform.outer_job(job):
                        return outer
        return None

    def _outermost(self, job: Job) -> Job:
        with suppress(PlatformError):
            return self.outer_job(job) or job
        return job


def _log_in(event: Event) -> str:
    if isinstance(event, Report):
        return event.log or ""
    return event.text if isinstance(event, Command | Shared) else ""


def _not_found(candidates: list[str], searched: list[str], problems: dict[str, str]) -> str:
    if not candidates:
        return "I see no job id in that. Give one like `4711` or `platform/namespace/name`."
    if "[redacted]" in candidates[0]:
        return "That id looks like a secret, or matches a `redact` pattern, so I could not keep it."
    sentences, ids = [], "` or `".join(candidates)
    if searched:
        sentences.append(f"I found no job `{ids}` on {', '.join(searched)}.")
    if not problems:
        sentences.append("Check the id; `/jobdoctor jobs` lists yours. Platforms forget old jobs.")
    return " ".join([*sentences, *problems.values()])
