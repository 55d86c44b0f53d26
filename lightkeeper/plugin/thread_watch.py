"""Reports what plugin code logs through `logging`, and what its own threads raise.

The tests share their process, and its tree of loggers, with their plugins. So an entry counts only if it comes from
the host's main thread, or from a thread that descends from that one. A thread does not know its parent, so
`Thread.start` is wrapped while a host is watched.
"""

import logging
import threading
from collections.abc import Callable
from functools import partial

from lightkeeper.plugin.adapter import Adapter
from lightkeeper.scope import Scope, run_scope


class _Watch:
    """The process's hooks, which are in place while any host is watched."""

    def __init__(self) -> None:
        self.hosts: list[Adapter] = []
        self.hooks = Scope()
        self._this_thread = threading.local()

    def install(self) -> None:
        start, call_handlers = threading.Thread.start, logging.Logger.callHandlers

        def start_watched(thread: threading.Thread) -> None:
            if host := self._current_host():
                vars(thread)["run"] = partial(self._run_for, host, thread.run)
            start(thread)

        # Not a handler on the root logger, which would make the user's `logging.basicConfig()` do nothing.
        def report_and_handle(logger: logging.Logger, record: logging.LogRecord) -> None:
            # A `platform.logger` has no parent, and reaches the host by itself.
            is_shared = logger.parent is not None or logger is logging.root
            if record.levelno >= logging.WARNING and is_shared and (host := self._current_host()):
                host.log(record)
            call_handlers(logger, record)

        self._replace(threading.Thread, "start", start_watched)
        self._replace(logging.Logger, "callHandlers", report_and_handle)

    def _run_for(self, host: Adapter, run: Callable[[], object]) -> None:
        """Not through `threading.excepthook`, which pytest replaces between the phases of a test."""
        self._this_thread.host = host
        try:
            run()
        except Exception as error:
            if host not in self.hosts:
                raise
            host._plugin_services.guard.report(f"the thread {threading.current_thread().name}", error)

    def _replace(self, owner: object, name: str, hook: object) -> None:
        self.hooks.defer(partial(setattr, owner, name, getattr(owner, name)))
        setattr(owner, name, hook)

    def _current_host(self) -> Adapter | None:
        parent = getattr(self._this_thread, "host", None)
        return next((host for host in self.hosts[:] if host is parent or host.is_main_thread()), None)


def watch_threads(host: Adapter) -> None:
    """From now on, `host` is told of the uncaught exceptions, warnings and errors of its plugins' threads."""
    watch = run_scope().state(_Watch)
    if not watch.hosts:
        watch.install()
    watch.hosts.append(host)


def unwatch_threads(host: Adapter) -> None:
    watch = run_scope().state(_Watch)
    if host in watch.hosts:
        watch.hosts.remove(host)
    if not watch.hosts:
        watch.hooks.clean_up()
