import json

import pytest
from hypothesis import strategies as st
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException

from bot.config import parse_config
from bot.model.events import Event
from bot.platforms import settings_for
from handlers.bodies import json_object
from handlers.webhooks import SOURCES
from tests.driver import GPU_OOM
from tests.fuzz.fuzzing import JSON, RANDOM, fuzz, mutants, reshaped
from tests.handlers.webhooks.payloads import JOBCOMP, alert, group, state_change

CONFIG = "platforms: {gpu: {kind: kubernetes, namespaces: [training]}, hpc: {kind: slurm}}"
PLATFORMS = parse_config(CONFIG, settings_for).platforms
EVENTS = TypeAdapter(Event)
SAMPLES = {
    "job": {"platform": "hpc", "job_id": "7", "log": GPU_OOM, "owner": "ana", "url": "x"},
    "alertmanager": group(
        alert(job_name="a"), alert(job_id="7", platform="hpc"), truncatedAlerts=1
    ),
    "slurm": {key: JOBCOMP[key] for key in JOBCOMP if "JOB" in key or "ARRAY" in key},
    "determined": state_change(42, "ERROR"),
}


def is_stored_whole_or_refused(name, body):
    try:
        heard = SOURCES[name].parse(json_object(body), PLATFORMS, None)
    except HTTPException as refusal:
        assert refusal.status_code == 400 and len(refusal.detail.encode()) < 300
        return
    for each in set(heard):
        assert EVENTS.validate_json(EVENTS.dump_json(each.event)) == each.event
        assert not any("\0" in value for value in vars(each.event).values() if type(value) is str)


@pytest.mark.parametrize("name", SOURCES)
@fuzz(100, dice=RANDOM, part=JSON)
def test_a_payload_of_another_shape(name, dice, part):
    is_stored_whole_or_refused(name, json.dumps(reshaped(dice, SAMPLES[name], part)).encode())


@fuzz(
    300,
    text=mutants([json.dumps(each) for each in SAMPLES.values()], ["\\ud800", "\\u0000", "NaN"]),
    encoding=st.sampled_from(["utf-8", "utf-8", "utf-16", "utf-32-be", "latin-1"]),
)
def test_a_damaged_body(text, encoding):
    for name in SOURCES:
        is_stored_whole_or_refused(name, text.encode(encoding, "replace"))
