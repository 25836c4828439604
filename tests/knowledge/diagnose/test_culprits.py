import random
from dataclasses import replace

import pytest

from bot.model.wording import title
from knowledge.diagnose.blaming import listed
from knowledge.model import Evidence, Log
from tests.knowledge.stories import LIBRARY, LIMIT, OOM, base, diagnose, steps, traceback

GLOO = "RuntimeError: [gloo/transport/tcp/{}.cc:78] "
LOST = GLOO.format("pair") + "Connection closed by peer [10.0.0.2]:4312"
TIMED_OUT = GLOO.format("unbound_buffer") + "Timed out waiting 30000ms for recv operation"
BAD_RECORD = "KeyError: 'caption'"
ELASTIC = "W0301 12:00:05.100000 90 torch/distributed/elastic/multiprocessing/api.py:900] "


def watchdog(rank, sequence=70, operation="ALLREDUCE", size=4096, group="0", within=None):
    prefix = f"[rank{rank}]:[E301 12:00:00.1 ProcessGroupNCCL.cpp:616] "
    name = f"Rank {rank if within is None else within}"
    return (
        f"{prefix}[{name}] Watchdog caught collective operation timeout: WorkNCCL("
        f"SeqNum={sequence}, OpType={operation}, NumelIn={size}, Timeout(ms)=600000) ran for long\n"
        f"{prefix}[PG ID 0 PG GUID {group}(pg) {name}]  failure detected by watchdog at work "
        f"sequence id: {sequence} PG status: last enqueued work: {sequence}\n"
    )


def waits(*ranks, **call):
    return "".join(watchdog(rank, **call) for rank in ranks)


def notice(rank, enqueued=69):
    return (
        f"[rank{rank}]:[E301 12:00:01.1 ProcessGroupNCCL.cpp:1746] Received a dump signal due to "
        f"a collective timeout from  rank 1. Last enqueued NCCL work: {enqueued}, "
        "last completed NCCL work: 69.\n"
    )


def raises(exception, *ranks, label="", call=None):
    text = traceback(exception)
    if call:
        frame = f'  File "{LIBRARY}/torch/distributed/distributed_c10d.py", line 9, in {call}\n'
        text = text.replace(exception, frame + exception)
    lines = text.splitlines(True)
    return "".join(f"{label.format(n)}[rank{n}]: {line}" for n in ranks for line in lines)


def torchrun(rank, code, node="gpu-a1", first=0, count=4):
    others = (n for n in range(first, first + count) if n != rank)
    return (
        "".join(f"{ELASTIC}Sending process {500 + n} closing signal SIGTERM\n" for n in others)
        + f"{ELASTIC}failed (exitcode: {code}) local_rank: {rank - first} (pid: {500 + rank})\n"
        + traceback("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ")
        + f"Root Cause (first observed failure):\n[0]:\n  host      : {node}\n"
        + f"  rank      : {rank} (local_rank: {rank - first})\n"
        + f"  exitcode  : {code} (pid: {500 + rank})\n"
    )


def banners(size, per_node=4):
    return "".join(f"rank {n}/{size} on gpu-a{1 + n // per_node}\n" for n in range(size))


def srun(task, how):
    return f"srun: error: gpu-a1: task {task}: {how}\n"


def labelled(task, text):
    return "".join(f"{task}: {line}" for line in text.splitlines(True))


def of_files(*logs):
    return base().diagnose(Evidence(logs=logs))


def culprits(answer):
    return [culprit.rank for culprit in answer.culprits]


def advice(answer):
    return " ".join((answer.explanation, *answer.fix))


