"""Checks the settings of Slurm and PBS that decide what the bot can see and do."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import get_args

from bot.config import ActionName, Config
from bot.errors import PlatformError
from bot.platforms.pbs import INHERITED, Pbs
from bot.platforms.runner import Runner
from bot.platforms.slurm import Slurm, node_records
from bot.platforms.slurm.commands import Commands
from handlers.doctor.results import Results, failed, guarded, ok, warning

ENOUGH_JOB_AGE = 3600


def slurm(config: Config, platform: Slurm) -> Results:
    commands = Commands(platform.name, platform.settings)
    actions = [name for name in get_args(ActionName) if name != "restart"]
    acts = any(config.allows(action, platform.name) for action in actions)
    if helper := platform.settings.resubmit_with:
        yield from guarded(_resubmission, commands, helper)
    else:
        yield from guarded(_job_retention, commands)
    yield from guarded(_privileges, commands, acts)
    yield from guarded(_node_events, commands)
    yield from guarded(_log_roots, commands.runner, platform.settings.log_roots)


def pbs(config: Config, platform: Pbs) -> Results:
    runner = Runner(platform.name, platform.settings, INHERITED)
    yield from guarded(_history, runner)
    yield from guarded(_log_roots, runner, platform.settings.log_roots)


def _has_accounting(slurm: Commands) -> bool:
    return slurm.config().get("AccountingStorageType", "").endswith("slurmdbd")


def _job_retention(slurm: Commands) -> Results:
    age = int(slurm.config()["MinJobAge"])
    if 0 < age < ENOUGH_JOB_AGE:
        loss = "cannot be retried" if _has_accounting(slurm) else "cannot be explained"
        other_way = ", or set up `resubmit_with`" if _has_accounting(slurm) else ""
        yield warning(
            f"MinJobAge is {age} s, so a job that ended longer ago {loss}. "
            f"Set MinJobAge={ENOUGH_JOB_AGE} or more in slurm.conf{other_way}."
        )
    else:
        yield ok(f"Slurm keeps an ended job {f'for {age} s' if age else 'for ever'}.")
    if not _has_accounting(slurm):
        yield warning(
            "Slurm keeps no accounting, so steps, limits and older jobs are unknown. "
            "Run slurmdbd to have them."
        )


def _resubmission(slurm: Commands, helper: str) -> Results:
    kept = slurm.config().get("AccountingStoreFlags", "")
    rights = slurm.runner.run("sudo", "-n", "-l")
    if not ("job_script" in kept and "job_env" in kept):
        yield failed(
            "`resubmit_with` needs each job's script and environment from accounting. "
            "Add job_script and job_env to AccountingStoreFlags in slurm.conf."
        )
    elif helper not in rights.out:
        said = f" ({rights.reason})" if rights.status else ""
        yield failed(f"sudo does not let the bot run {helper}{said}. Add a rule for it to sudoers.")
    else:
        yield ok("A job that Slurm has forgotten can be submitted again as its owner.")


def _privileges(slurm: Commands, acts: bool) -> Results:
    settings = slurm.config()
    hides_jobs = "jobs" in settings.get("PrivateData", "").split(",")
    if not (acts or hides_jobs):
        return
    account = slurm.runner.run("id", "-un").out.strip()
    loss = "see other people's jobs (PrivateData)" if hides_jobs else "act on other people's jobs"
    if account in ("root", settings.get("SlurmUser", "").partition("(")[0]):
        yield ok(f"The bot's account, {account}, administers Slurm.")
    elif not _has_accounting(slurm):
        yield failed(
            f"{account} cannot {loss}, and without accounting Slurm has no operators. "
            "Run slurmdbd and make it one."
        )
    elif _level(slurm, account) in ("Operator", "Administrator"):
        yield ok(f"The bot's account, {account}, is a Slurm operator.")
    else:
        yield failed(
            f"{account} is not a Slurm operator, so it cannot {loss}. "
            f"Run `sacctmgr modify user {account} set adminlevel=operator`."
        )


def _node_events(slurm: Commands) -> Results:
    if not _has_accounting(slurm):
        return
    try:
        node_records.events(slurm, datetime.now(UTC), datetime.now(UTC))
    except PlatformError as error:
        yield warning(
            f"The events of nodes cannot be read, so the bot sees a fault only while its node is "
            f"out of service. With PrivateData=events it must be an operator. {error}"
        )
    else:
        yield ok("The events of nodes can be read.")


def _level(slurm: Commands, account: str) -> str:
    rows = slurm.sacctmgr("user", ("User", "AdminLevel"), f"user={account}")
    return next((row["AdminLevel"] for row in rows if row["User"] == account), "")


def _history(runner: Runner) -> Results:
    if "not configured to maintain job history" in runner.run("qstat", "-x", "-f", "0").err:
        yield warning(
            "PBS keeps no history, so it forgets a job as it ends. "
            'Run `qmgr -c "set server job_history_enable = True"`.'
        )


def _log_roots(runner: Runner, roots: list[str]) -> Results:
    key = f"`platforms.{runner.name}.log_roots`"
    if not roots:
        yield warning(f"No log may be read. List the folders that jobs write to in {key}.")
    for root in roots:
        if runner.run("test", "-d", root, "-a", "-x", root).status:
            yield failed(
                f"The bot cannot enter the folder {root}. Mount it where the bot reads logs "
                f"and give its account access, or correct {key}."
            )
