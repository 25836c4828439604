from datetime import timedelta

import pytest

from bot.errors import NotAllowed, Refusal, Rejected
from bot.model import PROTECT
from tests.bot.platforms.nemo.test_customizer import ID, UNBOUND, add_waiting_pod, open_on
from tests.driver import BEN, ON_CALL
from tests.fakes.kubernetes import reference_to
from tests.fakes.nemo import MODEL_CACHE, TRAINING, add_training_job

ANY_AGE, A_DAY, CLAIMS = timedelta(0), timedelta(days=1), "persistentvolumeclaims"


@pytest.fixture
def cache(cluster):
    return cluster.add("v1", CLAIMS, {"metadata": {"name": MODEL_CACHE}})


@pytest.fixture
def tune(nemo, cluster, cache):
    return open_on(nemo, cluster)


def listed(tune, age=ANY_AGE):
    return [target.job.id for target in tune.stale(age)]


def test_a_cleanup_frees_the_claim_and_the_pods_of_an_ended_job(nemo, cluster, tune):
    id = nemo.add_failed(id=ID, age=timedelta(days=90))
    add_training_job(cluster, id, creationTimestamp=nemo.jobs[id]["created_at"])
    [target] = tune.stale(A_DAY)
    held = f"PVC {ID.lower()}-pvc (100Gi)"
    assert (target.plan.holds, target.plan.warning) == ((held, "1 pod"), None)
    assert tune.cleaned(target.job, target.plan) is None
    tune.clean(target.job, target.plan)
    done = tune.cleaned(target.job, target.plan)
    assert done.is_complete and f"Freed {held}" in done.words
    assert (cluster.names(CLAIMS), cluster.names("pods")) == ([MODEL_CACHE], [])


def test_a_cleanup_saves_the_pod_logs_of_a_job_that_succeeded(start_bot, nemo, cluster):
    id = nemo.add_completed(age=timedelta(days=90))
    *_, pod = add_training_job(cluster, id, creationTimestamp=nemo.jobs[id]["created_at"])
    done = {"name": "main", "state": {"terminated": {"exitCode": 0}}}
    pod["status"] = {"phase": "Succeeded", "containerStatuses": [done]}
    cluster.logs[pod["metadata"]["name"], "main", False] = (200, "loss 0.02\n")
    bot = start_bot(platforms={"gpu": cluster.settings(), "tune": nemo.settings(runs_on="gpu")})
    bot.click("Approve", on=bot.ask("cleanup", BEN).public[-1], user=ON_CALL)
    assert "loss 0.02" in bot.rows("SELECT text FROM saved_logs")[0][0]


def test_live_unknown_and_protected_jobs_are_never_stale(nemo, cluster, tune):
    unsure = [nemo.add(status, TRAINING) for status in ("unknown", "cancelling")]
    marked = nemo.add_failed(custom_fields={PROTECT: True})
    for id in (nemo.add_running(), nemo.add_waiting(UNBOUND), *unsure, marked, "cust-elsewhere"):
        add_training_job(cluster, id)
    for position in range(3):
        thing = add_training_job(cluster, nemo.add_failed())[position]
        thing["metadata"]["annotations"] = {PROTECT: "true"}
    add_training_job(cluster, stale := nemo.add_completed())
    assert listed(tune) == [stale]


def test_a_job_that_would_take_a_shared_claim_with_it_is_not_stale(nemo, cluster, tune, cache):
    owner, *_ = add_training_job(cluster, nemo.add_failed())
    cache["metadata"]["ownerReferences"] = [reference_to(owner)]
    assert listed(tune) == []
    _, claim, _ = add_training_job(cluster, nemo.add_failed(id=ID))
    assert listed(tune) == [ID]
    volumes = [{"persistentVolumeClaim": {"claimName": claim["metadata"]["name"]}}]
    rescue = {"metadata": {"name": f"rescue-{ID.lower()}"}, "spec": {"volumes": volumes}}
    cluster.add("v1", "pods", rescue)
    assert listed(tune) == []


