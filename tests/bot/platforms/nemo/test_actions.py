import pytest

from bot.errors import ByHand, ConfigError, PlatformDown, Refusal
from bot.model import Change, Fix, Remedy
from knowledge.model import State
from tests.bot.platforms.nemo.test_customizer import NO_FIT, diagnosis, open_on
from tests.driver import ANA, BEN, ON_CALL
from tests.fakes.nemo import CUDA_OOM
from tests.fakes.nemo_platform import FakeNemoPlatform
from tests.fakes.scenario import opened

KEY = "k1" * 10
SMALLER = Fix(Remedy.SMALLER_BATCH)
TOO_FEW = "Batch size 16 cannot be larger than number of samples for validation {}"
TAKEN = "Error: model with name and version, team-a/lora@v1 already exists"


@pytest.mark.parametrize(
    ("samples", "gpus", "batch"), [(15, 1, 8), (8, 1, 8), (1, 1, 1), (15, 3, 12)]
)
def test_the_smaller_batch_fits_the_validation_set_and_the_gpus(nemo, samples, gpus, batch):
    tune = open_on(nemo)
    [job] = tune.find(nemo.add_failed(TOO_FEW.format(samples), gpus=gpus))
    plan = tune.plan_fix(job, KEY, SMALLER)
    assert plan.changes[0] == Change("batch_size", "16", str(batch))
    sent = nemo.jobs[tune.retry(job, plan, KEY).id]["hyperparameters"]
    assert (sent["batch_size"], sent["epochs"]) == (batch, 2)


@pytest.mark.parametrize(
    ("job", "words"),
    [
        ({"detail": TOO_FEW.format(0)}, "Add validation samples"),
        ({"detail": TOO_FEW.format(5), "gpus": 8}, "smallest batch for this config is 8"),
        ({"detail": None, "log": TOO_FEW.format(9)}, "does not say"),
        ({"detail": TOO_FEW.format(9), "hyperparameters": {"batch_size": 4}}, "does not say"),
        ({"detail": CUDA_OOM}, "does not say"),
    ],
)
def test_no_batch_size_is_guessed(nemo, job, words):
    tune = open_on(nemo)
    with pytest.raises(Refusal, match=words):
        tune.plan_fix(*tune.find(nemo.add_failed(**job)), KEY, SMALLER)


def test_each_fix_is_a_button_and_a_gpu_oom_has_none(nemo, start_bot):
    bot = start_bot(platforms={"tune": nemo.settings()})
    buttons = bot.ask(f"status {nemo.add_failed()}").reply.buttons
    assert [label for label in buttons if "Retry" in label] == ["Retry anyway"]
    for label, id, shown in (
        ("Retry with a smaller batch", nemo.add_failed(TOO_FEW.format(9)), "batch_size: 16 → 8"),
        (
            "Retry with a new version",
            nemo.add_failed(TAKEN, output_model="team-a/lora@v1"),
            "@v1-retry-",
        ),
    ):
        request = bot.click(label, on=bot.ask(f"status {id}").reply, user=ANA).reply
        assert shown in request.shown and "starts from the beginning" in request.shown
        assert "Retried as" in bot.click("Approve", on=request, user=ON_CALL).shown
    smaller, renamed = (nemo.jobs[id] for id in nemo.created_jobs())
    assert smaller["hyperparameters"]["batch_size"] == 8
    assert renamed["output_model"].startswith("team-a/lora@v1-retry-")


def test_a_cancelled_job_reads_as_cancelled_by_a_person_on_both_apis(nemo):
    with FakeNemoPlatform() as newer:
        for fake, id in (
            (nemo, nemo.add_running()),
            (nemo, nemo.add_waiting()),
            (nemo, nemo.add_waiting(NO_FIT)),
            (newer, newer.add("tune-1", "active", "step 1")),
        ):
            tune = open_on(fake)
            [job] = tune.find(id)
            tune.cancel(job, plan := tune.plan_cancel(job))
            assert tune.find(id)[0].state is State.CANCELLED
            assert diagnosis(tune, id).cause == "cancelled"
            with pytest.raises(Refusal, match="already ended"):
                tune.cancel(job, plan)


def test_a_job_cancelled_while_it_fit_no_node_reads_as_cancelled(nemo, cluster):
    cluster.add_node("n1", gpus=4)
    tune = open_on(nemo, cluster)
    [job] = tune.find(nemo.add_waiting(gpus=8))
    nemo.set_container_logs(job.id, events=[("FailedScheduling", NO_FIT)])
    tune.cancel(job, tune.plan_cancel(job))
    assert diagnosis(tune, job.id).cause == "cancelled"


