"""Tasks that wait for a tick, and work that runs beside the main thread."""

import heapq
import itertools
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from lightkeeper.plugin.callbacks import Lifetime, call, check_callable, name_of
from lightkeeper.plugin.guard import Guard
from lightkeeper.plugin.host import Host
from lightkeeper.plugin.main_thread import hung
from lightkeeper.plugin.port import Registration
from lightkeeper.values.arguments import finite
from lightkeeper.values.server import TICKS_PER_SECOND

T = TypeVar("T")


@dataclass
class _Task:
    run: Callable[[], object]
    period: int | None
    owner: Lifetime
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True

    def is_live(self) -> bool:
        return not (self.cancelled or self.owner.ended)


class Scheduler:
    """Any thread may add to it. The host calls `run_due` on the main thread."""

    def __init__(self, host: Host, guard: Guard) -> None:
        self._host = host
        self._guard = guard
        self._lock = threading.Lock()
        self._queue: list[tuple[int, int, _Task]] = []
        self._order = itertools.count()
        self._workers: set[threading.Thread] = set()
        self.workers_started = 0
        self.deliver: Callable[[Callable[[], object]], object] = lambda schedule_then: schedule_then()
        """A finished worker passes this the function that schedules its `then`. A fake queues it, to be repeatable."""

    def schedule(self, owner: Lifetime, run: Callable[[], object], delay: float, every: float | None) -> Registration:
        """See `Platform.schedule`. The task ends with its owner."""
        check_callable(run, "a task")
        task = _Task(run, None if every is None else ticks_in(every, "every"), owner)
        self._add(task, ticks_in(delay, "delay"))
        return task

    def run_async(self, owner: Lifetime, work: Callable[[], T], then: Callable[[T], object] | None) -> None:
        """See `Platform.run_async`."""
        check_callable(work, "the work")
        if then is not None:
            check_callable(then, "`then`")

        def finish() -> None:
            result = call(work)
            if then is not None:
                self.deliver(lambda: self.schedule(owner, lambda: then(result), 0, None))

        def run() -> None:
            self._guard.attempt(f"the worker {name_of(work)}", finish)
            with self._lock:
                self._workers.discard(worker)

        # A daemon thread for each job: a pool would let one hung job starve the others, and keep Python from exiting.
        worker = threading.Thread(target=run, name=f"worker for {name_of(work)}", daemon=True)
        with self._lock:
            worker.start()
            self._workers.add(worker)
            self.workers_started += 1

    def next_due(self) -> int | None:
        """The tick of the first task that waits."""
        with self._lock:
            while self._queue and not self._queue[0][2].is_live():
                heapq.heappop(self._queue)
            return self._queue[0][0] if self._queue else None

    def run_due(self) -> None:
        """Run the tasks whose tick has come, in the order of their ticks and then of their arrival."""
        now = self._host.current_tick()
        while task := self._pop(now):
            if task.is_live():
                self._guard.attempt(f"the task {name_of(task.run)}", task.run)
            if task.period is not None:
                self._add(task, task.period)

    def wait_for_workers(self, timeout: float) -> list[threading.Thread]:
        """Wait until no worker runs, and return those that still do after `timeout` seconds."""
        deadline = time.monotonic() + timeout
        while True:
            with self._lock:
                workers = list(self._workers)
            left = deadline - time.monotonic()
            if not workers or left <= 0:
                return workers
            workers[0].join(min(left, threading.TIMEOUT_MAX))

    def finish_workers(self, timeout: float | None) -> None:
        """Wait for the workers, so that their exceptions fail the test that started them. None waits for ever.

        A worker that still runs after `timeout` seconds is reported as hung, and is never waited for again.
        """
        if not self.workers_started:
            return
        stuck = self.wait_for_workers(math.inf if timeout is None else timeout)
        with self._lock:
            self._workers.difference_update(stuck)
        for worker in stuck:
            self._guard.report("a worker", hung(worker, timeout))

    def _add(self, task: _Task, ticks: int) -> None:
        if not task.is_live():
            return
        due = self._host.current_tick() + max(1, ticks)
        with self._lock:
            heapq.heappush(self._queue, (due, next(self._order), task))
        self._host.wake_at(due)

    def _pop(self, now: int) -> _Task | None:
        with self._lock:
            return heapq.heappop(self._queue)[2] if self._queue and self._queue[0][0] <= now else None


def ticks_in(seconds: float, what: str) -> int:
    """The fewest ticks that last so long."""
    # Rounded first, because 0.15 * 20 is slightly more than 3.
    return math.ceil(round(finite(seconds, what, least=0) * TICKS_PER_SECOND, 6))
