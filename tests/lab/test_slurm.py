"""Real jobs on real Slurm, asked about in Slack. The bot's commands run as `jd-bot`."""

import getpass
import subprocess
import tempfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.errors import NotAllowed
from bot.model import Limit
from knowledge.base import KnowledgeBase
from knowledge.model import State
from tests.fakes.scenario import opened
from tests.lab.slurm import HOG, Lab, as_user, wait_for
from tests.machine import apt_install, free_port

FORGED = "a|b\nUserId=root JobState=COMPLETED"
JOBS = {
    "time-limit": (["-t1"], "echo step 1; srun sleep 600", "failed", "time_limit"),
    "exit-code": ([], """python3 -c '{}["lr"]'""", "failed", "user_code"),
    "oom": ([], HOG, "failed", "host_oom"),
    "oom-step": ([], f"srun {HOG}; echo done", "failed", "host_oom"),
    "masked-exit": ([], "srun sh -c 'exit 3'; echo done", "failed", "unknown"),
    "segfault": ([], "kill -SEGV $$", "failed", "unknown"),
    "no-log-dir": (["-o", "/usr/missing/%j.out"], "true", "failed", "config"),
    "array": (["-a0-2"], f"[ $SLURM_ARRAY_TASK_ID != 1 ] || {HOG}", "failed", "host_oom"),
    "forged": (["-J", FORGED, "--comment", FORGED, "-o", "%x %5j"], HOG, "failed", "host_oom"),
    "requeue": ([], '[ -n "$SLURM_RESTART_COUNT" ]', "succeeded", "none"),
    "cancelled": ([], "sleep 600", "cancelled", "cancelled"),
    "node-fail": (["--no-requeue"], "sleep 600", "failed", "node_failure"),
    "blocker": (["--mem=900M", "-t30"], "sleep 1500", "running", "none"),
    "dependency": (["-dafterok:{blocker}"], "true", "pending", "queued"),
    "never": (["-dafterok:{oom}"], "true", "pending", "config"),
    "node-limit": (["-N2"], "true", "pending", "capacity"),
    "too-long": (["-t3-0"], "true", "pending", "config"),
    "assoc-limit": (["-c4"], "true", "pending", "quota"),
    "resources": (["--mem=2000M", "-a0-9%2"], "true", "pending", "queued"),
    "priority": ([], "true", "pending", "queued"),
}


class Cases(Lab):
    def submit(self, *names):
        for name in names:
            options = [option.format(**self.ids) for option in JOBS[name][0]]
            self.sbatch(name, JOBS[name][1], *options)

    def limit_cpus(self, count):
        self.run("sacctmgr", "-iQ", "modify", "user", "jd-alice", "set", f"MaxTRES=cpu={count}")


def fail_the_node(lab):
    lab.submit("node-fail")
    lab.wait("node-fail", "RUNNING")
    try:
        # A node that is only down returns by itself as soon as it registers again.
        for state in ("drain", "down"):
            lab.run(
                "scontrol", "update", "nodename=lab-node", f"state={state}", "reason=ECC errors"
            )
        lab.wait("node-fail", "NODE_FAIL")
        lab.nodes_while_down = lab.platform.nodes()
    finally:
        lab.run("scontrol", "update", "nodename=lab-node", "state=resume")


def requeue(lab, id):
    """Skips Slurm's wait each time that it is set, as a refused launch sets it again."""
    ended_at = lab.ended(id).ended_at
    wait_for(lambda: datetime.now(UTC) > ended_at + timedelta(seconds=3))
    lab.run("scontrol", "requeue", id)

    def has_run_again():
        state = lab.run("squeue", "-h", "-tall", "-o%T %r", f"-j{id}")
        if state == "PENDING BeginTime":
            with suppress(subprocess.CalledProcessError):  # it has started meanwhile
                lab.run("scontrol", "update", f"job={id}", "StartTime=now")
        return state.startswith("COMPLETED")

    wait_for(has_run_again, 300)


@pytest.fixture(scope="module")
def lab(each_slurm_lab, tmp_path_factory):
    lab = Cases(each_slurm_lab, tmp_path_factory.mktemp("bin"))
    names = list(JOBS)
    try:
        fail_the_node(lab)
        lab.submit(*names[: names.index("node-fail")])
        lab.wait("cancelled", "RUNNING")
        lab.run(*as_user("jd-bot"), "scancel", lab.ids["cancelled"])
        requeue(lab, lab.ids["requeue"])
        lab.limit_cpus(2)
        lab.submit(*names[names.index("blocker") :])
        lab.wait("time-limit", "TIMEOUT")
        wait_for(lambda: "RUNNING" not in lab.run("sacct", f"-j{lab.ids['time-limit']}"))
        yield lab
    finally:
        lab.run("scancel", *lab.ids.values())
        lab.limit_cpus(-1)