def test_the_newer_api_spares_a_job_that_took_the_name_and_leaves_a_retry_to_people():
    with FakeNemoPlatform() as nemo:
        tune = open_on(nemo)
        [job] = tune.find(nemo.add("tune-1", "active"))
        plan = tune.plan_cancel(job)
        nemo.add("tune-1", "active")
        with pytest.raises(Refusal, match="no longer the same run"):
            tune.cancel(job, plan)
        [failed] = tune.find(nemo.add("tune-2", "error"))
        with pytest.raises(ByHand) as refusal:
            tune.plan_retry(failed, KEY)
        assert "/workspaces/nlp/jobs/tune-2 | jq .spec" in refusal.value.command
        assert not tune.remedies(failed)
        assert {call.method for call in nemo.calls} == {"GET"}


def test_a_job_is_cancelled_from_slack(nemo, start_bot):
    bot, id = start_bot(platforms={"tune": nemo.settings()}), nemo.add_running()
    bot.click("Approve", on=bot.ask(f"cancel {id}").reply, user=ON_CALL)
    bot.wait_for_text(f"Cancelled tune/{id}")
    assert nemo.jobs[id]["status"] == "cancelled"


@pytest.fixture
def deployment(cluster):
    template = {"metadata": {"annotations": {"team": "ml"}}, "spec": {"containers": []}}
    thing = {"metadata": {"name": "customizer"}, "spec": {"replicas": 2, "template": template}}
    return cluster.add("apps/v1", "deployments", thing | {"status": rolled(1, 2, 2, 2)})


def rolled(generation, pods, new, ready):
    counts = {"replicas": pods, "updatedReplicas": new, "availableReplicas": ready}
    return {"observedGeneration": generation, **counts}


@pytest.fixture
def platforms(nemo, cluster):
    tune = nemo.settings(runs_on="gpu", deployment="training/customizer")
    return {"gpu": cluster.settings(), "tune": tune}


def test_a_restart_is_complete_only_when_the_new_generation_is_ready(
    nemo, cluster, platforms, deployment
):
    nemo.go_down()
    tune = opened(platforms)["tune"]
    target = tune.plan_restart()
    call = (target.job, target.plan, KEY)
    assert tune.restarted(*call) is None
    cluster.hang_up_after_write = True
    with pytest.raises(PlatformDown):
        tune.restart(*call)
    marks = deployment["spec"]["template"]["metadata"]["annotations"]
    assert {"team", "kubectl.kubernetes.io/restartedAt"} <= set(marks)
    assert len(cluster.patched) == 1
    for status in (rolled(1, 2, 2, 2), rolled(2, 3, 1, 2), rolled(2, 3, 2, 2), rolled(2, 2, 2, 1)):
        deployment["status"] = status
        assert not tune.restarted(*call).is_complete
    deployment["status"] = rolled(2, 2, 2, 2)
    assert tune.restarted(*call).is_complete


@pytest.mark.parametrize(
    ("change", "words"),
    [({"paused": True}, "paused"), ({"replicas": 0}, "zero"), ({"template": {}}, "has changed")],
)
def test_a_deployment_that_changed_is_not_rolled(cluster, platforms, deployment, change, words):
    tune = opened(platforms)["tune"]
    target = tune.plan_restart()
    deployment["spec"] |= change
    with pytest.raises(Refusal, match=words):
        tune.restart(target.job, target.plan, KEY)
    assert cluster.patched == []


def test_a_wrong_deployment_setting_is_named(nemo, platforms):
    with pytest.raises(Refusal, match=r"platforms\.tune\.deployment"):
        opened(platforms)["tune"].plan_restart()
    with pytest.raises(ConfigError, match="namespace/name"):
        open_on(nemo, deployment="customizer")
    with pytest.raises(ConfigError, match="runs_on"):
        open_on(nemo, deployment="nemo/customizer")


def test_a_failed_download_offers_a_restart_only_where_one_is_set_up(
    nemo, start_bot, platforms, deployment
):
    id = nemo.add_failed("Model meta/a errored during download, contact your administrator")
    bot = start_bot(platforms={"tune": nemo.settings()})
    assert "Restart tune" not in bot.ask(f"status {id}").reply.buttons
    bot = start_bot(platforms=platforms)
    request = bot.click("Restart tune", on=bot.ask(f"status {id}").reply, user=BEN)
    assert "Deployment training/customizer on gpu (2 pods)" in request.shown
