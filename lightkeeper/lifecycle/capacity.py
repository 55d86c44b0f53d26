"""Whether this process has the cores and the memory for one more server."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_CORES_NEEDED = 2
_MEMORY_FILES = (
    ("", "memory.max", "memory.current", "inactive_file"),
    ("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)
"""Of cgroup v2 and v1: the controller, the limit, the use, and the part of it that can be freed."""


def has_room(heap_mb: int, system: Path = Path("/")) -> bool:
    """The workers of pytest-xdist have an equal share each. `system` is the folder that holds proc and sys."""
    import psutil

    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT") or 1)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return (
        min([cores, *_cpu_quotas(system)]) >= _CORES_NEEDED * workers
        and min([psutil.virtual_memory().available, *_memory_left(system)]) >= (heap_mb << 20) * workers
    )


def _cpu_quotas(system: Path) -> Iterator[float]:
    for controller, names in (("", ["cpu.max"]), ("cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"])):
        for group in _cgroups(system, controller):
            with suppress(OSError, ValueError):  # With no limit, a file is missing or says "max" or -1.
                quota, period = (int(word) for name in names for word in (group / name).read_text().split())
                if quota > 0:
                    yield quota / period


def _memory_left(system: Path) -> Iterator[int]:
    for controller, limit, used, cache in _MEMORY_FILES:
        for group in _cgroups(system, controller):
            with suppress(OSError, ValueError):
                left = int((group / limit).read_text()) - int((group / used).read_text())
                statistics = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
                yield left + int(statistics.get(cache, 0))


def _cgroups(system: Path, controller: str) -> Iterator[Path]:
    """The folders of this process's cgroup and of those above it, whose limits all apply. In a container, the last."""
    with suppress(OSError, ValueError):
        for line in (system / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controller in controllers.split(","):
                own = PurePosixPath(path.lstrip("/"))
                yield from (system / "sys/fs/cgroup" / controller / each for each in (own, *own.parents))
