import pytest

from bot.errors import ByHand, NotAllowed, PlatformDown, Refusal, Rejected
from knowledge.model import State
from tests.bot.platforms.determined.test_platform import diagnosis
from tests.driver import ANA, ON_CALL

KEY = "k1" * 10


def planned(det, id):
    [job] = det.find(id)
    return job, det.plan_retry(job, KEY), KEY


@pytest.mark.parametrize(("checkpoints", "resumes"), [(0, None), (2, True)])
def test_a_retry_is_a_new_attempt_under_the_same_id(master, det, checkpoints, resumes):
    id = master.add_failed()
    master.trials[97]["checkpointCount"] = checkpoints
    job, plan, _ = call = planned(det, id)
    assert (plan.resumes, det.find_retry(*call), master.continued) == (resumes, None, [])
    new = det.retry(*call)
    assert (new.uid, new.state) == (job.uid, State.PENDING) and new.attempt != job.attempt


def test_a_trial_goes_through_its_experiment_and_the_plan_says_so(master, det):
    master.add("COMPLETED")
    master.experiments[42]["searcherType"] = "grid"
    master.trials[master.add_trial(42, "ERROR")]["checkpointCount"] = 1
    master.add_trial(42, "ERROR")
    _, plan, _ = call = planned(det, "trial-98")
    notes = " ".join(plan.notes)
    assert "goes through exp-42" in notes and "2 unfinished trials" in notes
    assert plan.resumes is None and "no checkpoint for 1 of those" in notes
    assert det.retry(*call).id == "exp-42"


@pytest.mark.parametrize(
    ("experiment", "trial", "error", "words"),
    [
        ({"searcherType": "adaptive_asha"}, "ERROR", ByHand, "Fork"),
        ({"unmanaged": True}, "ERROR", ByHand, "only records"),
        ({"searcherType": "random"}, "COMPLETED", Refusal, "nothing to continue"),
        ({"state": "STATE_RUNNING"}, "ERROR", Refusal, "has not ended"),
        ({"state": "STATE_DELETING"}, "ERROR", Refusal, "being deleted"),
    ],
)
def test_what_cannot_be_continued_is_refused_with_the_reason(
    master, det, experiment, trial, error, words
):
    master.add_failed()
    master.experiments[42] |= experiment
    master.trials[97]["state"] = f"STATE_{trial}"
    with pytest.raises(error, match=words):
        planned(det, "trial-97")


def test_an_experiment_that_was_edited_or_ran_again_is_not_continued(master, det):
    id = master.add_failed()
    for change in (lambda: master.configs[42].update(a=1), lambda: master.set_state(42, "ERROR")):
        call = planned(det, id)
        change()
        with pytest.raises(Refusal, match="changed"):
            det.retry(*call)
    assert master.continued == []


def test_losing_a_race_to_continue_is_a_plain_refusal(master, det):
    id = master.add_failed()
    master.experiments[42]["endTime"] = None
    with pytest.raises(Rejected, match="non terminal state"):
        det.retry(*planned(det, id))


def test_a_lost_reply_continues_once_and_is_found_even_after_another_failure(master, det):
    call = planned(det, master.add_failed())
    master.lose_next_reply = True
    with pytest.raises(PlatformDown):
        det.retry(*call)
    assert (master.continued, det.find_retry(*call).state) == ([42], State.PENDING)
    master.set_state(42, "ERROR")
    assert det.find_retry(*call).state is State.FAILED


@pytest.mark.parametrize("id", ["exp-42", "trial-97"])
@pytest.mark.parametrize("state", ["RUNNING", "QUEUED", "PAUSED"])
def test_a_cancel_is_graceful_and_reads_as_a_persons(master, det, id, state):
    master.add(state, log="RuntimeError: Connection reset by peer")
    [job] = det.find(id)
    det.cancel(job, plan := det.plan_cancel(job))
    assert master.calls[-1].path == "/api/v1/experiments/42/cancel"
    assert diagnosis(det, id).cause == "cancelled"
    with pytest.raises(Refusal, match="already ended"):
        det.cancel(job, plan)


def test_cancelling_one_trial_never_ends_its_search(master, det):
    master.add("RUNNING")
    master.experiments[42]["searcherType"] = "grid"
    with pytest.raises(Refusal, match="det trial kill 97"):
        det.plan_cancel(*det.find("trial-97"))
    assert "whole search" in det.plan_cancel(*det.find("exp-42")).notes[0]


def test_not_found_on_a_write_is_told_as_a_missing_right(master, det):
    master.may_edit = False
    [job] = det.find(master.add("RUNNING"))
    with pytest.raises(NotAllowed, match="may not edit"):
        det.cancel(job, det.plan_cancel(job))
    with pytest.raises(NotAllowed, match="may not edit"):
        det.retry(*planned(det, master.add_failed()))


def test_an_experiment_is_continued_followed_and_cancelled_from_slack(master, start_bot):
    bot, id = start_bot(platforms={"det": master.settings()}), master.add_failed()
    master.trials[97]["checkpointCount"] = 3
    request = bot.ask(f"retry {id}").messages[-1]
    assert "goes on from its last checkpoint" in request.shown
    assert f"Queued again as det/{id}" in bot.click("Approve", on=request, user=ANA).shown
    bot.click("Approve", on=bot.ask(f"cancel {id}").reply, user=ON_CALL)
    bot.wait_for_text(f"Cancelled det/{id}")
    bot.wait_for_text("The retry did not finish")
    assert master.continued == [42]
