"""What a scheduler or a file system keeps from other users is marked as private."""

import os
import struct
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import PlatformDown
from bot.model import Job
from bot.platforms import privacy
from knowledge.model import State
from tests.fakes.pbs import FakePbs
from tests.fakes.programs import Failure
from tests.fakes.scenario import opened
from tests.fakes.slurm import GPU_OOM, FakeSlurm
from tests.knowledge.stories import base


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        slurm.platform = opened({"hpc": slurm.settings})["hpc"]
        yield slurm


@pytest.fixture
def pbs(tmp_path):
    with FakePbs(tmp_path) as pbs:
        pbs.platform = opened({"hpc": pbs.settings})["hpc"]
        yield pbs


@pytest.fixture(params=["slurm", "pbs"])
def cluster(request):
    """Its job 1 has failed, and wrote to `log`."""
    cluster = request.getfixturevalue(request.param)
    cluster.log = log = cluster.folder / "home/runs/job-1.out"
    log.parent.mkdir(parents=True)
    log.write_text(GPU_OOM)
    if request.param == "slurm":
        cluster.add(1, "FAILED", StdOut=str(log), StdErr=str(log))
    else:
        cluster.add(1, "F", Exit_status=1, Output_Path=f"login1:{log}")
    return cluster


def evidence_of(cluster, id="1"):
    return cluster.platform.evidence(*cluster.platform.find(id))


def every_look(platform):
    since = datetime.now(UTC) - timedelta(hours=1)
    looks = (platform.find("1"), platform.jobs(list(State)), platform.changes(since))
    return [job.is_private for look in looks for job in look]


@pytest.mark.parametrize(
    ("file", "home", "is_private"),
    [
        (0o644, 0o755, False),
        (0o640, 0o750, False),
        (0o604, 0o701, False),
        (0o600, 0o755, True),
        (0o622, 0o755, True),
        (0o644, 0o700, True),
        (0o644, 0o744, True),
    ],
)
def test_a_log_is_private_if_neither_group_nor_others_can_read_it(cluster, file, home, is_private):
    cluster.log.chmod(file)
    cluster.log.parents[1].chmod(home)
    evidence = evidence_of(cluster)
    assert evidence.is_private is is_private
    assert base().diagnose(evidence).cause == "gpu_oom"


def test_a_closed_log_root_is_private_unless_it_is_the_bots_own(cluster):
    cluster.folder.chmod(0o700)
    assert not evidence_of(cluster).is_private
    if os.geteuid():
        pytest.skip("only root can give a folder away")
    os.chown(cluster.folder, 4242, -1)
    assert evidence_of(cluster).is_private


@pytest.mark.parametrize("depth", [None, 1])
def test_an_acl_that_lets_only_the_bot_in_leaves_a_log_private(cluster, depth):
    path, rights = (cluster.log, 4) if depth is None else (cluster.log.parents[depth], 5)
    nobody = 2**32 - 1
    entries = [(1, 7, nobody), (2, rights, 4242), (4, 0, nobody), (16, rights, nobody)]
    acl = b"".join(struct.pack("<HHI", *entry) for entry in [*entries, (32, 0, nobody)])
    try:
        os.setxattr(path, "system.posix_acl_access", struct.pack("<I", 2) + acl)
    except (AttributeError, OSError):
        pytest.skip("this file system has no POSIX ACLs")
    assert path.stat().st_mode & 0o040  # the mask shows as the group's rights
    assert evidence_of(cluster).is_private


def test_one_private_stream_makes_the_evidence_private(slurm):
    errors = slurm.folder / "job-1.err"
    errors.touch(0o600)
    slurm.add(1, "FAILED", log="step 1\n", StdErr=str(errors))
    assert evidence_of(slurm).is_private


def test_a_private_log_that_was_out_of_reach_at_first_is_never_read_as_public(cluster):
    cluster.log.chmod(0o600)
    away = cluster.log.rename(cluster.folder / "away")
    evidence = evidence_of(cluster)
    away.rename(cluster.log)
    assert not evidence.is_private
    with pytest.raises(ConnectionError, match="Ask again"):
        evidence.logs[0].open()
    assert evidence_of(cluster).is_private


def test_a_private_log_is_not_read_as_public_after_the_look_at_it_broke_off(cluster, monkeypatch):
    cluster.log.chmod(0o600)
    with monkeypatch.context() as patch:
        patch.setattr("sys.executable", "/bin/false")
        evidence = evidence_of(cluster)
    why = base().diagnose(evidence)
    assert why.cause == "unknown" and "Ask again" in why.gaps[0]


@pytest.mark.parametrize("hidden", ["log", "job", None])
def test_a_determined_job_is_as_private_as_its_slurm_job(master, slurm, hidden):
    id = master.add_failed(log="step 1", master_log="HPC Job ID: 4711")
    slurm.add(4711, "FAILED", log=GPU_OOM)
    (slurm.folder / "slurm-4711.out").chmod(0o600 if hidden == "log" else 0o644)
    slurm.private_data["slurmctld"] = "jobs" if hidden == "job" else "none"
    det = opened({"hpc": slurm.settings, "det": master.settings(runs_on="hpc")})["det"]
    evidence = det.with_inner(det.evidence(*det.find(id)), det.host.find("4711"))
    assert evidence.is_private is bool(hidden)


@pytest.mark.parametrize(
    ("daemon", "value", "is_private"),
    [
        ("slurmctld", "accounts,jobs,usage", True),
        ("slurmdbd", "jobs", True),
        ("slurmctld", "usage,users", False),
    ],
)
def test_slurms_private_data_marks_every_job(slurm, daemon, value, is_private):
    slurm.private_data[daemon] = value
    slurm.add(1, "PENDING", Reason="DependencyNeverSatisfied")
    [stale] = slurm.platform.stale(timedelta())
    assert [*every_look(slurm.platform), stale.job.is_private] == [is_private] * 4
    assert slurm.sent().count("sacctmgr show config") <= 1


def test_jobs_are_public_on_a_slurm_without_accounting(slurm):
    slurm.accounting = False
    slurm.add(1)
    assert every_look(slurm.platform) == [False] * 3


@pytest.mark.parametrize("setting", ["True", "False", None])
def test_jobs_are_private_unless_pbs_lets_users_query_each_others(pbs, setting):
    pbs.query_other_jobs = setting
    pbs.add(1)
    assert every_look(pbs.platform) == [setting != "True"] * 3


@pytest.mark.parametrize("value", ["jobs", "none"])
def test_what_accounting_last_said_stands_while_it_is_down(slurm, monkeypatch, value):
    def down(args):
        raise Failure("sacctmgr: error: Sending PersistInit msg: Connection refused")

    monkeypatch.setattr(privacy, "CACHE_SECONDS", 0)
    monkeypatch.setattr(privacy, "RETRY_SECONDS", 0)
    slurm.private_data["slurmdbd"] = value
    slurm.add(1)
    seen = []
    for sacctmgr in (down, slurm.sacctmgr, down):
        slurm.sacctmgr = sacctmgr
        seen += [job.is_private for job in slurm.platform.find("1")]
    assert seen == [False, value == "jobs", value == "jobs"]


def test_jobs_are_private_until_the_controller_has_answered():
    def down():
        raise PlatformDown("hpc is not answering.")

    job = Job("hpc", "1", "1", "sft", State.FAILED)
    assert privacy.Privacy("hpc", down).marked([job])[0].is_private
