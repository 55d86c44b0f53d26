"""Keeps a test's Python plugins loaded across the restarts of one server, on the live backend and on the fake."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from lightkeeper.plugin.adapter import Adapter
from lightkeeper.plugin.main_thread import hung
from lightkeeper.plugin.port import Plugin
from lightkeeper.plugin.thread_watch import unwatch_threads, watch_threads
from lightkeeper.scope import Scope

A = TypeVar("A", bound=Adapter)

_LONGEST_WORKER_GRACE = 5.0


@dataclass(eq=False)
class _LoadedPlugin:
    plugin: Plugin
    unload: Callable[[], None] | None = None
    """None while the plugin is not running."""


class PluginLoader(ABC, Generic[A]):
    """Decides when plugins load and unload. A backend says how to reach its server. Call it on the test's thread."""

    def __init__(self, timeout: float | None, request_timeout: float) -> None:
        """`timeout` is how long plugin code may run before it counts as hung, and None under a debugger."""
        self.timeout = timeout
        self.worker_grace = min(_LONGEST_WORKER_GRACE, request_timeout / 2)
        """The real time that workers get before ticks are skipped, which would otherwise outrun them."""
        self.host: A | None = None
        """None while no plugin is running."""
        self._entries: list[_LoadedPlugin] = []

    @abstractmethod
    def _is_server_running(self) -> bool: ...

    @abstractmethod
    def _attach(self) -> A:
        """Return the host for a first plugin."""

    def _detach(self, host: A) -> None:
        """Release a host, because its last plugin has unloaded or its server has gone."""

    @abstractmethod
    def _on_main(self, host: A, job: Callable[[], object]) -> None:
        """Run `job` on the host's main thread, and raise what it raises."""

    @abstractmethod
    def _pass_tick(self, host: A) -> None:
        """Run the tasks of the next tick, and the `then` of each worker that has finished."""

    def catch_up(self) -> None:
        """Act on whatever plugin code has done since the test's last call."""

    def load(self, plugin: Plugin, then: Callable[[], object] | None = None) -> Callable[[], None]:
        """Load a plugin now and after each start of the server, until the returned function is called.

        `then` runs on the main thread right after this first load.
        """
        entry = _LoadedPlugin(plugin)
        self._entries.append(entry)
        try:
            self._start(entry, then)
        except BaseException:
            self._remove(entry)
            raise
        return lambda: self._remove(entry)

    def names(self) -> list[str]:
        """Return the names of the running plugins."""
        return list(self.host._plugin_services.plugins) if self.host else []

    def await_workers(self) -> None:
        """Wait for the plugins' workers, for at most `worker_grace` seconds."""
        if self.host:
            self.host._plugin_services.scheduler.wait_for_workers(self.worker_grace)

    def finish_work(self, timeout: float) -> int:
        """Wait for the plugins' workers, and return how many were ever started. Raises WaitTimeoutError."""
        if self.host is None:
            return 0
        scheduler = self.host._plugin_services.scheduler
        if stuck := scheduler.wait_for_workers(math.inf if self.timeout is None else timeout):
            raise hung(stuck[0], timeout)
        return scheduler.workers_started

    def stop_all(self) -> None:
        """Unload every plugin before an orderly stop, the newest first, so that each can save."""
        with ExitStack() as steps:
            for entry in self._entries:
                steps.callback(self._stop, entry)

    def start_all(self) -> None:
        """Load every plugin again after a start. One that a crash cut short is not unloaded first."""
        self._drop_host()
        for entry in self._entries:
            entry.unload = None
        for entry in self._entries:
            self._start(entry)

    def _start(self, entry: _LoadedPlugin, then: Callable[[], object] | None = None) -> None:
        if self.host is None:
            self.host = self._attach()
            watch_threads(self.host)
        host = self.host

        def load() -> None:
            entry.unload = host.load(entry.plugin)
            if then:
                then()

        self._on_main(host, load)

    def _remove(self, entry: _LoadedPlugin) -> None:
        if entry in self._entries:
            self._entries.remove(entry)
            self._stop(entry)

    def _stop(self, entry: _LoadedPlugin) -> None:
        host, unload, entry.unload = self.host, entry.unload, None
        if host is None:
            return
        steps = Scope()  # Each step runs, the last one first, whatever the others raise.
        steps.defer(self._drop_host_if_unused)
        if unload and self._is_server_running():
            steps.defer(partial(host._plugin_services.scheduler.finish_workers, self.timeout))
            steps.defer(partial(self._on_main, host, unload))
            steps.defer(partial(self._finish_async_work, host))
            steps.defer(self.catch_up)
        steps.clean_up()

    def _finish_async_work(self, host: A) -> None:
        """So that the exception of a worker, or of its `then`, fails the test that started it."""
        scheduler = host._plugin_services.scheduler
        scheduler.finish_workers(self.timeout)
        if scheduler.workers_started and self._is_server_running():
            self._pass_tick(host)
            scheduler.finish_workers(self.timeout)

    def _drop_host_if_unused(self) -> None:
        if not any(entry.unload for entry in self._entries):
            self._drop_host()

    def _drop_host(self) -> None:
        host, self.host = self.host, None
        if host:
            unwatch_threads(host)
            self._detach(host)
