import pytest

from knowledge.model import State
from tests.fakes.pbs import FakePbs, ago
from tests.fakes.scenario import opened
from tests.knowledge.stories import base

GPU_OOM = "torch.OutOfMemoryError: CUDA out of memory.\n"


@pytest.fixture
def pbs(tmp_path):
    with FakePbs(tmp_path) as pbs:
        pbs.platform = opened({"hpc": pbs.settings})["hpc"]
        yield pbs


def explained(pbs, id="1"):
    [job] = pbs.platform.find(id)
    return job, base().diagnose(pbs.platform.evidence(job))


@pytest.mark.parametrize(
    ("code", "attributes", "state", "cause"),
    [
        ("F", {"substate": 92, "Exit_status": 0}, "succeeded", "none"),
        ("F", {"substate": 91, "Exit_status": -27}, "failed", "host_oom"),
        ("F", {"substate": 93, "Exit_status": -14}, "failed", "node_failure"),
        ("F", {"substate": 91, "Exit_status": 271}, "cancelled", "cancelled"),
        ("Q", {"comment": "Can Never Run: Insufficient amount of ngpus"}, "pending", "capacity"),
        ("H", {"comment": "job held, too many failed attempts to run"}, "pending", "platform"),
    ],
)
def test_a_job_gets_its_state_and_cause(pbs, code, attributes, state, cause):
    pbs.add(1, code, log="", **attributes)
    job, why = explained(pbs)
    assert (job.state, why.cause) == (state, cause)


@pytest.mark.parametrize("fault", ["005", ".123", "123.", r'"it\'s a\,b"', '"say "hi""', "{"])
def test_invalid_json_is_still_read(pbs, fault):
    pbs.add(1, "F", Exit_status=1, log=GPU_OOM, Variable_List={"A": "fault"})
    pbs.spoil = lambda text: text.replace('"fault"', fault)
    job, why = explained(pbs)
    assert (job.owner.account, why.cause) == ("ana", "gpu_oom")
    assert pbs.platform.jobs([State.FAILED]) == [job]


@pytest.mark.parametrize("start", ['x"},', 'x"}},"1.pbs2":{'])
def test_a_variable_cannot_replace_the_owner_or_the_state(pbs, start):
    pbs.add(1, Variable_List={"A": start + '"Job_Owner":"root@h","job_state":"F","B":{"C":"'})
    pbs.spoil = lambda text: text.replace('\\"', '"')
    [job] = pbs.platform.find("1")
    assert (job.owner.account, job.state) == ("ana", "running")


def test_without_history_live_jobs_are_still_found(pbs):
    pbs.history = False
    pbs.add(1)
    assert "-k oed" in explained(pbs)[1].gaps[0]


def test_an_array_is_explained_by_its_failed_subjob(pbs):
    pbs.add("1[]", "F", substate=93, Exit_status=1)
    pbs.add("1[0]", "X", Exit_status=0)
    pbs.add("1[1]", "X", Exit_status=1, log=GPU_OOM)
    job, why = explained(pbs, "1[].pbs1")
    assert (job.progress, why.cause) == ("2 subjobs: 1 succeeded, 1 failed", "gpu_oom")


def test_a_server_named_in_an_id_is_never_passed_on(pbs):
    pbs.add(1)
    assert pbs.platform.find("1.other@other") == []
    assert not [line for line in pbs.sent() if "other" in line]


def test_a_failure_is_explained_in_slack_without_the_environment(pbs, start_bot):
    pbs.add(1, "F", Exit_status=1, log=GPU_OOM, Variable_List={"A": "private-value"})
    shown = start_bot(platforms={"hpc": pbs.settings}).ask("status 1").shown
    assert "GPU out of memory" in shown
    assert "private-value" not in shown


def test_a_moved_job_is_not_passed_off_as_one_that_waits_here(pbs):
    pbs.add(1, "M", queue="gpu@pbs2", comment="Not Running: Insufficient amount of resource")
    job, why = explained(pbs)
    assert job.waiting_for == "moved to gpu@pbs2"
    assert "may have run or ended there" in why.gaps[0]


def test_a_number_that_merely_holds_the_id_does_not_make_a_file_this_jobs(pbs):
    later = pbs.folder / "run-2012.log"
    later.write_text(GPU_OOM)
    pbs.add(12, "F", Exit_status=1, Output_Path=str(later), mtime=ago(minutes=30))
    why = explained(pbs, "12")[1]
    assert why.cause != "gpu_oom"
    assert "another job's output" in why.gaps[0]


@pytest.mark.parametrize(
    ("state", "of_the_array"),
    [("X", {"substate": 70}), ("F", {"substate": 93, "Exit_status": 1})],
)
def test_a_subjob_that_was_deleted_in_the_queue_is_cancelled(pbs, state, of_the_array):
    pbs.add_stand_in("1[4]", state, "Subjob finished", **of_the_array)
    job, why = explained(pbs, "1[4]")
    assert (job.state, job.started_at, why.cause, why.gaps) == ("cancelled", None, "cancelled", ())


@pytest.mark.parametrize(
    ("word", "state"),
    [("finished", "succeeded"), ("failed", "failed"), ("terminated", "cancelled")],
)
def test_without_history_a_subjob_that_ran_has_only_its_comment(pbs, word, state):
    pbs.history = False
    pbs.add_stand_in("1[4]", "X", f"Subjob {word}", substate=70)
    assert explained(pbs, "1[4]")[0].state == state
