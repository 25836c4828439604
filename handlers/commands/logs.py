"""`logs`: the end of a job's log in a message, or more of it as a file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from sqlalchemy import func, select

from bot.db.tables import Item, Purpose, SavedLog
from bot.errors import Refusal
from bot.jobs.tails import tails_of
from bot.model import Job, with_privacy, wording
from bot.slack import outbox
from bot.slack.blocks import Content, Offer, notice
from bot.slack.messages import logs as messages
from bot.slack.messages.logs import LINES
from handlers.commands.choosing import choose_job
from handlers.commands.parsing import intents
from handlers.commands.question import Question


def logs(question: Question, intent: intents.Logs) -> None:
    lines = intent.lines
    chosen = choose_job(question, intent.job, f"logs {{}} {lines}")
    if chosen is None:
        return
    (job, notes), jobs = chosen, question.context.jobs
    evidence = jobs.evidence(job)
    job = with_privacy(job, evidence)
    if not question.asker_may_see(job):
        raise Refusal(question.why_hidden(job))
    tails, shown = tails_of(evidence, jobs.redact, lines, lines > LINES), jobs.redacted(job)
    tails.gaps.extend(jobs.redacted(notes))
    if not tails.logs:
        raise Refusal(" ".join([f"I have no log of `{shown.address}`.", *tails.gaps]))
    if lines > LINES:
        text = tails.as_file()
        caption = messages.caption(shown, text.count("\n") - len(tails.logs), tails.gaps)
        _send_file(question, [job], caption, text)
    else:
        question.answer([messages.tail(shown, tails.logs, tails.gaps)], [job])


def saved(question: Question, subject: str) -> None:
    """Sends the logs that were saved before an action destroyed them, one file at a time.

    The subject is the request's id, and for a later file the id of the last log that was sent.
    """
    request_id, _, last = subject.partition(" ")
    is_wanted = (Item.request_id == request_id, SavedLog.id > int(last or 0))
    query = select(SavedLog.id, SavedLog.job, func.length(SavedLog.text).label("size"))
    with question.context.store.reading() as session:
        stored = session.execute(query.join(Item).where(*is_wanted).order_by(SavedLog.id)).all()
    visible = [log for log in stored if question.asker_may_see(log.job)]
    if not visible:
        raise Refusal(question.why_hidden(stored[0].job if stored else None))
    fitting = bisect_right(list(accumulate(log.size for log in visible)), SavedLog.BYTES_IN_ALL)
    sent = visible[: fitting or 1]
    with question.context.store.reading() as session:
        texts = [session.get_one(SavedLog, log.id).text for log in sent]
    redact = question.context.jobs.redact
    text = "".join(
        redact(f"##### {log.job.address}\n{text}") for log, text in zip(sent, texts, strict=True)
    )
    caption = notice(f"The saved logs of {wording.count(len(sent), 'job')}, secrets removed.")
    if len(sent) < len(visible):
        more = Offer("Get the next saved logs", Purpose.SAVED_LOG, f"{request_id} {sent[-1].id}")
        caption = replace(caption, offers=[more])
    _send_file(question, [log.job for log in sent], caption, text)


def _send_file(question: Question, jobs: Sequence[Job], caption: Content, text: str) -> None:
    name = question.context.jobs.redact(jobs[0].address) if len(jobs) == 1 else "saved"
    filename = re.sub(r"[^\w.-]+", "-", name)[:100] + ".log"
    is_private = question.is_private or not all(map(question.channel_may_see, jobs))
    with question.task.finishing() as session:
        if is_private:
            thread = question.post_directly(session, caption, "log")
        else:
            thread = question.post(session, [caption], jobs=jobs)
        outbox.attach(session, thread, filename, text, question.asker)
