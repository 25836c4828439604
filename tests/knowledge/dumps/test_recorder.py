"""The captures are from PyTorch 2.13 with Gloo. Rank 2 of 4 stalled before a call with rank 3."""

import gzip
import json
import pickle
import tracemalloc
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from bot.jobs.tails import tails_of
from handlers.cli import app
from knowledge.logs.excerpts import excerpt_of
from knowledge.logs.folders import evidence_in
from knowledge.model import Cause, Evidence, Fact, Log, State
from tests.fuzz.fuzzing import CAPTURES
from tests.knowledge.dumps.simulation import NOON, Job, as_json, as_pickle, files
from tests.knowledge.stories import LIMIT, OOM, WATCHDOG, base, steps, traceback

REAL = CAPTURES / "dumps"
HOUR = 3600


def explain(*logs, **evidence):
    return base().diagnose(Evidence(logs, **evidence))


def ranks(answer):
    return [culprit.rank for culprit in answer.culprits]


def hung(rank=2, **job):
    """Every step of this job is a reduce-scatter in group 1 and an all-reduce in group 0."""
    return Job(steps=12, stops={rank: 17}, **job).dumps()


def timeouts(*ranks):
    return "".join(map(WATCHDOG.format, ranks))


@pytest.mark.parametrize("folder", ["timed-out", "still-waiting"])
def test_real_dumps_name_the_stalled_rank_and_not_its_partner(folder):
    result = CliRunner().invoke(app, ["explain", "--json", str(REAL / folder)])
    answer = json.loads(result.stdout)
    assert (answer["cause"], answer["gaps"]) == ("collective", [])
    assert answer["culprits"] == [
        {"rank": 2, "node": None, "why": "never reached all-reduce 3 of group 2"}
    ]


def test_the_answer_gives_the_users_line_at_which_the_others_wait():
    answer = base().diagnose(evidence_in(REAL / "timed-out", None))
    assert "waiting, at `train.py`, line 35." in answer.explanation


def test_real_dumps_of_a_healthy_job_name_nobody():
    answer = base().diagnose(evidence_in(REAL / "healthy", None))
    assert (answer.cause, answer.culprits) == (Cause.UNKNOWN, ())
    assert "no unfinished call on ranks 0 to 3" in answer.explanation


def test_a_gloo_rank_that_waited_for_one_with_no_dump_is_not_blamed():
    logs = [log for log in evidence_in(REAL / "timed-out", None).logs if log.name[-1] != "2"]
    assert 3 not in ranks(answer := explain(*logs))
    assert answer.gaps == ("I have no flight recorder dump from rank 2.",)


def test_a_gzipped_dump_is_read():
    assert ranks(explain(*files(hung(), lambda dump: gzip.compress(as_pickle(dump))))) == [2]


@pytest.mark.parametrize("protocol", [3, 4, 5])
def test_a_dump_that_python_saved_again_is_read(protocol):
    assert ranks(explain(*files(hung(), lambda dump: pickle.dumps(dump, protocol)))) == [2]


def test_ranks_that_all_reached_the_same_call_name_nobody():
    job = Job()
    for calls in job.calls:
        calls[5].attendees = 5
    answer = explain(*files(job.dumps()))
    assert (answer.cause, answer.culprits) == (Cause.COLLECTIVE, ())
    assert answer.explanation.startswith("Every rank reached all-reduce 3, and it did not finish.")


def test_a_rank_that_alone_makes_a_call_is_named():
    answer = explain(*files(Job(stops={1: 4, 2: 4, 3: 4}).dumps()))
    assert (ranks(answer), answer.title) == ([0], "A lone collective call held up the job")


def test_of_two_ranks_that_disagree_neither_is_named():
    job = Job(data=2)
    job.calls[1][3].size = 17
    answer = explain(*files(job.dumps()))
    assert not answer.culprits and answer.fix_by == "user"
    assert "all-reduce on 17 Float values" in answer.explanation


def test_the_sends_of_a_finished_batch_do_not_excuse_a_rank():
    dumps = hung()
    batch = {**dumps[2]["entries"][0], "is_p2p": True, "p2p_seq_id": 1, "pg_id": 7}
    send = {**batch, "profiling_name": "nccl:send 2->3", "state": "scheduled", "retired": False}
    dumps[2]["entries"][:0] = [send, {**batch, "profiling_name": "nccl:coalesced"}]
    assert ranks(explain(*files(dumps))) == [2]


