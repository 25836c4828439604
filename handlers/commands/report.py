"""`report`: failures and lost GPU-hours by cause."""

from bot.history import totals
from bot.reports import chart, overview
from bot.slack import outbox
from bot.slack.blocks import notice
from handlers.commands.parsing import intents
from handlers.commands.question import Question


def report(question: Question, intent: intents.Report) -> None:
    question.require_member()
    context = question.context
    days = intent.days
    kept = context.config.retention_days
    with context.store.reading() as session:
        summary = totals.latest(session, min(days, kept))
    notes = [notice(f"I keep only the last {kept} days (`retention_days`).")] if days > kept else []
    errors = overview.unknown_errors(context.jobs.redacted(summary))
    own_errors = errors if question.asker_may_see(None) else []
    if question.is_private or question.channel.is_shared_externally:
        question.answer_privately([overview.overview(summary, with_bars=True), *own_errors, *notes])
        return
    picture = chart.draw(summary) if summary.failures else None
    shows_job_text = question.channel_may_see(None)
    with question.task.finishing() as session:
        public = [overview.overview(summary, with_bars=False), *(errors if shows_job_text else [])]
        thread = question.post(session, public, shows_job_text)
        if picture:
            outbox.attach(session, thread, chart.FILENAME, picture, question.asker)
        for content in [*([] if shows_job_text else own_errors), *notes]:
            outbox.post_private(session, question.asker, content)
