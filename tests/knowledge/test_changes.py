from dataclasses import astuple

import pytest

from knowledge.base import KnowledgeBase
from knowledge.changes.summary import HEAD, summary_of
from knowledge.changes.telling import with_changes
from knowledge.model import Cause, Evidence, Fact, GoodRun, Log

BASE = KnowledgeBase.load()
OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.\n"
USUAL = "Namespace(a_1=1, a_2=2, a_3=3, a_4=4, a_5=5)\n"


def raised(error, path="/home/ana/train.py"):
    frames = ("/home/ana/train.py", path)
    stack = "".join(f'  File "{each}", line 9, in run\n    step()\n' for each in frames)
    return f"Traceback (most recent call last):\n{stack}{error}\n"


def read(text, facts=None, usual=()):
    facts = tuple(Fact(*each) for each in (facts or {}).items())
    evidence = Evidence((Log.of("out", text),), facts, usual_warnings=frozenset(usual))
    diagnosis = BASE.diagnose(evidence)
    return diagnosis, summary_of(evidence, diagnosis, BASE.redact.for_job(evidence))


def compare(good, failed, facts=(None, None)):
    _, before = read(good, facts[0])
    diagnosis, after = read(failed, facts[1], before.warnings)
    return with_changes(diagnosis, after, GoodRun("hpc/1", before), BASE.redact)


def changes(form, before, after, ending=OOM):
    logs = (form.replace("@@", value) + "\n" for value in (before, after))
    return [astuple(each) for each in compare(next(logs), next(logs) + ending).changes]


@pytest.mark.parametrize(
    ("form", "name"),
    [
        ("12:00:01 - INFO - train - Namespace(lr=0.1, tags=['a', 'b'], bs=@@)", "bs"),
        ("+ torchrun --nproc 4 train.py --micro-batch-size @@ --bf16", "micro_batch_size"),
        ("python train.py data.batch=@@ lr=1e-4", "data.batch"),
        ("[rank0]: config: batch_size=@@ lr=0.1", "batch_size"),
        ("batch_size @@ | seq_len 128", "batch_size"),
        ("2026-01-02 10:00:00 INFO Batch size: @@", "batch_size"),
        ("[INFO|trainer.py:2] 2026-01-02 10:00:00,1 >>   Batch size (total) = @@", "batch_size"),
        ("INFO:root:TrainingArguments(\nbf16=True,\nfsdp=[],\nsome_size=@@,\n)", "some_size"),
        ("  micro_batch_size ................ @@", "micro_batch_size"),
        ("[INFO] [config.py:1003:print]   train_batch_size ..... @@", "train_batch_size"),
        ("model:\n  name: gpt\n  layers:\n  - 1\ndata:\n  batch: @@\nlr: 1", "data.batch"),
        ('json = {\n    "zero": {\n        "stage": @@\n    }\n}', "zero.stage"),
        ("(Runner pid=7) {'actor': {'lr': 1,\n(Runner pid=7)   'bsz': @@}}", "actor.bsz"),
    ],
)
def test_a_setting_is_read_in_each_form_that_trainers_print(form, name):
    assert changes(form, "8", "16") == [(name, "8", "16")]


@pytest.mark.parametrize(
    ("form", "name"),
    [
        ("python 3.11.2 | torch 2.1.0+cpu | einops @@ | git 4f2a9c1", "einops"),
        ("PyTorch version: @@", "torch"),
        ("polars.__version__ = @@", "polars"),
        ("Package    Version\n---------- -------\nPyYAML     @@\nzipp 3.1", "pyyaml"),
        ("# Name  Version  Build  Channel\nmkl  @@  h213_4  conda-forge", "mkl"),
        ("flash_attn==@@", "flash-attn"),
        ("Requirement already satisfied: peft>=0.1 in /v (from trl==0.2.0) (@@)", "peft"),
        ("Collecting trl==0.1.0\nSuccessfully installed a-b-1.0 trl-@@", "trl"),
        ("| NVIDIA-SMI 5  Driver Version: @@   CUDA Version: 12.2 |", "NVIDIA driver"),
        ("gpu1:7:7 [0] NCCL INFO NCCL version @@", "NCCL"),
        ("[INFO] [Rank 0] DeepSpeed info: version=@@, git-hash=unknown", "deepspeed"),
        ("Loading /v/site-packages/apex-@@-py3.9.egg/apex/x.so", "apex"),
    ],
)
def test_a_version_is_read_in_each_form(form, name):
    assert changes(form, "1.2.3", "2.0.1") == [(name, "1.2.3", "2.0.1")]