MPI = "mpirun noticed that process rank 2 with PID 81 on node gpu-a1 exited on signal 9 (Killed).\n"
LIGHTNING = "[rank: 2] Child process with PID 81 terminated with code -9. Forcefully terminating\n"
DEEPSPEED = (
    "[INFO] [launch.py:164:main] dist_world_size=4\n"
    + waits(0, 1, 3)
    + "".join(f"[INFO] [launch.py:316:sigkill_handler] Killing subprocess {n}\n" for n in range(4))
    + "[ERROR] [launch.py:322:sigkill_handler] ['--local_rank=3'] exits with return code = -6\n"
)
STOPPED = "srun: Terminating StepId=7.0\n" + srun(2, "Killed") + srun(3, "Exited with exit code 1")
DEEPSPEED_SAW_A_KILL = DEEPSPEED.replace(waits(0, 1, 3), "{}").replace("= -6", "= -9")
SPAWN = "W0301 12:00:05.100000 90 torch/multiprocessing/spawn.py:169] "
SPAWN_STOPS = "".join(f"{SPAWN}Terminating process {n} via signal SIGTERM\n" for n in range(3))
SPAWN_SAW_A_KILL = traceback(
    "torch.multiprocessing.spawn.ProcessExitedException: process 2 terminated with signal SIGKILL"
)
SPAWN_SAW_AN_ERROR = (
    traceback("torch.multiprocessing.spawn.ProcessRaisedException: ")
    + "\n-- Process 2 terminated with the following error:\n"
)
HYDRA = "=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES\n"
INTEL = HYDRA + "=   RANK {} PID 81 RUNNING AT gpu-a1\n=   KILLED BY SIGNAL: {}\n"
RAY_STARTED = "".join(f"- (ip=10.0.0.{n}, pid=7{n}) world_rank={n}\n" for n in range(4))
RAY_SAW_A_DEATH = (
    "(raylet) A worker died or was killed while executing a task by an unexpected system error. "
    "Worker IP address: 10.0.0.2 Worker port: 10393 Worker PID: 72 Worker exit type: SYSTEM_ERROR\n"
)

RANK_2_IS_AT_FAULT = {
    "DeepSpeed saw a kill, and all lost it": DEEPSPEED_SAW_A_KILL.format(raises(LOST, 0, 1, 3)),
    "spawn saw it killed, on one node": banners(4) + SPAWN_SAW_A_KILL,
    "spawn stopped all the other ranks": "world_size=4\n" + SPAWN_STOPS + SPAWN_SAW_A_KILL,
    "spawn saw it raise": banners(4) + SPAWN_SAW_AN_ERROR + traceback(BAD_RECORD),
    "PALS saw it exit": raises(LOST, 0, 1) + "gpu-a1: rank 2 exited with code 3\n",
    "PALS saw its shell report a kill": raises(LOST, 0, 1) + "a1: rank 2 exited with code 137\n",
    "Intel MPI killed the rest": banners(4) + INTEL.format(1, 9) + INTEL.format(2, 11),
    "MPICH saw a kill, and the rest lost it": banners(4)
    + raises(LOST, 0, 1, 3)
    + f"{HYDRA}=   PID 81 RUNNING AT gpu-a1\n=   EXIT CODE: 9\n",
    "Ray saw its worker die": RAY_STARTED + RAY_SAW_A_DEATH,
    "it exited with a code of its own": torchrun(2, 3),
    "it raised, and the others lost it": raises(LOST, 0, 1) + raises(BAD_RECORD, 2),
    "it raised, and the others were stopped": raises(OOM, 2) + torchrun(2, 1),
    "it raised with no prefix": traceback(OOM) + torchrun(2, 1),
    "torchrun saw it killed": raises(LOST, 0, 3) + torchrun(2, -9),
    "srun saw it crash": raises(LOST, 0, 1) + srun(2, "Segmentation fault") + srun(0, "Killed"),
    "mpirun saw it killed": raises(LOST, 0, 1) + MPI,
    "Lightning saw it killed": raises(LOST, 0, 1) + LIGHTNING,
    "it left early": banners(4) + raises(LOST, 0, 1, 3),
    "torchrun blames a victim": waits(0, 1, 3) + torchrun(1, -6),
    "DeepSpeed names the last rank": DEEPSPEED,
    "srun killed it after the timeout": raises(TIMED_OUT, 0, 1, 3, label="{}: ") + STOPPED,
    "it says that it was in no call": waits(1, 3) + notice(0, enqueued=70) + notice(2),
    "its size differs": waits(0, 1, 3) + watchdog(2, size=8),
    "its operation differs": waits(0, 1, 3) + watchdog(2, operation="BROADCAST"),
    "it is a call ahead": waits(0, 1, 3) + watchdog(2, sequence=71),
    "its traceback is in another call": raises(TIMED_OUT, 0, 1, 3, call="barrier")
    + raises(LOST, 2, call="all_reduce"),
    "each task of srun is a node": labelled(0, waits(0, 1) + torchrun(0, -6, count=2))
    + labelled(1, waits(3) + torchrun(3, -6, "gpu-a2", first=2, count=2))
    + srun(0, "Killed"),
}

