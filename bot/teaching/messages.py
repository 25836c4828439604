"""Builds the messages about corrections and lessons."""

from __future__ import annotations

from collections.abc import Sequence

from bot.db.tables import Purpose
from bot.db.tables.lessons import Lesson, LessonState
from bot.model import Job, wording
from bot.model.wording import cut, one_line
from bot.slack import claims
from bot.slack.blocks import (
    Block,
    Bold,
    Code,
    Content,
    Mention,
    Offer,
    Part,
    fallback,
    fitted,
    line,
    listing,
    mentions,
    paragraph,
    preformatted,
    prose,
    small_print,
)
from bot.slack.messages.explanations import job_name
from bot.teaching.trial import Match
from knowledge.model import Cause, Diagnosis

MAX_LISTED = 10
LIMITS = (
    "A taught rule suggests no action, and never overrules a cause that I find in another line."
)
HOW = "To teach me one, click Not right? under an explanation."


def corrected(person: str, cause: Cause, job: Job, diagnosis: Diagnosis) -> Content:
    said: list[Part] = [" corrected the cause to ", Bold(wording.CAUSES[cause])]
    if cause is Cause.UNKNOWN:
        said = [" says that the cause was something else"]
    claim, note = claims.corrected(job), line(Mention(person), *said, ". I have noted that.")
    undo = Offer("Undo", Purpose.UNDO, claim, job, diagnosis)
    return Content(note.text, note.blocks, [undo], claim)


def refused(lesson: Lesson, reason: str) -> Content:
    said = line(*prose(f"I cannot use that rule. {reason}"))
    return Content(said.text, [*said.blocks, preformatted(lesson.words)], [_edit_button(lesson)])


def preview(lesson: Lesson, examples: Sequence[Match]) -> Content:
    opening = "Here is your rule. It will apply once the on-call approves it."

    def build(scale: float) -> Content:
        blocks = [paragraph(opening), *_rule(lesson, scale), paragraph(lesson.trial)]
        if examples:
            blocks.append(listing("For example", [_example(each, scale) for each in examples]))
        ask = Offer("Ask the on-call", Purpose.LESSON, f"ask {lesson.id}", style="primary")
        return Content(opening, [*blocks, small_print(LIMITS)], [ask, _edit_button(lesson)])

    return fitted(build)


def request(lesson: Lesson, on_call: Sequence[str] = ()) -> Content:
    """Builds the request to the on-call, which is redrawn when the lesson's state changes."""
    author, job = Mention(lesson.author), job_name(lesson.job, True)
    opening: list[Part] = [author, " proposed a rule for everyone, from the log of ", *job, "."]
    offers = []
    if lesson.state is LessonState.WAITING:
        who = [*mentions(on_call[:10], " or "), ", please"] if on_call else ["The on-call can"]
        opening += [" ", *who, " approve or deny it."]
        offers = [
            Offer("Approve", Purpose.LESSON, f"approve {lesson.id}", style="primary"),
            Offer("Deny", Purpose.LESSON, f"deny {lesson.id}"),
        ]
    elif lesson.state is LessonState.REPLACED:
        opening += [" They have since edited it, so this text can no longer be approved."]
    else:
        verb = "withdrew" if lesson.state is LessonState.WITHDRAWN else lesson.state.value
        opening += [" ", Mention(lesson.decided_by or lesson.author), f" {verb} it."]

    def build(scale: float) -> Content:
        blocks = [paragraph(*opening), *_rule(lesson, scale), paragraph(lesson.trial)]
        return Content(fallback(*opening), [*blocks, small_print(LIMITS)], offers)

    return fitted(build)


def decision(lesson: Lesson) -> Content:
    author, rule = Mention(lesson.author), Code(lesson.taught.rule)
    if lesson.state is LessonState.APPROVED:
        undo = Code(f"/jobdoctor lessons withdraw {lesson.taught.rule}")
        applies = ", your rule now applies to everyone's jobs. To undo that: "
        return line(author, applies, undo, claim=claims.in_use(lesson.taught.rule))
    return line(author, ", your rule ", rule, f" was {lesson.state}, so I do not use it.")


def overview(lessons: Sequence[Lesson]) -> Content:
    """Lists the lessons, which the caller passes with the newest first."""
    if not lessons:
        return line(f"No taught rule is in use. {HOW}")
    in_use = sum(lesson.state is LessonState.APPROVED for lesson in lessons)
    heading = f"{wording.count(in_use, 'taught rule')} in use"
    heading += f", and {len(lessons) - in_use:,} waiting" if len(lessons) > in_use else ""
    more = f"These are the newest {MAX_LISTED}. " * (len(lessons) > MAX_LISTED)
    more += (
        "`/jobdoctor lessons export` sends all that are in use as YAML, "
        "and `/jobdoctor lessons withdraw <id>` ends one."
    )

    def build(scale: float) -> Content:
        items = [_listed(lesson, scale) for lesson in lessons[:MAX_LISTED]]
        return Content(heading, [listing(heading, items), paragraph(*prose(more))])

    return fitted(build)


def _rule(lesson: Lesson, scale: float) -> list[Block]:
    """Shows the rule uncut, since this is what gets approved. To fit, it loses only formatting."""
    advice = prose(lesson.advice) if scale == 1 else [lesson.advice]
    return [
        small_print("When a log says"),
        preformatted(lesson.words),
        paragraph(Bold(lesson.taught.title), "\n", *advice),
    ]


def _example(match: Match, scale: float) -> list[Part]:
    return [*job_name(match.job, True), ": ", Code(cut(match.line, 160 * scale))]


def _listed(lesson: Lesson, scale: float) -> list[Part]:
    waits = ", waiting for the on-call" if lesson.state is LessonState.WAITING else ""
    return [
        Code(cut(lesson.words, 150 * scale)),
        *prose(f"\n{lesson.taught.title}. {one_line(lesson.advice, 150 * scale)}"),
        f"\n{lesson.taught.rule}, by ",
        Mention(lesson.author),
        f" on {lesson.created_at:%Y-%m-%d}{waits}",
    ]


def _edit_button(lesson: Lesson) -> Offer:
    return Offer("Edit", Purpose.CORRECT, lesson.id)
