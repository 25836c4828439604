import gzip
import json
import tracemalloc
from pathlib import Path

import pytest
from typer.testing import CliRunner

from handlers.cli import app
from knowledge.logs.tail import tail
from knowledge.model import Log, State
from tests.knowledge.logs.exports.writers import (
    ORDERS,
    START,
    WRITERS,
    as_csv,
    cloudwatch,
    gcloud,
    iso,
    timed,
)
from tests.knowledge.stories import OOM, STORIES, base, diagnose, steps, traceback

SAMPLES = Path(__file__).parents[3] / "captures/exports"
CRASH = steps(9) + traceback("KeyError: 'labels'")
EXPORT = json.dumps(gcloud(timed(steps(9) + traceback(OOM))[::-1]), indent=2)
CONFIG = json.dumps({"lr": 0.1, "log": "out.txt", "time": "02:00:00", "tags": ["a"]}, indent=2)
HEADER, FRAME, SOURCE, RAISED = traceback("KeyError: 'labels'").splitlines()
STACK = f"{HEADER}\n{FRAME}\n{SOURCE}\n{RAISED}\n"


def explain(content):
    return CliRunner().invoke(app, ["explain", "--json", "-"], input=content)


@pytest.mark.parametrize(
    ("name", "cause", "line"),
    [
        ("gcloud-logging.json", "gpu_oom", 15),
        ("aws-log-events.json", "gpu_oom", 17),
        ("timestamped-json.log", "user_code", 26),
        ("message-only.jsonl", "user_code", 26),
        ("traceback-field.jsonl", "gpu_oom", 1),
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda b: b.decode().encode("utf-16")])
def test_an_export_gives_its_cause_at_the_line_of_the_file(name, cause, line, pack):
    answer = json.loads(explain(pack((SAMPLES / name).read_bytes())).stdout)
    assert (answer["cause"], answer["evidence"][0]["line"]) == (cause, line)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("writer", WRITERS)
def test_every_console_gives_the_plain_logs_answer_in_any_order(writer, order):
    export = WRITERS[writer](ORDERS[order](CRASH))
    plain, answer = diagnose(CRASH), diagnose(export)
    assert (answer.cause, answer.explanation) == (plain.cause, plain.explanation)
    assert [quote.text for quote in answer.evidence] == [quote.text for quote in plain.evidence]
    assert RAISED in export.split("\n")[answer.evidence[0].line - 1]


@pytest.mark.parametrize("story", STORIES)
def test_every_story_keeps_its_cause_when_it_is_exported_newest_first(story):
    cause, log = STORIES[story]
    assert diagnose(json.dumps(gcloud(timed(log)[::-1]), indent=2)).cause == cause


def test_steps_give_the_order_where_times_and_tracebacks_do_not():
    rows = ORDERS["newest first, all at one time"](steps(30) + OOM)
    assert diagnose(json.dumps(cloudwatch(rows), indent=2)).cause == "gpu_oom"


@pytest.mark.parametrize("shape", [lambda line: line, lambda line: {"message": line}])
@pytest.mark.parametrize("direction", [1, -1])
def test_a_list_of_messages_needs_no_times(shape, direction):
    export = json.dumps([shape(line) for line in CRASH.splitlines()[::direction]], indent=4)
    assert diagnose(export).explanation == diagnose(CRASH).explanation


def test_the_tracebacks_of_two_pods_are_kept_apart():
    other = traceback("BrokenPipeError: [Errno 32] Broken pipe").replace("train.py", "feed.py")
    records = [
        {"time": iso(START + at), "pod": pod, "log": line}
        for at, pair in enumerate(zip(STACK.splitlines(), other.splitlines(), strict=True))
        for pod, line in zip(("train-0", "feed-0"), pair, strict=True)
    ]
    assert "`KeyError: 'labels'`, raised at `train.py`" in diagnose(json.dumps(records)).explanation


@pytest.mark.parametrize(
    "text",
    [
        f"$ gcloud logging read --format=json\n{EXPORT}\n[ana@login ~]$ ",
        f"```json\n{EXPORT}\n```\n",
        f"why did this fail? {EXPORT}",
        EXPORT.replace(" ", "\u00a0"),
        "sep=,\r\n" + as_csv(timed(traceback(OOM))[::-1]),
    ],
    ids=["prompts", "fence", "question", "no-break spaces", "title row"],
)
def test_what_a_paste_adds_to_an_export_changes_nothing(text):
    assert diagnose(text).evidence[0].text == OOM


@pytest.mark.parametrize(
    "fields",
    [
        *({name: STACK} for name in ("traceback", "exc_info", "stack_trace", "exception")),
        {"traceback": STACK.splitlines(keepends=True)},
        {"extra": {"stackTrace": STACK}},
        {"error": {"kind": "KeyError", "message": "'labels'", "stack": STACK}},
        {"error.type": "KeyError", "error.message": "'labels'", "error.stack_trace": FRAME},
        {
            "exception": [
                {
                    "exc_type": "KeyError",
                    "exc_value": "'labels'",
                    "frames": [{"filename": "/home/ana/train.py", "lineno": 88, "name": "main"}],
                }
            ]
        },
    ],
)
@pytest.mark.parametrize(
    "write",
    [
        json.dumps,
        lambda record: f"[pod/train-0/main] {iso(START)} {json.dumps(record)}",
        lambda record: json.dumps({"log": json.dumps(record) + "\n", "stream": "stderr"}),
        lambda record: json.dumps([{"jsonPayload": record, "timestamp": iso(START)}], indent=2),
    ],
)
def test_a_traceback_in_a_field_of_its_own_is_read(fields, write):
    answer = diagnose(write({"message": "training failed", **fields}))
    assert "`KeyError: 'labels'`, raised at `train.py`, line 88" in answer.explanation


