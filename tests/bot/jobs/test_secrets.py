"""A job labels a secret once, at the top of its log, and prints it bare much later."""

import random

from tests.knowledge.stories import steps

KEY = random.Random(1).randbytes(20).hex()
LOG = f"+ export WANDB_API_KEY={KEY}\n{steps(25_000)}ValueError: cannot use {KEY}\n"


def test_neither_the_explanation_nor_the_log_shows_it(bot, cluster):
    cluster.add_failed_job("train-7", log=LOG)
    [file] = bot.ask("logs train-7 all").reply.files
    for text in (bot.ask("status train-7").shown, bot.ask("logs train-7").shown, file.text):
        assert "cannot use [redacted]" in text and KEY not in text
