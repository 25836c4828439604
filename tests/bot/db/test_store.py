import os

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.db import Store
from bot.db.tables import Table
from bot.errors import ConfigError
from tests.driver import GPU_OOM


def test_the_migrations_build_exactly_the_tables(tmp_path):
    with Store(f"sqlite:///{tmp_path}/bot.db").engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Table.metadata) == []


def test_a_database_of_a_newer_release_is_left_alone(tmp_path):
    url = f"sqlite:///{tmp_path}/bot.db"
    with Store(url).engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(ConfigError, match="newer Job Doctor"):
        Store(url)


def test_a_database_that_cannot_be_opened_is_named(tmp_path):
    with pytest.raises(ConfigError, match="its folder exists"):
        Store(f"sqlite:///{tmp_path}/absent/bot.db")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize("migrated_file", [None], ids=["new database"])
def test_only_the_bots_account_can_read_its_files(start_bot, tmp_path):
    def modes():
        return {file.name: file.stat().st_mode & 0o777 for file in tmp_path.glob("bot.db*")}

    umask = os.umask(0o022)
    try:
        start_bot().report(job_id="sft", log=GPU_OOM)
        assert {"bot.db", "bot.db-wal", "bot.db-shm", "bot.db-lock"} <= modes().keys()
        assert set(modes().values()) == {0o600}

        (tmp_path / "bot.db").chmod(0o644)
        start_bot()
        assert set(modes().values()) == {0o600}
    finally:
        os.umask(umask)
