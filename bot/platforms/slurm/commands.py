"""Runs Slurm's commands and reads their output as tables that no job name or path can break.

Their JSON is not used: in some releases it has wrong exit codes and ignores filters.
"""

from __future__ import annotations

import re
import secrets
from collections.abc import Sequence
from threading import Lock

from cachetools import TTLCache, cached

from bot.errors import NotAllowed, PlatformDown, PlatformError, Rejected
from bot.platforms.runner import CommandSettings, Runner

Row = dict[str, str]

_INHERITED = ("SLURM_CONF", "SLURM_CONF_SERVER", "SLURM_JWT")
_FIXED = {"SLURM_TIME_FORMAT": "standard", "SLURM_BITSTR_LEN": "0"}
_EMPTY = {"(null)", "N/A", "n/a", "None", "none", "None assigned", "Unknown"}
_FREE_TEXT = {"Name", "JobName", "User", "UserName"}
_NO_MATCH = re.compile("Invalid job id|Invalid user")
_NO_ACCOUNTING = re.compile("accounting storage is disabled|supported accounting_storage plugin")
_REFUSED = re.compile(r"(?i)permission denied|authenticat|invalid credential|munge")
_DECLINED = re.compile("Invalid job id|already (finished|complet)|presently disabled|is pending")
_CONFIG_SECONDS = 600


class NoAccounting(PlatformError):
    """The cluster runs no accounting database."""


class UnknownField(PlatformDown):
    """This release of Slurm does not have a column."""


class Commands:
    def __init__(self, name: str, settings: CommandSettings) -> None:
        self.name = name
        self.runner = Runner(name, settings, _INHERITED, _FIXED)
        self._lock = Lock()
        self.config = cached(TTLCache(1, _CONFIG_SECONDS), lock=self._lock)(self._read_config)
        self._unknown_columns = TTLCache[tuple[str, ...], bool](16, _CONFIG_SECONDS)

    def _read_config(self) -> Row:
        return dict(re.findall(r"(?m)^(\w+) += (\S+)", self.text("scontrol", "show", "config")))

    def controller_hides_jobs(self) -> bool:
        return "jobs" in self.config().get("PrivateData", "")

    def accounting_hides_jobs(self) -> bool:
        try:
            config = self.text("sacctmgr", "show", "config")
        except NoAccounting:
            return False
        if not (values := re.findall(r"(?m)^PrivateData += (.*)", config)):
            raise PlatformDown(f"`sacctmgr show config` on {self.name} has no `PrivateData`.")
        return any("jobs" in value for value in values)

    def write(self, *args: str) -> None:
        result = self.runner.run(*args)
        if result.status == 0:
            return
        if _REFUSED.search(result.err):
            raise NotAllowed(
                f"{self.name} refused the bot ({result.reason}). "
                "To act on other people's jobs, its account must be a Slurm operator."
            )
        error = Rejected if _DECLINED.search(result.err) else PlatformDown
        raise error(f"Slurm on {self.name} said: {result.reason}.")

    def squeue(self, fields: Sequence[str], *filters: str) -> list[Row]:
        return self._formatted("squeue", fields, filters)

    def sinfo(self, fields: Sequence[str]) -> list[Row]:
        return self._formatted("sinfo", fields, ["--Node"])

    def nodes_in(self, partitions: Sequence[str], fields: Sequence[str]) -> list[Row]:
        return [row for row in self.sinfo(fields) if row["Partition"].rstrip("*") in partitions]

    def sacct(self, fields: Sequence[str], *filters: str) -> list[Row]:
        end = _terminator()
        layout = ["--noheader", "--parsable", f"--delimiter={end}", f"--format={','.join(fields)}"]
        return self._rows(self.text("sacct", *layout, *filters), fields, end)

    def sacct_with(self, newer: tuple[str, ...], fields: Sequence[str], *filters: str) -> list[Row]:
        """Runs sacct, adding the `newer` columns if this release has them."""
        with self._lock:
            is_unknown = newer in self._unknown_columns
        if not is_unknown:
            try:
                return self.sacct((*fields, *newer), *filters)
            except UnknownField:
                with self._lock:
                    self._unknown_columns[newer] = True
        return self.sacct(fields, *filters)

    def sacctmgr(self, entity: str, fields: Sequence[str], *filters: str) -> list[Row]:
        layout = ["--noheader", "--parsable", "show", entity, f"format={','.join(fields)}"]
        return self._rows(self.text("sacctmgr", *layout, *filters), fields, "|")

    def text(self, *args: str) -> str:
        result = self.runner.run(*args)
        if _NO_ACCOUNTING.search(result.err):
            raise NoAccounting(f"{self.name} keeps no accounting, so it forgets jobs in minutes.")
        if result.status == 0 or _NO_MATCH.search(result.err):
            return result.out
        said = f"`{args[0]}` said: {result.reason}."
        if "Invalid field requested" in result.err:
            raise UnknownField(f"The Slurm of {self.name} is too old. {said}")
        if _REFUSED.search(result.err):
            raise NotAllowed(f"{self.name} refused the bot. {said} Check its account and MUNGE.")
        raise PlatformDown(f"{self.name} is not answering. {said} Check that Slurm is running.")

    def _formatted(self, program: str, fields: Sequence[str], filters: Sequence[str]) -> list[Row]:
        end = _terminator()
        layout = ",".join(f"{field}:{end}" for field in fields)
        text = self.text(program, "--all", "--noheader", f"--Format={layout}", *filters)
        return self._rows(text, fields, end)

    def _rows(self, text: str, fields: Sequence[str], end: str) -> list[Row]:
        *cells, rest = text.split(end)
        if rest.strip() or len(cells) % len(fields):
            raise PlatformDown(
                f"Cannot read what Slurm on {self.name} printed. Check that it is 20.11 or newer."
            )
        rows = []
        for start in range(0, len(cells), len(fields)):
            cells[start] = cells[start].strip()
            pairs = zip(fields, cells[start : start + len(fields)], strict=True)
            rows.append({k: "" if v in _EMPTY and k not in _FREE_TEXT else v for k, v in pairs})
        return rows


def _terminator() -> str:
    """Returns a random cell terminator, so that no job can have it in its name."""
    return f"@{secrets.token_hex(6)}@"