def dumps_of(*calls):
    """Makes dumps of unfinished calls from each rank's (group, name, number). Group 0 has all."""
    members = {"0": [*range(len(calls))], "1": [0, 1], "2": [2, 3]}
    return [
        {
            "pg_config": {name: {"ranks": str(ranks)} for name, ranks in members.items()},
            "entries": [
                {
                    "process_group": (group, ""),
                    "profiling_name": f"nccl:{name}",
                    "is_p2p": name.startswith(("send", "recv", "coalesced")),
                    "collective_seq_id": number,
                    "p2p_seq_id": number,
                    "state": "scheduled",
                }
                for group, name, number in own
            ],
        }
        for own in calls
    ]


def test_a_rank_that_stopped_is_named_although_it_never_saw_an_earlier_receive_finish():
    gather, reduce = ("1", "all_gather", 5), ("0", "all_reduce", 9)
    dumps = dumps_of([("0", "recv", 3), gather], [gather, reduce], [reduce], [reduce])
    assert ranks(explain(*files(dumps))) == [0]


def test_ranks_that_never_saw_an_all_to_all_finish_are_named():
    behind = [("1", "all_gather", 5), ("0", "all_to_all", 8), ("0", "all_to_all", 9)]
    assert ranks(explain(*files(dumps_of(behind, behind, behind[2:], behind[2:])))) == [0, 1]


def test_ranks_that_queued_many_calls_still_show_where_they_wait():
    queued = [("1", "all_gather", number) for number in range(60)]
    later = [("0", "all_reduce", number) for number in range(60)]
    dumps = dumps_of(queued + later, queued + later[:30], later[:1], [])
    assert ranks(explain(*files(dumps))) == [3]


def test_the_calls_of_batches_long_finished_do_not_hide_a_rank():
    batches = [*(("0", "send", number) for number in range(100)), ("0", "coalesced", 99)]
    calls = [*batches, *(("1", "all_gather", n) for n in range(20)), ("0", "all_reduce", 9)]
    assert ranks(explain(*files(dumps_of(calls[:103], calls, calls[-1:], calls[-1:])))) == [0]


def in_the_layout_of(version, dump):
    """Leaves out what older versions of PyTorch did not record."""
    del dump["pg_status"]
    for entry in dump["entries"]:
        del entry["timeout_ms"], entry["input_dtypes"]
        if version == "2.3":
            entry["seq_id"] = entry.pop("collective_seq_id")
            del entry["process_group"], entry["p2p_seq_id"], entry["is_p2p"]
    return dump


def test_dumps_with_no_counts_are_read():
    dumps = [in_the_layout_of("2.4", dump) for dump in hung(tensor=2)]
    assert ranks(explain(*files(dumps))) == [2]


def test_groups_that_have_only_numbers_of_the_ranks_own_are_not_compared():
    answer = explain(*files([in_the_layout_of("2.3", dump) for dump in hung(tensor=2)]))
    assert not answer.culprits and "too old to name process groups" in answer.gaps[0]


def test_a_missing_dump_is_called_a_suspicion():
    answer = explain(*files(hung(), without=[2]))
    assert ranks(answer) == [2] and "It is not proof" in answer.explanation


def test_half_of_the_dumps_name_nobody():
    answer = explain(*files(hung(), without=[2, 3]))
    assert (answer.title, answer.culprits) == ("Too few ranks to compare", ())
    assert answer.gaps == ("I have no flight recorder dump from ranks 2 and 3.",)


def test_a_rank_whose_log_shows_that_it_waited_is_not_blamed_for_a_missing_dump():
    log = Log.of("job.log", timeouts(0, 1, 2, 3))
    assert not explain(log, *files(hung(), without=[2])).culprits


