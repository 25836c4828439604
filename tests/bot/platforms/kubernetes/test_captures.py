"""Every failure that was recorded on a real cluster."""

import pytest

from tests.fakes.kubernetes import CAPTURES, EXPECTED, FakeKubernetes
from tests.fakes.scenario import opened
from tests.knowledge.stories import base


def test_every_capture_has_an_expected_answer():
    assert {path.stem for path in CAPTURES.iterdir()} == set(EXPECTED)


@pytest.fixture(scope="module")
def platform():
    with FakeKubernetes() as cluster:
        for case in EXPECTED:
            cluster.load_capture(case)
        yield opened({"gpu": cluster.settings()})["gpu"]


@pytest.mark.parametrize("case", EXPECTED)
def test_a_recorded_job_gets_its_state_and_cause(platform, case):
    [job] = platform.find(case)
    diagnosis = base().diagnose(platform.evidence(job))
    assert (job.state, diagnosis.cause) == EXPECTED[case]
    assert job.submitted_at <= (job.started_at or job.submitted_at)


def test_a_list_says_the_same_of_each_job_as_a_look_up(platform):
    listed = platform.jobs({state for state, _ in EXPECTED.values()})
    assert listed == [platform.find(case)[0] for case in EXPECTED]


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("image-pull", "ImagePullBackOff"),
        ("missing-configmap-volume", 'configmap "train-config" not found'),
        ("missing-secret", 'secret "hf-token" not found'),
        ("pvc-unbound", "unbound immediate PersistentVolumeClaims"),
        ("quota", "exceeded quota: gpus"),
        ("unschedulable-gpu", "1 Insufficient nvidia.com/gpu"),
    ],
)
def test_a_stuck_job_says_what_it_waits_for(platform, case, words):
    [job] = platform.find(case)
    assert words in job.waiting_for
    assert job.started_at is None


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("oom", "32Mi"),
        ("deadline", "25 s"),
        ("pvc-unbound", "fast-nfs"),
        ("quota", "waiting will not help"),
        ("evicted-storage", "already removed this container's log"),
        ("onfailure-pods-deleted", "No failed pod of this job is left"),
    ],
)
def test_the_diagnosis_holds_the_detail_that_matters(platform, case, words):
    [job] = platform.find(case)
    diagnosis = base().diagnose(platform.evidence(job))
    assert words in " ".join([diagnosis.explanation, *diagnosis.gaps])
