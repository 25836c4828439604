"""An array's failures are told apart by their logs, so that a retry loses none of them."""

import re

import pytest

from bot.platforms import array_logs
from bot.platforms.runner import Runner
from tests.fakes.pbs import FakePbs
from tests.fakes.scenario import opened
from tests.fakes.slurm import GPU_OOM, FakeSlurm

ERRORS = [
    "KeyError: 'lr'",
    "ZeroDivisionError: division by zero",
    GPU_OOM.strip(),
    "OSError: [Errno 122] Disk quota exceeded: '/scratch/ckpt'",
    "RuntimeError: CUDA error: uncorrectable ECC error encountered",
    "ModuleNotFoundError: No module named 'flash_attn'",
]
SRUN = "srun: error: gpu01: task 0: Exited with exit code 1\n"
TORCHRUN = (
    "torch.distributed.elastic.multiprocessing.errors.ChildFailedError:\n"
    "train.py FAILED\n  exitcode  : 1 (pid: 4242)\n  error_file: <N/A>\n"
)


def crash(error):
    return f'Traceback (most recent call last):\n  File "train.py", line 9, in main\n{error}\n'


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        slurm.platform = opened({"hpc": slurm.settings})["hpc"]
        yield slurm


def add_array(slurm, logs, state="FAILED", **fields):
    for task, log in enumerate(logs):
        slurm.add(f"400_{task}", state, log=log, **fields)


def output(platform, id="400"):
    """The text of each log by its name, or the error that opening it raises."""
    found = {}
    for log in platform.evidence(*platform.find(id)).logs:
        try:
            with log.open() as stream:
                text = stream.read().decode()
        except OSError as error:
            text = error
        if not log.from_platform:
            found[log.name] = text
    return found


def unsaved(slurm):
    return [text for text in output(slurm.platform).values() if isinstance(text, OSError)]


def notes(slurm):
    return " ".join(slurm.platform.plan_retry(*slurm.platform.find("400"), "k" * 20).notes)


@pytest.mark.parametrize("ending", ["", SRUN, TORCHRUN + SRUN])
def test_six_errors_with_one_exit_code_are_six_logs(slurm, ending):
    logs = [crash(error) + ending for error in ERRORS]
    add_array(slurm, logs * 2)
    assert list(output(slurm.platform).values()) == logs
    assert "one for each of the 6 different failures" in notes(slurm)


def test_an_arrays_explanation_names_each_cause_and_leads_with_the_bad_gpu(slurm, start_bot):
    add_array(slurm, [*(crash(error) + SRUN for error in ERRORS), f"ledger out of balance\n{SRUN}"])
    slurm.add("400_7", "TIMEOUT", log="step 1\n", NodeList="gpu02")
    answer = start_bot(platforms={"hpc": slurm.settings}).ask("status 400")
    assert "A GPU has a memory fault" in answer.parent.shown
    assert "This is task 400_4" in answer.shown and "on gpu01" in answer.shown
    told = dict(re.findall(r"Task 400_(\d): (.*)", answer.shown))
    words = ["KeyError", "ZeroDivisionError", "GPU out of memory", "quota", "", "module"]
    for task, word in enumerate([*words, "ledger out of balance", "time"]):
        assert word in told.get(str(task), "")


def test_last_words_that_look_like_no_error_differ_too(slurm):
    noise = "E cuda_fft.cc:477] Error: unable to register cuFFT factory\nstep 1\n"
    logs = [f"{noise}{words}\n{SRUN}" for words in ("ledger out of balance", "no shard is left")]
    add_array(slurm, logs)
    assert list(output(slurm.platform).values()) == logs


def test_the_cancelled_tasks_that_a_retry_would_run_are_compared_too(slurm):
    add_array(slurm, logs := [crash(error) for error in ERRORS[:2]], "CANCELLED by 0")
    assert list(output(slurm.platform).values()) == logs


