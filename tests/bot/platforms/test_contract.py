"""What holds for every kind of platform."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import NotAllowed, PlatformDown
from bot.platforms import KINDS
from bot.platforms.protocol import HasLastOutput
from knowledge.model import State
from tests.fakes.scenario import agreed_changes, opened, scenario_of
from tests.knowledge.stories import base


@pytest.fixture(params=KINDS)
def scenario(request, tmp_path):
    with scenario_of(request.param, tmp_path) as scenario:
        yield scenario


@pytest.fixture
def platform(scenario):
    return opened(scenario.platforms)["it"]


def test_opening_a_platform_contacts_nothing(scenario, platform):
    assert scenario.sent() == []


@pytest.mark.parametrize("state", ["failed", "running", "pending"])
def test_a_job_is_found_in_its_state_and_again_by_its_own_id(scenario, platform, state):
    [job] = platform.find(getattr(scenario, state))
    [again] = platform.find(job.id)
    assert (job.platform, job.state) == ("it", state)
    assert (again.uid, again.attempt) == (job.uid, job.attempt)
    assert job.submitted_at.tzinfo is not None


def test_a_failed_job_has_its_owner_and_its_end(scenario, platform):
    [job] = platform.find(scenario.failed)
    assert job.owner.account == scenario.owner
    assert job.ended_at >= job.submitted_at


def test_the_evidence_of_a_failed_job_leads_to_its_cause(scenario, platform):
    [job] = platform.find(scenario.failed)
    evidence = platform.evidence(job)
    assert (evidence.platform, evidence.state) == (platform.settings.kind, State.FAILED)
    assert base().diagnose(evidence).cause == scenario.cause


def test_a_healthy_job_has_no_cause(scenario, platform):
    [job] = platform.find(scenario.running)
    assert base().diagnose(platform.evidence(job)).cause == "none"


def test_jobs_are_listed_by_state_and_owner_under_the_same_identity(scenario, platform):
    [failed] = platform.find(scenario.failed)
    [pending] = platform.find(scenario.pending)
    listed = platform.jobs([State.FAILED], [scenario.owner])
    assert (failed.id, failed.uid, failed.attempt) in [(j.id, j.uid, j.attempt) for j in listed]
    assert {job.state for job in listed} == {State.FAILED}
    assert pending.uid in [job.uid for job in platform.jobs([State.PENDING])]
    assert platform.jobs(list(State), ["nobody-at-all"]) == []


def test_changes_hold_each_job_as_it_is_found(scenario, platform):
    listed = agreed_changes(platform)
    for state in ("failed", "running", "pending"):
        [job] = platform.find(getattr(scenario, state))
        seen = listed[job.id]
        assert (seen.state, seen.owner, seen.ended_at) == (state, job.owner, job.ended_at)
        assert not seen.is_interactive


def test_changes_hold_live_jobs_however_old_and_no_old_endings(platform):
    listed = platform.changes(datetime.now(UTC) + timedelta(days=2))
    assert sorted(job.state for job in listed) == ["pending", "running"]


def test_changes_make_no_call_for_any_one_job(scenario, platform):
    def cost():
        before = len(scenario.sent())
        listed = platform.changes(datetime.now(UTC) - timedelta(hours=1))
        return len(listed), len(scenario.sent()) - before

    cost()  # logs in, and learns what is not installed
    jobs, calls = cost()
    for number in range(30):
        scenario.add_failed(number)
    assert cost() == (jobs + 30, calls)


def test_last_output_moves_when_the_job_prints_and_only_then(scenario, platform):
    assert isinstance(platform, HasLastOutput) == bool(scenario.print)
    if scenario.print:
        [job], [ended] = platform.find(scenario.running), platform.find(scenario.failed)
        scenario.print("private words\n")
        first = platform.last_output(job)
        assert platform.last_output(job) == first
        scenario.print("private words\n")
        second = platform.last_output(job)
        assert second.mark != first.mark
        assert "private" not in second.mark
        assert all(time <= datetime.now(UTC) for time in second.times)
        assert platform.last_output(ended) is None


def test_no_such_job_is_no_error(scenario, platform):
    assert platform.find(scenario.unknown) == []


@pytest.mark.parametrize(
    "id",
    ["../../odd", "--odd", "1;odd", "$(odd)", "odd?x=1", "odd one", "odd\n1", "odd,1", "%2Fodd"],
)
def test_an_id_that_no_platform_issues_is_never_sent(scenario, platform, id):
    assert platform.find(id) == []
    assert not [line for line in scenario.sent() if "odd" in line]


@pytest.mark.parametrize("id", ["", ".", "..", "/", "a/b/c/d", "9" * 5000, "\u0663"])
def test_a_degenerate_id_finds_nothing(platform, id):
    assert platform.find(id) == []


def test_a_platform_that_is_down_says_so(scenario, platform):
    scenario.go_down()
    with pytest.raises(PlatformDown, match=r"\bit\b"):
        platform.find(scenario.failed)
    with pytest.raises(PlatformDown):
        platform.jobs([State.FAILED])
    with pytest.raises(PlatformDown):
        platform.changes(datetime.now(UTC))


def test_a_refusal_is_not_taken_for_an_outage_or_a_missing_job(scenario, platform):
    scenario.refuse()
    with pytest.raises(NotAllowed, match=r"\bit\b"):
        platform.find(scenario.failed)


def test_an_outage_while_gathering_evidence_never_looks_like_health(scenario, platform):
    [job] = platform.find(scenario.failed)
    scenario.go_down()
    with suppress(PlatformDown):
        diagnosis = base().diagnose(platform.evidence(job))
        assert diagnosis.cause != "none"
