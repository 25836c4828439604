"""Draws failures and lost GPU-hours by cause, side by side."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from bot.history.totals import Summary
from bot.reports import overview

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

FILENAME = "failures.png"
# These are pixels, at twice the size that Slack shows.
MARGIN, LABELS, PANEL, NUMBER, TOP, ROW, BAR = 40, 400, 480, 130, 150, 48, 30
INK, FAINT, BLUE, ORANGE = "#1d1c1d", "#616061", "#2f6fb5", "#d9822b"


def draw(summary: Summary) -> str:
    """Returns a PNG in base 64. The summary must have at least one failure."""
    from PIL import Image, ImageDraw

    rows, panels = overview.rows(summary), 2 if summary.gpu_hours else 1
    size = (2 * MARGIN + LABELS + panels * PANEL, TOP + len(rows) * ROW + MARGIN // 2)
    image = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(image)
    _write(pen, MARGIN, 50, overview.headline(summary), size=32)
    for number, row in enumerate(rows):
        _write(pen, MARGIN, _middle(number), row.label)
    left = MARGIN + LABELS
    _panel(pen, left, "Failures", [row.failures for row in rows], "{:,}".format, BLUE)
    if summary.gpu_hours:
        lost = [row.gpu_hours for row in rows]
        _panel(pen, left + PANEL, "GPU-hours lost", lost, overview.hours, ORANGE)
    file = io.BytesIO()
    image.save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def _panel(
    pen: ImageDraw,
    left: int,
    title: str,
    values: Sequence[float],
    worded: Callable[[float], str],
    colour: str,
) -> None:
    _write(pen, left, TOP - 28, title, colour=FAINT)
    for number, value in enumerate(values):
        right, middle = left + round((PANEL - NUMBER) * value / max(values)), _middle(number)
        if value:
            pen.rectangle((left, middle - BAR // 2, right + 1, middle + BAR // 2), colour)
        _write(pen, right + 12, middle, worded(value))


def _middle(row: int) -> int:
    return TOP + row * ROW + ROW // 2


def _write(pen: ImageDraw, x: int, y: int, text: str, size: int = 24, colour: str = INK) -> None:
    pen.text((x, y), text, colour, anchor="lm", font_size=size)
