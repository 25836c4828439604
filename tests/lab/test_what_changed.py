"""A job succeeds and then fails after one change, on real Slurm and real Kubernetes."""

from tests.driver import ALERTS
from tests.lab.cluster import Cluster
from tests.lab.slurm import Lab

TRAIN = """python3 -c '
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--seq-len", type=int)
parser.add_argument("--seed")
print(args := parser.parse_args(), flush=True)
positions = [0] * 128
positions[args.seq_len - 1]
' --seed $SLURM_JOB_ID --seq-len """
HOG = "sleep 2; exec dd if=/dev/zero of=/dev/null bs=64M count=1"


def thread_after(start_bot, slack, platform, run_well, run_badly):
    bot = start_bot(platforms={"lab": platform}, watch={"interval_seconds": 1})
    slack.wait_for(lambda: bot.rows("SELECT count(listed_at) FROM lookouts") == [(1,)], 60)
    run_well()
    slack.wait_for(lambda: bot.rows("SELECT 1 FROM good_runs WHERE name = 'tune'"), 180)
    run_badly()
    [parent] = slack.wait_for(
        lambda: [m for m in slack.messages(ALERTS) if "tune-2" in m.shown], 180
    )
    return slack.wait_for(lambda: slack.replies(parent))[0].shown


def test_the_thread_names_a_changed_argument_on_slurm(start_bot, slack, slurm_lab, tmp_path):
    lab = Lab(slurm_lab, tmp_path)
    shown = thread_after(
        *(start_bot, slack, lab.settings),
        lambda: lab.sbatch("tune-1", f"{TRAIN}128"),
        lambda: lab.sbatch("tune-2", f"{TRAIN}256"),
    )
    assert f"Changed since lab/{lab.ids['tune-1']}, which succeeded: seq_len 128 → 256." in shown


def test_the_thread_names_a_changed_limit_on_kubernetes(start_bot, slack, kubernetes_lab):
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()

        def run(name, memory):
            cluster.run_job(name, HOG, template={"spec": cluster.pod_spec(HOG, memory)})

        shown = thread_after(
            *(start_bot, slack, cluster.settings()),
            lambda: run("tune-1", "128Mi"),
            lambda: run("tune-2", "32Mi"),
        )
    assert "tune-1, which succeeded: memory limit 128Mi → 32Mi." in shown
    assert "Go back to the good run's memory limit" in shown
