from types import SimpleNamespace

import pytest

from tests.fakes.determined import FakeDetermined
from tests.fakes.nemo import FakeNemo
from tests.fakes.scenario import opened


@pytest.fixture(autouse=True)
def no_pause_between_tries(monkeypatch):
    monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=lambda seconds: None))


@pytest.fixture
def master():
    with FakeDetermined() as fake:
        yield fake


@pytest.fixture
def det(master):
    return opened({"det": master.settings()})["det"]


@pytest.fixture
def nemo():
    with FakeNemo() as fake:
        yield fake
