"""A real model behind a real server. It is too small to be right, so only the form is checked."""

import json
import subprocess

import pytest
import yaml

from knowledge.model import Cause
from tests.lab.llama import llama_server
from tests.served import JOBDOCTOR

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LOGS = [
    ["Starting the run", "Opening the licence", "ERROR: the simulator licence has no free seats"],
    ["Starting the run", "Reading the shards", "ERROR: shard seven has more labels than images"],
    ["Starting the run", "Loading the teacher", "ERROR: the teacher weights are under embargo"],
    ["Starting the run", "Building the scene", "ERROR: the robot arm starts inside the table"],
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with llama_server(MODEL, tmp_path_factory.mktemp("llama") / "server.log") as settings:
        yield settings


def explain(lines, model, folder):
    (config := folder / "config.yaml").write_text(yaml.safe_dump({"model": model}))
    command = [JOBDOCTOR, "explain", "--json", "--config", config, "-"]
    return json.loads(subprocess.check_output(command, input="\n".join(lines), text=True))


def test_an_unfamiliar_error_gets_a_well_formed_opinion(model, tmp_path):
    # So small a model misquotes some logs, and a processor's rounding could change which.
    for lines in LOGS:
        print(answer := explain(lines, model, tmp_path))
        if opinion := answer["second_opinion"]:
            break
        assert "I dropped its opinion" in answer["gaps"][-1]

    assert (answer["cause"], answer["gaps"]) == ("unknown", [])
    assert opinion["cause"] in list(Cause)
    assert opinion["explanation"] and opinion["fix"] and opinion["evidence"]
    for quote in opinion["evidence"]:
        assert quote["text"] == lines[quote["line"] - 1]


def test_a_refused_token_is_named_and_the_rules_still_answer(model, tmp_path):
    answer = explain(LOGS[0], model | {"token": "anotherplainword"}, tmp_path)

    assert (answer["cause"], answer["second_opinion"]) == ("unknown", None)
    assert "(HTTP 401). Check the credentials under `model`." in answer["gaps"][-1]
