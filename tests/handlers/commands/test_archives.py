"""Files that are shared together in Slack are one job."""

import gzip
import io
import tarfile
import zipfile

import pytest

from knowledge.logs import archives
from knowledge.logs.folders import as_one_job
from knowledge.model import Log
from tests.knowledge.stories import timed_out

STEPS = "".join(f"step {n} loss 2.{n}\n" for n in range(5))


def hang(ranks, pattern):
    return {pattern.format(rank): STEPS + timed_out(rank) * (rank != 6) for rank in range(ranks)}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        link = tarfile.TarInfo("link.log")
        link.type, link.linkname = tarfile.SYMTYPE, next(iter(files))
        archive.addfile(link)
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def with_a_password(content):
    flags = content.index(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


def read(name, content):
    logs, _ = archives.unpacked([Log.of(name, content)])
    return {log.name: log.open().read().decode() for log in logs}


def test_the_files_of_a_message_or_of_an_archive_are_one_job(bot):
    folder = hang(16, "./run/none_x/attempt_0/{}/stderr.log")
    messages = [
        list(hang(10, "rank{}.log").items()),
        [("run.zip", zipped(folder))],
        [("run.tar.gz", tarred(folder))],
    ]
    for files in messages:
        assert "Rank 6 never reached all-reduce 90" in bot.mention("why?", files=files).reply.shown


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_only_logs_are_taken_and_each_keeps_its_end_if_they_do_not_fit(pack, monkeypatch):
    monkeypatch.setattr(archives, "KEPT_BYTES", 40)
    others = dict.fromkeys(("train.py", "__MACOSX/._a.log", ".venv/b.log"), "x")
    files = {"a.log": STEPS, "b/c.out": "short\n", **others}
    assert read("run.zip", pack(files)) == {"a.log": "step 4 loss 2.4\n", "b/c.out": "short\n"}


@pytest.mark.parametrize(
    ("pack", "packed", "name", "rank"),
    [
        (zipped, "run\\attempt_0\\3\\stderr.log", "run/attempt_0/3/stderr.log", 3),
        (zipped, "../logs/rank3.log", "../logs/rank3.log", 3),
        (zipped, "ana/.cache/torch/trace_3", "ana/.cache/torch/trace_3", None),
        (tarred, "\udce9tude/rank3.log", "?tude/rank3.log", 3),
        (tarred, "train-2026-03-01.log", "train-2026-03-01.log", None),
        (tarred, "train-20260301-1230.log", "train-20260301-1230.log", None),
        (tarred, "gpt2-4711-12.out", "gpt2-4711-12.out", 12),
    ],
    ids=range(7),
)
def test_names_are_read_as_people_pack_them(pack, packed, name, rank):
    logs, _ = archives.unpacked([Log.of("run.zip", pack({packed: STEPS}))])
    assert [(log.name, log.rank) for log in as_one_job(logs)] == [(name, rank)]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (zipped({"a.log": "x" * 9000}), "Pack only the logs"),
        (tarred({"model.bin": "x" * 9000, "a.log": "x"}), "Pack only the logs"),
        (zipped({f"{n}.py": "" for n in range(9)}), "Pack only the logs"),
        (zipped({"a.log": "x"}, zipfile.ZIP_BZIP2), "other than deflate"),
        (zipped({f"{n}.log.gz": gzip.compress(b"x" * 5000) for n in (0, 1)}), "Pack only the"),
        (zipped({"trace_0": "x" * 2000}), "too large to read here"),
        (with_a_password(zipped({"a.log": "x"})), "has a password"),
        (zipped({"a.log": STEPS})[:60], "cut short"),
        (zipped({"train.py": "x"}), "no file named as a log"),
        (tarred({"a.log": STEPS})[:60], "damaged"),
        (b"just text", "not a zip or tar"),
    ],
    ids=range(11),
)
def test_an_archive_that_cannot_be_read_says_why(content, reason, monkeypatch):
    monkeypatch.setattr(archives, "UNPACKED_BYTES", 8000)
    monkeypatch.setattr(archives, "MOST_MEMBERS", 8)
    monkeypatch.setattr(archives, "KEPT_BYTES", 1000)
    with pytest.raises(OSError, match=reason):
        read("run.tgz", content)


def test_files_that_are_too_large_together_are_refused(bot, monkeypatch):
    monkeypatch.setattr("handlers.commands.pasted.MAX_MB_IN_ALL", 1)
    files = [(f"rank{rank}.log", "x\n" * 300_000) for rank in range(2)]
    assert "over 1 MB in all" in bot.mention("why?", files=files).private
