import pytest

from bot.errors import NotAllowed, PlatformDown
from bot.model import Node
from knowledge.base import KnowledgeBase
from knowledge.model import State
from tests.fakes.ray import EXPECTED, GIB, FakeRay, ago, capture, infeasible
from tests.fakes.scenario import opened


@pytest.fixture
def ray():
    with FakeRay() as ray:
        yield ray


@pytest.fixture
def platform(ray):
    return opened({"ray": ray.settings()})["ray"]


@pytest.fixture(scope="module")
def knowledge():
    return KnowledgeBase.load()


@pytest.fixture
def diagnose(platform, knowledge):
    return lambda id: knowledge.diagnose(platform.evidence(*platform.find(id)))


@pytest.mark.parametrize("case", EXPECTED)
def test_each_capture_gets_its_state_and_cause(ray, platform, diagnose, case):
    for each in EXPECTED:
        ray.load_capture(each)
    [job] = platform.find(case)
    assert (job.state, diagnose(case).cause) == EXPECTED[case]


@pytest.mark.parametrize("has_state_api", [True, False])
def test_another_jobs_errors_are_not_blamed_on_a_job(ray, diagnose, has_state_api):
    ray.has_state_api = has_state_api
    kills = [
        line
        for line in capture("oom-default-retries")["logs"]["logs"].splitlines(keepends=True)
        if "killed due to memory pressure" in line
    ]
    noise = infeasible({"GPU": 8.0}) + "".join(kills * 3)
    ray.add_pending_job("greedy", {"GPU": 8})
    assert diagnose(ray.add_job("fine", "RUNNING", log=noise)).cause == "none"
    assert diagnose(ray.add_job("silent", "FAILED", log=noise)).cause == "unknown"
    assert diagnose(ray.load_capture("exception")).other_findings == ()


def test_leaving_lines_out_keeps_the_line_numbers(ray, diagnose):
    [decisive, *_] = diagnose(ray.load_capture("exception")).evidence
    lines = ray.logs["exception"].splitlines()
    assert lines[decisive.line - 1] == "KeyError: 'lr'"


def test_without_the_state_api_a_job_that_runs_alone_owns_the_autoscalers_message(ray, diagnose):
    ray.has_state_api = False
    diagnosis = diagnose(ray.load_capture("infeasible-task-gpu"))
    assert diagnosis.cause == "capacity"
    assert "What the job is waiting for could not be read" in diagnosis.gaps[0]


@pytest.mark.parametrize(
    ("bundles", "rule", "words"),
    [
        ([{"GPU": 8}], "ray-request-fits-no-node", "The closest has 4 GPUs"),
        ([{"GPU": 1, "TPU": 1}], "ray-request-fits-no-node", "0 of TPU"),
        ([{"memory": 64 * GIB}], "ray-request-fits-no-node", "32 GiB of memory"),
        ([{"GPU": 1}] * 9, "ray-cluster-too-small", "which has 8 GPUs"),
        ([{"GPU": 3}] * 3, "ray-cluster-too-small", "3 workers with 3 GPUs each"),
        ([{"GPU": 4}] * 2, "ray-resources-busy", "2 GPUs"),
        ([{"GPU": 0.1}] * 80, "ray-resources-busy", "80 workers"),
    ],
)
def test_a_request_is_set_against_the_real_nodes(ray, diagnose, bundles, rule, words):
    for name in ("a", "b"):
        ray.add_node(name, {"GPU": 4, "memory": 32 * GIB}, used={"GPU": 3})
    ray.add_placement_group(ray.add_job("tune", "RUNNING"), bundles)
    diagnosis = diagnose("tune")
    assert diagnosis.rule == rule
    assert words in diagnosis.explanation


def test_a_job_that_works_through_its_own_backlog_is_healthy(ray, platform, diagnose):
    node = ray.add_node("a", {"GPU": 1}, used={"GPU": 1})
    job = ray.add_job("sweep", "RUNNING")
    ray.add_task(job, {"GPU": 1}, "RUNNING", node_id=node)
    ray.add_task(job, {"GPU": 1})
    assert diagnose(job).cause == "none"
    assert platform.find(job)[0].progress == "Ray tasks: 1 running, 1 waiting"


def test_a_task_that_is_about_to_start_is_no_wait(ray, diagnose):
    ray.add_task(ray.add_job("new", "RUNNING"), {"CPU": 1})
    assert diagnose("new").cause == "none"


def test_an_actor_that_is_still_loading_its_model_is_no_wait(ray, diagnose):
    ray.add_node("a", {"GPU": 1}, used={"GPU": 1})
    ray.add_actor(ray.add_job("new", "RUNNING"), {"GPU": 1}, pid=5267)
    assert diagnose("new").cause == "none"


def test_a_job_that_builds_its_environment_is_not_waiting_for_other_jobs(ray, diagnose):
    ray.add_node("a", {"GPU": 1}, used={"GPU": 1})
    assert diagnose(ray.add_pending_job("new", {"GPU": 1})).rule == "ray-resources-busy"
    ray.reports_demand = False
    assert diagnose("new").rule == "ray-waiting"


def test_an_autoscaling_cluster_is_too_small_only_when_its_autoscaler_says_so(ray, diagnose):
    ray.autoscales = True
    ray.add_actor(ray.add_job("tune", "RUNNING", log=infeasible({"GPU": 8.0})), {"GPU": 1})
    assert diagnose("tune").rule == "ray-no-node-yet"
    ray.logs["tune"] += infeasible({"GPU": 1.0})
    assert diagnose("tune").cause == "capacity"