def test_dumps_name_the_rank_and_node_that_the_log_cannot():
    started = "".join(f"rank {rank}/4 on gpu-{15 + rank}\n" for rank in range(4))
    log = Log.of("job.log", started + steps(8) + timeouts(1))
    assert not explain(log).culprits
    answer = explain(log, *files(hung()))
    assert (answer.cause, answer.rank, answer.node) == (Cause.COLLECTIVE, 2, "gpu-17")
    assert (answer.progress.step, answer.rank_fault.pattern) == (8, "absent")
    assert any("Watchdog caught" in quote.text for quote in answer.evidence)


def test_a_cause_in_the_log_wins_and_the_dumps_add_the_rank():
    answer = explain(Log.of("job.log", steps(8) + traceback(OOM)), *files(hung()))
    assert (answer.cause, ranks(answer)) == (Cause.GPU_OOM, [2])
    assert "OutOfMemoryError" in answer.evidence[0].text


def test_a_job_that_hung_until_its_time_limit_is_not_offered_more_time():
    answer = explain(Log.of("job.log", steps(8) + LIMIT), *files(hung()))
    assert (answer.cause, answer.action) == (Cause.TIME_LIMIT, None)
    assert "Rank 2 never reached" in answer.other_findings[0].explanation


@pytest.mark.parametrize("state", [State.RUNNING, State.SUCCEEDED])
def test_dumps_do_not_fail_a_job_that_recovered(state):
    assert explain(Log.of("job.log", steps(8)), *files(hung()), state=state).cause is Cause.NONE


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("", {"began": NOON + HOUR}),
        ("", {"ended": NOON - HOUR}),
        ("2026-03-05 09:00:00 starting\n", {}),
        (timeouts(1).replace("SeqNum=9", "SeqNum=5000"), {}),
    ],
)
def test_the_dumps_of_another_job_are_ignored(text, times):
    answer = explain(Log.of("job.log", text), *files(hung()), state=State.FAILED, **times)
    assert not answer.culprits
    assert answer.gaps == (
        "I ignored the flight recorder dumps of ranks 0 to 3, which another run left.",
    )


@pytest.mark.parametrize(
    ("text", "health", "is_used"),
    [
        (timeouts(1), "", True),
        ("world_size=4\n" + timeouts(1), "", True),
        (steps(8), "hung", False),
        ("world_size=8\n" + timeouts(1), "", False),
        ("world_size=2\n" + timeouts(1), "", False),
        (steps(8), "", False),
        (steps(8) + traceback(OOM), "", False),
        (steps(8) + LIMIT, "", False),
    ],
)
def test_dumps_in_a_shared_folder_count_only_if_the_job_agrees(text, health, is_used):
    found = [replace(log, may_be_anothers=True) for log in files(hung())]
    facts = (Fact("health", health),) if health else ()
    answer = explain(Log.of("job.log", text), *found, state=State.FAILED, facts=facts)
    assert (ranks(answer) == [2]) is is_used
    assert any("another run may have left" in gap for gap in answer.gaps) is not is_used


@pytest.mark.parametrize("age", [300, HOUR])
def test_dumps_that_an_earlier_and_larger_job_left_among_them_are_ignored(age):
    logs, earlier = files(hung()), files(hung(0, data=6, began=NOON - age))
    answer = explain(earlier[0], *logs[1:], *earlier[4:])
    assert ranks(answer) == [2]
    assert answer.gaps == (
        "I ignored the flight recorder dumps of ranks 0, 4 and 5, which another run left.",
    )


def in_folder(name, logs):
    return [replace(log, name=f"{name}/{log.name}") for log in logs]


@pytest.mark.parametrize("seconds", [-30, 1, 30])
@pytest.mark.parametrize("is_overwritten", [True, False])
def test_the_dumps_of_two_jobs_that_ran_at_once_are_not_compared(seconds, is_overwritten):
    own = files(hung())
    if is_overwritten:
        other = files(Job(steps=300, stops={1: 591}, began=NOON + seconds).dumps())
        mixed = [*own[:2], other[2], own[3]]
    else:
        mixed = [*in_folder("a", own), *in_folder("b", files(hung(1, began=NOON + seconds)))]
    alone, with_log = explain(*mixed), explain(Log.of("job.log", timeouts(1)), *mixed)
    assert not (alone.culprits or with_log.culprits)
    assert "more than one run" in alone.title and "TORCH_FR_DUMP_TEMP_FILE" in alone.fix[1]
    assert ["more than one run" in gap for gap in with_log.gaps] == [True]


