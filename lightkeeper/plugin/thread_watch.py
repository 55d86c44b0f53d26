"""Reports what plugin code logs through `logging`, and what its own threads raise.

Python has one exception hook and one tree of loggers for a process, which the tests share with their plugins. So an
entry counts if it comes from the host's main thread, or from a thread that descends from that one. A thread does not
know its parent, so `Thread.start` is wrapped while a host is watched.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from lightkeeper.plugin.adapter import Adapter
from lightkeeper.scope import run_scope


class _Watch:
    """The process's hooks, which are in place while any host is watched."""

    def __init__(self) -> None:
        self.hosts: list[Adapter] = []
        self.hooks = ExitStack()
        self._started_by: WeakKeyDictionary[threading.Thread, Adapter] = WeakKeyDictionary()

    def install(self) -> None:
        start, excepthook, call_handlers = threading.Thread.start, threading.excepthook, logging.Logger.callHandlers

        def start_and_note(thread: threading.Thread) -> None:
            if host := self._current_host():
                self._started_by[thread] = host
            start(thread)

        def report_exception(failure: Any) -> None:
            if (host := self._current_host()) and not isinstance(failure.exc_value, SystemExit):
                host._plugin_services.guard.report(f"the thread {threading.current_thread().name}", failure.exc_value)
            else:
                excepthook(failure)

        # Not a handler on the root logger, which would make the user's `logging.basicConfig()` do nothing.
        def report_and_handle(logger: logging.Logger, record: logging.LogRecord) -> None:
            # A `platform.logger` has no parent, and reaches the host by itself.
            is_shared = logger.parent is not None or logger is logging.root
            if record.levelno >= logging.WARNING and is_shared and (host := self._current_host()):
                host.log(record)
            call_handlers(logger, record)

        self._replace(threading.Thread, "start", start_and_note)
        self._replace(threading, "excepthook", report_exception)
        self._replace(logging.Logger, "callHandlers", report_and_handle)

    def _replace(self, owner: object, name: str, hook: object) -> None:
        self.hooks.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, hook)

    def _current_host(self) -> Adapter | None:
        parent = self._started_by.get(threading.current_thread())
        return next((host for host in self.hosts[:] if host is parent or host.is_main_thread()), None)


@contextmanager
def watching_threads(host: Adapter) -> Iterator[None]:
    """Within this block, `host` is told of the uncaught exceptions, warnings and errors of its plugins' threads."""
    watch = run_scope().state(_Watch)
    if not watch.hosts:
        watch.install()
    watch.hosts.append(host)
    try:
        yield
    finally:
        watch.hosts.remove(host)
        if not watch.hosts:
            watch.hooks.close()
