"""Which failures share a message, and which must not."""

import pytest

from tests.driver import ALERTS

SRUN = "srun: error: gpu0{n}: task 0: Exited with exit code 1\n"
TORCHRUN = """\
W0105 10:00:0{n}.000 77 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 8{n} closing signal SIGTERM
E0105 10:00:0{n}.000 77 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 0 (pid: 81) of binary: /usr/bin/python
Traceback (most recent call last):
  File "/usr/lib/python3/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
    raise ChildFailedError(
torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
============================================================
train.py FAILED
------------------------------------------------------------
Failures:
  <NO_OTHER_FAILURES>
------------------------------------------------------------
Root Cause (first observed failure):
[0]:
  host      : gpu0{n}
  exitcode  : 1 (pid: 81)
  error_file: <N/A>
  traceback : To enable traceback see: https://pytorch.org/docs/stable/elastic/errors.html
============================================================
"""  # noqa: E501
ENDINGS = {
    "srun": (SRUN, {}),
    "torchrun": (TORCHRUN + SRUN, {}),
    "kubernetes": ("", {"reason": "BackoffLimitExceeded", "exit_code": "1"}),
    "nemo": ("TrainingJobFailed\n", {}),
    "script": ("ERROR: training failed, exiting\n" + SRUN, {}),
}
LEDGER, TEACHER = "FATAL: ledger out of balance", "ERROR: teacher has no head"
FULL = "OSError: [Errno 28] No space left on device: '{}'"
NO_HOST = (
    "requests.exceptions.ConnectionError: HTTPSConnectionPool(host='{}', port=443): Max retries "
    "exceeded with url: {} (Caused by NewConnectionError('<urllib3.connection.HTTPSConnection "
    "object at {}>: [Errno -2] Name or service not known'))"
)
GATED = "OSError: Cannot access gated repo for url https://huggingface.co/{}/resolve/main/{}."
DENIED = "PermissionError: [Errno 13] Permission denied: '{}'"
NO_FILE = "FileNotFoundError: [Errno 2] No such file or directory: '{}'"
IO_ERROR = "OSError: [Errno 5] Input/output error: '{}'"
NO_REPOSITORY = "remote: Repository not found.\nfatal: repository 'https://{}.git/' not found"
NOT_ON_THE_HUB = "Repository Not Found for url: https://huggingface.co/{}/resolve/main/{}."
SEGFAULT = "run.sh: line 9: 41 Segmentation fault      (core dumped) python train.py --opt {}"
HUB_404 = "huggingface_hub.errors.RepositoryNotFoundError: 404 Client Error.\n\n\n" + NOT_ON_THE_HUB
# Those in one tuple are one fault, and no two tuples are.
FAULTS = {
    "disks": [
        (FULL.format("/scratch/ana/run-a/ckpt.pt"), FULL.format("/scratch/ben/warm/step-9/a.bin")),
        (FULL.format("/mnt/disk1/out/a"), FULL.format("/mnt/disk1/logs/b")),
        (FULL.format("/mnt/disk2/out/a"),),
        (FULL.format("out/alpha/model.pt"), FULL.format("beta.pt")),
        ("cp: error writing '/data/a/x.bin': No space left on device",),
        ("cp: error writing '/tmp/a/x.bin': No space left on device",),
    ],
    "mounts": [
        (IO_ERROR.format("/lustre/ana/a.bin"), IO_ERROR.format("/lustre/ben/b.bin")),
        (IO_ERROR.format("/nfs/home/a.bin"),),
    ],
    "hosts": [
        (
            NO_HOST.format("data-01.example.org", "/v1/cats", "0x7f3a2b4c"),
            NO_HOST.format("data-01.example.org", "/v1/dogs", "0x7fe1d0aa"),
        ),
        (NO_HOST.format("data-02.example.org", "/v1/cats", "0x7f3a2b4c"),),
        ("curl: (6) Could not resolve host: store1",),
        ("curl: (6) Could not resolve host: store2",),
        ("curl: (7) Failed to connect to 10.0.0.1 port 80 after 3 ms: Connection refused",),
        ("curl: (7) Failed to connect to 10.0.0.2 port 80 after 3 ms: Connection refused",),
    ],
    "hosts in other words": [
        (error.format(host),)
        for error in (
            "wget: unable to resolve host address \u2018{}\u2019",
            'could not translate host name "{}-db" to address: Name or service not known',
            "Failed to resolve '{}-api' ([Errno -2] Name or service not known)",
            "ConnectionError: Error 111 connecting to {}-cache:6379. Connection refused.",
        )
        for host in ("node1001", "node1002")
    ],
    "addresses of repositories": [
        (NO_REPOSITORY.format("git.example.org/acme/one"),),
        (NO_REPOSITORY.format("git.example.org/acme/two"),),
        tuple(NOT_ON_THE_HUB.format("acme/Big-2-7b", file) for file in ("a.json", "b.txt")),
        (NOT_ON_THE_HUB.format("acme/Big-3-8b", "a.json"),),
    ],
    "versions": [
        (NO_FILE.format("/models/llama-2-7b/config.json"),),
        (NO_FILE.format("/models/llama-3-8b/config.json"),),
        (NO_FILE.format("/data/v1/train.json"),),
        (NO_FILE.format("/data/v2/train.json"),),
        (NO_FILE.format("/data/2024-cats/a.json"), NO_FILE.format("/data/2025-cats/a.json")),
        (NO_FILE.format("/data/2024-dogs/a.json"),),
        (NO_FILE.format("data/shard_1"), NO_FILE.format("data/shard_2")),
    ],
    "scripts": [
        (f"{LEDGER}\nERROR: stage 2 failed, see the log above for details",),
        (f"{TEACHER}\nERROR: stage 2 failed, see the log above for details",),
        ("the ledger is odd\nCleaning up",),
        ("the pupil has two heads\nCleaning up",),
        ("Fri Jan 30 23:59:01 2026 FATAL: no ink", "Sun Feb  1 00:00:09 2026 FATAL: no ink"),
        (SEGFAULT.format("adam"), SEGFAULT.format("sgd")),
    ],
    "repositories": [
        (GATED.format("acme/Big-2-7b", "config.json"), GATED.format("acme/Big-2-7b", "vocab.txt")),
        (GATED.format("acme/Big-3-8b", "config.json"),),
        ("git@git.example.org: Permission denied (publickey).",),
        ("git@code.example.com: Permission denied (publickey).",),
    ],
    "files": [
        (NO_FILE.format("/data/cats/shard-001.tar"), NO_FILE.format("/data/cats/shard-017.tar")),
        (NO_FILE.format("/data/dogs/shard-001.tar"),),
        (DENIED.format("/shared/outputs/alpha"), DENIED.format("/shared/outputs/lr3e-4-warm")),
        (DENIED.format("/etc/trainer.conf"),),
    ],
    "codes": [
        ("FATAL: E1234 in step 7", "FATAL: E1234 in step 90"),
        ("FATAL: E9876 in step 7",),
        ("FATAL: the solver stopped with code 12",),
        ("FATAL: the solver stopped with code 40",),
    ],
    "repositories that a later line names": [
        (HUB_404.format("acme/alpha", "a.json"), HUB_404.format("acme/alpha", "b.txt")),
        (HUB_404.format("acme/beta", "a.json"),),
    ],
    "unknown": [
        (
            "2026-01-05 10:00:01 FATAL: shard 3 of job 4711 is unsound, see /w/runs/alpha/dump",
            "[rank2]: FATAL: shard 12 of job 4712 is unsound, see /w/runs/beta/dump",
        ),
        ("the teacher has no head\n" + SRUN.format(n=1),),
        ("the pupil has two\n" + SRUN.format(n=1),),
        ("step 5 loss 2.1\n" + SRUN.format(n=1), "step 90 loss 1.3\n" + SRUN.format(n=2)),
    ],
}


