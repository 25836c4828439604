from datetime import UTC, datetime, timedelta

from tests.fakes.nemo import CONFIG
from tests.fakes.nemo_platform import FakeNemoPlatform
from tests.fakes.scenario import agreed_changes, opened
from tests.knowledge.stories import base


def an_hour_ago():
    return datetime.now(UTC) - timedelta(hours=1)


def test_a_failed_model_download_is_a_fault_with_a_cause(nemo):
    tune = opened({"tune": nemo.settings()})["tune"]
    assert tune.faults(an_hour_ago()) == []
    nemo.configs[CONFIG] = "failed"
    [fault] = tune.faults(an_hour_ago())
    why = base().diagnose(fault.evidence)
    assert (why.cause, why.fix_by) == ("platform", "admin")
    assert "meta/llama-3.2-1b-instruct" in why.explanation


def test_nemos_newer_api_has_changes_and_last_output():
    with FakeNemoPlatform() as nemo:
        live, failed = nemo.add("live", "active", "step 1"), nemo.add("failed", "error", "step 1")
        tune = opened({"tune": nemo.settings()})["tune"]
        listed = agreed_changes(tune)
        assert len(tune.last_output(listed[live]).times) == 1
        assert (tune.last_output(listed[failed]), tune.faults(an_hour_ago())) == (None, [])
