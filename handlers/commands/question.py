"""A person's command, and the ways to answer it: in the channel, or to that person alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy.orm import Session

from bot import explain
from bot.context import Context
from bot.db.tables import Thread
from bot.errors import Refusal
from bot.model import Job
from bot.model.events import Asker
from bot.queue.task import Task
from bot.slack import outbox, people
from bot.slack.blocks import Content, notice
from bot.slack.people import Channel, Person
from bot.slack.sender import INVITE

IF_YOURS = "If it is your job, ask whoever runs me to add your account under `people`."
NOT_YOURS = (
    "A job's own text is shown only to its owner and the on-call, and in the alert channel. "
    + IF_YOURS
)
PRIVATE_JOB = (
    "The platform keeps this job or its log private, so I show its text only to its owner and the "
    f"on-call. {IF_YOURS}"
)
NOT_A_MEMBER = "Only full members of this workspace can see that."


@dataclass(frozen=True)
class Question:
    context: Context
    task: Task
    asker: Asker
    wants_privacy: bool = False
    files: Sequence[str] = ()
    text: str = ""
    """The whole message, in which a code block still has its layout."""

    @cached_property
    def person(self) -> Person:
        return self.context.workspace.person(self.asker)

    @cached_property
    def _person_with_on_call_status(self) -> Person:
        return self.context.identify(self.asker)

    @cached_property
    def channel(self) -> Channel:
        if self.is_direct:  # the bot has no scope to look it up, and anyone may be in it
            return Channel(self.asker.channel, is_shared_externally=True)
        return self.context.workspace.channel(self.asker.channel)

    @property
    def is_direct(self) -> bool:
        """Uses the channel's id, as the bot cannot look up a direct message it is not in."""
        return self.asker.channel.startswith("D")

    @property
    def is_private(self) -> bool:
        return self.wants_privacy or self.is_direct or not self.channel.takes_posts

    def asker_may_see(self, job: Job | None) -> bool:
        """Looks up the on-call only when that matters, because it can take an API call."""
        config = self.context.config
        return people.may_see(self.person, job, config) or (
            self.person.is_member and people.may_see(self._person_with_on_call_status, job, config)
        )

    def channel_may_see(self, job: Job | None) -> bool:
        return self.person.is_member and people.may_see(self.channel, job, self.context.config)

    def require_member(self) -> None:
        if not self.person.is_member:
            raise Refusal(NOT_A_MEMBER)

    def why_hidden(self, job: Job | None = None) -> str:
        if not self.person.is_member:
            return NOT_A_MEMBER
        return PRIVATE_JOB if job and job.is_private else NOT_YOURS

    def diagnose(self, job: Job, *notes: str) -> explain.Case:
        config, jobs, workspace = self.context.config, self.context.jobs, self.context.workspace
        return explain.case_of(config, jobs, workspace, job, jobs.diagnose(job, *notes))

    def post_case(self, session: Session, case: explain.Case, shows_job_text: bool) -> Thread:
        config, jobs, workspace = self.context.config, self.context.jobs, self.context.workspace
        contents = explain.opening(config, jobs, workspace, session, case, shows_job_text)
        return self.post(session, contents, shows_job_text, [case.job])

    def post(
        self,
        session: Session,
        contents: Iterable[Content],
        shows_job_text: bool = True,
        jobs: Iterable[Job | None] = (),
    ) -> Thread:
        thread = Thread(
            channel=self.asker.channel,
            ts=self.asker.thread_ts,
            shows_job_text=shows_job_text,
            addresses=self._addresses(jobs),
        )
        for content in contents:
            outbox.post(session, thread, content, asker=self.asker)
        return thread

    def post_directly(self, session: Session, caption: Content, what: str) -> Thread:
        """Starts a direct message for a file, since a channel cannot show one privately."""
        thread = Thread(channel=self.asker.user, shows_job_text=True)
        outbox.post(session, thread, caption, asker=self.asker)
        if not self.asker.wrote_directly:
            sending = notice(f"I am sending you the {what} directly.")
            outbox.post_private(session, self.asker, sending)
        return thread

    def reply_ephemeral(self, content: Content) -> None:
        """Finishes the task with a reply that is never meant for the channel."""
        with self.task.finishing() as session:
            outbox.post_private(session, self.asker, content)

    def answer_privately(
        self, contents: Iterable[Content], jobs: Sequence[Job | None] = ()
    ) -> None:
        """Finishes the task, and asks for an invitation if the bot cannot post in the channel."""
        needs_invite = not (self.wants_privacy or self.is_direct or self.channel.takes_posts)
        note = [notice(f"{INVITE} Until then, only you see my answers.")] if needs_invite else []
        with self.task.finishing() as session:
            for content in [*note, *contents]:
                outbox.post_private(session, self.asker, content, self._addresses(jobs))

    def answer(self, contents: Sequence[Content], jobs: Sequence[Job | None] = (None,)) -> None:
        """Answers in the channel if all there may see `jobs`. The caller must check the asker."""
        if self.is_private or not all(map(self.channel_may_see, jobs)):
            self.answer_privately(contents, jobs)
        else:
            with self.task.finishing() as session:
                self.post(session, contents, jobs=jobs)

    def _addresses(self, jobs: Iterable[Job | None]) -> list[str]:
        return [self.context.jobs.redact(job.address) for job in jobs if job]
