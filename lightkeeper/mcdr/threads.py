"""The threads that MCDReforged plugins start: waiting for them, reporting their exceptions, and ending their reach.

A thread is a plugin's if MCDReforged's executors or another such thread started it. One that starts while plugins load
or the server starts is a *background* thread, as are those that it starts. It is usually a loop that lasts as long as
its plugin, so no wait counts it.

A thread that outlives its test is *abandoned*. Python cannot stop it, so it gets SystemExit when it next changes a
file or reaches the server. Its relative paths would otherwise point into the user's project, or into the next test.
"""

import os
import re
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

_BACKGROUND_GRACE = 0.5
_POOLS = "concurrent.futures.thread"
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_CHANGED_PATHS = {
    "open": (0,),
    "os.link": (1,),
    "os.mkdir": (0,),
    "os.remove": (0,),
    "os.rename": (0, 1),
    "os.rmdir": (0,),
    "os.symlink": (1,),
    "os.system": (),
    "shutil.rmtree": (0,),
    "sqlite3.connect": (0,),
    "subprocess.Popen": (),
}
"""The audit events that change something outside Python, and which of their arguments are paths."""

_abandoned: weakref.WeakSet[threading.Thread] = weakref.WeakSet()
_endless: set[str] = set()
"""The names, without their numbers, of background threads that have outlived a test. Nobody waits for them again."""
_watching: list["PluginThreads"] = []
_is_own_work = ContextVar("is_own_work", default=False)


@contextmanager
def own_work() -> Iterator[None]:
    """Within this block, the files that the calling thread changes are LightKeeper's doing and not a plugin's."""
    token = _is_own_work.set(True)
    try:
        yield
    finally:
        _is_own_work.reset(token)


class OwnThread(threading.Thread):
    """A thread of LightKeeper's, even if a plugin's call is what starts it."""


def is_abandoned() -> bool:
    """Return whether the calling thread is left over from an earlier test."""
    return bool(_abandoned) and threading.current_thread() in _abandoned


def exit_if_abandoned() -> None:
    """End the calling thread if it is left over from an earlier test."""
    if is_abandoned():
        raise SystemExit


def abandon(thread: threading.Thread) -> None:
    """Cut a thread off from the files and the server of later tests."""
    _abandoned.add(thread)


def describe(thread: threading.Thread) -> str:
    """Return a thread's name and the lines that it is on."""
    frame = sys._current_frames().get(thread.ident or 0)
    stack = "".join(traceback.format_stack(frame, limit=4)).rstrip() if frame else ""
    return f"the thread {thread.name!r}, which is at:\n{stack}"


class PluginThreads:
    """The plugins' threads during one test."""

    def __init__(
        self,
        is_executor: Callable[[], bool],
        is_starting: Callable[[], bool],
        report: Callable[[str, BaseException], None],
        before_change: Callable[[Any], None],
    ) -> None:
        """The first two describe the calling thread. `before_change` gets each path that a plugin will change."""
        self._is_executor = is_executor
        self._is_starting = is_starting
        self._report = report
        self._before_change = before_change
        self._is_background: dict[threading.Thread, bool] = {}
        self._begun_at: dict[threading.Thread, float] = {}
        self._plain_start = threading.Thread.start
        _add_audit_hook()
        _watching.append(self)
        threading.Thread.start = lambda thread: self._start(thread)  # type: ignore[method-assign,assignment]

    def includes_caller(self) -> bool:
        """Return whether the calling thread runs plugin code."""
        return threading.current_thread() in self._is_background or self._is_executor()

    def any_alive(self) -> bool:
        """Return whether any thread still exists, in the background or not."""
        return any(thread.is_alive() for thread in list(self._is_background))

    def busy(self) -> list[threading.Thread]:
        """Return the threads that a wait for idleness waits for."""
        return [thread for thread, background in list(self._is_background.items()) if not background and _works(thread)]

    def begun_since(self, moment: float) -> list[threading.Thread]:
        """Return the threads that began after a `time.time()`, ended or not, apart from those in the background."""
        return [each for each, at in list(self._begun_at.items()) if at >= moment and not self._is_background[each]]

    def wait(self, seconds: float) -> list[threading.Thread]:
        """Wait until no thread is busy, and return those that still are after `seconds`."""
        return _wait_for(self.busy, seconds)

    def close(self, seconds: float) -> list[threading.Thread]:
        """Wait for the threads of unloaded plugins, abandon those that remain, and return the busy ones among them."""
        try:
            stuck = self.wait(seconds)
            waited_for = [
                each for each in list(self._is_background) if each not in stuck and _kind(each) not in _endless
            ]
            _endless.update(map(_kind, _wait_for(lambda: filter(_works, waited_for), _BACKGROUND_GRACE)))
            return stuck
        finally:
            _abandoned.update(thread for thread in list(self._is_background) if thread.is_alive())
            threading.Thread.start = self._plain_start  # type: ignore[method-assign]
            _watching.remove(self)

    def _start(self, thread: threading.Thread) -> None:
        exit_if_abandoned()
        # The second case is a test that calls a plugin's @new_thread function itself.
        is_plugins = self.includes_caller() or type(thread).__module__.startswith("mcdreforged.")
        if is_plugins and not isinstance(thread, OwnThread):
            # A pool's worker is busy only with a job, whenever it started.
            is_worker = getattr(vars(thread).get("_target"), "__module__", None) == _POOLS
            from_background = self._is_background.get(threading.current_thread()) or self._is_starting()
            self._is_background[thread] = from_background and not is_worker
            self._begun_at[thread] = time.time()
            run = thread.run

            def run_and_report() -> None:
                try:
                    run()
                except SystemExit:
                    pass
                except BaseException as error:
                    self._report(f"the thread {thread.name!r}", error)

            thread.run = run_and_report  # type: ignore[method-assign]
        self._plain_start(thread)


def _kind(thread: threading.Thread) -> str:
    return re.sub(r"\d+", "", thread.name)


def _works(thread: threading.Thread) -> bool:
    """Return whether a thread is alive, and is not a pool's worker that waits for a job."""
    if not thread.is_alive():
        return False
    frame = sys._current_frames().get(thread.ident or 0)
    if frame is None or frame.f_globals.get("__name__") != _POOLS:
        return True
    jobs = frame.f_locals.get("work_queue")
    return jobs is None or not jobs.empty() or frame.f_locals.get("work_item") is not None


def _wait_for(working: Callable[[], Iterable[threading.Thread]], seconds: float) -> list[threading.Thread]:
    deadline = time.monotonic() + seconds
    while (threads := list(working())) and (left := deadline - time.monotonic()) > 0:
        threads[0].join(min(left, 0.01))  # In slices, because a pool's worker goes idle without ending.
    return threads


@cache
def _add_audit_hook() -> None:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _CHANGED_PATHS or (event == "open" and not arguments[2] & _WRITE_FLAGS):
            return
        exit_if_abandoned()
        for threads in _watching:
            if threads.includes_caller() and not _is_own_work.get():
                for index in _CHANGED_PATHS[event]:
                    threads._before_change(arguments[index])

    sys.addaudithook(audit)
