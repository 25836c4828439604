"""A person's question, and where its answer goes: the channel, or their eyes only."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy.orm import Session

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
KEPT_PRIVATE = (
    "The platform keeps this job or its log private, so I show its text only to its owner and the "
    f"on-call. {IF_YOURS}"
)
NOT_A_MEMBER = "Only full members of this workspace can see that."


@dataclass(frozen=True)
class Question:
    context: Context
    task: Task
    asker: Asker
    words: Sequence[str] = ()
    """What followed the command's name."""
    wants_privacy: bool = False
    files: Sequence[str] = ()

    @cached_property
    def person(self) -> Person:
        return self.context.workspace.person(self.asker)

    @cached_property
    def _person_with_duty(self) -> Person:
        return self.context.identify(self.asker)

    @cached_property
    def channel(self) -> Channel:
        return self.context.workspace.channel(self.asker.channel)

    @property
    def is_direct(self) -> bool:
        """In a direct message the bot may not be a party, and cannot look that up."""
        return self.asker.channel.startswith("D")

    @property
    def is_private(self) -> bool:
        return self.wants_privacy or self.is_direct or not self.channel.takes_posts

    def asker_may_see(self, job: Job | None) -> bool:
        """The on-call is looked up only when it matters, since that can take a call."""
        config = self.context.config
        return people.may_see(self.person, job, config) or (
            self.person.is_member and people.may_see(self._person_with_duty, job, config)
        )

    def channel_may_see(self, job: Job | None) -> bool:
        return self.person.is_member and people.may_see(self.channel, job, self.context.config)

    def insist_on_member(self) -> None:
        if not self.person.is_member:
            raise Refusal(NOT_A_MEMBER)

    def why_hidden(self, job: Job | None = None) -> str:
        if not self.person.is_member:
            return NOT_A_MEMBER
        return KEPT_PRIVATE if job and job.is_private else NOT_YOURS

    def post(
        self, session: Session, contents: Iterable[Content], shows_job_text: bool = True
    ) -> Thread:
        thread = Thread(
            channel=self.asker.channel, ts=self.asker.thread_ts, shows_job_text=shows_job_text
        )
        for content in contents:
            outbox.post(session, thread, content, asker=self.asker)
        return thread

    def tell(self, content: Content) -> None:
        with self.task.finishing() as session:
            outbox.tell(session, self.asker, content)

    def answer_privately(self, contents: Iterable[Content]) -> None:
        is_unasked = not (self.wants_privacy or self.is_direct or self.channel.takes_posts)
        note = [notice(f"{INVITE} Until then, only you see my answers.")] if is_unasked else []
        with self.task.finishing() as session:
            for content in [*note, *contents]:
                outbox.tell(session, self.asker, content)

    def answer(self, contents: Sequence[Content], jobs: Sequence[Job | None] = (None,)) -> None:
        """For text that the asker may see. It goes to the channel only if all there may too."""
        if self.is_private or not all(map(self.channel_may_see, jobs)):
            self.answer_privately(contents)
        else:
            with self.task.finishing() as session:
                self.post(session, contents)
