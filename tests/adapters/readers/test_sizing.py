import psutil
import pytest

from tallyport.adapters.readers.limits import MAX_MEMORY_BYTES, MB
from tallyport.adapters.readers.pool import ReaderFailedError, Readers
from tallyport.adapters.readers.sharing import Sharing
from tallyport.adapters.readers.sizing import sizing_for, usable_memory

NO_LIMIT_V1 = 9223372036854771712


@pytest.mark.parametrize(
    ("membership", "limits"),
    [
        ("0::/", {"memory.max": 300 * MB}),
        ("0::/a.slice/b", {"a.slice/memory.max": 300 * MB, "a.slice/b/memory.max": "max"}),
        ("0::/a/b:c", {"a/memory.max": 400 * MB, "a/b:c/memory.max": 300 * MB}),
        ("4:memory:/docker/1f\n1:cpu:/\n0::/", {"memory/memory.limit_in_bytes": 300 * MB}),
        (
            "4:cpu,memory:/a",
            {
                "memory/memory.limit_in_bytes": NO_LIMIT_V1,
                "memory/a/memory.limit_in_bytes": 300 * MB,
                "memory/other/memory.limit_in_bytes": 100 * MB,
            },
        ),
    ],
)
def test_the_tightest_limit_around_the_process_counts(tmp_path, membership, limits):
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, content in {"proc/self/cgroup": membership, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert usable_memory(tmp_path) == 300 * MB


def test_without_cgroups_it_is_the_machines_memory(tmp_path):
    assert usable_memory(tmp_path) == psutil.virtual_memory().total


@pytest.mark.parametrize(
    ("cores", "memory", "workers", "calls"),
    [(1, 8192, 1, 2), (2, 8192, 2, 3), (64, 8192, 4, 5), (64, 512, 2, 1), (1, 256, 1, 1)],
)
def test_few_cores_or_little_memory_mean_less_at_once(cores, memory, workers, calls):
    sizing = sizing_for(cores=cores, memory=memory * MB)
    assert (sizing.workers, sizing.calls) == (workers, calls)


@pytest.mark.parametrize(
    ("memory", "lean", "is_roomy"), [(8192, False, True), (8192, True, False), (1024, False, False)]
)
def test_only_a_command_with_memory_to_spare_spends_it_on_speed(memory, lean, is_roomy):
    assert sizing_for(cores=2, memory=memory * MB, lean=lean).is_roomy is is_roomy


def test_a_server_opens_no_file_to_spare_unless_it_has_one_core():
    calls = [sizing_for(cores=cores, memory=8192 * MB, lean=True).calls for cores in (1, 2, 4)]
    assert calls == [2, 2, 4]


def test_the_child_is_stopped_before_a_small_container_is_full():
    assert sizing_for(cores=2, memory=1024 * MB).memory_bytes < 900 * MB
    assert sizing_for(cores=2, memory=8192 * MB).memory_bytes == MAX_MEMORY_BYTES


def test_readers_follow_the_cores_that_they_may_use(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert Readers().capacity == 2


def test_all_share_the_readers_until_the_last_has_left():
    shared = Sharing()
    with shared.use() as first:
        with shared.use() as second:
            assert second is first
        with shared.use() as third:
            assert third is first
    with pytest.raises(ReaderFailedError, match="closed"):
        first.warm()
    with shared.use() as fresh:
        assert fresh is not first
