"""Checks a mute's terms against the jobs that exist, so that a confirmed mute can match."""

from __future__ import annotations

from collections.abc import Mapping

from bot.config import suggestion
from bot.errors import Refusal
from bot.jobs.ask_platforms import ask_platforms
from bot.jobs.typed_ids import names_of
from bot.model.events import Asker
from bot.model.wording import cut
from bot.platforms.protocol import HasNodes
from bot.slack import people
from handlers.commands.question import Question
from knowledge.model import State

ONLY_OWN = "so that mute would never match. Only the on-call can mute other people's jobs."


def matchable_terms(
    question: Question, typed: Mapping[str, str], only_mine: bool
) -> dict[str, str]:
    terms = dict(typed)
    if "job" in terms:
        terms["job"] = _job(question, terms, only_mine)
    if "owner" in terms:
        terms["owner"] = _owner(question, terms["owner"], only_mine)
    if "node" in terms:
        terms["node"] = _node(question, terms["node"])
    if "namespace" in terms:
        terms["namespace"] = _namespace(question, terms["namespace"])
    return {name: value[:200] for name, value in terms.items()}


def _job(question: Question, terms: Mapping[str, str], only_mine: bool) -> str:
    """Keeps a name as it is, since it also covers later jobs of that name."""
    typed, context = terms["job"], question.context
    found = context.jobs.search(typed).found
    found = [job for job in found if terms.get("platform", job.platform) == job.platform]
    if not found:
        raise Refusal(f"`{cut(typed, 60)}` is not on {terms['platform']}, so I muted nothing.")
    if only_mine and not any(people.is_for(question.person, job, context.config) for job in found):
        raise Refusal(f"`{found[0].address}` is not your job, {ONLY_OWN}")
    if any(typed in names_of(job) for job in found):
        return typed
    if len(found) > 1:
        raise Refusal(f"Several jobs match. Name one, as in `job={found[0].address}`.")
    return found[0].address


def _owner(question: Question, typed: str, only_mine: bool) -> str:
    context, config = question.context, question.context.config

    def accounts_of(person: people.Person) -> set[str]:
        places = ("", *config.platforms)
        return {each for place in places for each in people.accounts_of(person, place, config)}

    if only_mine:
        accounts = accounts_of(question.person)
    else:
        platforms = list(context.jobs.platforms.values())
        jobs = ask_platforms(platforms, lambda platform: platform.jobs(list(State))).found
        accounts = {job.owner.account for job in jobs if job.owner}
        accounts |= {
            each.rpartition("/")[2] for listed in config.people.values() for each in listed
        }
    name = typed.removeprefix("@")
    same = [each for each in accounts if each == name or each.lower() == name.lower()]
    if not same and typed.startswith(("@U", "@W")) and name.isupper():  # a mention
        theirs = accounts_of(context.workspace.person(Asker(name, None, question.asker.channel)))
        same = sorted(theirs & accounts)
    if name in same or len(same) == 1:
        return name if name in same else same[0]
    if only_mine and not same:
        raise Refusal(f"`{cut(typed, 60)}` is not an account of yours, {ONLY_OWN}")
    advice = suggestion(name, sorted(same or accounts)[:50]) if accounts else ""
    raise Refusal(f"`owner=` takes one account on a platform, and not `{cut(typed, 60)}`. {advice}")


def _node(question: Question, typed: str) -> str:
    """Returns the platform's name for it. Only if every platform lists its nodes is one refused."""
    platforms = list(question.context.jobs.platforms.values())
    listing = [platform for platform in platforms if isinstance(platform, HasNodes)]
    result = ask_platforms(listing, lambda p: p.nodes() if isinstance(p, HasNodes) else [])
    names = [node.name for node in result.found]
    same = [name for name in names if name.lower().split(".")[0] == typed.lower().split(".")[0]]
    if same:
        return typed if typed in same else same[0]
    if names and len(listing) == len(platforms) and not result.problems:
        raise Refusal(f"I know of no node `{cut(typed, 60)}`. `cluster` shows those that are down.")
    return typed


def _namespace(question: Question, typed: str) -> str:
    """Returns its exact name. A platform that does not answer may have any namespace."""
    context = question.context
    platforms = list(context.jobs.platforms.values())
    result = ask_platforms(platforms, lambda platform: platform.jobs(list(State)))
    names = {job.namespace for job in result.found if job.namespace}
    names |= {name for settings in context.config.platforms.values() for name in settings.owners}
    same = sorted(name for name in names if name.lower() == typed.lower())
    if same:
        return typed if typed in same else same[0]
    if result.problems:
        return typed
    raise Refusal(f"I found no recent job in a namespace `{cut(typed, 60)}`, so I muted nothing.")
