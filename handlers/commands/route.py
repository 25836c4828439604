"""`route`: where a job's alert would go."""

from __future__ import annotations

from bot.alerts import endings, mutes, routes
from bot.errors import Refusal
from bot.model.wording import cut
from bot.slack.blocks import ChannelLink, Code, Mention, Part, line, mentions
from handlers.commands.choosing import choose_job
from handlers.commands.muting import NO_ALERTS
from handlers.commands.parsing import intents
from handlers.commands.question import Question


def route(question: Question, intent: intents.Route) -> None:
    question.require_member()
    context, alerts = question.context, question.context.config.alerts
    if alerts is None:
        raise Refusal(NO_ALERTS)
    if (chosen := choose_job(question, intent.job, "route {}")) is None:
        return
    job = chosen[0]
    evidence = context.jobs.evidence(job)
    case = routes.case_of(context, job, context.jobs.judge(job, evidence))
    destination = routes.destination(context, alerts, case)
    to_mention = routes.to_mention(context, case)
    with context.store.reading() as session:
        mute = mutes.matching(session, mutes.traits_of(case))
    parts: list[Part] = ["An alert for ", Code(cut(case.job.address, 150)), " goes to "]
    if destination.place in alerts.channels:
        who = mentions(to_mention) or ["nobody"]
        parts += [ChannelLink(destination.place), " and mentions ", *who]
    else:
        parts += [Mention(destination.place), " as a direct message"]
    parts.append(f". {destination.why}")
    if not job.state.has_ended:
        parts.append(" It has not ended, so its cause may yet change that.")
    elif not endings.deserves_alert(job, case.diagnosis, evidence):
        parts.append(" The way it ended raises no alert, though.")
    if mute:
        parts.append(f" For now, mute {mute.id} silences it.")
    question.reply_ephemeral(line(*parts))
