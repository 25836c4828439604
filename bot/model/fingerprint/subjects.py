"""Finds the host, disk, repository, file or name that a failure is about, in a stable form."""

from __future__ import annotations

import re
from dataclasses import dataclass

from bot.model import Job
from knowledge.model import Cause, Diagnosis

# For these, the file that the job happened to be using is irrelevant.
OF_A_DISK = {Cause.DISK_FULL, Cause.VOLUME}
OF_A_HOST = {Cause.NETWORK, Cause.RATE_LIMITED}
# Elsewhere a digit in a name counts samples, shards or layers. Here `store1` is not `store2`.
EXACT_NAMES = {
    *(Cause.NETWORK, Cause.RATE_LIMITED, Cause.CREDENTIALS, Cause.IMAGE, Cause.VOLUME),
    Cause.MISSING_DEPENDENCY,
}
TOKEN = re.compile(r"[a-z][a-z\d+]*://[^\s'\"`<>(),]+|[\w~./@:+=-]*\w")
QUOTED = re.compile(r"(?<!\w)['\"`]([\w./:@-]+)['\"`]")
UNQUOTED = {
    Cause.IMAGE: re.compile(r"(?<!\S)[a-z][\w./-]*:\w[\w.-]*(?<!\.)"),
    Cause.QUOTA: re.compile(r"\b(?:qos|assoc)(?:max|grp|min)\w+|(?<=exceeded quota: )[\w.-]+"),
}
HOST = re.compile(
    r"(?:://(?:[^\s/@]*@)?|\bhost(?:name)?(?:=|: )['\"]?|\b(?:lookup|resolve host|nfs: server) "
    r"(?!address|name)|\b(?:host|address|host ?name|resolve|server|connect\w* to) ['\"`\u2018])"
    r"([a-z\d][\w.-]*\w)"
    r"|\b(?:connect\w* to|host|reach|dial tcp) ([a-z\d][\w.-]*)(?= port|:\d)"
    r"|(?<![\w./-])(\d{1,3}(?:\.\d{1,3}){3}"
    r"|(?:[a-z\d-]+\.)+(?:com|org|net|io|co|ai|edu|gov|local|internal|svc|lan|corp|example))"
    r"(?![\w-]|\.\w)"
)
OWN_RANK = re.compile(r"-(master|worker|launcher|chief|head)(-\d+|-svc)(\.|$)")
REPOSITORY = re.compile(r"\w[\w.-]*(/[\w.:@-]+){1,3}")
REPOSITORY_URL = re.compile(r"://[^/]+/(?:api/)?(?:models/|datasets/)?([\w.-]+/[\w.-]*\w)")
ONE_OF_A_SERIES = re.compile(r"\b(shard|part|chunk|split|fold|seed|step|epoch|rank|task)[-_]?\d")
VERSION = re.compile(r"(?<![a-z\d])(v\d[\d.]*|\d[\d.]*b)(?![a-z\d])")
FILE = re.compile(r"\.[a-z][a-z\d]{0,10}$")
ID = re.compile(r"(?<![a-z\d])(?:0x[\da-f]+|(?=[a-f]*\d)[\da-f-]{8,})(?![a-z\d])|\d{4,}")
HASH = re.compile(r"(?<![a-z\d])(?=[a-f]*\d)[\da-f-]{8,}(?![a-z\d])")
RANDOM = re.compile(r"\d[a-z]+\d")
AMOUNT = re.compile(r"[\d.:e+-]*([kmgtp]i?b?|b|bytes?|ms|[dhs])?")
MOUNTS = re.compile(r"mnt|media|net|nfs|vol|volumes|var|run|srv|export|fs|gpfs|dev|afs|global")
DISK = re.compile(r"(disk|vol|ssd|nvme|hdd|raid|fs|pool|scratch|home|projects?|work)[-_]?\d*")
OUTPUT = re.compile(
    r"(.*[-_])?(out(put)?|run|result|checkpoint|ckpt|log|sweep|exp(eriment)?|trial|job|save)s?"
    r"(_?dir)?|wandb|multirun|mlruns|tmp"
)


