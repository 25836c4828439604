import pytest

from bot.errors import NotAllowed, Refusal
from tests.driver import ANA, HF_TOKEN
from tests.fakes.pbs import FakePbs
from tests.fakes.programs import Failure
from tests.fakes.scenario import opened, scenario_of


@pytest.fixture
def pbs(tmp_path):
    with FakePbs(tmp_path) as pbs:
        pbs.platform = opened({"hpc": pbs.settings})["hpc"]
        yield pbs


@pytest.mark.parametrize("is_plain", [False, True])
@pytest.mark.parametrize(
    ("arguments", "command"),
    [
        ("-l walltime=1:00:00 -N $(id) a.pbs", "qsub -l walltime=1:00:00 -N '$(id)' a.pbs"),
        ("-V -- /bin/train", "qsub -V -- /bin/train"),
        ("-I -q gpu", None),
        ("", None),
    ],
)
def test_a_finished_pbs_job_gets_its_quoted_command(pbs, arguments, command, is_plain):
    variables = {"HF_TOKEN": HF_TOKEN, "PBS_O_WORKDIR": "/my runs", "PBS_O_HOST": "login1"}
    pbs.add(1, "F", Exit_status=1, Submit_arguments=arguments, Variable_List=variables)
    if is_plain:
        pbs.spoil = lambda text: "{"
    by_hand = pbs.platform.how_to_retry(pbs.platform.find("1")[0])
    assert by_hand.command == (command and f"cd '/my runs' && {command}")


def test_a_pbs_job_that_changed_is_not_deleted(pbs):
    pbs.add(1, "Q")
    [job] = pbs.platform.find("1")
    plan = pbs.platform.plan_cancel(job)
    for state, why in (("R", "has changed"), ("M", "has moved"), ("F", "no longer running")):
        pbs.jobs["1.pbs1"]["job_state"] = state
        with pytest.raises(Refusal, match=why):
            pbs.platform.cancel(job, plan)
    assert not [call for call in pbs.calls if call[0] == "qdel"]


def test_a_refused_qdel_names_the_missing_right(pbs):
    def qdel(args):
        raise Failure("qdel: Unauthorized Request  1.pbs1", 159)

    pbs.add(1)
    pbs.qdel = qdel
    [job] = pbs.platform.find("1")
    with pytest.raises(NotAllowed, match="`operators`"):
        pbs.platform.cancel(job, pbs.platform.plan_cancel(job))


def test_how_to_retry_says_why_the_bot_cannot(start_bot, tmp_path):
    with scenario_of("pbs", tmp_path) as it:
        bot = start_bot(platforms=it.platforms)
        explanation = bot.ask(f"status {it.failed}").reply
        assert "would run as me" in bot.click("How to retry", on=explanation, user=ANA).private
