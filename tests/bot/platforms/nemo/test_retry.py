import pytest

from bot.errors import PlatformDown, Refusal, Rejected
from bot.model import Change
from bot.platforms.protocol import Retrying
from knowledge.model import State
from tests.fakes.nemo import CONFIG
from tests.fakes.scenario import opened

KEY = "k1" * 10


def planned(nemo, id, key=KEY):
    platform = opened({"tune": nemo.settings()})["tune"]
    assert isinstance(platform, Retrying)
    [job] = platform.find(id)
    return platform, job, platform.plan_retry(job, key)


def retried(nemo, id, key=KEY):
    platform, job, plan = planned(nemo, id, key)
    return nemo.jobs[platform.retry(job, plan, key).id]


def posts(nemo):
    return [call.json for call in nemo.calls if call.method == "POST"]


def test_a_plan_shows_the_new_output_model_and_what_is_lost_and_changes_nothing(nemo):
    id = nemo.add_failed()
    *_, plan = planned(nemo, id)
    before, after = f"team-a/ticket-lora@{id}", "team-a/ticket-lora@(the new job's id)"
    assert plan.changes == (Change("output_model", before, after),)
    assert "Weights & Biases" in " ".join(plan.notes)
    assert posts(nemo) == []


@pytest.mark.parametrize("version", ["1.1.0", "1.5.0"])
def test_a_retry_is_a_new_job_with_the_same_owner_and_its_own_model_version(nemo, version):
    nemo.version = version
    platform, job, plan = planned(nemo, nemo.add_failed())
    new = platform.retry(job, plan, KEY)
    assert nemo.created_jobs() == [new.id]
    assert (new.state, new.owner) == (State.PENDING, job.owner)
    assert nemo.jobs[new.id]["output_model"] == f"team-a/ticket-lora@{new.id}"
    assert nemo.jobs[new.id]["hyperparameters"]["lora"] == {"adapter_dim": 16}


def test_a_chosen_version_is_replaced_as_previewed_and_does_not_grow_with_each_retry(nemo):
    id = nemo.add_failed(output_model="team-a/lora@v1", description="Tickets")
    *_, plan = planned(nemo, id)
    first = retried(nemo, id)
    nemo.set_status(first["id"], "failed", ["created"])
    second = retried(nemo, first["id"], "k2" * 10)
    assert first["output_model"] == plan.changes[0].after
    assert second["output_model"].startswith("team-a/lora@v1-retry-")
    assert len(second["output_model"]) == len(first["output_model"])
    assert second["description"] == f"Tickets [Job Doctor retry {'k2' * 10} of {first['id']}]"


def test_everything_that_was_submitted_is_sent_again(nemo):
    kept = {
        "namespace": "team-a",
        "project": "support",
        "custom_fields": {"ticket": "7"},
        "integrations": [{"type": "wandb", "wandb": {"project": "support"}}],
        "dataset_parameters": {"num_hard_negatives": 0},
    }
    id = nemo.add_failed(
        config={"namespace": "meta", "name": CONFIG.split("/")[1], "max_seq_length": 4096},
        dataset={"namespace": "team-a", "name": "tickets", "id": "dataset-1"},
        **kept,
    )
    assert retried(nemo, id).items() >= (kept | {"config": CONFIG}).items()


def test_a_job_without_an_output_model_gets_none(nemo):
    id = nemo.add_failed(output_model=None)
    assert planned(nemo, id)[2].changes == ()
    assert retried(nemo, id)["output_model"] is None


def test_a_lost_reply_starts_one_job_which_is_found_by_its_key(nemo):
    platform, job, plan = planned(nemo, nemo.add_failed())
    assert platform.find_retry(job, plan, KEY) is None
    nemo.lose_next_reply = True
    with pytest.raises(PlatformDown):
        platform.retry(job, plan, KEY)
    [created] = nemo.created_jobs()
    for _ in range(120):
        nemo.add_running(created_at=nemo.jobs[created]["created_at"].replace("20", "21", 1))
    assert platform.find_retry(job, plan, KEY).id == created
    assert platform.find_retry(job, plan, "k2" * 10) is None


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ("downloading", "downloading to cache, try again later"),
        ("failed", "errored during download"),
        ("disabled", r"not configured for training\. On offer: meta/other@v1\."),
    ],
)
def test_a_refused_create_gives_the_reason_and_is_not_repeated(nemo, state, words):
    nemo.configs = {CONFIG: state, "meta/other@v1": "ready"}
    with pytest.raises(Rejected, match=words):
        retried(nemo, nemo.add_failed())
    assert len(posts(nemo)) == 1


def test_a_job_that_changed_after_the_preview_is_not_retried(nemo):
    platform, job, plan = planned(nemo, nemo.add_failed())
    nemo.jobs[job.id]["hyperparameters"]["epochs"] = 50
    with pytest.raises(Refusal, match="changed"):
        platform.retry(job, plan, KEY)
    assert posts(nemo) == []


def test_a_live_job_or_one_whose_dataset_is_not_told_has_no_retry(nemo):
    with pytest.raises(Refusal, match="not ended"):
        planned(nemo, nemo.add_waiting())
    with pytest.raises(Refusal, match="`dataset`"):
        planned(nemo, nemo.add_failed(dataset={"name": None}))
