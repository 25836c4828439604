import gzip
import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.checks import is_checkable
from knowledge.model import Log
from tests.fuzz.fuzzing import scaled
from tests.knowledge.checks.samples import EXPERIMENT, PARAMS, SAMPLE, found, report, request

UNLIMITED = ("cerebras-unlimited-memory", 4)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_encodings_and_line_endings_change_no_finding(encoding, ending):
    assert found(PARAMS.replace("\n", ending).encode(encoding)) == [UNLIMITED]
    dataset = (SAMPLE + "{oops\n").replace("\n", ending).encode(encoding)
    assert found(dataset) == [("nemo-invalid-json", 2)]


def test_faults_of_writing_are_named_and_the_rest_is_still_checked():
    assert found(PARAMS.replace("  ", "\t")) == [("tabs", 2), UNLIMITED]
    assert found("runconfig:\n  a: 1\n" + PARAMS[PARAMS.index("run") :]) == [
        ("duplicate-key", 3),
        UNLIMITED,
    ]
    assert found('{"files_url": "hf://datasets/a/b",}', name="a.json") == [("not-json", 1)]
    assert found(json.dumps(json.loads(request()), indent="\t"), name="a.json") == []


def test_merged_keys_are_checked_where_they_are_written():
    text = "base: &b\n  priority: 1\n  weight: 2\nresources:\n  <<: *b\n  weight: null\n"
    assert found(text) == [("determined-option-ignored", 2)]


@pytest.mark.parametrize("shape", ["[{0}, {0}, {0}]", "{{<<: [{0}, {0}, {0}]}}"])
def test_aliases_are_never_expanded(shape):
    levels = "".join(f"a{n + 1}: &a{n + 1} {shape.format(f'*a{n}')}\n" for n in range(60))
    text = f"a0: &a0 {{x: 1}}\n{levels}loop: &loop [*loop]\n{EXPERIMENT}  priority: *a60\n"
    assert [rule for rule, _ in found(text)] == ["determined-option-ignored"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "it is empty"),
        ("apiVersion: v1\nkind: Pod\n", "does not look like"),
        ("Some notes", "does not look like"),
        ("name: x\nresources: [1\n", "line 3"),
        (f"```yaml\n{PARAMS}```", "line 1 has a Markdown fence"),
        (EXPERIMENT.replace(": ", ":\xa0", 1), "line 1 has a no-break space"),
        (request().replace("{", "{\n// mine", 1), "line 2 has a comment"),
        ("[" * 5000, "nested too deeply"),
        ("a: 1\n" * 60_000, "too large"),
        (b"PK\x03\x04" + bytes(99), "a zip archive"),
        (gzip.compress(SAMPLE.encode()), "gzip"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_checked_says_why(content, reason):
    checked = report(content)
    assert checked.kind is None and reason in checked.gaps[0]


def test_naming_the_platform_admits_a_fragment_but_does_not_overrule_the_content():
    assert found("resources: 4", platform="determined") == [("wrong-type", 1)]
    assert "did not check it for nemo" in report(PARAMS, platform="nemo").gaps[0]


def test_a_log_is_not_taken_for_a_config_or_a_dataset():
    logs = {
        "run.jsonl": '{"level": "error", "message": "CUDA out of memory"}\n' * 3,
        "run.txt": PARAMS + "RuntimeError: CUDA out of memory\n",
        "run.log": PARAMS,
    }
    assert not any(is_checkable(Log.of(name, text)) for name, text in logs.items())
    assert all(is_checkable(Log.of("file", text)) for text in (PARAMS, SAMPLE, request()))


KEYS = (
    "resources slots_per_trial slurm pbs slots_per_node environment image environment_variables "
    "bind_mounts priority runconfig wrk_memory_gi trainer config dataset hyperparameters name "
    "batch_size files_url training_options messages"
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
    max_leaves=12,
)


@settings(deadline=None, max_examples=scaled(60))
@given(VALUES, st.sampled_from(["determined", "cerebras", "nemo"]))
def test_any_types_give_a_report_or_a_reason(value, platform):
    checked = report(yaml.safe_dump(value), platform=platform)
    assert checked.kind or checked.gaps[0].startswith("Cannot check")