def diagnosis(platform, id):
    [job] = platform.find(id)
    return job, KnowledgeBase.load().diagnose(platform.evidence(job))


def test_each_job_gets_its_state_and_cause_in_slack(lab, start_bot):
    bot, found = start_bot(platforms={"hpc": lab.settings}), {}
    for name, id in lab.ids.items():
        job, why = diagnosis(lab.platform, id)
        found[name] = (job.state, why.cause)
        shown = bot.ask(f"status {id}").shown
        assert f"hpc/{id}" in shown
        assert why.cause in ("none", "unknown") or why.title in shown
    assert found == {name: job[2:] for name, job in JOBS.items()}


def test_a_name_forges_nothing_and_its_log_is_found(lab):
    job, why = diagnosis(lab.platform, lab.ids["forged"])
    assert (job.name, job.owner.account, why.gaps) == (FORGED, "jd-alice", ())


def test_the_details_are_told(lab):
    def told(name, suffix=""):
        return diagnosis(lab.platform, lab.ids[name] + suffix)

    assert "jd-bot" in told("cancelled")[1].explanation
    assert told("time-limit")[1].rule == "slurm-timeout-idle"
    assert told("requeue")[0].attempt == "2"
    assert told("array", "_0")[0].state == "succeeded"
    assert told("array", "_1")[1].gaps == ()
    assert told("oom-step", ".0")[1].cause == "host_oom"
    assert "number 2 in the queue" in told("priority")[0].waiting_for


def test_a_nodes_events_outlast_its_repair(lab):
    [job] = lab.platform.find(lab.ids["node-fail"])
    records = lab.platform.node_records(job.started_at, job.ended_at + timedelta(minutes=2))
    during = [each for each in records.reports if each.at >= job.started_at.timestamp()]
    assert {(each.node, each.text) for each in during} == {("lab-node", "drained: ECC errors")}
    assert all(each.at <= job.ended_at.timestamp() + 120 for each in during)


def test_a_list_agrees_with_each_job(lab):
    listed = {job.id: job for job in lab.platform.jobs(list(State), ["jd-alice"])}
    for id in lab.ids.values():
        [job], seen = lab.platform.find(id), listed[id]
        assert (seen.uid, seen.attempt, seen.state) == (job.uid, job.attempt, job.state)


def test_nodes_and_limits_are_reported(lab):
    assert "ECC errors" in lab.nodes_while_down[0].problem
    assert lab.platform.nodes()[0].problem is None
    limit = Limit("jd-alice in account research", "CPUs for one job", "2")
    assert limit in lab.platform.limits(["jd-alice"])


@pytest.fixture
def ssh_config():
    if not Path("/usr/sbin/sshd").exists():
        apt_install("openssh-server")
    Path("/run/sshd").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        for key in ("host", "bot"):
            subprocess.run(["ssh-keygen", "-qted25519", "-N", "", "-f", folder / key], check=True)
        (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
        (folder / "sshd").write_text(
            f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile {folder}/pid\n"
            f"AuthorizedKeysFile {folder}/bot.pub\nStrictModes no\nPasswordAuthentication no\n"
            "UsePAM yes\nKbdInteractiveAuthentication no\n"
        )
        (folder / "ssh").write_text(
            f"HostName 127.0.0.1\nPort {port}\nUser {getpass.getuser()}\nIdentitiesOnly yes\n"
            f"IdentityFile {folder}/bot\nUserKnownHostsFile {folder}/known\n"
        )
        with subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", folder / "sshd"]) as sshd:
            try:
                wait_for((folder / "pid").exists, 10)
                yield folder / "ssh"
            finally:
                sshd.terminate()


def test_commands_and_logs_go_through_ssh_and_an_unknown_host_is_refused(lab, ssh_config):
    settings = lab.settings | {"ssh": "login1", "ssh_config": str(ssh_config)}
    platform = opened({"hpc": settings})["hpc"]
    job, why = diagnosis(platform, lab.ids["forged"])
    assert (job.name, why.cause, why.gaps) == (FORGED, "host_oom", ())
    assert "KeyError" in diagnosis(platform, lab.ids["exit-code"])[1].evidence[0].text

    confined = opened({"hpc": settings | {"log_roots": ["/scratch"]}})["hpc"]
    assert "outside `log_roots`" in diagnosis(confined, lab.ids["oom"])[1].gaps[0]

    (ssh_config.parent / "known").write_text("")
    with pytest.raises(NotAllowed, match="host key"):
        platform.find(lab.ids["oom"])