def headlines(slack):
    return [parent.shown for parent in slack.messages(ALERTS)]


@pytest.mark.parametrize("launcher", ENDINGS)
def test_unknown_errors_are_told_apart_by_the_jobs_own_line(start, slack, shop, launcher):
    bot, (ending, facts) = start(), ENDINGS[launcher]
    for n, error in enumerate((LEDGER, TEACHER, LEDGER)):
        shop.add(f"40_{n}", log=f"step {n}\n{error}\n{ending.format(n=n)}", **facts)
        shop.change(f"40_{n}", family="40")
        bot.report(job_id=f"40_{n}")
    group, single = headlines(slack)
    assert "2 jobs failed" in group and "shop/40_1 failed" in single

    shop.add("50", owner="ben", log=f"{LEDGER}\n{ending.format(n=7)}", **facts)
    assert "Seen before in shop/40_0" in bot.report(job_id="50").reply.shown
    report = bot.ask("report").shown
    assert LEDGER in report and TEACHER in report and "exit code" not in report


@pytest.mark.parametrize("kind", FAULTS)
def test_each_subject_gets_one_message(start, fail, slack, kind):
    bot, expected = start(), []
    for number, errors in enumerate(FAULTS[kind]):
        for task, error in enumerate(errors):
            fail(bot, f"40_{number}{task}", f"{error}\n", family="40")
        expected.append(f"{len(errors)} jobs" if len(errors) > 1 else f"shop/40_{number}0")
    assert [each[2:].partition(" failed")[0] for each in headlines(slack)] == expected


def test_a_sweep_whose_jobs_each_miss_their_own_node_is_one_message(start, fail, slack):
    bot = start()
    for node in ("gpu01", "gpu02"):
        log = NO_HOST.format(f"{node}.cluster.local", "/", "0x7f3a2b4c")
        fail(bot, f"sweep-{node}", log, nodes=(node,))
    [parent] = headlines(slack)
    assert "2 jobs failed" in parent


def test_strangers_failures_that_say_nothing_are_never_one_fault(start, fail, slack):
    bot = start()
    for n in range(5):
        fail(bot, f"job-{n}", f"step 1\n{SRUN.format(n=n)}", owner=f"user{n}")
    assert len(headlines(slack)) == 5


def test_a_private_jobs_error_reaches_no_alert_group_or_report(start, fail, slack):
    bot = start()
    for task in range(2):
        fail(bot, f"40_{task}", f"{TEACHER}\n", family="40", is_private=True)
    assert TEACHER in fail(bot, "40_2", f"{TEACHER}\n", family="40").reply.shown
    fail(bot, "secret", f"{LEDGER}\n", is_private=True)
    bot.ask("report")
    assert len(headlines(slack)) == 3
    assert not [message for message in slack.everything() if "ledger" in message.shown]


def test_each_persons_quota_is_a_fault_of_its_own(start, fail, slack):
    bot = start()
    for n in range(5):
        log = f"OSError: [Errno 122] Disk quota exceeded: '/home/user{n}/a.pt'\n"
        fail(bot, f"job-{n}", log, owner=f"user{n}")
    assert len(headlines(slack)) == 5


def test_the_jobs_own_error_is_quoted_before_what_its_launchers_say(bot, cluster):
    cluster.add_failed_job("train", log=f"step 1\n{LEDGER}\n{TORCHRUN.format(n=1)}")
    reply = bot.report(platform="gpu", job_id="train").reply.shown
    assert reply.index(LEDGER) < reply.index("BackoffLimitExceeded")
