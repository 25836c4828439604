"""A job dies on real Kubernetes, while a monitor reports on its node."""

import json

from bot.jobs.nodes import deadlines
from tests.fakes.scenario import opened
from tests.lab.cluster import Cluster


def test_a_nodes_event_and_condition_explain_a_bare_death(kubernetes_lab, start_bot, monkeypatch):
    monkeypatch.setattr(deadlines, "WAIT_SECONDS", 60)  # The machine may be busy.
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        cluster.grant("", ["nodes", "events"], ["list"], cluster_wide=True)
        cluster.run_job("dies", "sleep 3; exit 1")
        platforms = {"gpu": cluster.settings()}
        job = cluster.reach(opened(platforms)["gpu"], "dies", "failed")
        [node], at = job.nodes, f"{job.ended_at:%Y-%m-%dT%H:%M:%SZ}"

        def status():
            return start_bot(platforms=platforms).ask("status dies").shown

        def patch(condition):
            change = json.dumps(
                {"status": {"conditions": [{"type": "XidCriticalError", **condition}]}}
            )
            cluster.kubectl("patch", "node", node, "--subresource=status", "-p", change)

        assert "Kubernetes recorded" not in status()
        event = {"apiVersion": "v1", "kind": "Event", "reason": "Rebooted", "firstTimestamp": at}
        metadata = {"name": cluster.namespace, "namespace": "default"}
        cluster.apply(
            event | {"metadata": metadata, "involvedObject": {"kind": "Node", "name": node}}
        )
        assert f"Kubernetes recorded that {node} had rebooted" in status()
        try:
            patch({"status": "True", "reason": '{"79":true}', "lastTransitionTime": at})
            assert f"Xid 79 (the GPU fell off the bus) on {node}" in status()
        finally:
            patch({"$patch": "delete"})