@pytest.mark.parametrize(
    ("form", "before", "after"),
    [
        ("Namespace(seed=@@, local_rank=@@, master_port=@@, job_id=@@)", "1", "2"),
        ("Namespace(output_dir='@@', run_name='@@', wandb_group='@@')", "one", "two"),
        ("Namespace(data='/scratch/@@/data')", "47110", "47298"),
        ("Namespace(cache='/data/@@.bin')", "2026-01-01_10-00-00", "2026-01-02_11-30-00"),
        ("Namespace(output_dir='runs/@@', best='runs/@@/best.pt')", "27", "28"),
        ("Namespace(fn=<function f at @@>)", "0x7f00aa11bb", "0x7f00cc22dd"),
        ("Namespace(lr=@@)", "5e-05", "0.00005"),
        ("Namespace(targets=@@)", "{'q', 'v'}", "{'v', 'q'}"),
        ("step=5 loss=@@ lr=@@", "0.5", "0.7"),
        ("{'loss': @@, 'learning_rate': @@, 'epoch': 1.0, 'batch': 2}", "0.5", "0.7"),
        ("val_accuracy: @@\nload_time=@@", "0.5", "0.7"),
        ("UserWarning: torch @@ is deprecated", "1.2.3", "2.0.1"),
        ("python train.py --hf-token @@ --password @@", "hunter2hunter2", "swordfish99x"),
        ("python train.py --key @@ --auth @@ --cookie @@", "hunter2hunter2", "swordfish99x"),
        ("Namespace(url='https://ana:@@@db/x')", "hunter2hunter2", "swordfish99x"),
        ("@@", "engine ... on=1 tp=TPConfig(tp_size=1)", "TrainingArguments(tp_size=0)"),
        ("@@", "batch_size=8", "seq_len=9"),
        ("[0]:\n  time : 1\n  exitcode : @@ (pid: 7)\n  traceback : Signal @@", "6", "9"),
        ("  Created wheel for ours: filename=ours-1-any.whl size=@@ sha256=ab@@", "41", "42"),
        ("Labels: app=web\n        pod-template-hash=@@", "5fc8d", "77b9c"),
    ],
)
def test_noise_and_secrets_are_not_changes(form, before, after):
    assert changes(form, before, after) == []
    assert "hunter2" not in repr(read(form.replace("@@", before))[1])


def test_the_change_that_bears_on_the_cause_comes_first_and_is_advised_against():
    form = "torch 2.{}.0 | pandas 2.{}.0\nNamespace(lr=0.{}, batch_size={}, log_every={})\n".format
    good, changed = form(1, 1, 1, 8, 1), form(2, 2, 2, 64, 2)
    oom = compare(good, changed + OOM)
    assert oom.fix[0] == "Set `batch_size` back to `8`, as in the good run."
    assert len(oom.changes) == 3 >= len(oom.fix) and oom.what_changed.endswith(", and 2 more.")
    error = "AttributeError: 'DataFrame' object has no attribute 'append'"
    in_pandas = compare(good, changed + raised(error, "/v/site-packages/pandas/core/generic.py"))
    assert in_pandas.fix[0] == "Go back to pandas 2.1.0, which the good run used."


@pytest.mark.parametrize("ending", [OOM, raised("KeyError: 'label'")])
def test_an_unrelated_change_is_shown_but_not_blamed(ending):
    good, failed = "torch 2.1.0\nbatch_size=64\n", f"torch 2.2.0\nbatch_size=8\n{ending}"
    diagnosis = compare(good, failed)
    assert len(diagnosis.changes) == 2 and diagnosis.fix == read(failed)[0].fix