def test_a_request_that_only_a_dead_node_fits_is_not_called_impossible(ray, diagnose):
    ray.add_node("a", {"GPU": 8}, state="DEAD")
    assert diagnose(ray.add_pending_job("tune", {"GPU": 8})).rule == "ray-no-node-yet"


def test_a_kill_is_put_on_the_head_only_if_it_happened_there(ray, diagnose):
    assert diagnose(ray.load_capture("oom")).rule == "ray-task-killed-on-head"
    ray.rows["tasks"][0]["node_id"] = ray.add_node("a", {"CPU": 8})
    assert diagnose("oom").rule == "ray-memory-monitor"


def test_a_nearly_full_head_is_a_warning(ray, diagnose):
    ray.head_memory = (int(7.5 * GIB), 8 * GIB)
    diagnosis = diagnose(ray.add_job("fine", "RUNNING"))
    assert diagnosis.cause == "none"
    assert "7.5 of 8.0 GiB" in diagnosis.other_findings[0].explanation


def test_the_end_of_the_log_in_the_status_stands_in_for_a_lost_log(ray, diagnose):
    ray.add_job("tune", "FAILED", log="torch.OutOfMemoryError: CUDA out of memory.\n")
    del ray.logs["tune"]
    diagnosis = diagnose("tune")
    assert diagnosis.cause == "gpu_oom"
    assert diagnosis.gaps[0].endswith("HTTP 500: ConnectionError: no agent.")


def test_of_a_log_too_large_to_fetch_the_end_is_read(ray, diagnose, monkeypatch):
    monkeypatch.setattr("bot.platforms.http.Api.max_reply_bytes", 2**20)
    log = "step 1 of 9\n" * 100_000 + "OSError: [Errno 28] No space left on device\n"
    ray.add_job("tune", "FAILED", log=log, message="Job entrypoint command failed")
    diagnosis = diagnose("tune")
    assert diagnosis.cause == "disk_full"
    assert "last 50,000 lines" in diagnosis.gaps[0]


def test_the_runtime_environment_reaches_no_message(ray, start_bot):
    secret, private = "open" + "sesame" * 2, "only-in-the-environment"
    environment = {"env_vars": {"DB_PASSWORD": secret, "PLAIN": private}}
    log = f"Using {environment}\nValueError: could not use {secret}\n"
    ray.add_job("tune", "FAILED", log=log, runtime_env=environment)
    bot = start_bot(platforms={"ray": ray.settings()})
    shown = bot.ask("status tune").shown + bot.ask("logs tune").shown
    assert "could not use [hidden]" in shown
    assert secret not in shown
    assert private not in shown


def test_a_job_is_found_by_either_id_and_by_its_page(ray, platform):
    ray.load_capture("exception")
    [job] = platform.find("03000000")
    assert (job.id, job.owner.verified) == ("exception", False)
    assert platform.id_in_link(f"{job.url}/tasks/ab12") == "exception"


def test_a_reused_id_is_another_job(ray, platform):
    [old] = platform.find(ray.add_job("tune", "FAILED", log="old"))
    [new] = platform.find(ray.add_job("tune", "RUNNING", log="new", start_time=ago(5)))
    assert old.uid != new.uid
    assert platform.evidence(old).logs == ()


def test_a_deleted_job_that_comes_back_as_failed_is_no_job(ray, platform):
    assert platform.find(ray.load_capture("deleted-job-returns")) == []
    assert platform.jobs([State.FAILED]) == []


def test_a_driver_that_was_not_submitted_says_what_ray_cannot_know(ray, diagnose):
    ray.add_job("x", "SUCCEEDED", type="DRIVER", submission_id=None, message=None)
    assert "neither its log nor its exit code" in diagnose(ray.jobs["x"]["job_id"]).gaps[0]


def test_a_list_has_recent_jobs_and_what_they_wait_for(ray, platform):
    ray.add_job("old", "FAILED", end_time=ago(8 * 24 * 3600))
    ray.add_pending_job("a", {"GPU": 8})
    ray.add_pending_job("b", {"CPU": 1})
    listed = [(job.id, job.gpus, job.waiting_for) for job in platform.jobs(list(State))]
    assert listed == [("a", 8, "8 GPUs"), ("b", None, "1 CPU")]
    assert len(ray.calls) == 2


def test_nodes_have_their_free_gpus_and_only_real_losses_are_problems(ray, platform):
    ray.add_node("a", {"GPU": 4}, state="DEAD")
    ray.add_node("a", {"GPU": 4}, used={"GPU": 2.5})
    ray.add_node("b", {"GPU": 4}, state="DEAD", state_message="Unexpected termination")
    ray.add_node("c", {"GPU": 4}, state="DEAD", state_message="Expected termination: idle")
    lost = Node("b", 4, problem="dead: Unexpected termination")
    assert platform.nodes() == [Node("head", 0, 0), Node("a", 4, 1), lost]


def test_a_missing_token_and_a_wrong_address_are_not_a_missing_job(ray):
    with pytest.raises(NotAllowed, match="401"):
        opened({"ray": ray.settings(token=None)})["ray"].find("tune")
    with pytest.raises(PlatformDown, match="no Ray Jobs API"):
        opened({"ray": ray.settings(url=f"{ray.url}/docs")})["ray"].find("tune")
