"""Scores labelled logs with and without a model: `python -m benchmarks.model FOLDER --config F`."""

from __future__ import annotations

import argparse
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.labelled import BadFolder, Case, cases_in
from bot.config import Config, Model, load_config
from bot.errors import ConfigError, NoOpinion
from bot.jobs import load_knowledge
from bot.opinions.asking import ask
from bot.platforms import settings_for
from knowledge.base import KnowledgeBase, RuleError
from knowledge.model import Cause, Evidence


@dataclass(frozen=True)
class Result:
    case: Case
    by_rules: Cause
    by_model: Cause | None = None
    no_opinion: NoOpinion | None = None
    seconds: float | None = None
    """This is None if the model was not asked."""

    @property
    def with_model(self) -> Cause:
        """Scores a reader who believes every opinion that names a cause."""
        return self.by_rules if self.by_model in (None, Cause.UNKNOWN) else self.by_model


def verdict(case: Case, answer: Cause) -> str:
    is_accepted = answer in (case.cause, *case.also_ok)
    if case.cause is Cause.NONE:
        return "Quiet" if is_accepted else "False alarms"
    if is_accepted:
        return "Right"
    return "Unknown" if answer is Cause.UNKNOWN else "Wrong"


def judge(
    case: Case, evidence: Evidence, base: KnowledgeBase, model: Model, *, ask_all: bool
) -> Result:
    diagnosis = base.diagnose(evidence)
    is_wanted = diagnosis.cause is not Cause.NONE if ask_all else base.is_unsure(diagnosis)
    if not (is_wanted and diagnosis.digest):
        return Result(case, diagnosis.cause)
    start = time.monotonic()
    try:
        opinion = ask(model, diagnosis.digest, diagnosis, base.redact)
    except NoOpinion as error:
        return Result(case, diagnosis.cause, no_opinion=error, seconds=time.monotonic() - start)
    return Result(case, diagnosis.cause, opinion.cause, seconds=time.monotonic() - start)


def line_about(result: Result) -> str:
    line = f"{result.case.id}: labelled {result.case.cause}, rules {result.by_rules}"
    if result.seconds is None:
        return f"{line}, model not asked"
    return f"{line}, model ({result.seconds:.1f} s): {result.by_model or result.no_opinion}"


def summary(results: Sequence[Result]) -> str:
    healthy = sum(result.case.cause is Cause.NONE for result in results)
    without = Counter(verdict(result.case, result.by_rules) for result in results)
    with_model = Counter(verdict(result.case, result.with_model) for result in results)
    lines = [
        f"Failed jobs: {len(results) - healthy}. Healthy jobs: {healthy}.",
        f"{'':14}{'Rules alone':>12}{'With the model':>16}",
        *(
            f"{name:14}{without[name]:12}{with_model[name]:16}"
            for name in ("Right", "Wrong", "Unknown", "False alarms")
        ),
    ]
    seconds = [result.seconds for result in results if result.seconds is not None]
    if not seconds:
        return "\n".join([*lines, "The model was never asked. Try --ask-all or --forget-rules."])
    opinions = [verdict(result.case, result.by_model) for result in results if result.by_model]
    lost = Counter(result.no_opinion.outcome for result in results if result.no_opinion)
    lines += [
        f"Asked: {len(seconds)}. Opinions: {len(opinions)}, of which {opinions.count('Right')} "
        f"right. Dropped: {lost['dropped']}. No answer: {lost['failed']}.",
        f"Seconds for a request: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}.",
    ]
    return "\n".join(lines)


def forgetful(config: Config) -> KnowledgeBase:
    """Disables each rule that knows an error, and keeps the guesses from an exception's type."""
    base = load_knowledge(config)
    knowing = [rule.id for rule in base.rules if rule.cause is not Cause.NONE and not rule.is_guess]
    rules = config.rules.model_copy(update={"disabled": [*config.rules.disabled, *knowing]})
    return load_knowledge(config.model_copy(update={"rules": rules}))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="holds cases.jsonl and logs/")
    add("--config", type=Path, required=True, metavar="FILE", help="names the model")
    add("--ask-all", action="store_true", help="ask about every failure, as the button does")
    add("--forget-rules", action="store_true", help="treat every error as one that no rule knows")
    add("--sample", type=int, metavar="N", help="score only N cases, drawn at random")
    add("--seed", type=int, default=0, help="decides which cases are drawn")
    options = parser.parse_args()
    if options.sample is not None and options.sample < 1:
        parser.error("--sample must be at least 1")
    return options


def main() -> None:
    options = arguments()
    try:
        cases = list(cases_in(options.folder).items())
        config = load_config(options.config, settings_for)
        if not config.model:
            sys.exit(f"{options.config} names no model. Add `model`, with its `url` and `name`.")
        base = forgetful(config) if options.forget_rules else load_knowledge(config)
    except (BadFolder, ConfigError, RuleError) as error:
        sys.exit(str(error))
    if options.sample:
        cases = random.Random(options.seed).sample(cases, min(options.sample, len(cases)))
    results = []
    for case, evidence in cases:
        results.append(judge(case, evidence, base, config.model, ask_all=options.ask_all))
        print(line_about(results[-1]), flush=True)
    print(f"\n{summary(results)}")
    asked = [result.no_opinion for result in results if result.seconds is not None]
    if asked and all(error and error.outcome == "failed" for error in asked):
        sys.exit(f"The model never answered, so this does not score it. {asked[-1]}")


if __name__ == "__main__":
    main()
