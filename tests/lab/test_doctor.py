"""`jobdoctor doctor` on real Slurm and PostgreSQL, and the unit for a login node."""

import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.db import Store
from tests.doctor import doctor
from tests.lab.slurm import Lab, as_user
from tests.postgres import PASSWORD

UNIT = Path(__file__).parents[2] / "deploy/systemd/jobdoctor.service"


def test_doctor_tells_an_operator_from_an_ordinary_account(slurm_lab, slack, config_text, tmp_path):
    lab = Lab(slurm_lab, tmp_path)
    id = lab.sbatch("checked", "echo done")
    lab.wait("checked", "COMPLETED")

    def report_as(account):
        (program := tmp_path / "id").write_text(
            f'#!/bin/sh\nexec {" ".join(as_user(account))} /usr/bin/id "$@"\n'
        )
        program.chmod(0o755)
        return doctor(slack, tmp_path, config_text(platforms={"hpc": lab.settings}))

    report = report_as("jd-bot")
    assert report.exit_code == 0, report.output
    assert "jd-bot, is a Slurm operator" in report.output
    assert f"The log of hpc/{id} can be read" in report.output
    assert "MinJobAge is" in report.output and "no accounting" not in report.output
    report = report_as("jd-bob")
    assert report.exit_code == 1 and "jd-bob set adminlevel=operator" in report.output


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / UNIT.name
    unit.write_text(
        UNIT.read_text().replace("/opt/jobdoctor/bin", str(Path(sys.executable).parent))
    )
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0 and UNIT.name not in done.stderr, done.stderr


def test_doctor_reads_postgresql_without_changing_it(postgres, slack, config_text, tmp_path):
    def report(address):
        output = doctor(slack, tmp_path, config_text(database=address)).output
        assert PASSWORD not in output
        return output

    address = postgres.new_database()
    assert "will be set up at the first start" in report(address)
    assert "will be set up at the first start" in report(address)
    with closing(Store(address)) as store, store.transaction():
        assert "is up to date" in report(address)
    assert "password authentication failed" in report(address.replace(PASSWORD, f"{PASSWORD}2"))
    someone_elses = address.rpartition("/")[0] + "/postgres"
    assert "does not let the bot create tables" in report(someone_elses)