NOBODY_CAN_BE_NAMED = {
    "DeepSpeed saw a kill, and two are silent": DEEPSPEED_SAW_A_KILL.format(raises(LOST, 0, 1)),
    "spawn's number is a local one": banners(8) + SPAWN_STOPS + SPAWN_SAW_A_KILL,
    "spawn saw a victim raise": banners(4) + SPAWN_SAW_AN_ERROR + traceback(LOST),
    "spawn saw a timeout": banners(4) + SPAWN_SAW_AN_ERROR + traceback(TIMED_OUT),
    "the ranks' own output went elsewhere": torchrun(2, 1),
    "Ray may have folded the dead worker's timeout": RAY_STARTED
    + "step 10 loss 0.9 [repeated 3x across cluster]\n"
    + RAY_SAW_A_DEATH,
    "every rank raised": raises(BAD_RECORD, 0, 1, 2, 3) + torchrun(2, 1),
    "most ranks raised": raises(BAD_RECORD, 0, 1, 2) + raises(LOST, 3),
    "every rank crashed": "srun: error: gpu-a1: tasks 0-3: Segmentation fault\n",
    "every rank waited alike": waits(0, 1, 2, 3) + torchrun(1, -6),
    "the number of ranks is unknown": waits(0, 1, 3),
    "the others were stopped before they could report": waits(1) + torchrun(1, -6),
    "another node's log is missing": "world_size=8\n" + waits(4, 5, 6, 7),
    "two ranks disagree": watchdog(0) + watchdog(1, size=8),
    "sizes may differ in an all-to-all": waits(0, 1, operation="ALLTOALL_BASE")
    + watchdog(2, operation="ALLTOALL_BASE", size=8),
    "the calls are in different groups": waits(0, 1, 2) + watchdog(3, 5, group="6", within=0),
    "the numbers are too far apart for one group": waits(0, 1, 2) + watchdog(3, sequence=9000),
    "a pipeline sends and receives": waits(0, 1, operation="RECV") + waits(2, operation="SEND"),
    "Ray folded the ranks' lines": banners(2)
    + watchdog(1).replace("long", "long [repeated 2x across cluster]"),
    "the time limit killed them": banners(4) + LIMIT + srun(2, "Killed") + srun(1, "Terminated"),
    "one task ran all the ranks": raises(LOST, 1, 2) + srun(0, "Killed"),
    "numbered lines are not labels": "2: loss 0.4\n" + waits(0, 1, 3),
}


@pytest.mark.parametrize("story", RANK_2_IS_AT_FAULT)
def test_the_rank_at_fault_is_named(story):
    answer = diagnose(steps(9) + RANK_2_IS_AT_FAULT[story])
    assert (culprits(answer), answer.rank) == ([2], 2)


@pytest.mark.parametrize("story", NOBODY_CAN_BE_NAMED)
def test_no_rank_is_named_without_proof(story):
    answer = diagnose(steps(9) + NOBODY_CAN_BE_NAMED[story])
    assert (culprits(answer), answer.rank) == ([], None)


def test_the_first_rank_to_fail_at_start_up_is_not_blamed():
    assert not diagnose(raises("ImportError: no kernels", 2) + torchrun(2, 1)).culprits


def test_an_error_of_every_rank_names_no_rank_and_only_a_shared_node():
    on_one, on_two = (diagnose(banners(4, n) + raises(BAD_RECORD, *range(4))) for n in (4, 2))
    assert on_one.explanation.endswith("All 4 ranks reported this.")
    assert (on_one.rank, on_one.node, on_two.node) == (None, "gpu-a1", None)


def test_a_notice_of_anothers_timeout_is_not_counted_as_a_report():
    answer = diagnose(waits(1, 2, 3) + notice(0, enqueued=70))
    assert answer.explanation.endswith(" 3 ranks reported this.")


def test_a_silent_node_is_named_with_all_its_ranks():
    answer = diagnose(banners(8) + steps(9) + waits(0, 1, 2, 3))
    assert (culprits(answer), answer.rank, answer.node) == ([4, 5, 6, 7], None, "gpu-a2")


def test_a_pod_that_never_arrived_is_named_with_its_last_line():
    texts = [steps(9) + watchdog(0), watchdog(1), "Opening shard 412\n", watchdog(3)]
    pods = (replace(Log.of(f"pod-{n}", t, node=f"n{n}"), rank=n) for n, t in enumerate(texts))
    answer = of_files(*pods)
    assert (answer.rank, answer.node) == (2, "n2")
    assert answer.culprits[0].why == "never reached all-reduce 70"
    assert "Opening shard 412" in answer.explanation
    assert ("pod-2", "Opening shard 412") in [(q.source, q.text) for q in answer.evidence]


def test_a_missing_pod_is_unknown_and_not_silent():
    pods = (replace(Log.of(f"pod-{n}", "world_size=4\n" + watchdog(n)), rank=n) for n in (0, 1, 3))
    assert not of_files(*pods).culprits