@dataclass(frozen=True)
class Subjects:
    diagnosis: Diagnosis
    job: Job | None

    def words(self, text: str) -> set[str]:
        """Returns every word of the text, without the parts that differ between runs."""
        return {self._reduced(token) for token in TOKEN.findall(text.lower())} - {""}

    def named_in(self, line: str) -> set[str]:
        """Returns only hosts, paths and quoted names, as programs word one fault in many ways."""
        line = line.lower()
        hosts = ("".join(groups) for groups in HOST.findall(line))
        names = [token for token in TOKEN.findall(line) if token[0] in "/~" or "://" in token]
        if self.diagnosis.cause not in OF_A_DISK | OF_A_HOST:
            names += QUOTED.findall(line)
        if unquoted := UNQUOTED.get(self.diagnosis.cause):
            names += unquoted.findall(line)
        return {*map(self._host, hosts), *map(self._reduced, names)} - {""}

    def repository(self) -> str:
        """Git and the Hub may give the repository's address some lines below the error."""
        found = (REPOSITORY_URL.search(quote.text.lower()) for quote in self.diagnosis.evidence)
        return next((url[1].removesuffix(".git") for url in found if url), "")

    def plain_words(self, line: str) -> list[str]:
        """Leaves out all names, for a line that may only say what the job was working on."""
        tokens = (token for token in TOKEN.findall(line.lower()) if token.isalpha())
        return [token for token in tokens if not AMOUNT.fullmatch(token)]

    def _reduced(self, token: str) -> str:
        if "://" in token:
            host, _, path = token.partition("://")[2].partition("/")
            host = self._host(host.rpartition("@")[2].partition(":")[0])
            is_of_a_file = self.diagnosis.cause not in {*OF_A_DISK, *OF_A_HOST, Cause.CREDENTIALS}
            return f"{host}/{self._path(path.partition('?')[0])}" if is_of_a_file else host
        if "/" in token:
            return self._path(token)
        if self._is_own(token) or (AMOUNT.fullmatch(token) and not HOST.match(token)):
            return ""
        if self.diagnosis.cause in EXACT_NAMES:
            return self._host(re.sub(r":\d+$", "", token))
        return _without_numbers(token)

    def _host(self, name: str) -> str:
        return "" if self._is_own(name) or OWN_RANK.search(name) else HASH.sub("", name)

    def _path(self, path: str) -> str:
        cause, is_absolute = self.diagnosis.cause, path.startswith("/")
        parts = [part for part in path.split("/") if part not in ("", ".", "..")]
        if cause in OF_A_HOST or not parts:
            return ""
        depth = _depth_of_the_disk(parts) if is_absolute else 0
        disk = "/".join(ID.sub("", part) for part in parts[:depth])
        if cause in OF_A_DISK:
            return disk
        is_file = FILE.search(parts[-1]) is not None
        output = next((at for at, part in enumerate(parts) if OUTPUT.fullmatch(part)), None)
        is_local = is_file or output is not None or ONE_OF_A_SERIES.search(path)
        if cause is Cause.IMAGE or (REPOSITORY.fullmatch(path) and not is_local):
            return ID.sub("", path)
        if output is not None:
            parts = parts[: output + 1] + (parts[-1:] if is_file else [])
        return "/".join([disk, *map(self._step, parts[depth:])])

    def _step(self, name: str) -> str:
        """A numbered folder is a version, or one of a series, which its first word names."""
        if self._is_own(name):
            return ""
        if FILE.search(name) or not re.search(r"\d", name):
            return _without_numbers(name)
        if version := VERSION.search(name):
            return name[: version.end()]
        return _without_numbers(name).partition("-")[0]

    def _is_own(self, name: str) -> bool:
        """Returns whether this is one of the job's nodes, or is named after the job."""
        job, short = self.job, name.partition(".")[0].partition(":")[0]
        nodes = [self.diagnosis.node or "", *(job.nodes if job else ())]
        if any(node.lower() in (name, short) for node in nodes if node):
            return True
        own = job.name.lower() if job else ""
        return len(own) > 4 and (f"{own}-" in name or (own == name and not own.isalpha()))


def _depth_of_the_disk(parts: list[str]) -> int:
    """Guesses how many parts of a path are its mount point, such as /scratch or /mnt/big."""
    is_below = len(parts) > 1 and (MOUNTS.fullmatch(parts[0]) or DISK.fullmatch(parts[1]))
    return 2 if is_below else 1


def _without_numbers(name: str) -> str:
    words = re.findall(r"[^\W_]+", ID.sub(" ", name))
    kept = (re.sub(r"\d+", "", word) for word in words if not RANDOM.search(word))
    return "-".join(filter(None, kept))
