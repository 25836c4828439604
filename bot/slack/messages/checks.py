"""Shows what the checks found in a file."""

from __future__ import annotations

from bot.model.wording import cut, one_line
from bot.slack.blocks import Block, Bold, Content, fallback, fitted, paragraph, prose, small_print
from knowledge.checks import Problem, Report

MAX_FINDINGS = 10


def report(checked: Report) -> Content:
    return fitted(lambda scale: _report(checked, scale))


def _report(checked: Report, scale: float) -> Content:
    light, name = "🟠" if checked.findings else "✅", one_line(checked.source, 100)
    opening = (f"{light} ", Bold(name), f": {checked.verdict}")
    shown = checked.findings[: max(round(MAX_FINDINGS * scale), 1)]
    blocks = [paragraph(*opening), *(_finding(problem, scale) for problem in shown)]
    if rest := len(checked.findings) - len(shown):
        blocks.append(small_print(f"And {rest} more. `jobdoctor check FILE` lists them."))
    blocks += [small_print(cut(gap, 500 * scale)) for gap in checked.gaps[:5]]
    return Content(fallback(*opening), blocks)


def _finding(problem: Problem, scale: float) -> Block:
    title = one_line(problem.title.replace("`", ""), 150)
    place = f" ({one_line(problem.place, 100)})" if problem.place else ""
    explanation = prose(cut(problem.full_explanation, 1800 * scale))
    steps = prose(cut(" ".join(problem.fix), 800 * scale))
    return paragraph(Bold(title), f"{place}\n", *explanation, "\n→ ", *steps)