def test_rays_workers_are_placed_by_its_start_up_lines():
    started = "".join(f"- (ip=10.0.0.{n}, pid=7{n}) world_rank={n}\n" for n in range(3))
    failed = "".join(f"(RayTrainWorker pid=7{n}, ip=10.0.0.{n}) {watchdog(n)}" for n in (0, 2))
    answer = diagnose(started + steps(9) + failed)
    assert (answer.rank, answer.node) == (1, "10.0.0.1")


def test_a_crash_is_placed_by_its_stack():
    stack = (
        "Fatal Python error: Segmentation fault\n\nCurrent thread 0x7f (most recent call first):\n"
        '  File "/usr/lib/python3.11/ctypes/__init__.py", line 519 in string_at\n'
        '  File "/home/ana/reader.py", line 31 in decode\n'
    )
    answer = diagnose(steps(9) + stack + raises(LOST, 0, 1) + torchrun(2, -11))
    assert answer.culprits[0].why == "was killed by SIGSEGV in `reader.py`, line 31"
    assert "(a segmentation fault) in `reader.py`, line 31" in answer.explanation
    assert any("reader.py" in quote.text for quote in answer.evidence)


def test_torchruns_localhost_does_not_replace_a_nodes_name():
    answer = diagnose(banners(4) + steps(9) + raises(LOST, 0, 3) + torchrun(2, -9, "localhost"))
    assert answer.node == "gpu-a1"


def stack_at(path, inside=None):
    inner = f'  File "{LIBRARY}/{inside}", line 9 in wait\n' if inside else ""
    return (
        f"Current thread 0x7f (most recent call first):\n{inner}"
        f'  File "/home/ana/{path}", line 31 in run\n'
        '  File "/home/ana/train.py", line 88 in <module>\n'
    )


@pytest.mark.parametrize(
    ("stacks", "is_placed"),
    [
        (labelled(2, stack_at("reader.py")) + labelled(1, stack_at("loop.py")), True),
        (stack_at("loop.py", "torch/autograd/graph.py") + stack_at("reader.py"), True),
        (stack_at("loop.py") + stack_at("reader.py"), False),
    ],
)
def test_a_hang_is_placed_by_the_stack_that_is_the_culprits(stacks, is_placed):
    answer = diagnose(banners(4) + steps(9) + raises(TIMED_OUT, 0, 1, 3, label="{}: ") + stacks)
    assert culprits(answer) == [2]
    assert ("stuck in `reader.py`, line 31" in answer.explanation) is is_placed
    assert ("faulthandler.register" in advice(answer)) is not is_placed


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (banners(4) + waits(0, 1, 3), "Rank 2 on gpu-a1 stopped responding"),
        (banners(8) + waits(0, 1, 2, 3), "4 ranks on gpu-a2 stopped responding"),
        (raises(LOST, 0, 3) + torchrun(2, -9), "Rank 2 on gpu-a1 was killed"),
        (waits(0, 1, 3) + watchdog(2, operation="BROADCAST"), "Rank 2 took a different path"),
    ],
)
def test_the_title_says_what_the_culprit_did(log, expected):
    assert title(diagnose(steps(9) + log)) == expected


def test_no_rule_recommends_the_debug_mode_that_crashes_ddp():
    assert not [rule.id for rule in base().rules if "DETAIL" in str((rule.fix, rule.situations))]


def test_one_silent_rank_of_a_thousand_is_found_in_a_large_log():
    frames = "frame #0: c10::Error::Error() + 0x96 (0x7f in /opt/lib/libc10.so)\n" * 8
    timeouts = "".join(watchdog(n) + frames for n in range(1024) if n != 611)
    assert culprits(diagnose("world_size=1024\n" + steps(9) + timeouts)) == [611]


def test_a_rank_that_may_be_in_an_uncounted_gap_is_not_silent(monkeypatch):
    monkeypatch.setattr("knowledge.logs.tallying._MOST_LINES", 0)
    noise = "".join(f"frame #{n}: c10::Error::Error() + 0x96\n" for n in range(6000))
    text = banners(4) + waits(0) + noise + waits(2) + noise + waits(1) + noise + waits(3)
    assert not diagnose(text).culprits


@pytest.mark.parametrize("seed", range(5))
def test_neither_the_order_of_files_nor_of_ranks_changes_the_answer(seed):
    shuffle = random.Random(seed).shuffle
    outputs = [raises(TIMED_OUT, n, call="barrier") for n in (0, 3)] + [raises(LOST, 1)]
    files = [Log.of("launcher", banners(4) + steps(9))]
    files += [Log.of(f"part-{n}", text) for n, text in enumerate(outputs)]
    turns = [n for n, text in enumerate(outputs) for _ in text.splitlines()]
    shuffle(files)
    shuffle(turns)
    lines = [iter(text.splitlines(True)) for text in outputs]
    mixed = diagnose(banners(4) + steps(9) + "".join(next(lines[n]) for n in turns))
    assert mixed.culprits == of_files(*files).culprits
    assert culprits(mixed) == [2]


