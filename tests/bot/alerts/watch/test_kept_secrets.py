from knowledge.model import State
from tests.bot.jobs.test_secrets import KEY, LOG


def test_kept_evidence_hides_a_secret_that_was_labelled_long_before_its_end(watch, shop):
    bot = watch()
    shop.put("train", State.RUNNING, LOG, setbacks=1)
    [(stored,)] = bot.wait_until(lambda: bot.rows("SELECT logs FROM kept_evidence"))
    assert "cannot use [redacted]" in str(stored) and KEY not in str(stored)
