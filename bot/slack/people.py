"""Decides which jobs belong to a person, and what a person or a channel may see."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from bot.config import Config
from bot.model import Job


@dataclass(frozen=True)
class Person:
    id: str
    is_guest: bool = False
    is_external: bool = False
    email: str | None = None
    is_on_call: bool | None = False
    """This is None if the lookup failed."""

    @property
    def is_member(self) -> bool:
        return not (self.is_guest or self.is_external)


@dataclass(frozen=True)
class Channel:
    id: str
    is_shared_externally: bool = False
    takes_posts: bool = True


def accounts_of(person: Person, platform: str, config: Config) -> set[str]:
    accounts = _listed_accounts(person.id, platform, config)
    name, _, domain = (person.email or "").lower().rpartition("@")
    if config.email_domain and domain == config.email_domain.lower():
        by_email = {name, f"{name}@{domain}"}
        accounts |= {
            account for account in by_email if not _users_listed_for(account, platform, config)
        }
    return accounts


def believes_owner(job: Job, config: Config) -> bool:
    settings = config.platforms.get(job.platform)
    return bool(job.owner and settings and (job.owner.verified or settings.trust_owners))


def owns(person: Person, job: Job, config: Config) -> bool:
    """Returns whether they have an owner's rights. An unverified owner label gives none."""
    if not person.is_member:
        return False
    if job.owner is None:
        return person.id in namespace_owners(job, config)
    accounts = accounts_of(person, job.platform, config)
    return believes_owner(job, config) and job.owner.account in accounts


def is_for(person: Person, job: Job, config: Config) -> bool:
    """Returns whether to list the job among theirs. Even an unverified owner label is enough."""
    if job.owner is None:
        return person.id in namespace_owners(job, config)
    return job.owner.account in accounts_of(person, job.platform, config)


def has_namespace(person: Person, platform: str, config: Config) -> bool:
    settings = config.platforms.get(platform)
    return settings is not None and any(person.id in users for users in settings.owners.values())


def namespace_owners(job: Job, config: Config) -> list[str]:
    settings = config.platforms.get(job.platform)
    return settings.owners.get(job.namespace or "", []) if settings else []


def to_mention(job: Job, config: Config, by_email: Callable[[str], str | None]) -> list[str]:
    """Returns the Slack ids of the job's owners, whether verified or not."""
    if job.owner is None:
        return namespace_owners(job, config)
    listed = _users_listed_for(job.owner.account, job.platform, config)
    if listed or not config.email_domain:
        return listed
    name, _, domain = job.owner.account.partition("@")
    if domain.lower() not in ("", config.email_domain.lower()):
        return []
    user = by_email(f"{name}@{config.email_domain}")
    return [user] if user else []


def may_see(audience: Person | Channel, job: Job | None, config: Config) -> bool:
    """Decides who may see text that came from a job. No other code decides this.

    Whether a log is private is known only once the bot has tried to read it, so pass the job that
    `with_privacy` returns.
    """
    is_private = job is not None and job.is_private
    is_open = config.logs_visible_to == "workspace" and not is_private
    if isinstance(audience, Channel):
        is_for_alerts = config.alerts is not None and audience.id in config.alerts.channels
        return not (audience.is_shared_externally or is_private) and (is_open or is_for_alerts)
    if not audience.is_member:
        return False
    return is_open or bool(audience.is_on_call or (job and owns(audience, job, config)))


def _users_listed_for(account: str, platform: str, config: Config) -> list[str]:
    return [user for user in config.people if account in _listed_accounts(user, platform, config)]


def _listed_accounts(user: str, platform: str, config: Config) -> set[str]:
    entries = (entry.rpartition("/") for entry in config.people.get(user, []))
    return {account for where, _, account in entries if where in ("", platform)}
