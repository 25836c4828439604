import shlex

import pytest

from bot.errors import ByHand, PlatformDown, Refusal, Rejected
from bot.platforms.protocol import Cleaning
from tests.driver import ANA, GPU_OOM, ON_CALL
from tests.fakes.pharia import fake_pharia
from tests.fakes.ray import GIB, FakeRay, ago
from tests.fakes.scenario import opened
from tests.fakes.server import HANG_UP

KEY = "a1" * 10
SECRET = "plain" + "word" * 3
PACKAGE = "_ray_pkg_0123456789abcdef.zip"
ENVIRONMENT = {"env_vars": {"MY_TOKEN": SECRET}, "working_dir": f"gcs://{PACKAGE}"}


@pytest.fixture
def ray():
    with FakeRay() as ray:
        ray.packages.add(PACKAGE)
        yield ray


@pytest.fixture
def platform(ray):
    return opened({"ray": ray.settings()})["ray"]


@pytest.fixture
def failed(ray, platform):
    ray.add_job("train", "FAILED", runtime_env=ENVIRONMENT)
    ray.add_supervisor("train", {"GPU": 8.0, "CPU": 0.5, "memory": 2.0 * GIB, "fast_disk": 1.0})
    return platform.find("train")[0]


def retried(platform, job, key=KEY):
    return platform.retry(job, platform.plan_retry(job, key), key)


def by_hand(platform, job):
    with pytest.raises(ByHand) as raised:
        platform.plan_retry(job, KEY)
    assert SECRET not in f"{raised.value} {raised.value.command}"
    return raised.value


def test_a_retry_has_everything_that_the_job_was_submitted_with(ray, platform, failed):
    plan = platform.plan_retry(failed, KEY)
    assert "8 GPUs, 0.5 CPUs, 2 GiB of memory, custom resources" in plan.notes[0]
    assert SECRET not in repr(plan)
    assert platform.find_retry(failed, plan, KEY) is None

    new = platform.retry(failed, plan, KEY)
    assert ray.submitted == [
        {
            "submission_id": plan.changes[0].after,
            "entrypoint": "python train.py",
            "runtime_env": ENVIRONMENT,
            "metadata": {"owner": "ana", "jobdoctor/request": KEY, "jobdoctor/retry-of": "train"},
            "entrypoint_num_gpus": 8,
            "entrypoint_num_cpus": 0.5,
            "entrypoint_memory": 2 * GIB,
            "entrypoint_resources": {"fast_disk": 1},
        }
    ]
    assert platform.find_retry(failed, plan, KEY) == new


def test_the_id_does_not_grow_with_each_retry(ray, platform, failed):
    first = retried(platform, failed)
    ray.jobs[first.id]["status"] = "FAILED"
    second = retried(platform, *platform.find(first.id), "b2" * 10)
    assert second.id != first.id
    assert len(second.id) == len(first.id)


@pytest.mark.parametrize("selector", [None, {"zone": "a"}, {"ray.io/node-id": "f" * 56}])
def test_the_owners_selector_is_kept_but_not_rays_own_pin_to_the_head(ray, platform, selector):
    ray.add_supervisor(ray.add_job("train", "STOPPED"), selector=selector)
    retried(platform, *platform.find("train"))
    assert ray.submitted[0].get("entrypoint_label_selector") == selector


@pytest.mark.parametrize(
    "spoil",
    [
        lambda ray: ray.rows["actors"].clear(),
        lambda ray: ray.rows["actors"][0].update(required_resources=None),
        lambda ray: ray.rows["actors"][0].update(required_resources={}),
        lambda ray: ray.add_supervisor("train", {"GPU": 1}),
        lambda ray: ray.jobs["train"].update(error_type="JOB_SUPERVISOR_ACTOR_START_FAILURE"),
        lambda ray: setattr(ray, "has_state_api", False),
    ],
    ids=["forgotten", "untold", "emptied", "id used twice", "never had one", "no state api"],
)
def test_unknown_resources_are_never_guessed(ray, platform, failed, spoil):
    spoil(ray)
    error = by_hand(platform, failed)
    assert "--entrypoint-num-gpus" in str(error)
    assert "--entrypoint" not in error.command
    assert ray.submitted == []


def test_a_redacted_environment_gets_the_command_with_the_real_resources(ray, platform, failed):
    ray.jobs["train"]["runtime_env"] = {"env_vars": {"MY_TOKEN": "<redacted>"}}
    assert by_hand(platform, failed).command == (
        f"ray job submit --address {ray.url} --runtime-env runtime-env.yaml "
        "--entrypoint-num-cpus 0.5 --entrypoint-num-gpus 8.0 --entrypoint-memory 2147483648 "
        """--entrypoint-resources '{"fast_disk": 1.0}' --metadata-json '{"owner": "ana"}' """
        "-- python train.py"
    )


