"""A Prometheus that holds DCGM's series, and understands only the queries that the bot makes."""

import json
import re
import threading
import time

from tests.fakes.server import HANG_UP, FakeServer

TOKEN = "fake-" + "pr" * 8
XID, USE, MEMORY = "DCGM_FI_DEV_XID_ERRORS", "DCGM_FI_DEV_GPU_UTIL", "DCGM_FI_DEV_FB_USED"
STRING = r'"(?:[^"\\\n]|\\[\\"])*"'
SELECTOR = rf"\{{__name__=~({STRING}),(\w+)=~({STRING})\}}"
QUERY = re.compile(rf"\({SELECTOR} or {SELECTOR}\)( > 0)?")
COUNT = re.compile(r"count by \(Hostname, hostname\) \((\w+)\)")


class FakePrometheus(FakeServer):
    def __init__(self):
        super().__init__()
        self.series = []
        self.hangs = False
        self._closed = threading.Event()

    def __exit__(self, *error):
        self._closed.set()
        super().__exit__(*error)

    @property
    def settings(self):
        return {"url": self.url, "token": TOKEN}

    def add(self, metric, node, gpu, values, host_label="Hostname", **labels):
        """`values` gives the value from so many minutes ago on. None ends the series."""
        values = values if isinstance(values, dict) else {10_000: values}
        changes = sorted((time.time() - 60 * minutes, value) for minutes, value in values.items())
        named = {"__name__": metric, host_label: node, "gpu": str(gpu), **labels}
        self.series.append((named, changes))

    def add_node(self, node, percents=(100, 100), **labels):
        for gpu, percent in enumerate(percents):
            self.add(USE, node, gpu, percent, **labels)

    def answer(self, call):
        if self.hangs:
            self._closed.wait()
            return HANG_UP
        if call.headers.get("authorization") != f"Bearer {TOKEN}":
            return 401, "Unauthorized"
        assert (call.method, call.path) == ("GET", "/api/v1/query_range")
        assert set(call.query) == {"query", "start", "end", "step", "timeout"}
        start, end, step = (float(call.param(name)) for name in ("start", "end", "step"))
        if step <= 0 or not 0 <= (end - start) / step <= 11_000:
            return _bad("exceeded maximum resolution of 11,000 points per timeseries")
        times = [start + step * n for n in range(int((end - start) / step) + 1)]
        if count := COUNT.fullmatch(call.param("query")):
            found, least = [each for each in self.series if each[0]["__name__"] == count[1]], -1
        elif query := QUERY.fullmatch(call.param("query")):
            found = [*self._selected(*query.groups()[:3]), *self._selected(*query.groups()[3:6])]
            least = 0 if query[7] else -1
        else:
            return _bad("parse error")
        result = [{"metric": named, "values": _points(all, times, least)} for named, all in found]
        data = {"resultType": "matrix", "result": [each for each in result if each["values"]]}
        return 200, {"status": "success", "data": data}

    def _selected(self, metrics, label, hosts):
        return [
            (named, changes)
            for named, changes in self.series
            if re.fullmatch(json.loads(metrics), named["__name__"])
            if re.fullmatch(json.loads(hosts), named.get(label, ""))
        ]


def _points(changes, times, least):
    latest = ((at, [None, *(value for since, value in changes if since <= at)][-1]) for at in times)
    return [[at, str(value)] for at, value in latest if value is not None and float(value) > least]


def _bad(error):
    return 400, {"status": "error", "errorType": "bad_data", "error": error}
