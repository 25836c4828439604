"""The watcher alone, with no webhook, on real Kubernetes and Slurm."""

import json
from contextlib import contextmanager

from tests.driver import ALERTS, ANA, JOBS
from tests.lab.cluster import Cluster
from tests.lab.slurm import Lab

GPU = "amd.com/gpu"
STOPS = "for n in $(seq 12); do echo step $n/90 loss 2; sleep 1; done; sleep 600"
SLOW = "while true; do echo epoch; sleep 9; done"
CRASHES = "echo 'OSError: [Errno 28] No space left on device'; sleep 4; exit 1"


@contextmanager
def pretend_gpus(cluster):
    """The scheduler hands out any resource that a node claims to have."""
    node = cluster.kubectl("get", "nodes", "-oname").strip()

    def claim(count):
        status = {"status": {"capacity": {GPU: count}, "allocatable": {GPU: count}}}
        cluster.kubectl("patch", node, "--subresource=status", "-p", json.dumps(status))

    claim("2")
    try:
        yield
    finally:
        claim(None)


def test_the_watcher_alone_tells_of_real_failures_and_a_real_hang(
    start_bot, slack, kubernetes_lab, slurm_lab, tmp_path
):
    def about(name):
        return [parent for parent in slack.messages(ALERTS) if name in parent.shown]

    def explained(name):
        [parent] = slack.wait_for(lambda: about(name), timeout=180)
        return slack.wait_for(lambda: slack.replies(parent))[0].shown

    slurm = Lab(slurm_lab, tmp_path)
    with Cluster(kubernetes_lab) as cluster, pretend_gpus(cluster):
        cluster.use_new_namespace()
        bot = start_bot(
            platforms={"gpu": cluster.settings(), "hpc": slurm.settings},
            watch={"interval_seconds": 1, "silent_minutes": 0.06},
        )
        slack.wait_for(lambda: bot.rows("SELECT count(listed_at) FROM lookouts") == [(2,)], 60)
        for name, script in (("stops", STOPS), ("dawdles", SLOW)):
            spec = cluster.pod_spec(script)
            spec["containers"][0]["resources"]["limits"][GPU] = "1"
            cluster.run_job(name, script, template={"spec": spec})
        # At its backoff limit, this Job deletes its pod and the log with it.
        restarting = {"spec": cluster.pod_spec(CRASHES, restartPolicy="OnFailure")}
        cluster.run_job("crashes", CRASHES, backoffLimit=2, template=restarting)
        slurm.sbatch("watched", """python3 -c '{}["lr"]'""")

        assert "KeyError" in explained("watched")
        hang = explained("stops")
        assert "stuck at step 12 of 90" in hang and "1 GPU" in hang
        assert f"kubectl exec -n {cluster.namespace} $pod" in hang and "for pod in stops-" in hang
        cluster.wait(
            lambda: (
                cluster.kubectl("logs", "-n", cluster.namespace, "job/dawdles").count("epoch") > 4
            )
        )
        assert "No space left" in explained("crashes")
        pods = ("get", "pods", "-n", cluster.namespace, "-ljob-name=crashes", "-oname")
        cluster.wait(lambda: not cluster.kubectl(*pods))
        slack.command("status crashes --private", user=ANA, channel=JOBS)
        slack.wait_for(lambda: any("No space left" in m.shown for m in slack.private(ANA)), 60)

        names = ("watched", "stops", "crashes", "dawdles")
        assert [len(about(name)) for name in names] == [1, 1, 1, 0]


def test_of_three_jobs_that_kubernetes_deletes_only_the_failure_is_told(
    start_bot, slack, kubernetes_lab
):
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        for name, code in (("succeeds", 0), ("fails", 1), ("unwanted", 1)):
            script = f"until [ -e /dev/shm/end ]; do sleep 1; done; exit {code}"
            cluster.run_job(name, script, ttlSecondsAfterFinished=0)
        config = {"platforms": {"gpu": cluster.settings()}, "watch": {"interval_seconds": 1}}
        bot = start_bot(**config)
        running = "SELECT count(*) FROM sightings WHERE lower(state) = 'running'"
        slack.wait_for(lambda: bot.rows(running) == [(3,)], 120)

        bot = start_bot(**config | {"watch": {"enabled": False}})
        here = ("-n", cluster.namespace)
        cluster.kubectl("delete", *here, "job/unwanted")
        for name in ("succeeds", "fails"):
            cluster.kubectl("exec", *here, f"job/{name}", "--", "touch", "/dev/shm/end")
        cluster.wait(lambda: not cluster.kubectl("get", *here, "jobs,pods", "-oname"))

        bot = start_bot(**config)
        slack.wait_for(lambda: bot.rows("SELECT count(missing_since) FROM sightings") == [(3,)], 60)
        slack.wait_for(
            lambda: not bot.rows("SELECT id FROM inbox WHERE kind = 'watch_vanished'"), 60
        )
        bot.settle()
        [parent] = slack.messages(ALERTS)
        assert "/fails failed" in parent.shown
        assert "backoff limit" in slack.replies(parent)[0].shown
