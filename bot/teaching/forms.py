"""Builds the two pages of the "Not right?" dialog."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.model import Job, wording
from bot.model.wording import one_line
from bot.slack import dialogs
from bot.slack.blocks import Block, Bold, Content, paragraph, preformatted, small_print
from bot.slack.messages.explanations import job_name
from knowledge.diagnose.lessons import LONGEST, NOT_TEACHABLE
from knowledge.logs.lines import without_prefixes
from knowledge.model import Cause, Diagnosis

CORRECTION, LESSON = "correction", "lesson"
MAX_ADVICE = 300  # an entry under "Also seen" has room for this much
NO_ON_CALL = "I cannot be taught, because my config names no `on_call` to approve a rule."
NO_LINES = "I have no line of this job's log, so there is nothing to teach me with."


@dataclass(frozen=True)
class DialogState:
    """Travels with the dialog, because Slack sends nothing else with a submission."""

    button: str
    channel: str
    thread_ts: str | None
    lines: Sequence[str] = field(default_factory=list)
    replaces: str | None = None
    """This is the id of the lesson that is being edited."""


def correction(state: DialogState, job: Job, diagnosis: Diagnosis, can_teach: bool) -> Content:
    said = paragraph("For ", *job_name(job, True), " I said: ", Bold(one_line(diagnosis.title, 99)))
    causes = _named(set(Cause) - set(NOT_TEACHABLE) | {Cause.CANCELLED})
    causes[Cause.UNKNOWN.value] = "None of these"
    chosen = None if diagnosis.cause is Cause.UNKNOWN else diagnosis.cause.value
    hint = "I will note it in the thread, and use it in my reports."
    blocks = [said, dialogs.choice("cause", "What was the cause?", hint, causes, chosen)]
    if can_teach and state.lines:
        blocks += _picker(state.lines)
    else:
        blocks.append(small_print(NO_LINES if can_teach else NO_ON_CALL))
    return dialogs.form(CORRECTION, "Not right?", "Send", blocks, vars(state))


def lesson(state: DialogState, cause: Cause, words: str, advice: str = "") -> Content:
    trim = (
        "Keep what every such failure prints. Cut times, numbers and paths that change. "
        "The rest must match exactly."
    )
    public = "Once the on-call approves, everyone can read the words and the advice."
    causes = _named(set(Cause) - set(NOT_TEACHABLE))
    blocks = [
        dialogs.text_field("words", "Words to look for", trim, words, LONGEST),
        dialogs.choice(
            "meaning", "What they mean", "I give this cause if I find no other.", causes, cause
        ),
        dialogs.text_field("advice", "What to do", public, advice, MAX_ADVICE, multiline=True),
    ]
    return dialogs.form(LESSON, "Teach me a rule", "Try it", blocks, vars(state))


def _picker(lines: Sequence[str]) -> list[Block]:
    options = {str(at): f"{at + 1}. {without_prefixes(line)}" for at, line in enumerate(lines)}
    hint = "Next you trim the line, write the advice, and see what it would have matched."
    field = dialogs.choice("line", "To teach me, pick the line that shows it", hint, options)
    log = preformatted("\n".join(f"{at + 1:>2}  {line}" for at, line in enumerate(lines)))
    return [
        small_print("These lines are from the end of the job's log."),
        log,
        {**field, "optional": True},
    ]


def _named(causes: set[Cause]) -> dict[str, str]:
    names = {cause.value: wording.CAUSES[cause] for cause in causes}
    return dict(sorted(names.items(), key=lambda pair: pair[1].lower()))
