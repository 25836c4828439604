from datetime import timedelta

import pytest

from bot.errors import Refusal
from bot.model import durations


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("0d", 0), ("5m", 5), ("7 d", 10080), ("1h30m", 90), ("1.5 hours", 90), ("2w", 20160)],
)
def test_a_duration_is_the_sum_of_its_parts(text, minutes):
    assert durations.parse(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize("text", ["", "7", "1M", "1mo", "-1d", "2h ago", "2h 3h", "999999w" * 500])
def test_an_unclear_duration_is_not_guessed_at(text):
    assert durations.parse(text) is None


def test_periods_are_read_as_people_write_them():
    periods = ("", "30d", "30", "2W", "last 3 days", "week", "month", "1w3d")
    assert list(map(durations.days_in, periods)) == [7, 30, 30, 14, 3, 7, 30, 10]
    for period in ("0d", "-1d", "24h", "1m", "1.5d", "9" * 5000, "last"):
        with pytest.raises(Refusal, match="whole days or weeks"):
            durations.days_in(period)