BAR = " 12%|##        | {}/900 [00:28<2:18:02,  9.23s/it]\n"
ZERO_3 = "Detected DeepSpeed ZeRO-3: activating zero.init() for this model\n"
LATE = waits(1, 2, 3) + torchrun(1, -6)
ODD = waits(0, 1, 3) + watchdog(2, size=8)
TRAINER = "{'loss': 1.2, 'learning_rate': 0.1, 'epoch': 0.4}\n"
TOKENIZING = "Running tokenizer on dataset:   9%|#    | 90/999 [29:55<4:48:08, 15.5 examples/s]"


@pytest.mark.parametrize(
    ("log", "helps", "misleads"),
    [
        (waits(0, 1, 2, 3, sequence=1) + torchrun(1, -6), "NCCL_P2P_DISABLE", "SOCKET_IFNAME"),
        (banners(4, 2) + waits(0, 1, 2, 3, sequence=1), "NCCL_SOCKET_IFNAME", "P2P"),
        (TOKENIZING + waits(1, 2, 3, sequence=1) + torchrun(1, -6), "tokenize the dataset", "P2P"),
        (TRAINER + "Uploading the adapter\n" + LATE, "`ddp_timeout`", "InitProcessGroup"),
        (steps(9) + "Running validation\n" + LATE, "still evaluating", "checkpoint"),
        (BAR.format(5) + "Saving model\n" + BAR.format(6) + LATE, "never reached", "saving a"),
        (steps(9) + "Saving model\nSaved model\n" + LATE, "never reached", "saving a"),
        (ZERO_3 + "MixtralForCausalLM\n" + steps(9) + ODD, "set_z3_leaf_modules", "image"),
        (ZERO_3 + "LlavaForConditionalGeneration\n" + steps(9) + ODD, "dummy image", "expert"),
        (ZERO_3 + steps(9) + "Generating replies\n" + ODD, "synced_gpus", "P2P"),
        (steps(9) + "Epoch 1 finished\n" + ODD, "drop_last", "P2P"),
        (steps(9) + waits(0, 1, 2, 3), "Xid", "raise the timeout"),
        (steps(9) + waits(0, 1, 3), "TORCH_NCCL_TRACE_BUFFER_SIZE", "DETAIL"),
    ],
)
def test_the_advice_fits_how_the_ranks_differ(log, helps, misleads):
    said = advice(diagnose(log))
    assert helps in said
    assert misleads not in said


def test_a_list_of_ranks_stays_short():
    assert listed([3]) == "rank 3"
    assert listed([7, 0, 1, 4, 5, 6]) == "ranks 0, 1 and 4 to 7"
    assert listed(range(0, 2048, 2)) == "1,024 ranks"


@pytest.mark.parametrize("group", ["PG 0", "PG ID 0 PG GUID 0(default_pg)"])
def test_a_timeout_with_no_prefix_counts_for_its_rank_in_the_default_group(group):
    aborted = f"  what():  [{group} Rank 1] Watchdog caught collective operation timeout\n"
    said = diagnose(aborted + waits(2) + "rank 3/4 on gpu4\n")
    assert "ranks 1 and 2 waited" in said.explanation


def test_a_rank_that_exited_with_an_error_is_not_said_to_have_stalled():
    said = diagnose("world_size: 8\n" + waits(1, 2) + "gpu4: rank 0 exited with code 134\n")
    assert "never reached" not in said.explanation


@pytest.mark.parametrize(
    ("nan_from", "every", "blamed"),
    [((9, 9, 8, 9), 1, [2]), ((8, 8, 8, 8), 1, []), ((9, 8, 8, 8), 1, []), ((8, 8, 7, 8), 5, [])],
    ids=["one-first", "all-at-once", "most-at-once", "between-two-prints"],
)
def test_a_nan_is_blamed_on_a_rank_only_if_it_had_it_while_the_others_did_not(
    nan_from, every, blamed
):
    log = "".join(
        f"{rank}: step {step}/30 loss {'nan' if step >= start else 2.5}\n"
        for step in range(every, 31, every)
        for rank, start in enumerate(nan_from)
    )
    answer = diagnose(log)
    assert (answer.cause, [each.rank for each in answer.culprits]) == ("numerical", blamed)
    assert ("Rank 2 had a NaN loss first, at step 8." in answer.explanation) is bool(blamed)