@pytest.mark.parametrize(
    ("version", "forgotten"), [("22.05.8", False), ("22.05.8", True), ("26.05.5", True)]
)
def test_one_bad_gpu_among_a_thousand_alike_is_found_with_few_commands(
    slurm, monkeypatch, version, forgotten
):
    slurm.version = version
    logs = [
        f"step {n} loss {n / 7}\n" * (n % 9) + crash(f"OSError: no /data/{n * 7919:08x}/{n}.bin")
        for n in range(1000)
    ]
    logs[777] = crash(ERRORS[4])
    add_array(slurm, logs, forgotten=forgotten, StdOut="slurm-%A_%a.out", StdErr="")
    started, start = [], Runner.start
    monkeypatch.setattr(Runner, "start", lambda *a, **k: started.append(a) or start(*a, **k))
    assert list(output(slurm.platform)) == ["slurm-400_0.out", "slurm-400_777.out"]
    assert len(started) < 20


def test_logs_with_one_name_in_different_folders_are_told_apart(slurm):
    for task, error in enumerate(ERRORS[:2]):
        (slurm.folder / str(task)).mkdir()
        (slurm.folder / f"{task}/out.log").write_text(crash(error))
    add_array(slurm, [None] * 2, StdOut="%a/out.log", StdErr="")
    assert list(output(slurm.platform)) == ["0/out.log", "1/out.log"]


def test_a_file_that_all_tasks_share_is_one_log(slurm):
    (slurm.folder / "all.log").write_text(GPU_OOM)
    for task, state in enumerate(["FAILED", "TIMEOUT", "FAILED"]):
        slurm.add(f"400_{task}", state, StdOut="all.log", StdErr="")
    assert output(slurm.platform) == {"all.log": GPU_OOM}


def test_beyond_the_bound_each_kind_of_error_comes_first_and_the_rest_is_said(slurm, monkeypatch):
    monkeypatch.setattr(array_logs, "MOST_READ", 3)
    add_array(slurm, [*(crash(f"KeyError: '{key}'") for key in "vwxyz"), crash(ERRORS[4])])
    *names, _ = output(slurm.platform)
    assert names == ["slurm-400_0.out", "slurm-400_5.out", "slurm-400_1.out"]
    assert "at most 3 different failures" in str(*unsaved(slurm))
    assert "I cannot save the logs of 3 tasks: 400_2, 400_3, 400_4" in notes(slurm)


def test_tasks_beyond_those_that_are_compared_are_said(slurm, monkeypatch):
    monkeypatch.setattr(array_logs, "MOST_COMPARED", 2)
    add_array(slurm, [GPU_OOM] * 3)
    assert "400_2" in str(*unsaved(slurm))
    assert "I cannot save the logs of 1 task: 400_2" in notes(slurm)


def test_logs_that_cannot_be_read_stay_in_the_evidence_and_are_said(slurm):
    add_array(slurm, [GPU_OOM, None, None, None])
    first, rest = map(str, unsaved(slurm))
    assert "slurm-400_1.out does not exist" in first and "400_2, 400_3" in rest
    assert "I cannot save the logs of 3 tasks: 400_1, 400_2, 400_3" in notes(slurm)


def test_one_log_does_not_stand_for_others_that_could_not_be_compared(slurm, monkeypatch):
    add_array(slurm, map(crash, ERRORS))
    with monkeypatch.context() as patch:
        patch.setattr("sys.executable", "/bin/false")
        evidence = slurm.platform.evidence(*slurm.platform.find("400"))
    with pytest.raises(ConnectionError, match="400_1, 400_2"):
        evidence.logs[1].open()


def test_an_array_is_private_if_a_log_that_stands_for_others_is(slurm):
    add_array(slurm, map(crash, ERRORS))
    (slurm.folder / "slurm-400_3.out").chmod(0o600)
    assert slurm.platform.evidence(*slurm.platform.find("400")).is_private
    assert unsaved(slurm) == []


def test_a_pbs_array_has_a_log_for_each_different_failure(tmp_path):
    with FakePbs(tmp_path) as pbs:
        pbs.add("1[]", "F", substate=93, Exit_status=1)
        for index, error in enumerate(ERRORS * 2):
            pbs.add(f"1[{index}]", "X", Exit_status=1, log=crash(error))
        found = output(opened({"hpc": pbs.settings})["hpc"], "1[]")
    assert sorted(found.values()) == sorted(map(crash, ERRORS))
