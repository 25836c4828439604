import pytest
from hypothesis import strategies as st

from bot.jobs import typed_ids
from handlers.commands import COMMANDS, pasted
from handlers.tasks import FAULT
from knowledge.model import State
from tests.driver import ANA, GPU_OOM, ON_CALL
from tests.fakes.scenario import opened
from tests.fakes.workshop import SETTINGS, Workshop
from tests.fuzz.fuzzing import RANDOM, fuzz, mutants, mutated

SLACKS_LONGEST = 40_000
LINKS = [
    "<https://k8s.example.com/#/log/training/train-7/pod?a=b|train-7>",
    "<https://det.example.com/det/experiments/42/trials/97/logs>",
    "https://grafana.example.com/d/x?var-namespace=training&amp;var-pod=train-7",
    "<https://jobs.example.com/training/train-7/view>",
    "<http://8812.pbs1.org|8812.pbs1.org> please <@UANA>",
]
ARGUMENTS = [
    *("failed", "shop/running", "failed 50", "failed all", "shop", "2h", "30d", "1", "all", ""),
    *("1.5h platform:shop", "2 hours cause=gpu_oom", "1w owner ana", "export", "failed -p"),
    *(f"```{GPU_OOM}```", "```resources:\n  slots_per_trial: 6```", *LINKS),
]
PLATFORMS = opened(
    {
        "gpu": {"kind": "kubernetes", "link": "https://jobs.example.com/{namespace}/{id}/view"},
        "det": {"kind": "determined", "url": "https://det.example.com", "token": "unused"},
        "ray": {"kind": "ray", "url": "https://ray.example.com"},
    }
)


@fuzz(400, text=st.text() | mutants([*LINKS, *ARGUMENTS], ["&lt;", "%2F", "["], SLACKS_LONGEST))
def test_any_text_is_read_as_a_few_ids(text):
    """Reading an id contacts no platform."""
    assert len(typed_ids.candidates(text, PLATFORMS)) <= 4
    assert len(pasted.as_typed(text)) <= len(text)


@pytest.mark.filterwarnings("ignore:Do not use the `random` module")  # the bot's threads do
def test_any_command_is_answered(start_bot):
    shop = Workshop()
    shop.add("failed", log=GPU_OOM)
    shop.add("running", State.RUNNING, log="step 1")
    bot = start_bot(platforms={"shop": SETTINGS}, opened=shop.opened)

    @fuzz(60, dice=RANDOM)
    def ask(dice):
        name = dice.choice([name for name in COMMANDS if name != "pause"])
        rest = dice.choice(ARGUMENTS[: dice.choice((8, 15, None))])
        text = f"{name} {mutated(dice, rest, ARGUMENTS)}"[:SLACKS_LONGEST]
        answer = bot.ask(text, user=dice.choice((ANA, ON_CALL)))
        assert answer.messages and FAULT not in answer.shown, ascii(text[:300])

    ask()
