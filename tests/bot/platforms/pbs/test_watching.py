from tests.fakes.pbs import FakePbs
from tests.fakes.scenario import agreed_changes, opened


def test_pbs_lists_subjobs_in_place_of_their_array_and_no_moved_job(tmp_path):
    with FakePbs(tmp_path) as pbs:
        pbs.add("1[]", "B")
        pbs.add("1[0]", "X", Exit_status=1)
        pbs.add("1[1]", log="held on the node until the end")
        pbs.add(2, interactive=True)
        pbs.add(3, "M")
        pbs.add(4, "Q", Exit_status=-3, run_count=1)
        hpc = opened({"hpc": pbs.settings})["hpc"]
        listed = agreed_changes(hpc)
        assert hpc.last_output(listed["1[1].pbs1"]) is None
    assert {id: (job.state, job.family, job.is_interactive) for id, job in listed.items()} == {
        "1[0].pbs1": ("failed", "1[].pbs1", False),
        "1[1].pbs1": ("running", "1[].pbs1", False),
        "2.pbs1": ("running", None, True),
        "4.pbs1": ("pending", None, False),
    }


def test_a_running_job_has_its_cpu_time_and_a_command_for_its_stacks(tmp_path):
    with FakePbs(tmp_path) as pbs:
        pbs.add(1, resources_used={"cput": "06:10:00"}, exec_host="gpu07/0*8+gpu08/0*8")
        hpc = opened({"hpc": pbs.settings})["hpc"]
        [job] = hpc.find("1")
        assert hpc.usage(job).cpu_seconds == 22_200
        command = hpc.stacks_command(job)
    assert command.startswith("for node in gpu07 gpu08; ") and "PBS_JOBID=1.pbs1" in command
