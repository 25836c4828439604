import random
from pathlib import Path

import pytest

from handlers.commands import ANSWERS, COMMANDS
from handlers.commands.parsing import Message, intents, parse
from handlers.commands.parsing import vocabulary as known
from tests.driver import GPU_OOM

PLATFORMS = {"hpc": "slurm", "gpu": "kubernetes"}
CHANGING = ["retry 101", "cancel 101", "cleanup", "restart hpc", "pause", "resume", "unwatch 101"]
CHANGING += ["mute 2h", "unmute 3", "lessons withdraw abc", "retry 101 with more time"]
CHANGES = (intents.Retry, intents.Cancel, intents.Cleanup, intents.Restart, intents.Pause)
CHANGES += (intents.Resume, intents.Mute, intents.Unmute, intents.Unwatch, intents.WithdrawLesson)


def read(text, **more):
    return parse(Message(text, PLATFORMS, **more))


def table():
    meaning, rows = None, {}
    for line in Path(__file__).with_name("things_people_type.txt").read_text().splitlines():
        if line.startswith("= "):
            meaning = line[2:]
        elif line and meaning:
            rows.setdefault(meaning, []).append(line.replace("\\n", "\n"))
    return rows.items()


def described(intent):
    fields, job = vars(intent), getattr(intent, "job", intents.WhichJob())
    parts = [
        type(intent).__name__.lower(),
        job.id or ("mine" if job.is_own or fields.get("only_mine") else ""),
        *fields.get("platforms", ()),
        *fields.get("states", ()),
        *fields.get("commands", ()),
        *map(fields.get, ("remedy", "node")),
        f"against {intent.good}" if fields.get("good") else "",
        "all" if fields.get("all") else "",
        str(fields.get("span", "")),
        *(f"{name}={fields[name]}" for name in ("lines", "days") if fields.get(name, 25) != 25),
    ]
    return " ".join(filter(None, parts))


@pytest.mark.parametrize(("meaning", "texts"), table(), ids=[meaning for meaning, _ in table()])
def test_what_people_type_is_understood(meaning, texts):
    def means(intent):
        if isinstance(intent, intents.Refused):
            return meaning.startswith("refused ") and meaning[8:] in intent.why
        return described(intent) == meaning

    assert not {text: read(text).intent for text in texts if not means(read(text).intent)}


def test_every_intent_has_an_answer():
    kinds = {kind for kind in vars(intents).values() if isinstance(kind, type)}
    concrete = {k for k in kinds if issubclass(k, intents.Intent) and not k.__subclasses__()}
    assert concrete == set(ANSWERS)


def test_a_word_that_a_question_makes_no_use_of_is_named():
    assert read("why did 101 fail?").note == ""
    assert "`status 101`, and made no use of `yikes`" in read("yikes, why did 101 fail?").note


@pytest.mark.parametrize("flag", ["--private", "\u2014private", "-p", "privately", "in private"])
def test_privacy_can_be_asked_for_anywhere_outside_a_log(flag):
    for text in (f"{flag} status 101", f"why did 101 fail {flag}?", f"{flag} ```{GPU_OOM}```"):
        assert read(text).wants_privacy, text
    assert not read(f"```run {flag}\n{GPU_OOM}```").wants_privacy
    assert not read(f"{GPU_OOM}python train.py {flag} x\n").wants_privacy


def test_a_wish_for_privacy_that_is_only_half_understood_is_granted():
    assert read("why did 101 fail? don't post it in the channel").wants_privacy
    assert read("send me the logs of 101 directly").wants_privacy
    assert read("logs 101 but not here").wants_privacy
    assert read("dm me the answer", has_files=True).wants_privacy
    assert read(f"keep this private: {GPU_OOM}").wants_privacy