@pytest.mark.parametrize(
    "upload", [{"working_dir": "gcs://gone.zip"}, {"py_modules": ["gcs://../jobs"]}]
)
def test_code_that_ray_no_longer_has_must_be_uploaded_again(ray, platform, failed, upload):
    ray.jobs["train"] |= {"runtime_env": ENVIRONMENT | upload, "entrypoint": f"login {SECRET}"}
    assert "deleted its uploaded code" in str(by_hand(platform, failed))


@pytest.mark.parametrize("entrypoint", ["cd $HOME && a; echo `id`", "A=$B a *.txt", "echo 'open"])
def test_shell_syntax_in_the_command_is_left_for_the_cluster_to_read(ray, platform, entrypoint):
    job = platform.find(ray.add_job("train", "FAILED", entrypoint=entrypoint))[0]
    assert shlex.split(by_hand(platform, job).command)[-4:] == ["--", "sh", "-c", entrypoint]


@pytest.mark.parametrize(
    "change", [{"start_time": ago(1)}, {"entrypoint": "rm -r data"}, {"status": "RUNNING"}]
)
def test_a_job_that_changed_after_the_preview_is_not_retried(ray, platform, failed, change):
    plan = platform.plan_retry(failed, KEY)
    ray.jobs["train"] |= change
    with pytest.raises(Refusal):
        platform.retry(failed, plan, KEY)
    assert ray.submitted == []


def test_a_submission_whose_answer_is_lost_is_found_and_not_sent_again(ray, platform, failed):
    plan, submit = platform.plan_retry(failed, KEY), ray._submit
    ray._submit = lambda request: submit(request) and HANG_UP
    with pytest.raises(PlatformDown):
        platform.retry(failed, plan, KEY)
    assert [call.method for call in ray.calls].count("POST") == 1
    assert platform.find_retry(failed, plan, KEY).id == plan.changes[0].after


def test_someone_elses_job_under_the_planned_id_is_not_the_retry(ray, platform, failed):
    plan = platform.plan_retry(failed, KEY)
    ray.add_job(plan.changes[0].after, "RUNNING")
    assert platform.find_retry(failed, plan, KEY) is None


def test_a_rejection_does_not_repeat_the_environment(ray, platform, failed):
    ray._submit = lambda request: (400, f"ValueError: bad {request['runtime_env']}")
    with pytest.raises(Rejected) as raised:
        retried(platform, failed)
    assert SECRET not in str(raised.value)


def test_a_driver_can_be_neither_retried_nor_stopped(ray, platform):
    [job] = platform.find(ray.add_job("shell", "RUNNING", type="DRIVER"))
    with pytest.raises(Refusal, match="End its process"):
        platform.plan_cancel(job)
    ray.jobs["shell"]["status"] = "SUCCEEDED"
    assert by_hand(platform, job).command is None


def test_a_cancelled_job_reads_as_cancelled_by_a_person(start_bot, ray):
    bot = start_bot(platforms={"ray": ray.settings()})
    ray.add_job("train", "RUNNING", log="step 1\n")
    bot.click("Approve", on=bot.ask("cancel train").reply, user=ON_CALL)
    bot.wait_for_text("Cancelled")
    answer = bot.ask("status train")
    assert answer.parent.shown.startswith("⚪ ray/train was cancelled")
    assert answer.reply.shown.startswith("Cancelled")


def test_a_pending_job_is_not_called_cancelled_on_rays_word(start_bot, slack, ray):
    bot = start_bot(platforms={"ray": ray.settings()})
    request = bot.ask(f"cancel {ray.add_pending_job('train', {'GPU': 8})}").reply
    assert "cannot remove a job that is waiting" in request.shown
    bot.click("Approve", on=request, user=ON_CALL)
    bot.rows("UPDATE items SET claimed_at = '2020-01-01 00:00:00.000000'")
    bot.wait_for_text("has not finished the cancel")
    assert ray.stops == ["train"]
    assert not [message for message in slack.everything() if "Cancelled" in message.shown]


@pytest.mark.parametrize(
    "change", [{"start_time": ago(1)}, {"status": "RUNNING"}, {"status": "FAILED"}]
)
def test_a_job_that_changed_after_the_preview_is_not_stopped(ray, platform, change):
    [job] = platform.find(ray.add_pending_job("train", {"GPU": 8}))
    plan = platform.plan_cancel(job)
    ray.jobs["train"] |= change
    with pytest.raises(Refusal):
        platform.cancel(job, plan)
    assert ray.stops == []


def test_nothing_is_cleaned_since_deleting_a_job_frees_nothing(platform):
    assert not isinstance(platform, Cleaning)


def test_pharia_stops_a_job_in_ray_but_sends_a_retry_to_its_own_front_door(start_bot):
    with fake_pharia() as pharia:
        bot = start_bot(platforms=pharia.platforms())
        pharia.ray.add_supervisor(pharia.ray.add_job("tune", "FAILED", log=GPU_OOM))
        explanation = bot.ask("status tune").reply
        assert "PhariaStudio" in bot.click("How to retry", on=explanation, user=ANA).shown
        assert pharia.ray.submitted == []
        request = bot.ask(f"cancel {pharia.ray.add_job('live', 'RUNNING')}").reply
        assert "not through Pharia" in request.shown
