from tests.fakes.cerebras import FakeCerebras
from tests.fakes.scenario import agreed_changes, opened


def test_the_jobs_of_one_cerebras_run_share_a_family(tmp_path):
    with FakeCerebras(tmp_path) as cluster:
        for name in ("wsjob-a", "wsjob-b"):
            cluster.add(name, "FAILED")
            cluster.jobs[name]["meta"]["workflow"] = "run-1"
        listed = agreed_changes(opened({"cs3": cluster.settings})["cs3"])
    assert {job.family for job in listed.values()} == {"job-operator/run-1"}
