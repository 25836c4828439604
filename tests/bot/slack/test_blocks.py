import json
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.config import Secrets
from bot.model import Job, Owner, Stage
from bot.slack.api import SlackApi, SlackRefused
from bot.slack.blocks import notice
from bot.slack.messages import explanations, lists, logs
from knowledge.model import Cause, Diagnosis, Finding, Quote, State
from tests.driver import JOBS

NOW = datetime(2026, 1, 1, tzinfo=UTC)
PIECES = [
    "<!channel>",
    "<@U1>",
    "@here",
    "`",
    "```",
    "&",
    "\n",
    " ",
    "\x00",
    "\U0001f525",
    "a",
    '"',
]
TEXT = st.builds(
    lambda pieces, times: "".join(pieces) * times,
    st.lists(st.sampled_from(PIECES), max_size=5),
    st.sampled_from([1, 3000]),
)


@pytest.fixture
def api(slack):
    api = SlackApi(Secrets(slack.bot_token, slack_api_url=slack.api_url))
    yield api
    api.close()


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(text=TEXT, state=st.sampled_from(State))
def test_any_text_makes_messages_that_slack_takes_and_that_ping_nobody(slack, api, text, state):
    job = Job(
        *("gpu", text, "uid", text + "x", state),
        owner=Owner(text, False),
        stages=(Stage(text, None),) * 3,
        progress=text,
        waiting_for=text,
        url=text,
    )
    diagnosis = Diagnosis(
        *(Cause.USER_CODE, text, text, (text,) * 5),
        evidence=tuple(Quote(f"{text}{n}", n, text) for n in range(12)),
        other_findings=(Finding(Cause.NONE, text, text),) * 9,
        node=text,
        gaps=(text,) * 9,
    )
    for content in (
        explanations.headline(job, diagnosis, [], NOW, True),
        explanations.explanation(job, diagnosis),
        logs.tail(job, [(text, [text] * 25)] * 3, [text] * 9),
        lists.jobs("Jobs", [lists.JobRow(job, True)] * 30, [text] * 20, NOW),
        notice(text + "x"),
    ):
        assert len(json.dumps(content.blocks)) < 10_000 and len(content.text) <= 4000
        api.call("chat_postMessage", channel=JOBS, text=content.text, blocks=content.blocks)
        assert slack.everything()[-1].pings == set()


def test_replies_and_the_token_go_only_to_the_configured_slack(api, cluster):
    with pytest.raises(SlackRefused):
        api.respond(f"{cluster.url}/reply", {"text": "hello"})
    with pytest.raises(SlackRefused):
        api.download(f"{cluster.url}/file", 100)
    assert cluster.calls == []
