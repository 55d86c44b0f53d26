"""A thread of its own for plugin code, so that a handler that hangs costs one test and not the run."""

import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from lightkeeper.values.errors import WaitTimeoutError

T = TypeVar("T")


class _PluginThread(threading.Thread):
    pass


def is_plugin_main_thread() -> bool:
    """Return whether the caller is the main thread of any host's Python plugins, or was before it hung."""
    return isinstance(threading.current_thread(), _PluginThread)


class MainThread:
    """Runs jobs one after another. After a timeout it is still stuck in that job, so close it and make another."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread = _PluginThread(target=self._serve, name="plugin main thread", daemon=True)
        self._thread.start()

    def is_current(self) -> bool:
        """Whether the caller is this thread."""
        return threading.current_thread() is self._thread

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Queue `job` and return at once."""
        outcome: Future[T] = Future()
        self._jobs.put((job, outcome))
        return outcome

    def call(self, job: Callable[[], T], timeout: float | None) -> T:
        """Run `job` and give its result or its exception. A timeout shows where the thread is stuck."""
        if self.is_current():
            return job()
        outcome = self.submit(job)
        try:
            outcome.exception(timeout)
        except TimeoutError:
            outcome.cancel()
            raise self.stuck(timeout) from None
        return outcome.result()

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
        while entry := self._jobs.get():
            job, outcome = entry
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except BaseException as error:
                    outcome.set_exception(error)


def hung(thread: threading.Thread, seconds: float | None) -> WaitTimeoutError:
    """The error for plugin code that has not returned, with the line that it is on."""
    frame = sys._current_frames().get(thread.ident or 0)
    stack = "".join(traceback.format_stack(frame, limit=8)) if frame else ""
    return WaitTimeoutError(f"plugin code on the {thread.name} has not returned after {seconds} s. It is at:\n{stack}")
