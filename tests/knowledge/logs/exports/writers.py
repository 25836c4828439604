"""Writes a log's lines, each with its time in milliseconds, as consoles export them."""

import csv
import io
import json
from datetime import UTC, datetime

START = 1_767_261_600_000


def iso(time):
    return datetime.fromtimestamp(time / 1000, UTC).isoformat().replace("+00:00", "Z")


def gcloud(rows):
    resource = {"type": "k8s_container", "labels": {"pod_name": "train-0"}}
    return [
        {"resource": resource, "severity": "ERROR", "textPayload": line, "timestamp": iso(time)}
        for time, line in rows
    ]


def cloudwatch(rows):
    events = [{"timestamp": time, "message": line, "ingestionTime": START} for time, line in rows]
    return {"events": events, "searchedLogStreams": [], "nextForwardToken": "f/3823"}


def insights(rows):
    results = [
        [{"field": "@timestamp", "value": iso(time)}, {"field": "@message", "value": line}]
        for time, line in rows
    ]
    return {"results": results, "statistics": {"recordsMatched": 1.0}, "status": "Complete"}


def loki(rows):
    values = [[f"{time}000000", line] for time, line in rows]
    result = [{"stream": {"pod": "train-0"}, "values": values}]
    return {"status": "success", "data": {"resultType": "streams", "result": result}}


def grafana(rows):
    return [{"line": line, "timestamp": f"{time}000000", "fields": {}} for time, line in rows]


def data_frame(rows):
    schema = {"fields": [{"name": "Time"}, {"name": "Line"}]}
    values = [list(column) for column in zip(*rows, strict=True)]
    return {"results": {"A": {"frames": [{"schema": schema, "data": {"values": values}}]}}}


def elasticsearch(rows):
    sources = [{"@timestamp": iso(time), "log": {"offset": 1}, "message": m} for time, m in rows]
    return {"took": 3, "hits": {"hits": [{"_id": "a", "_source": each} for each in sources]}}


def azure(rows):
    columns = [{"name": name} for name in ("TimeGenerated", "LogEntry", "_ResourceId")]
    cells = [[iso(time), line, "/subscriptions/1/clusters/a"] for time, line in rows]
    return {"tables": [{"name": "PrimaryResult", "columns": columns, "rows": cells}]}


def datadog(rows):
    each = [{"status": "info", "timestamp": iso(time), "message": line} for time, line in rows]
    return {"data": [{"type": "log", "attributes": attributes} for attributes in each], "meta": {}}


def open_telemetry(rows):
    records = [{"timeUnixNano": f"{t}000000", "body": {"stringValue": line}} for t, line in rows]
    return {"resourceLogs": [{"scopeLogs": [{"logRecords": records}]}]}


def fluent_bit(rows):
    return cloudwatch((time, json.dumps({"log": line, "stream": "stderr"})) for time, line in rows)


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows([("@timestamp", "@message"), *((iso(t), line) for t, line in rows)])
    return text.getvalue()


def _json(shape, indent):
    return lambda rows: json.dumps(shape(rows), indent=indent)


_SHAPES = (gcloud, cloudwatch, insights, loki, grafana, data_frame, elasticsearch, azure, datadog)
WRITERS = {
    **{
        f"{shape.__name__}, {'indented' if indent else 'on one line'}": _json(shape, indent)
        for shape in (*_SHAPES, open_telemetry, fluent_bit)
        for indent in (2, None)
    },
    "csv": as_csv,
    "json lines": lambda rows: "\n".join(map(json.dumps, grafana(rows))),
    "through jq": lambda rows: "\n".join(json.dumps(each, indent=2) for each in gcloud(rows)),
    "pages": lambda rows: "\n".join(json.dumps(cloudwatch(p)) for p in (rows[:3], rows[3:])),
}


def timed(log, a_tick=1):
    """`a_tick` lines share each time."""
    return [(START + at // a_tick * 500, line) for at, line in enumerate(log.splitlines())]


ORDERS = {
    "oldest first": timed,
    "newest first": lambda log: timed(log)[::-1],
    "newest first, with equal times": lambda log: timed(log, 4)[::-1],
    "newest first, but not where times are equal": lambda log: sorted(
        timed(log, 4), key=lambda row: -row[0]
    ),
    "oldest first, all at one time": lambda log: timed(log, 10_000),
    "newest first, all at one time": lambda log: timed(log, 10_000)[::-1],
}