def test_weights_that_may_exist_nowhere_else_bring_a_warning(nemo, cluster, tune):
    at_risk = {
        nemo.add_upload_failed(),
        nemo.add("cancelled", [*TRAINING, "TrainingJobCompleted"]),
        nemo.add("failed", ["created"]),
    }
    for id in (*at_risk, nemo.add_completed(), nemo.add_failed()):
        add_training_job(cluster, id)
    warnings = {target.job.id: target.plan.warning for target in tune.stale(ANY_AGE)}
    assert len(warnings) == 5
    assert {id for id, words in warnings.items() if words} == at_risk
    assert all("only copy of the weights" in warnings[id] for id in at_risk)


def test_the_age_gives_way_while_volumes_are_short(nemo, cluster, tune):
    add_training_job(cluster, id := nemo.add_failed(age=timedelta(hours=1)))
    add_training_job(cluster, nemo.add_failed(age=timedelta(minutes=9)))
    assert listed(tune, A_DAY) == []
    two = {CLAIMS: "2"}
    quota = {"metadata": {"name": "q"}, "spec": {"hard": two}, "status": {"used": two}}
    cluster.add("v1", "resourcequotas", quota)
    [target] = tune.stale(A_DAY)
    assert target.job.id == id and "volumes are short" in target.plan.reason
    quota["status"]["used"] = {CLAIMS: "1"}
    assert tune.stale(A_DAY, target.job)[0].plan.spec_hash == target.plan.spec_hash


@pytest.mark.parametrize("change", ["recreated", "protected", "revived", "at the last moment"])
def test_a_job_that_changed_after_the_listing_is_left(nemo, cluster, tune, change):
    thing, claim, _ = add_training_job(cluster, nemo.add_failed(id=ID))
    [target] = tune.stale(ANY_AGE)
    if change == "recreated":
        thing["metadata"]["uid"] = "another"
    elif change == "protected":
        claim["metadata"]["labels"] = {PROTECT: "true"}
    elif change == "revived":
        nemo.set_status(ID, "running", TRAINING)
    else:
        cluster.before_write = lambda: cluster.touch(thing)
    with pytest.raises((Refusal, Rejected)):
        tune.clean(target.job, target.plan)
    assert cluster.deleted == []


def test_a_claim_that_outlives_its_job_is_not_reported_as_freed(nemo, cluster, tune):
    _, claim, _ = add_training_job(cluster, nemo.add_failed(id=ID))
    del claim["metadata"]["ownerReferences"]
    [target] = tune.stale(ANY_AGE)
    tune.clean(target.job, target.plan)
    seen = tune.cleaned(target.job, target.plan)
    assert not seen.is_complete and "Freed PVC" not in seen.words
    assert f"Nothing has begun to delete PVC {ID.lower()}-pvc" in seen.words


def test_a_missing_right_is_not_taken_for_nothing_to_clean(nemo, cluster, tune):
    add_training_job(cluster, nemo.add_failed())
    cluster.forbidden.add("nemotrainingjobs")
    with pytest.raises(NotAllowed, match="nemotrainingjobs"):
        tune.stale(ANY_AGE)


def test_an_unbound_claim_offers_the_cleanup_that_unblocks_it(nemo, cluster, cache, start_bot):
    add_waiting_pod(cluster, UNBOUND)
    failed, unsaved = nemo.add_failed(), nemo.add_upload_failed(age=timedelta(hours=1))
    for id in (failed, unsaved):
        add_training_job(cluster, id)
    bot = start_bot(platforms={"gpu": cluster.settings(), "tune": nemo.settings(runs_on="gpu")})
    explanation = bot.ask(f"status {nemo.add_waiting(id=ID)}").reply
    request = bot.click("Clean up stale jobs", on=explanation, user=BEN)
    for mark, id in (("☑", failed), ("☐", unsaved)):
        assert any(line.startswith(mark) and id in line for line in request.shown.splitlines())
    bot.click("Approve", on=request.messages[-1], user=ON_CALL)
    assert "Freed PVC" in bot.wait_for_text("Cleanup: 1 done").shown
    assert cluster.deleted == [f"nemotrainingjobs/{failed}"]
