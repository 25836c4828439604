"""Kubernetes jobs through `/jobdoctor status`."""

DETAILS = {
    "oom-child-exit0": "OOMKilled (exit code 0)",
    "preempted": "Preempted by pod",
    "indexed-one-rank": "/data/shard-2",
    "evicted-storage": "10Mi",
    "missing-secret": "hf-token",
    "pvc-unbound": "fast-nfs",
    "quota": "requests.nvidia.com/gpu=4",
}


def test_what_kubectl_get_jobs_hides_is_in_the_thread(bot, cluster):
    for case, detail in DETAILS.items():
        assert detail in bot.ask(f"status {cluster.load_capture(case)}").reply.shown


def test_a_pods_name_or_link_leads_to_its_job(bot, cluster):
    pod = cluster.pods_of(cluster.add_oom_job("train-7"))[0]["metadata"]["name"]
    for typed in (f"gpu/training/pod/{pod}", f"https://k8s.example.com/#/log/training/{pod}/pod"):
        assert "gpu/training/train-7 failed" in bot.ask(f"status {typed}").parent.shown
