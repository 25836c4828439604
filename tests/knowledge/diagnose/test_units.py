import pytest

from tests.knowledge.stories import diagnose


@pytest.mark.parametrize(
    ("killed", "words"),
    [
        ("vmem 9126805504 exceeded limit 8589934592", "(8 GiB). It had reached 8.5 GiB."),
        ("mem 600000kb exceeded limit 524288kb", "(512 MiB)"),
        ("walltime 86410 exceeded limit 86400", "limit of 24 hours"),
        ("walltime 70 exceeded limit 60", "limit of 60 seconds"),
    ],
)
def test_bytes_and_seconds_are_shown_in_round_units(killed, words):
    assert words in diagnose(f"=>> PBS: job killed: {killed}\n").explanation
