"""Jobs whose ranks print to files of their own."""

import os
import time

import pytest

from bot.model import Target
from bot.platforms.ranks import reading
from bot.platforms.ranks.places import of_srun, of_torchrun
from bot.platforms.ranks.scripts import read_script
from tests.fakes.pbs import FakePbs
from tests.fakes.scenario import opened
from tests.fakes.slurm import GPU_OOM, FakeSlurm
from tests.knowledge.stories import base, timed_out

STEPS = "".join(f"step {n} loss 2.{n}\n" for n in range(5))
TORCHRUN = "#!/bin/sh\ntorchrun --redirects 3 --log-dir logs train.py\n"


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        slurm.platform = opened({"hpc": slurm.settings})["hpc"]
        yield slurm


def write(fake, name, text=STEPS, seconds_ago=120):
    path = fake.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    for each in (path, *path.relative_to(fake.folder).parents[:-1]):
        os.utime(fake.folder / each, (time.time() - seconds_ago,) * 2)
    return path


def write_hang(fake, pattern, ranks=4, silent=2):
    for rank in range(ranks):
        write(fake, pattern.format(rank, rank // 2), STEPS + timed_out(rank) * (rank != silent))


def add_srun(slurm, options, state="FAILED", **more):
    lines = {"0": f"srun {options} python train.py --output model"}
    return slurm.add(4711, state, log="", steps=[("0", state, "1:0")], step_lines=lines, **more)


def evidence(fake, id="4711"):
    return fake.platform.evidence(*fake.platform.find(id))


def names(fake):
    return {log.name for log in evidence(fake).logs[1:] if not log.from_platform}


def culprits(fake):
    return [(each.rank, each.node) for each in base().diagnose(evidence(fake)).culprits]


@pytest.mark.parametrize(
    ("options", "pattern", "node"),
    [
        ("-l --output=%j-%t.out", "4711-{}.out", None),
        ("--label -o out/%x.%J.%3t.%n", "out/train.4711.0.00{}.{}", "gpu01"),
        ("-N 2 --error %N-%t.err", "gpu0{1}-{0}.err", "gpu01"),
    ],
)
def test_the_silent_rank_is_found_among_the_files_that_srun_wrote(slurm, options, pattern, node):
    add_srun(slurm, options, NodeList="gpu[00-01]")
    write_hang(slurm, pattern)
    assert culprits(slurm) == [(2, node)]


@pytest.mark.parametrize("source", ["controller", "accounting", "file", "printed"])
def test_torchruns_folder_is_found_by_whatever_the_bot_may_read(slurm, source):
    printed = f"  error_file: {slurm.folder}/logs/none_x/attempt_0/1/error.json\n"
    script = TORCHRUN if source in ("controller", "accounting") else ""
    log = printed * (source == "printed")
    slurm.add(4711, "FAILED", log=log, script=script, forgotten=source == "accounting")
    write(slurm, "train.sh", TORCHRUN * (source == "file"), seconds_ago=99_999)
    write_hang(slurm, "logs/none_x/attempt_0/{}/stderr.log")
    write(slurm, "logs/none_old/attempt_0/2/stderr.log", GPU_OOM, seconds_ago=3700)
    assert culprits(slurm) == [(2, "gpu01")]


@pytest.mark.parametrize(
    "command",
    [
        "srun bash -c 'python train.py > logs/rank$SLURM_PROCID.log 2>&1'",
        'srun bash -c "python -u train.py &>logs/rank\\${SLURM_PROCID}.log"',
    ],
)
def test_the_files_to_which_a_shell_sends_each_ranks_output_are_found(slurm, command):
    others = "srun bash -c 'env > env$SLURM_PROCID.log; python a.py > part$SLURM_PROCID.csv'"
    slurm.add(4711, "FAILED", log="", script=f"#!/bin/sh\n{others}\n{command}\n")
    write_hang(slurm, "logs/rank{}.log")
    for name in ("env0.log", "part0.csv"):
        write(slurm, name)
    assert (len(names(slurm)), culprits(slurm)) == (4, [(2, "gpu01")])


def test_files_are_found_and_read_over_ssh(slurm, tmp_path_factory, monkeypatch):
    (ssh := tmp_path_factory.mktemp("bin") / "ssh").write_text("#!/bin/sh\nprintf Hi\nexec sh\n")
    ssh.chmod(0o755)
    monkeypatch.setenv("PATH", f"{ssh.parent}:/usr/bin:/bin")
    slurm.platform = opened({"hpc": slurm.settings | {"ssh": "login1"}})["hpc"]
    add_srun(slurm, "-o étude/%t.out")
    write_hang(slurm, "étude/{}.out")
    assert culprits(slurm) == [(2, "gpu01")]


def test_a_name_that_is_wholly_unknown_fits_no_file(slurm):
    script = "#!/bin/sh\nexport TORCH_FR_DUMP_TEMP_FILE=$PREFIX\nsrun -o run/$NAME python a.py\n"
    slurm.add(4711, "FAILED", log="", script=script)
    for name in ("run/credentials.json", "shard_3"):
        write(slurm, name)
    [placeholder] = (log for log in evidence(slurm).logs[1:] if not log.from_platform)
    with pytest.raises(OSError, match="depends on a variable"):
        placeholder.open()


def test_the_programs_own_options_are_not_taken_for_torchruns():
    line = "torchrun --redirects 3 --log-dir logs train.py --log_dir /tensorboard -t 3"
    assert [place.shown for place in of_torchrun([line], "", "/w")] == ["/w/logs"]


def test_long_output_beside_the_errors_hides_no_silent_rank(slurm):
    add_srun(slurm, "-o %t.out -e %t.err")
    write_hang(slurm, "{}.err")
    write(slurm, "0.out", "".join(f"step {n} loss 2.{n} lr 0.0003\n" for n in range(35_000)))
    assert culprits(slurm) == [(2, "gpu01")]


def test_torchruns_numbers_are_not_taken_for_ranks_on_several_nodes(slurm):
    slurm.add(4711, "FAILED", log="", script=TORCHRUN, NodeList="gpu[00-01]")
    for folder in ("a/attempt_0", "a/attempt_1", "b/attempt_1"):
        write(slurm, f"logs/{folder}/0/stdout.log")
    logs = evidence(slurm).logs[1:4]
    assert [(log.rank, log.attempt) for log in logs] == [(None, 2), (None, 2), (None, 1)]


def test_a_silent_rank_gets_its_number_from_another_on_its_node(slurm):
    slurm.add(4711, "FAILED", log="", script=TORCHRUN, NodeList="gpu[00-01]")
    for rank in range(4):
        name = f"logs/none_{'ba'[rank // 2]}/attempt_0/{rank % 2}/stderr.log"
        write(slurm, name, STEPS + timed_out(rank) * (rank != 3))
    assert culprits(slurm) == [(3, None)]


def test_a_folder_that_jobs_shared_is_read_only_where_it_names_the_job(slurm):
    slurm.add(4711, "FAILED", log="", script=TORCHRUN)
    for folder in ("none_a", "none_b"):
        write(slurm, f"logs/{folder}/attempt_0/0/stdout.log")
    assert not names(slurm)
    assert "Put the job's id in that path" in evidence(slurm).gaps[0]
    write(slurm, "logs/4711_c/attempt_0/0/stdout.log")
    assert names(slurm) == {"logs/4711_c/attempt_0/0/stdout.log"}


def test_only_the_owners_own_files_of_this_run_are_read(slurm, tmp_path_factory):
    add_srun(slurm, "-o rank-%t")
    write(slurm, "rank-0")
    write(slurm, "rank-1", seconds_ago=3700)
    write(slurm, "rank-2", seconds_ago=-600)
    (secret := tmp_path_factory.mktemp("elsewhere") / "secret").write_text("secret")
    (slurm.folder / "rank-3").symlink_to(secret)
    os.mkfifo(slurm.folder / "rank-4")
    assert names(slurm) == {"rank-0"}
    slurm.jobs[0]["UserID"] = str(os.getuid() + 1)
    assert names(slurm) == set()
    assert "rank-%t was written while the job ran" in evidence(slurm).gaps[0]


def test_one_private_file_makes_the_jobs_logs_private(slurm):
    add_srun(slurm, "-o rank-%t")
    path = write(slurm, "rank-0")
    public = evidence(slurm)
    path.chmod(0o600)
    assert (public.is_private, evidence(slurm).is_private) == (False, True)
    with pytest.raises(OSError, match="is private"):
        public.logs[1].open()


def test_torchruns_closed_folder_makes_a_job_private_only_if_its_files_are_needed(slurm):
    for id, option in (("4711", "--redirects"), ("4712", "--tee")):
        slurm.add(int(id), "FAILED", log="", script=TORCHRUN.replace("--redirects", option))
    write(slurm, "logs/none_x/attempt_0/0/stderr.log").parents[2].chmod(0o700)
    assert (evidence(slurm).is_private, evidence(slurm, "4712").is_private) == (True, False)


@pytest.mark.parametrize("path", ["{outside}/%t", "link/%t", "../{name}/%t"])
def test_files_outside_the_roots_are_owned_up_to(slurm, tmp_path_factory, path):
    (outside := tmp_path_factory.mktemp("elsewhere")).joinpath("0").write_text(GPU_OOM)
    (slurm.folder / "link").symlink_to(outside)
    add_srun(slurm, "-o " + path.format(outside=outside, name=outside.name))
    diagnosis = base().diagnose(evidence(slurm))
    assert diagnosis.cause != "gpu_oom"
    assert "outside `log_roots`. Add its folder to `platforms.hpc.log_roots`" in diagnosis.gaps[0]


def test_dumps_are_found_beside_the_log_and_where_the_script_puts_them(slurm):
    script = "#!/bin/sh\nexport TORCH_FR_DUMP_TEMP_FILE=fr/$SLURM_JOB_ID/r\n"
    slurm.add(4711, "FAILED", log="", script=script)
    for name in ("fr/4711/r12", "nccl_trace_rank_0", "shard_3"):
        write(slurm, name)
    write(slurm, "nccl_trace_rank_1", seconds_ago=3700)
    assert names(slurm) == {"fr/4711/r12", "nccl_trace_rank_0"}
    assert [log.name for log in evidence(slurm).logs if log.may_be_anothers] == [
        "nccl_trace_rank_0"
    ]


def test_many_files_take_few_processes_and_large_ones_are_read_at_their_ends(slurm, monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_SHARE", 300)
    monkeypatch.setattr(reading, "MOST_WHOLE", 1)
    add_srun(slurm, "-o rank-%t")
    write_hang(slurm, "rank-{}", ranks=300, silent=299)
    runner, started = slurm.platform._slurm.runner, []
    logs, start = evidence(slurm), runner.start
    monkeypatch.setattr(runner, "start", lambda args: started.append(args) or start(args))
    diagnosis = base().diagnose(logs)
    assert [each.rank for each in diagnosis.culprits] == [299]
    for log in sorted(logs.logs, key=lambda log: log.name[::-1]):
        log.open().close()
    assert sum('"offset": null' in args[-1] for args in started) == 2
    assert sum(log.is_tail for log in logs.logs) == 298


def test_a_job_whose_ranks_print_only_to_their_files_is_not_silent(slurm):
    add_srun(slurm, "-o rank-%t", "RUNNING")
    write_hang(slurm, "rank-{}", ranks=8)
    [job] = slurm.platform.find("4711")
    before = slurm.platform.last_output(job)
    write(slurm, "rank-7", "saving\n", seconds_ago=0)
    after = slurm.platform.last_output(job)
    assert after.mark != before.mark and after.times[-1] > before.times[-1]
    assert sum("batch_script" in line for line in slurm.sent()) == 1


@pytest.mark.parametrize("folder", ["/elsewhere", "unmounted"])
def test_nothing_is_said_of_the_silence_of_a_job_whose_output_is_out_of_reach(slurm, folder):
    add_srun(slurm, f"-o {folder}/rank-%t", "RUNNING")
    slurm.print(4711, "starting\n")
    assert slurm.platform.last_output(*slurm.platform.find("4711")) is None


def test_a_retry_saves_the_files_that_it_overwrites_and_no_others(slurm):
    add_srun(slurm, "-o rank-%t", script=TORCHRUN)
    write(slurm, "rank-0")
    write(slurm, "logs/none_x/attempt_0/0/stderr.log")
    [job] = slurm.platform.find("4711")
    [(_, at_risk)] = slurm.platform.logs_at_risk(Target(job, slurm.platform.plan_retry(job, "k")))
    assert [log.name for log in at_risk.logs] == ["slurm-4711.out", "rank-0", "Slurm"]


def test_a_pbs_jobs_script_is_read_from_its_file(tmp_path):
    with FakePbs(tmp_path) as pbs:
        pbs.platform = opened({"hpc": pbs.settings})["hpc"]
        pbs.add(4711, "F", log="", Exit_status=1, Submit_arguments="-q gpu train.sh")
        write(pbs, "train.sh", f"cd $PBS_O_WORKDIR\n{TORCHRUN}")
        write_hang(pbs, "logs/none_x/attempt_0/{}/stderr.log")
        assert culprits(pbs) == [(2, "gpu07")]


@pytest.mark.parametrize(
    ("script", "patterns"),
    [
        ("srun --label python a.py --output model\nsrun -K a.py -o model", []),
        ("# srun -o old\nsrun -o none x\nsrun -o /dev/null x", []),
        (
            'D="logs/${ID}"; cd run\nsrun -n 4 \\\n -o "$D/%t" -e$D/e x',
            ["run/logs/7/e", "run/logs/7/%t"],
        ),
        ("T=$(date +%F)\nsrun $MORE --output=${OUT:-out}/$T/%t x", ["out/*/%t"]),
        ('srun --chdir sub --output a-%t bash -c "x"', ["sub/a-%t"]),
        ("srun $DOCKER -e PASSWORD=swordfish image\nsrun $TRAIN --output results.json", []),
        ("WANDB_API_KEY=swordfish\nsrun -o $WANDB_API_KEY-%t x", ["*-%t"]),
    ],
)
def test_a_script_is_read_as_far_as_it_can_be_without_running_it(script, patterns):
    read = read_script(script, "/w", {"ID": "7"})
    found = [place.pattern for line in read.lines for place in of_srun(line, read.folder)]
    assert found == [f"/w/{pattern}" for pattern in patterns]


def test_variables_that_double_do_not_fill_the_memory():
    read = read_script("A=ab\n" + "A=$A$A\n" * 12 + "echo $A\n" * 1000 + "A=$A$A\n" * 100, "/w", {})
    assert sum(map(len, read.lines)) < 600_000
