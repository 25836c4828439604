import pytest

from bot.config import parse_config
from bot.model import Job, Owner
from bot.platforms import settings_for
from bot.slack import people
from bot.slack.people import Person
from knowledge.model import State

CONFIG = parse_config(
    """
    platforms:
      gpu: {kind: kubernetes, owners: {vision: UBEN}}
      lab: {kind: kubernetes, trust_owners: true}
    people: {UANA: [gpu/aruiz, shared-name]}
    email_domain: example.com
    """,
    settings_for,
)
ANA = Person("UANA", email="ana@example.com")


def job(platform="gpu", owner=None, verified=True, namespace=None):
    owner = owner and Owner(owner, verified)
    return Job(platform, "7", "uid", "7", State.FAILED, owner=owner, namespace=namespace)


@pytest.mark.parametrize(
    ("person", "job", "owns"),
    [
        (ANA, job(owner="aruiz"), True),
        (ANA, job("lab", owner="aruiz"), False),
        (ANA, job("lab", owner="shared-name"), True),
        (ANA, job(owner="aruiz", verified=False), False),
        (ANA, job("lab", owner="ana", verified=False), True),
        (ANA, job(owner="ana@example.com"), True),
        (Person("UX", email="ana@elsewhere.example"), job(owner="ana"), False),
        (Person("UX", email="aruiz@example.com"), job(owner="aruiz"), False),
        (Person("UANA", is_guest=True), job(owner="aruiz"), False),
        (Person("UBEN"), job(namespace="vision"), True),
        (Person("UBEN"), job(namespace="vision", owner="aruiz"), False),
        (Person("UBEN"), job(namespace="speech"), False),
    ],
)
def test_who_has_an_owners_rights(person, job, owns):
    assert people.owns(person, job, CONFIG) is owns


@pytest.mark.parametrize(
    ("job", "mentioned"),
    [
        (job(owner="aruiz", verified=False), ["UANA"]),
        (job(owner="cy"), ["UCY"]),
        (job(owner="cy@elsewhere.example"), []),
        (job(owner="nobody"), []),
        (job(namespace="vision"), ["UBEN"]),
    ],
)
def test_who_is_mentioned(job, mentioned):
    assert people.to_mention(job, CONFIG, {"cy@example.com": "UCY"}.get) == mentioned
