import pytest

from bot.errors import ConfigError, Refusal, Rejected
from tests.driver import ANA, ON_CALL
from tests.fakes import ray as fake_ray
from tests.fakes.kubernetes import ago
from tests.fakes.pharia import CLUSTER, fake_pharia
from tests.fakes.scenario import opened

KEY = "a1" * 10
TIMED_OUT = {
    "message": "Job supervisor actor failed to start within 900.0 seconds.",
    "error_type": "JOB_SUPERVISOR_ACTOR_START_TIMEOUT",
    "driver_exit_code": None,
    "driver_node_id": None,
    "job_id": None,
}


@pytest.fixture
def site():
    with fake_pharia() as site:
        yield site


@pytest.fixture(params=[{"kind": "pharia"}, {"kind": "ray", "ray_cluster": CLUSTER}], ids=str)
def platforms(site, request):
    return site.platforms("it", **request.param)


@pytest.fixture
def platform(platforms):
    return opened(platforms)["it"]


def test_a_restart_is_complete_only_when_a_pod_with_a_new_uid_is_ready(site, platform):
    site.ray.add_job("live", "RUNNING")
    site.ray.add_job("old", "FAILED")
    site.ray.add_pending_job("waiting", {"GPU": 1})
    site.add_unscheduled_worker("gpu", "no node")
    target = platform.plan_restart()
    step = (target.job, target.plan, KEY)
    assert [job.id for job in target.plan.ends] == ["live", "waiting"]
    assert "another IP address" not in str(target.plan.notes)
    assert platform.restarted(*step) is None

    platform.restart(*step)
    assert site.kubernetes.deleted == [f"pods/{CLUSTER}-head"]
    assert not platform.restarted(*step).is_complete
    new = site.add_head(is_ready=False)
    assert not platform.restarted(*step).is_complete
    new["status"]["conditions"][0]["status"] = "True"
    assert platform.restarted(*step).is_complete


def test_an_old_pod_that_is_ready_while_it_shuts_down_is_no_proof(site, platform):
    target = platform.plan_restart()
    site.head["metadata"]["deletionTimestamp"] = ago(0)
    progress = platform.restarted(target.job, target.plan, KEY)
    assert (progress.is_complete, "shutting down" in progress.words) == (False, True)


def test_a_head_that_was_replaced_under_the_same_name_is_spared(site, platform):
    target = platform.plan_restart()
    site.head["metadata"]["uid"] = "another"
    with pytest.raises(Rejected):
        platform.restart(target.job, target.plan, KEY)
    assert site.kubernetes.deleted == []


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda site: site.add_head("second"), "2 head pods"),
        (lambda site: site.head["metadata"]["labels"].clear(), "no head pods"),
        (lambda site: site.head["metadata"].pop("ownerReferences"), "bring it back"),
        (lambda site: site.head["metadata"].update(deletionTimestamp=ago(0)), "already"),
    ],
)
def test_only_a_single_head_that_will_come_back_is_restarted(site, platform, spoil, words):
    spoil(site)
    with pytest.raises(Refusal, match=words):
        platform.plan_restart()


def test_a_head_that_does_not_answer_can_be_restarted_with_a_warning(site, platform):
    site.ray.go_down()
    target = platform.plan_restart()
    assert "cannot ask Ray for its jobs" in target.plan.notes[-1]
    site.kill_head(is_back=False)
    assert platform.plan_restart() == target
    platform.restart(target.job, target.plan, KEY)
    site.add_head()
    assert "does not answer me yet" in platform.restarted(target.job, target.plan, KEY).words


def test_jobs_whose_logs_were_promised_are_not_ended_while_ray_is_silent(site, platform):
    site.ray.add_job("live", "RUNNING")
    target = platform.plan_restart()
    site.ray.go_down()
    with pytest.raises(Refusal, match="Ask again"):
        platform.restart(target.job, target.plan, KEY)
    assert site.kubernetes.deleted == []


def test_a_dashboard_that_may_belong_to_another_cluster_is_pointed_out(site, platform):
    site.head["status"]["podIPs"] = [{"ip": "10.0.0.99"}]
    assert "another IP address" in str(platform.plan_restart().plan.notes)


def test_ray_never_guesses_which_cluster_is_its_own(site):
    with pytest.raises(ConfigError, match="ray_cluster"):
        opened(site.platforms(kind="ray"))
    with pytest.raises(Refusal, match="runs_on"):
        opened({"ray": site.ray.settings()})["ray"].plan_restart()


def test_a_head_that_starts_no_jobs_is_restarted_from_the_diagnosis(start_bot, site, platforms):
    bot = start_bot(platforms=platforms)
    site.ray.add_supervisor(site.ray.add_job("tune", "FAILED", **TIMED_OUT))
    bot.click("Restart it", on=bot.ask("status tune").reply, user=ANA)
    bot.click("Approve", on=bot.wait_for_text("can approve this"), user=ON_CALL)
    bot.wait_for_text("I will say when it is ready")
    site.add_head("head-2")
    assert "is ready" in bot.wait_for_text("head-2").shown


@pytest.mark.parametrize("reason", ["resources", "environment", "recovered"])
def test_a_timeout_with_another_explanation_is_not_blamed_on_the_head(site, platform, reason):
    environment = {"pip": ["torch"]} if reason == "environment" else None
    site.ray.add_job("tune", "FAILED", runtime_env=environment, **TIMED_OUT)
    site.ray.add_supervisor("tune", {"GPU": 8} if reason == "resources" else {})
    if reason == "recovered":
        site.ray.add_job("later", "RUNNING", start_time=fake_ray.ago(5))
    facts = platform.evidence(*platform.find("tune")).facts
    assert [fact.name for fact in facts] == ["error_type"]
