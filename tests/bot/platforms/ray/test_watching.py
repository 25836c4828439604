import pytest

from knowledge.model import State
from tests.fakes.ray import FakeRay, infeasible
from tests.fakes.scenario import agreed_changes, opened


@pytest.fixture
def ray():
    with FakeRay() as ray:
        ray.platform = opened({"ray": ray.settings()})["ray"]
        yield ray


def test_a_ray_job_that_no_node_can_hold_waits_and_can_be_cancelled(ray):
    node = ray.add_node("a", {"GPU": 4})
    ray.add_task(ray.add_job("greedy", "RUNNING"), {"GPU": 8})
    ray.add_task(ray.add_job("next", "RUNNING"), {"GPU": 4})
    ray.add_task(ray.add_job("busy", "RUNNING"), {"GPU": 8})
    ray.add_task("busy", {"GPU": 1}, "RUNNING", node_id=node)
    listed = agreed_changes(ray.platform)
    assert [job.id for job in ray.platform.jobs([State.RUNNING])] == ["next", "busy"]
    job = listed["greedy"]
    assert ray.platform.jobs([State.PENDING]) == [job]
    assert job.waiting_for == "8 GPUs"
    ray.platform.cancel(job, ray.platform.plan_cancel(job))
    assert agreed_changes(ray.platform)["greedy"].state == "cancelled"


def test_a_running_ray_job_has_each_gpu_that_it_holds_once(ray):
    node = ray.add_node("a", {"GPU": 8})
    ray.add_supervisor(job := ray.add_job("tune", "RUNNING"), {"GPU": 1}, state="ALIVE")
    ray.add_placement_group(job, [{"GPU": 2}] * 2, "CREATED")
    ray.add_actor(job, {"GPU": 2}, "ALIVE", node_id=node, placement_group_id="a1")
    ray.add_actor(job, {"GPU": 1}, "ALIVE", node_id=node)
    ray.add_task(job, {"GPU": 1}, "RUNNING", node_id=node, type="ACTOR_TASK")
    assert agreed_changes(ray.platform)[job].gpus == 6


@pytest.mark.parametrize("lines", [3, 3000])
def test_what_ray_says_to_every_job_is_no_last_output(ray, lines):
    log = "".join(f"step {number}\n" for number in range(lines))
    [job] = ray.platform.find(ray.add_job("tune", "RUNNING", log=log))
    first = ray.platform.last_output(job)
    ray.print("tune", infeasible({"GPU": 8.0}))
    assert ray.platform.last_output(job).mark == first.mark
    ray.print("tune", "the same again\n" * 1000)
    assert ray.platform.last_output(job) is None