def test_a_second_copy_of_a_jobs_dumps_is_not_another_jobs():
    answer = explain(*in_folder("a", files(hung())), *in_folder("b", files(hung(), as_json)))
    assert (ranks(answer), answer.gaps) == ([2], ())


def test_a_rank_that_stopped_long_before_the_others_called_again_is_not_another_jobs():
    dumps = hung()
    for entry in (entry for dump in dumps for entry in dump["entries"] if not entry["retired"]):
        entry["time_created_ns"] += 2 * HOUR * 10**9
    answer = explain(*files(dumps))
    assert (answer.culprits[0].why, answer.gaps) == ("never reached all-reduce 9", ())


START = b"\x80\x02}X\x09\0\0\0pg_config"
BAD = {
    "empty": (b"", "it is empty"),
    "cut pickle": (as_pickle(hung()[0])[:700], "cut short"),
    "cut JSON": (as_json(hung()[0])[:700], "cut short"),
    "other JSON": (b'{"traceEvents": [{"ph": "X"}]}', "not a flight recorder dump"),
    "other pickle": (pickle.dumps([1, 2]), "looks like a pickle"),
    "other layout": (as_pickle({"pg_config": {}, "entries": [7]}), "not laid out"),
    "recorder off": (as_pickle({"pg_config": {}, "entries": []}), "the recorder was off"),
    "huge memo": (START + b"Nr\xff\xff\xff\x7f" + b"N" * 20, "more than the plain data"),
    "huge length": (START + b"X\xff\xff\xff\xffabc", "cut short"),
    "huge bytes": (START + b"\x96" + b"\x7f" * 20, "more than the plain data"),
    "doubling tuples": (START + b")q\0" + b"h\0\x86q\0" * 99 + b"NNu.", "not laid out|cut short"),
    "many lists": (START + b"]" * 10**6, "more values"),
    "deep JSON": (b'{"pg_config":' + b"[" * 10**5, "cut short"),
    "too large": (START + b"N" * 2**24, "over 16 MB"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_dump_is_a_gap_and_the_others_are_still_read(kind):
    data, why = BAD[kind]
    bad = replace(Log.of("nccl_trace_rank_0", data), is_dump=True)
    answer = explain(bad, *files(hung(), without=[0]))
    assert ranks(answer) == [2]
    [gap] = answer.gaps
    assert gap.startswith("Cannot read nccl_trace_rank_0: ")
    assert any(words in gap for words in why.split("|"))


def test_nothing_in_a_dump_is_run(tmp_path):
    class Touches:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    (path := tmp_path / "rank_0").write_bytes(as_pickle({**hung()[0], "extra": Touches()}))
    result = CliRunner().invoke(app, ["explain", str(path)])
    assert result.exit_code and "so it was not loaded" in result.output
    assert not (tmp_path / "ran").exists()


def test_a_secret_in_a_groups_name_is_hidden():
    job, secret = Job(stops={2: 4}), "ghp_" + "aB3dE6gH9" * 4
    job.groups["1"] = (secret, job.groups["1"][1])
    answer = explain(*files(job.dumps()))
    assert ranks(answer) == [2] and secret not in repr(answer)


@pytest.mark.parametrize("is_marked", [True, False])
@pytest.mark.parametrize("write", [as_pickle, as_json])
def test_no_byte_of_a_dump_is_shown_or_kept(write, is_marked):
    dumps = [replace(log, is_dump=is_marked) for log in files(hung(), write)]
    evidence = Evidence((*dumps, Log.of("job.log", "the end\n")))
    assert tails_of(evidence, base().redact, 50, True).logs == [("job.log", ["the end"])]
    assert "seq_id" not in excerpt_of(evidence, base().redact)


def test_memory_does_not_grow_with_the_number_of_entries_in_all_dumps():
    dump = as_pickle(Job(data=2, steps=250).dumps()[0])

    def peak(count):
        tracemalloc.start()
        explain(*(Log.of(f"rank_{rank}", dump) for rank in range(count)))
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    peak(1)
    assert peak(12)[0] < 2 * peak(2)[0]
