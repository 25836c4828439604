import io
import os
from datetime import UTC, datetime, timedelta

import pytest

from bot.platforms.log_files import LogFile, LogFiles, LogSettings
from bot.platforms.runner import Runner

ME = str(os.getuid())


@pytest.fixture
def root(tmp_path):
    for folder in ("logs", "logs-private"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "job.out").write_text(folder)
    (tmp_path / "logs/near").symlink_to("job.out")
    (tmp_path / "logs/far").symlink_to(tmp_path / "logs-private/job.out")
    (tmp_path / "logs/away").symlink_to(tmp_path / "logs-private")
    os.mkfifo(tmp_path / "logs/pipe")
    return tmp_path / "logs"


def opened(root, name, owner=ME, **times):
    settings = LogSettings(kind="slurm", log_roots=[str(root)])
    file = LogFile(f"{root}/{name}", owner, **times)
    return LogFiles(Runner("hpc", settings), settings).evidence([file]).logs[0].open()


@pytest.mark.parametrize("name", ["job.out", "near"])
def test_the_owners_file_under_a_root_is_read(root, name):
    with opened(root, name) as stream:
        assert stream.read() == b"logs"


@pytest.mark.parametrize(
    ("name", "owner", "reason"),
    [
        ("../logs-private/job.out", ME, "outside `log_roots`. Add .*logs-private to"),
        ("../no-such-file", ME, "outside `log_roots`"),
        ("far", ME, "through a link"),
        ("away/job.out", ME, "through a link"),
        ("pipe", ME, "not a regular file"),
        ("gone", ME, "does not exist"),
        ("a\0b", ME, "not a valid path"),
        ("job.out", str(os.getuid() + 1), "does not belong to the job's owner"),
        ("job.out", "no-such-account", "cannot be checked"),
    ],
)
def test_anything_else_is_refused_with_the_reason(root, name, owner, reason):
    with pytest.raises(OSError, match=reason):
        opened(root, name, owner)


def test_a_file_that_a_later_job_wrote_is_not_taken_for_this_jobs(root):
    with pytest.raises(OSError, match="after this job ended"):
        opened(root, "job.out", ended_at=datetime.now(UTC) - timedelta(hours=1))


def test_the_end_of_a_huge_log_is_reached_without_its_middle(root):
    with (root / "job.out").open("r+b") as file:
        file.seek(2**40)
        file.write(b"end")
    with opened(root, "job.out") as stream:
        assert stream.read(4) == b"logs"
        stream.seek(-3, io.SEEK_END)
        assert stream.read() == b"end"
