"""Shows the end of a log."""

from __future__ import annotations

from collections.abc import Sequence

from bot.model import Job, wording
from bot.model.wording import cut, one_line
from bot.slack.blocks import Block, Content, fallback, fitted, paragraph, preformatted, small_print
from bot.slack.messages.explanations import job_name

LINES = 25


def tail(job: Job, tails: Sequence[tuple[str, list[str]]], gaps: Sequence[str]) -> Content:
    opening = ["The end of the log of ", *job_name(job, True)]

    def build(scale: float) -> Content:
        blocks = [paragraph(*opening)]
        for name, lines in tails:
            text = "\n".join(cut(line, 300) for line in lines)
            blocks.append(small_print(one_line(name, 150 * scale)))
            blocks.append(preformatted(_last_lines(text, int(5000 * scale / len(tails)))))
        blocks += _gaps(gaps, scale)
        if any(len(lines) >= LINES for _, lines in tails):
            more = f"For more, as a file: /jobdoctor logs {cut(job.address, 150)} all"
            blocks.append(small_print(more))
        return Content(fallback(*opening), blocks)

    return fitted(build)


def caption(job: Job, lines: int, gaps: Sequence[str]) -> Content:
    amount = wording.count(lines, "line")
    words = [f"The last {amount} from ", *job_name(job, True), ", with secrets removed."]
    return fitted(lambda scale: Content(fallback(*words), [paragraph(*words), *_gaps(gaps, scale)]))


def _gaps(gaps: Sequence[str], scale: float) -> list[Block]:
    return [small_print(cut(gap, 300 * scale)) for gap in gaps[:4]]


def _last_lines(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    rest = text[-length:]
    return rest.partition("\n")[2] or rest
