"""On real clusters, the bulk listing agrees with each job, and new output is noticed."""

from datetime import UTC, datetime, timedelta

from knowledge.base import KnowledgeBase
from tests.fakes.scenario import agreed_changes, opened
from tests.lab.cluster import Cluster
from tests.lab.ray_jobs import until
from tests.lab.slurm import HOG, Lab

CHATTY = "while :; do date; sleep 1; done"
SILENT = "echo step 1; sleep 600"


def settled(platform, states, only):
    """The jobs by id, once the listing shows exactly these states."""

    def look():
        listed = platform.changes(datetime.now(UTC) - timedelta(hours=1))
        return {job.id: job.state for job in listed if only(job)}

    until(look, states.__eq__)
    return agreed_changes(platform, only)


def only_the_chatty_one_moves(platform, chatty, silent):
    still = until(lambda: platform.last_output(silent), bool)
    first = until(lambda: platform.last_output(chatty), bool)
    later = until(lambda: platform.last_output(chatty), lambda output: output.mark != first.mark)
    assert platform.last_output(silent) == still
    return later


def test_kubernetes(kubernetes_lab):
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        cluster.run_job("chatty", CHATTY)
        cluster.run_job("silent", SILENT)
        cluster.run_job("failed", "exit 3")
        cluster.run_job("again", "[ -d /nowhere ]", backoffLimit=6)
        cluster.run_job("held", "true", suspend=True)
        gpu = opened({"gpu": cluster.settings()})["gpu"]
        id = f"{cluster.namespace}/{{}}".format
        states = {id("chatty"): "running", id("silent"): "running"}
        states |= {id("failed"): "failed", id("held"): "pending"}
        listed = settled(gpu, states, lambda job: job.name != "again")
        output = only_the_chatty_one_moves(gpu, listed[id("chatty")], listed[id("silent")])
        assert datetime.now(UTC) - output.times[-1] < timedelta(minutes=1)
        [again] = until(lambda: gpu.find(id("again")), lambda found: found[0].setbacks)
        assert not again.state.has_ended


def test_slurm(slurm_lab, tmp_path):
    lab = Lab(slurm_lab, tmp_path)
    hpc = lab.platform
    try:
        chatty, silent = lab.sbatch("chatty", CHATTY), lab.sbatch("silent", SILENT)
        hid = lab.sbatch("hid", f"srun {HOG}; srun true")
        again = lab.sbatch("again", "exit 1")
        array = lab.sbatch("array", "[ $SLURM_ARRAY_TASK_ID != 0 ] && sleep 600", "-a0-9%1")
        states = {chatty: "running", silent: "running", hid: "succeeded", again: "failed"}
        states |= {f"{array}_0": "failed", f"{array}_1": "running", f"{array}_[]": "pending"}

        def is_ours(job):
            return (job.family or job.id) in lab.ids.values()

        listed = settled(hpc, states, is_ours)
        assert only_the_chatty_one_moves(hpc, listed[chatty], listed[silent]).times
        assert listed[hid].setbacks
        assert KnowledgeBase.load().diagnose(hpc.evidence(listed[hid])).cause == "host_oom"

        lab.run("scontrol", "requeue", again)
        lab.run("scancel", array)
        states |= {again: "pending", f"{array}_1": "cancelled", f"{array}_[]": "cancelled"}
        requeued = settled(hpc, states, is_ours)[again]
        assert (requeued.uid, requeued.attempt) == (listed[again].uid, "2")
    finally:
        lab.run("scancel", *lab.ids.values())


def test_ray(jobs):
    ray = opened({"ray": jobs.settings})["ray"]
    chatty, silent = jobs.submit(entrypoint=CHATTY), jobs.submit(entrypoint=SILENT)
    failed, greedy = jobs.submit(entrypoint="exit 3"), jobs.replay("infeasible-task-gpu")
    jobs.wait(greedy, "RUNNING")
    states = {chatty: "running", silent: "running", failed: "failed", greedy: "pending"}
    listed = settled(ray, states, lambda job: job.id in states)
    assert "1 GPU" in listed[greedy].waiting_for
    only_the_chatty_one_moves(ray, listed[chatty], listed[silent])
