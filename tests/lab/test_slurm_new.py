"""What only the newer Slurm has: restart counts, memory for each GPU, and a second node."""

from pathlib import Path

import pytest

from bot.model import Change, Fix, Remedy
from knowledge.base import KnowledgeBase
from knowledge.model import State
from tests.fakes.scenario import agreed_changes
from tests.lab.slurm import HOG, Lab, as_user

KEY = "k" * 20
KEY_ERROR = """python3 -c '{}["lr"]'"""


@pytest.fixture
def lab(new_slurm_lab, tmp_path):
    lab = Lab(new_slurm_lab, tmp_path)
    yield lab
    lab.run("scancel", *lab.ids.values())


def why(lab, job):
    return KnowledgeBase.load().diagnose(lab.platform.evidence(job))


def test_a_retried_job_keeps_its_identity_and_the_log_of_each_attempt_is_found(lab):
    job = lab.ended(lab.sbatch("twice", f"sleep 1; {KEY_ERROR}", "-o", "run-%j-%r-%S.out"))
    assert lab.platform.retry(job, lab.platform.plan_retry(job, KEY), KEY).uid == job.uid
    remembered = lab.ended(job.id)
    names = [lab.platform.evidence(remembered).logs[0].name]
    lab.forget(job.id)
    [forgotten] = lab.platform.find(job.id)
    names.append(lab.platform.evidence(forgotten).logs[0].name)

    assert {(each.uid, each.attempt) for each in (remembered, forgotten)} == {(job.uid, "2")}
    assert forgotten in lab.platform.jobs([State.FAILED])
    assert names == [path.name for path in Path(lab.work).glob(f"run-{job.id}-1-*")] * 2
    diagnosis = why(lab, forgotten)
    assert (diagnosis.cause, diagnosis.gaps) == ("user_code", ())
    assert "exit code 1" in diagnosis.other_findings[0].explanation


def test_a_job_with_too_little_memory_for_each_gpu_succeeds_with_more(lab):
    job = lab.ended(lab.sbatch("per-gpu", HOG, "--gpus=2", "--mem-per-gpu=150M"))
    plan = lab.platform.plan_fix(job, KEY, Fix(Remedy.MORE_MEMORY))
    assert (job.gpus, plan.changes) == (2, (Change("Memory per GPU", "150M", "300M"),))
    lab.platform.retry(job, plan, KEY)
    assert lab.ended(job.id).state == "succeeded"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (KEY_ERROR, "user_code"),
        (f"srun --het-group=0 true; srun --het-group=1 {HOG}; echo done", "host_oom"),
    ],
    ids=["script", "second-part"],
)
def test_a_heterogeneous_job_is_one_failure_with_one_log(lab, script, cause):
    part = "#SBATCH -n1 -pwide\n"
    Path(lab.work, "parts.sh").write_text(f"#!/bin/sh\n{part}#SBATCH hetjob\n{part}{script}\n")
    id = lab.ids["parts"] = lab.run(*as_user("jd-alice"), "sbatch", "--parsable", "parts.sh")
    second = str(int(lab.ended(id).id) + 1)

    def check():
        [whole], [part] = lab.platform.find(id), lab.platform.find(second)
        assert (whole.state, set(whole.nodes), part.family) == ("failed", {"lab-node", "spare"}, id)
        assert list(agreed_changes(lab.platform, lambda job: job.id in (id, second))) == [id]
        for job in (whole, part):
            diagnosis = why(lab, job)
            assert (diagnosis.cause, diagnosis.gaps) == (cause, ())

    check()
    lab.forget(id, second)
    check()
