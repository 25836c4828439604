"""Works out how a job was submitted, from accounting's submit line and stored script."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.errors import PlatformError
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.records import Record

MARK = "jobdoctor-retry-"
"""A job that the bot submitted has this in the name of its `--export-file`."""

_STORED_SCRIPT = "/jobdoctor-stored-script"
_SHORT_WITH_VALUE = "AabBcCdDeFGiJLmMnNopqStwx"
_LONG_WITHOUT_VALUE = re.compile(
    "--(contiguous|exclusive|get-user-env|hold|ignore-pbs|nice|no-kill|no-requeue|overcommit"
    "|oversubscribe|parsable|propagate|quiet|reboot|requeue|spread-job|use-min-nodes|verbose|wait)"
)
_LONG_WITH_VALUE = re.compile(
    "--(account|array|begin|chdir|comment|constraint|cpus-per-.+|dependency|error|exclude|export"
    "|gpus|gpus-per-.+|gres|job-name|mail-.+|mem|mem-per-.+|nodelist|nodes|ntasks|ntasks-per-.+"
    "|open-mode|output|partition|qos|reservation|signal|time|time-min)"
)
_SHORT_FOR = {
    **{"-a": "--array", "-b": "--begin", "-d": "--dependency", "-D": "--chdir", "-H": "--hold"},
    **{"-J": "--job-name", "-p": "--partition", "-t": "--time", "-W": "--wait"},
    **{"-w": "--nodelist", "-x": "--exclude"},
}
_WRAP = re.compile(r" --wrap[ =]")
_WRAPPED = "# This script was created by sbatch --wrap.\n\n"


@dataclass(frozen=True)
class Option:
    name: str
    value: str
    words: tuple[str, ...]


def options_in(words: Sequence[str], until_script: bool) -> tuple[list[Option], list[str]]:
    """Returns the options, and then the script with its own arguments."""
    options: list[Option] = []
    rest = iter(words)
    for word in rest:
        if word.startswith("--"):
            name, equals, value = word.partition("=")
            needs_value = not equals and not _LONG_WITHOUT_VALUE.fullmatch(name)
        elif word.startswith("-") and len(word) > 1:
            name, value = word[:2], word[2:]
            needs_value = not value and name[1] in _SHORT_WITH_VALUE
        elif until_script:
            return options, [word, *rest]
        else:
            continue
        value = next(rest, "") if needs_value else value
        written = (word, value) if needs_value else (word,)
        options.append(Option(_SHORT_FOR.get(name, name), value, written))
    return options, []


def directives(script: str) -> list[Option]:
    options: list[Option] = []
    for line in script.partition("#!")[2].splitlines()[1:]:
        if line.strip() and not line.lstrip().startswith("#"):
            break  # sbatch reads no directive after the first command
        if line.split()[:2] == ["#SBATCH", "hetjob"]:
            break  # the rest is for later parts
        if line.startswith("#SBATCH"):
            with suppress(ValueError):
                options += options_in(shlex.split(line[7:], comments=True), until_script=False)[0]
    return options


def stored_script(slurm: Commands, record: Record) -> str:
    with suppress(PlatformError):  # few sites store scripts, and only operators may read them
        return slurm.text("sacct", f"--jobs={record.id}", "--batch-script")
    return ""


@dataclass(frozen=True)
class Submission:
    record: Record
    line: str
    """Accounting stores the submit line without its quotes."""
    script: str

    @classmethod
    def of(cls, slurm: Commands, record: Record) -> Submission:
        line = ""
        with suppress(PlatformError):
            rows = slurm.sacct(("User", "SubmitLine"), "--allocations", f"--jobs={record.id}")
            line = next((row["SubmitLine"] for row in rows if row["User"] == record.user), "")
        return cls(record, line, stored_script(slurm, record) if line else "")

    def given(self, names: Collection[str]) -> Option | None:
        """Returns whichever of these options took effect."""
        options = [*directives(self.script), *self._parts()[0]]
        return next((option for option in reversed(options) if option.name in names), None)

    def command(self, changes: Mapping[str, str]) -> str | None:
        """Returns the submit command, or None if it has no script or cannot take the changes."""
        program, *words = self.line.split() or [""]
        name, folder = posixpath.basename(program), self.record.folder
        if name not in ("sbatch", "srun", "salloc") or not folder:
            return None
        if name != "sbatch" or self.record.is_part:
            added = [f"{option}={value}" for option, value in changes.items()]
            is_overridden = changes and (self.record.is_part or self.given(changes))
            again = shlex.join([name, *added, *words])
            return None if is_overridden else f"cd {shlex.quote(folder)} && {again}"
        options, rest = self._parts()
        options = [option for option in options if f"/{MARK}" not in option.value]
        # Accounting has the folder that --chdir led to, so a relative one must not apply twice.
        kept = [w for o in options if o.name not in (*changes, "--chdir") for w in o.words]
        if is_copy := bool(rest and rest[0].endswith(_STORED_SCRIPT)):
            rest = ["/dev/stdin", *rest[1:]]
        again = shlex.join([name, *kept, *(f"{o}={value}" for o, value in changes.items()), *rest])
        if is_copy or not rest:  # only accounting has the script
            if "#!" not in self.script:
                return None
            again = f"sacct -j {self.record.id} --batch-script | tail -n +3 | {again}"
        return f"cd {shlex.quote(folder)} && {again}"

    def script_words(self) -> int | None:
        """Counts the words that end the line and are the script's name and its argument.

        Returns None if the line could be read in another way. Two arguments may have been one in
        quotes, and a plugin's option may or may not take the next word as its value.
        """
        options, rest = self._parts()
        words = [word for option in options for word in option.words]
        is_all_read = 1 + len(words) + len(" ".join(rest).split()) == len(self.line.split())
        spaced = (o.words[0] for o in options if o.words[1:] and o.words[0].startswith("--"))
        name = self.given(["--job-name"])
        is_cut = name and self.record.name.startswith(f"{name.value} ")
        if is_cut or not is_all_read or not all(map(_LONG_WITH_VALUE.fullmatch, spaced)):
            return None
        if _WRAP.search(self.line):
            return 0 if rest[0] == "--wrap" else None
        return len(rest) if len(rest) <= 2 else None

    def _parts(self) -> tuple[list[Option], list[str]]:
        own, *wrapped = _WRAP.split(self.line, maxsplit=1)
        options, rest = options_in(own.split()[1:], until_script=True)
        if not wrapped:
            return options, rest
        if rest:  # the script's own argument, or a value that had spaces
            return options, [*rest, "--wrap", *wrapped[0].split()]
        text = self.script.partition(_WRAPPED)[2].rstrip("\n")
        if not text or not wrapped[0].startswith(text):
            return options, ["--wrap", wrapped[0]]
        later, _ = options_in(wrapped[0][len(text) :].split(), until_script=False)
        return options + later, ["--wrap", text]
