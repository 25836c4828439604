import pytest

from bot.deputy import room

UNIT = "0::/system.slice/jobdoctor.service"
OLD = "4:memory:/kubepods/pod7\n1:cpu,cpuacct:/kubepods/pod7"
PERIOD = {"cpu,cpuacct/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("", {}, True),
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, True),
        ("0::/", {"cpu.max": "200000 100000", "memory.max": str(512 * 2**20)}, True),
        ("0::/", {"cpu.max": "100000 100000"}, False),
        ("0::/", {"memory.max": str(256 * 2**20)}, False),
        ("0::/", {"cpu.max": "1 0", "memory.max": "plenty"}, True),
        (UNIT, {"system.slice/jobdoctor.service/cpu.max": "50000 100000"}, False),
        (UNIT, {"system.slice/memory.max": "300000000"}, False),
        (UNIT, {"user.slice/memory.max": "300000000"}, True),
        (OLD, {"cpu,cpuacct/cpu.cfs_quota_us": "-1", **PERIOD}, True),
        (OLD, {"cpu,cpuacct/cpu.cfs_quota_us": "100000", **PERIOD}, False),
        (OLD, {"memory/memory.limit_in_bytes": "9223372036854771712"}, True),
        (OLD, {"memory/memory.limit_in_bytes": "268435456"}, False),
    ],
)
def test_the_limits_of_a_container_or_a_unit_count(tmp_path, monkeypatch, groups, files, expected):
    monkeypatch.setattr(room, "_cores", lambda: 64)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n" * bool(text))
    assert room.has_room(tmp_path) is expected


def test_one_core_is_no_room(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "_cores", lambda: 1)
    assert not room.has_room(tmp_path)


def test_a_small_machine_is_no_room(tmp_path, monkeypatch):
    assert room._installed_memory() > room.LEAST_MEMORY
    monkeypatch.setattr(room, "_cores", lambda: 64)
    monkeypatch.setattr(room, "_installed_memory", lambda: 480 * 10**6)
    assert not room.has_room(tmp_path)