@pytest.mark.parametrize(
    "error",
    [
        "job.sh: line 2: --data-path: command not found",
        "job.sh: line 2: --data-path=/sets/new: No such file or directory",
        "train.py: error: unrecognized arguments: --data-path /sets/new",
    ],
)
def test_a_flag_that_never_reached_the_program_is_not_blamed_for_its_value(error):
    form = "Namespace(data_path='/sets/{}')\n".format
    failed = f"{form('new')}{error}\nsrun: error: n1: task 0: Exited with exit code 127\n"
    diagnosis = compare(form("old"), failed)
    assert diagnosis.changes and diagnosis.fix == read(failed)[0].fix


def test_a_line_of_several_settings_is_not_one_value_however_many_ranks_print_it():
    assert changes("world_size: @@, tp_size: 2\n" * 4, "8", "16") == [("world_size", "8", "16")]


def test_another_python_stands_for_another_environment():
    error = raised("ModuleNotFoundError: No module named 'peft'")
    step = compare("Python 3.10.2\n", f"Python 3.12.1\n{error}").fix[0]
    assert step == "Use the good run's environment, which had Python 3.10.2."


def test_a_default_that_is_only_spelled_anew_comes_last():
    found = compare("Args(a=False, zigzag=1)\n", f"Args(a=None, zigzag=2)\n{OOM}").changes
    assert [each.what for each in found] == ["zigzag", "a"]


def test_a_larger_batch_is_only_worth_a_try_when_the_host_runs_out_of_memory():
    killed = "slurmstepd: error: Detected 1 oom_kill event in StepId=2.batch.\n"
    assert compare("batch_size=8\n", f"batch_size=16\n{killed}").fix[0].startswith("Try `batch")
    assert compare("workers=8\n", f"workers=16\n{killed}").fix[0].startswith("Set `workers")


def test_a_smaller_memory_limit_explains_a_kill():
    facts = ({"memory_limit": "1G"}, {"memory_limit": "512M"})
    killed = "slurmstepd: error: Detected 1 oom_kill event in StepId=2.batch.\n"
    assert compare("", killed, facts).fix[0] == "Go back to the good run's memory limit, `1G`."


def test_that_nothing_changed_is_said_only_if_enough_was_compared():
    assert compare(USUAL, USUAL + OOM).what_changed.startswith("Nothing that I can see changed")
    assert "too little" in compare("lr=1\n", f"lr=1\n{OOM}").what_changed


def test_an_error_that_the_good_run_printed_too_is_not_the_cause():
    line = "ERROR: could not write /cache/7: No space left on device\n"
    good = line + "".join(f"step {n}/50 loss 1.5\n" for n in range(1, 51))
    failed = f"{line}srun: error: gpu-1: task 0: Exited with exit code 1\n"
    assert read(failed)[0].cause is Cause.DISK_FULL
    assert compare(good, failed).cause is Cause.UNKNOWN


