"""Checks that the model answers, by asking it about a made-up log."""

from bot.config import Model
from bot.errors import NoOpinion
from bot.opinions.asking import ask
from handlers.doctor.results import Results, failed, ok, warning
from knowledge.model import Cause, Diagnosis, Digest, Quote
from knowledge.redaction import Redactor

LINE = Quote("train.log", 1, "OSError: [Errno 28] No space left on device: '/scratch/model.pt'")


def check(model: Model) -> Results:
    diagnosis = Diagnosis(Cause.UNKNOWN, "Failed", "No rule knows this error.")
    try:
        ask(model, Digest((LINE,), model.max_characters), diagnosis, Redactor())
    except NoOpinion as error:
        is_down = error.outcome == "failed"
        yield failed(str(error)) if is_down else warning(f"{error} Another model may do better.")
    else:
        yield ok(f"{model.name} gives a well-formed opinion on a made-up log.")