@pytest.mark.parametrize(
    "opening",
    [
        "[2026-01-01 10:00:00] starting",
        "[1] 4711",
        'date,text,label\n2020-01-01 10:00,"a sample",1',
        "{'lr': 0.1}",
        '["python", "train.py"]',
        '{"lr": 0.1, "tags": ["a"]}',
        '[{"message": "a sample"}, {"message": "another"}]',
        '{\n  "lr": 0.1,',
        CONFIG,
    ],
)
def test_a_plain_log_that_begins_like_json_stays_plain(opening):
    log = f"{opening}\n{CRASH}"
    assert diagnose(log).evidence[0].line == log.count("\n")
    assert tail(Log.of("job", log), 99, base().redact) == log.splitlines()
    assert diagnose(f"{opening}\n{steps(9)}").cause == "none"


def test_lines_of_metrics_are_a_log():
    assert diagnose('{"step": 1, "loss": 2.0}\n{"step": 2, "loss": 1.9}\n').cause == "none"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (EXPORT[:-200], "cut short or damaged at line"),
        (json.dumps(json.loads(EXPORT))[:-200], "cut short or damaged at line 1."),
        (EXPORT.replace('"step 5', '... "step 5'), "cut short or damaged at line"),
        (as_csv(timed(STACK)).partition("line 88")[0], "cut short or damaged at line 3."),
        (EXPORT[-1500:], "no log records"),
        (EXPORT[:40], "no log records"),
        (CONFIG, "no log records"),
        (json.dumps({"lr": 0.1, "handlers": {"console": "ERROR"}}), "no log records"),
        ("[]\n", "no log records"),
        (json.dumps(cloudwatch([])), "no log records"),
        (json.dumps([{"at": 1, "said": line} for line in CRASH.split("\n")]), "no log records"),
        ('{"text": "a sample"}\n{"text": "one more"}\n', "no log records"),
        ("epoch,loss,accuracy\n1,2.0,0.1\n2,1.9,0.2\n", "no log records"),
        ("timestamp,message\n", "no records"),
        (json.dumps({"cells": [{"cell_type": "code", "source": [OOM]}]}, indent=1), "notebook"),
        ("---\ninsertId: a1\ntextPayload: Killed\n", "--format=json"),
    ],
    ids=range(16),
)
def test_a_structured_file_that_is_no_log_is_refused_with_the_reason(content, words):
    result = explain(content)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_an_export_is_never_called_healthy_wherever_it_is_cut():
    for write in WRITERS.values():
        export = write(timed(STACK)[::-1])
        if export.startswith(("[", "{\n")) or "\n" not in export:
            for size in range(20, len(export), 7):
                answer = diagnose(export[:size])
                assert answer.cause != "none" or "cut short" in answer.gaps[0]


def test_a_known_error_is_still_found_in_json_that_is_no_log():
    assert diagnose(json.dumps({"result": {"why": OOM}}, indent=2)).cause == "gpu_oom"


def test_a_job_that_has_only_printed_its_config_is_judged_by_its_state():
    assert diagnose(CONFIG, state=State.RUNNING).title == "No sign of failure"
    assert "no log records in job.log" in diagnose(CONFIG, state=State.FAILED).explanation


def test_an_export_with_too_many_lines_is_refused():
    result = explain(json.dumps(cloudwatch([(START, "a\n" * 1000)] * 300)))
    assert result.exit_code == 1
    assert "Export a shorter time" in result.stderr


def test_a_large_export_is_never_held_whole():
    records = gcloud(timed(traceback(OOM, "[rank3]: ") + "waiting\n" * 600)[::-1])
    export = json.dumps([each | {"pad": "x" * 100_000} for each in records], indent=1).encode()
    base()
    tracemalloc.start()
    answer = diagnose(export, state=State.FAILED)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert OOM.encode() in export.split(b"\n")[answer.evidence[0].line - 1]
    assert peak < len(export) / 2


def test_an_export_is_read_through_every_door(bot, cluster):
    assert "GPU out of memory" in bot.mention("", files=[("logs.json", EXPORT)]).shown
    assert "GPU out of memory" in bot.mention(f"```{EXPORT}```").shown
    assert "GPU out of memory" in bot.report(job_id="nightly", log=EXPORT).shown
    cluster.add_failed_job("train-8", log=EXPORT)
    assert f"    run(batch)\n{OOM}" in bot.ask("logs train-8").shown


def test_slack_says_that_a_file_is_no_log(bot):
    assert "cut short" in bot.mention("", files=[("logs.json", EXPORT[:-200])]).shown
    assert "no log records" in bot.mention("", files=[("settings.json", CONFIG)]).shown
