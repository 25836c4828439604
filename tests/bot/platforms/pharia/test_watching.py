from datetime import UTC, datetime, timedelta

import pytest

from tests.fakes.pharia import fake_pharia
from tests.fakes.ray import FakeRay
from tests.fakes.scenario import opened


@pytest.fixture
def ray():
    with FakeRay() as ray:
        ray.platform = opened({"ray": ray.settings()})["ray"]
        yield ray


def an_hour_ago():
    return datetime.now(UTC) - timedelta(hours=1)


def test_a_job_that_pharias_head_forgot_is_simply_absent():
    with fake_pharia() as site:
        pharia = opened(site.platforms())["pharia"]
        [job] = pharia.find(site.ray.add_job("raysubmit_" + "a" * 16, "RUNNING", log="step 1"))
        site.ray.jobs.clear()
        site.kill_head()
        assert (pharia.changes(an_hour_ago()), pharia.last_output(job)) == ([], None)
