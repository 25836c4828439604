"""Every rank's output is found on real Slurm and Kubernetes. The ranks are shell scripts."""

import shlex

from tests.fakes.scenario import opened
from tests.knowledge.stories import base, timed_out
from tests.lab.cluster import Cluster
from tests.lab.slurm import Lab


def rank_script(rank, odd):
    """Rank 2 does `odd` after its steps, and the others time out."""
    timeout = timed_out(rank).strip()
    steps = "for n in 1 2 3 4 5; do echo step $n loss 2.$n; done"
    return f'{steps}; if [ {rank} = 2 ]; then {odd}; fi; echo "{timeout}" >&2; exit 1'


def culprits(platform, job):
    diagnosis = base().diagnose(platform.evidence(job))
    assert diagnosis.gaps == ()
    return [(each.rank, each.node, each.why) for each in diagnosis.culprits]


def test_sruns_files_show_the_rank_that_never_arrived(each_slurm_lab, tmp_path):
    lab = Lab(each_slurm_lab, tmp_path)
    task = shlex.quote(rank_script("$SLURM_PROCID", "exit 0"))
    # Only accounting can say what the computed name came to.
    srun = (
        f"srun -n4 --overcommit --output=$(echo ranks)-%j-%2t.out --error=%J-%N-%t.err sh -c {task}"
    )
    job = lab.ended(lab.sbatch("ranks", srun, "-N1"))
    assert culprits(lab.platform, job) == [(2, job.nodes[0], "never reached all-reduce 90")]
    assert len(lab.platform.evidence(job).logs) == 10


def test_an_indexed_jobs_killed_pod_is_named_with_its_node(kubernetes_lab):
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        hog = "exec dd if=/dev/zero of=/dev/null bs=200M count=1"
        script = "RANK=$JOB_COMPLETION_INDEX; " + rank_script("$RANK", hog)
        shape = {"completionMode": "Indexed", "completions": 4, "parallelism": 4}
        cluster.run_job("ranks", script, backoffLimit=4, backoffLimitPerIndex=0, **shape)
        platform = opened({"gpu": cluster.settings()})["gpu"]
        job = cluster.reach(platform, "ranks", "failed")
        [(rank, node, why)] = culprits(platform, job)
        assert (rank, node) == (2, job.nodes[0]) and why.startswith("was killed")