@pytest.mark.parametrize(
    "line",
    [
        "Status: Failed",
        "OUT_OF_MEMORY",
        "The connection to localhost:8080 was refused - did you specify the right host?",
        "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.",
        "Job 41.pbs has exceeded memory allocation on node gpu07",
    ],
)
def test_an_error_that_reads_like_a_sentence_is_first_shown_to_the_rules(line):
    assert read(line).as_a_log.intent == intents.Diagnose()


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("order me a pizza", "`order me a pizza`"),
        ("cancel 101 if it is stuck, or dead", "`if it is stuck, or dead`"),
        ("hi, cancel all my jobs please", "`all my jobs`"),
        ("why did 101 &amp; 102 fail?", "`101 and 102`"),
    ],
)
def test_a_refusal_quotes_what_was_typed(text, quoted):
    assert quoted in read(text).intent.why


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("why did 101 fail, and what's my quota?", "quota"),
        ("show logs for 101 from node 3", "node"),
        ("report on my jobs", "my"),
        ("give me more gpus", "more"),
        ("what failed last night?", "night"),
        ("Why did my job fail on gpu-17", "gpu-17"),
        ("is gpu-04 healthy?", "gpu-04"),
    ],
)
def test_a_known_word_that_the_answer_cannot_honour_is_named_too(text, word):
    assert f"`{word}`" in read(text).note


def test_no_question_or_remark_changes_anything():
    frames = ["should I {}?", "what happens if I {}", "how do I {}?", "did you {}", "don't {}"]
    frames += ["{}?", "&gt; {}", "~{}~", "{}...", "--{}", "<@UBEN> {}", "I might {}"]
    for command in [*CHANGING, "stop watching 101", "unsubscribe"]:
        for text in (frame.format(command) for frame in frames):
            assert not isinstance(read(text).intent, CHANGES), text


def test_no_log_runs_a_command_whatever_its_first_word_or_flags():
    dice = random.Random(15)
    captures = sorted((Path(__file__).parents[2] / "captures").glob("**/*.log"))
    lines = [x for path in captures for x in path.read_text().splitlines() if len(x.split()) > 3]
    assert len(lines) > 50
    for _ in range(600):
        first = dice.choice([*COMMANDS, *CHANGING, "why", "kill"])
        flag = dice.choice(["", "-p", "--private", "--help", "-n 5"])
        log = "\n".join(dice.sample(lines, dice.choice((1, 2, 5, 20))))
        text = f"{dice.choice((first, first.title()))}{dice.choice(' :')} {flag} \n{log}"
        reading = read(dice.choice((text, f"```{text}```")))
        assert isinstance(reading.intent, intents.Diagnose | intents.Refused), text
        one_line = f"{first} {flag} {dice.choice(lines)}"
        assert not isinstance(read(one_line).intent, CHANGES), one_line


def test_extra_words_after_a_command_that_changes_something_are_never_ignored():
    dice = random.Random(15)
    words = "102 not later if unless tomorrow except all --force -f hpc/7 node=n3 dry 64GB why é"
    words += " <@UBEN> <https://example.com/7> memory everything but only never failed maybe"
    for _ in range(1000):
        command, extra = dice.choice(CHANGING), dice.sample(words.split(), dice.randint(1, 3))
        text = dice.choice((" ", "\n", ", ")).join([command, *extra])
        intent = read(text).intent
        if not isinstance(intent, intents.Refused | intents.Diagnose):
            assert (command, extra) == ("mute 2h", ["node=n3"]) and intent.terms, text


def test_only_courtesy_and_words_for_a_job_may_follow_a_command_that_changes_something():
    harmless = known.PLEASE | known.NOW | known.THANKS | known.BESIDE_AN_ID | known.THIS
    harmless |= known.LATEST | {"my", "mine", "again", "hpc", "gpu", "slurm", "kubernetes"}
    for command in CHANGING:
        meant = read(command).intent
        ignored = {word for word in known.EVERYTHING if read(f"{command} {word}").intent == meant}
        assert {word for phrase in ignored - harmless for word in phrase.split()} <= harmless