def test_the_start_of_a_large_log_is_read():
    steps = "".join(f"step {n} loss 1.5 {'.' * 80}\n" for n in range(HEAD // 20))
    assert changes("batch_size=@@\n" + steps, "8", "16") == [("batch_size", "8", "16")]


@pytest.mark.parametrize(
    ("form", "change"),
    [
        ("rank 0/@@ on n1\nrank 1/@@ on n1\nlocal rank 1/2", ("world_size", "4", "8")),
        ("Namespace(gpu_memory_utilization=@@)", ("gpu_memory_utilization", "0.5", "0.9")),
        ("Namespace(out='runs/28', resume='@@')", ("resume", "False", "runs/28/last.pt")),
    ],
)
def test_a_setting_that_looks_like_noise_is_still_a_change(form, change):
    assert changes(form, *change[1:]) == [change]


def test_a_flag_that_was_added_or_dropped_is_a_change():
    command = "+ python train.py --lr 1 {}\n".format
    good = command("--gradient-checkpointing") + "+ python eval.py --lr 1 --split test\n"
    diagnosis = compare(good, command("--compile --seed 4") + OOM)
    assert [astuple(each) for each in diagnosis.changes] == [
        ("gradient_checkpointing", "true", "not set"),
        ("compile", "not set", "true"),
    ]


def test_a_package_that_the_good_run_had_and_this_one_misses_is_a_change():
    good = f"{USUAL}flash_attn==2.5.8\nzipp==3.1.0\n"
    missing = compare(good, USUAL + raised("ModuleNotFoundError: No module named 'flash_attn'"))
    assert [astuple(each) for each in missing.changes] == [("flash-attn", "2.5.8", "not found")]
    assert not compare(good, raised("ModuleNotFoundError: No module named 'zipp.glob'")).changes


def test_another_days_data_is_a_change_only_if_the_error_points_at_it():
    form, days = "Namespace(data='@@')", ("./sets/2026-01-01/", "./sets/2026-01-02/")
    missing = raised("FileNotFoundError: [Errno 2] No such file or directory: 'sets/2026-01-02/a'")
    assert changes(form, *days, missing) == [("data", *days)]
    assert changes(form, *days) == []


def test_a_path_that_follows_the_runs_own_folder_is_not_a_change():
    assert changes("Namespace(save='/ckpts/@@', load='/ckpts/@@')", "40", "41") == []


@pytest.mark.parametrize(
    ("name", "saving", "costly"),
    [
        ("gradient_checkpointing", "True", "False"),
        ("zero_stage", "3", "1"),
        ("precision", "16", "32"),
        ("torch_dtype", "bfloat16", "float32"),
    ],
)
def test_only_a_change_that_costs_memory_is_blamed_for_a_lack_of_it(name, saving, costly):
    saves, costs = (f"Namespace({name}={value})\n" for value in (saving, costly))
    assert compare(saves, costs + OOM).fix[0].startswith(f"Set `{name}` back")
    assert compare(costs, saves + OOM).fix == read(saves + OOM)[0].fix


def test_a_wider_model_comes_before_what_the_error_mentions_by_chance():
    form = "torch 2.{}.0\nNamespace(seq_len={}, hidden={}, log_steps={})\n".format
    error = "RuntimeError: size mismatch for w: torch.Size([256, 32]) is not torch.Size([256, 64])"
    diagnosis = compare(form(1, 8, 32, 10), form(2, 9, 64, 256) + raised(error))
    assert [each.what for each in diagnosis.changes] == ["hidden", "seq_len", "torch"]


def test_a_setting_comes_before_a_total_an_obscure_package_and_the_rate_of_logging():
    form = "idna==1.{0}.0\nArgs(log_every={0}, zigzag={0}, total_batch={0}0, train_batch={0})\n"
    found = compare(form.format(1), form.format(2) + OOM).changes
    assert [each.what for each in found] == ["train_batch", "total_batch", "zigzag"]


def test_a_change_that_may_be_harmless_is_only_worth_a_try():
    ending = raised("FloatingPointError: loss is nan at step 20")
    diagnosis = compare("warmup_steps=10\n", f"warmup_steps=500\n{ending}")
    assert diagnosis.fix[0] == "Try `warmup_steps` at `10` again, as in the good run."


def test_more_steps_are_blamed_for_a_time_limit_unless_the_job_hung():
    good, failed = "max_steps=40\n", "max_steps=900\n"
    facts = {"slurm_state": "TIMEOUT"}
    assert "max_steps" in compare(good, failed, (None, facts)).fix[0]
    assert "max_steps" not in compare(good, failed, (None, facts | {"idle_cpu": "yes"})).fix[0]


def test_long_values_are_cut_to_where_they_differ():
    form = f"Namespace(data='/{'deep/' * 25}{{}}')\n".format
    sentence = compare(form("old"), form("new") + OOM).what_changed
    assert "deep/old → …" in sentence and len(sentence) < 120


def test_a_secret_stays_out_of_a_summary_under_another_name():
    log = "Namespace(passwd='plum-tree-9', login='ana plum-tree-9', lr=1)\n"
    assert "plum" not in repr(read(log)[1])
