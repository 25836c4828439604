"""Each situation in the troubleshooting guide for Customizer, as a person meets it in Slack."""

from pathlib import Path

import pytest

from tests.bot.platforms.nemo.test_customizer import ID, NO_FIT, UNBOUND, add_waiting_pod
from tests.driver import ANA, BEN, JOBS, ON_CALL
from tests.fakes.nemo import CONFIG, TRAINING

GUIDES = Path(__file__).parents[3] / "captures" / "guides"
FAILED_JOBS = {
    "invalid-json": ("not JSON", "part-03.jsonl"),
    "schema": ("do not fit the schema",),
    "batch-over-validation": ("validation set", "batch_size to 19 or less"),
    "cuda-oom": ("GPU out of memory", "micro", "num_gpus"),
}
REFUSED_REQUESTS = {
    "dataset-unregistered": ("not registered", "Entity Store", "team-a/support-chats"),
    "dataset-files-missing": ("files are missing", "files_url"),
    "dataset-store-unsupported": ("unsupported store", "hf://datasets/<namespace>"),
    "output-model-exists": ("already holds team-a/triage-lora@v3", "output_model"),
    "model-not-configured": ("not enabled for training", "/v1/customization/configs"),
    "model-downloading": ("still downloading", "Submit again later"),
    "model-download-failed": ("NGC_API_KEY", "model_uri", "rollout restart"),
    "nim-unsupported-model": ("NIM has not loaded", "/v1/models", "namespace"),
}


def said(case):
    return (GUIDES / f"nemo-{case}.log").read_text()


def missing(answer, *words):
    return [(word, answer.shown) for word in words if word not in answer.shown]


@pytest.fixture
def bot(start_bot, nemo, cluster):
    tune = nemo.settings(runs_on="gpu", nim_url=nemo.nim_url)
    return start_bot(platforms={"gpu": cluster.settings(), "tune": tune})


def test_a_failed_job_is_explained_from_its_status_or_its_container_logs(bot, nemo):
    for case, words in FAILED_JOBS.items():
        for id in (nemo.add_failed(said(case), log="-"), nemo.add_failed(None, log=said(case))):
            assert not missing(bot.ask(f"status {id}"), *words, "Train: failed")


def test_a_refused_request_is_explained_through_the_shortcut(bot, slack):
    for case, words in REFUSED_REQUESTS.items():
        message = slack.say(f"```{said(case)}```", user=BEN, channel=JOBS)
        answer = bot.step(lambda m=message: slack.shortcut("diagnose", on=m, user=ANA))
        assert not missing(answer, *words)


def test_a_refused_retry_gives_customizers_reason(bot, nemo):
    nemo.configs = {CONFIG: "disabled", "meta/other@v1": "ready"}
    request = bot.ask(f"retry {nemo.add_failed()}").messages[-1]
    assert not missing(bot.click("Approve", on=request, user=ON_CALL), "On offer: meta/other@v1")


def test_situations_with_no_error_message_are_named(bot, nemo):
    uploading = nemo.add("running", [*TRAINING, "EntityHandler_1_Running"])
    for id, *words in (
        (nemo.add_waiting(), "waiting for GPUs", "Train: waiting"),
        (nemo.add("running", ["created", "EntityHandler_0_Running"]), "downloading the dataset"),
        (uploading, "uploading the model"),
        (nemo.add_upload_failed(), "Upload model: failed"),
        (nemo.add_completed(), "NIM has not loaded", "deployed for its base model"),
    ):
        assert not missing(bot.ask(f"status {id}"), *words)


@pytest.mark.parametrize(
    ("message", "node_gpus", "words"),
    [
        (UNBOUND, 8, ("not bound", "quota", "customizerConfig.training.pvc.size")),
        (NO_FIT, 4, ("can never start", "num_gpus", "num_nodes")),
        (NO_FIT, 8, ("will start by itself",)),
    ],
)
def test_a_stuck_job_is_explained_by_its_pod(bot, nemo, cluster, message, node_gpus, words):
    cluster.add_node("n1", gpus=node_gpus)
    add_waiting_pod(cluster, message)
    assert not missing(bot.ask(f"status {nemo.add_waiting(id=ID, gpus=8)}"), *words)
