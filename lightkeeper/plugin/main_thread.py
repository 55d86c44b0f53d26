"""A thread of its own for plugin code, so that a handler that hangs costs one test and not the run."""

import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from lightkeeper.values.errors import WaitTimeoutError

T = TypeVar("T")


class _PluginThread(threading.Thread):
    pass


def is_plugin_main_thread() -> bool:
    """Return whether the caller is the main thread of any host's Python plugins, or was before it hung."""
    return isinstance(threading.current_thread(), _PluginThread)


class _Job(Generic[T]):
    """A function and its outcome. A `Future` would do, but an offline test would spend much of its time on those."""

    result: T
    error: BaseException | None = None
    cancelled = False

    def __init__(self, function: Callable[[], T]) -> None:
        self._function = function
        self.done = threading.Lock()
        """Held until the function has returned."""
        self.done.acquire()

    def run(self) -> None:
        try:
            if not self.cancelled:
                self.result = self._function()
        except BaseException as error:
            self.error = error
        self.done.release()


class MainThread:
    """Runs jobs one after another. After a timeout it is still stuck in that job, so close it and make another."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job[Any] | None] = SimpleQueue()
        self._thread = _PluginThread(target=self._serve, name="plugin main thread", daemon=True)
        self._thread.start()

    def is_current(self) -> bool:
        """Whether the caller is this thread."""
        return threading.current_thread() is self._thread

    def submit(self, job: Callable[[], object]) -> None:
        """Queue `job` and return at once."""
        self._jobs.put(_Job(job))

    def call(self, job: Callable[[], T], timeout: float | None) -> T:
        """Run `job` and give its result or its exception. A timeout shows where the thread is stuck."""
        if self.is_current():
            return job()
        queued = _Job(job)
        self._jobs.put(queued)
        if not queued.done.acquire(timeout=-1 if timeout is None else min(timeout, threading.TIMEOUT_MAX)):
            queued.cancelled = True
            raise self.stuck(timeout)
        if queued.error is not None:
            raise queued.error
        return queued.result

    def stuck(self, seconds: float | None) -> WaitTimeoutError:
        """The error for a job that has not returned."""
        return hung(self._thread, seconds)

    def close(self) -> None:
        """End the thread once its jobs are done."""
        self._jobs.put(None)

    def join(self, timeout: float | None) -> None:
        """Wait for the thread to end after `close`."""
        self._thread.join(timeout)

    def _serve(self) -> None:
        while job := self._jobs.get():
            job.run()


def hung(thread: threading.Thread, seconds: float | None) -> WaitTimeoutError:
    """The error for plugin code that has not returned, with the line that it is on."""
    frame = sys._current_frames().get(thread.ident or 0)
    stack = "".join(traceback.format_stack(frame, limit=8)) if frame else ""
    return WaitTimeoutError(f"plugin code on the {thread.name} has not returned after {seconds} s. It is at:\n{stack}")
