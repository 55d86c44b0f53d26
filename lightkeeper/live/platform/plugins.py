"""Loading and unloading Python plugins, across the restarts of one server."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass

from ...plugin import hosted
from ...plugin.main_thread import hung
from ...plugin.port import Plugin
from ..server import LiveServer
from ..stage import Stage
from .host import AgentHost

_WORKER_GRACE = 5.0


@dataclass(eq=False)
class _Entry:
    plugin: Plugin
    unload: Callable[[], None] | None = None
    """None while the plugin is not running."""


class PythonPlugins:
    """Made on the first load. While no plugin is loaded, the agent has no listener for it and Python no thread."""

    def __init__(self, stage: Stage, server: LiveServer) -> None:
        self._stage = stage
        self._server = server
        self._entries: list[_Entry] = []
        self._host: AgentHost | None = None
        # Half, so that the server is free again well before the test's own request would time out.
        self._patience = stage.launch.patience(stage.settings.request_timeout / 2)
        stage.after_start.append(self._reload)

    def load(self, plugin: Plugin) -> Callable[[], None]:
        """See `Gateway.load_plugin`."""
        self._stage.launch.check()
        entry = _Entry(plugin)
        self._entries.append(entry)
        try:
            self._start(entry)
        except BaseException:
            self._remove(entry)
            raise
        return lambda: self._remove(entry)

    def names(self) -> list[str]:
        return list(self._host.runtime.plugins) if self._host else []

    def await_workers(self) -> None:
        """Give them a moment before a sprint, which would outrun them."""
        if self._host:
            self._host.runtime.scheduler.wait_for_workers(min(_WORKER_GRACE, self._patience or _WORKER_GRACE))

    def catch_up(self) -> None:
        """On the test's thread, raise for a handler that hung, and stop the server if a plugin asked for that."""
        host = self._host
        if host is None or not self._stage.launch.is_running():
            return
        if hang := host.conversation.hang:
            host.conversation.hang = None
            host.conversation.tell("platform.resume")
            raise hang
        if (reason := host.shutdown_reason) is not None:
            host.shutdown_reason = None
            self._server.stop()
            self._stage.launch.blame(f"a plugin shut the server down: {reason}")

    def stop_all(self) -> None:
        """Let each plugin save, the newest first. The next start loads them again."""
        with ExitStack() as steps:
            for entry in self._entries:
                steps.callback(self._stop, entry)

    def _start(self, entry: _Entry) -> None:
        host = self._host or self._attach()

        def load() -> None:
            entry.unload = hosted.load(host.runtime, entry.plugin)

        self._on_main(host, load)

    def _remove(self, entry: _Entry) -> None:
        if entry in self._entries:
            self._entries.remove(entry)
            self._stop(entry)

    def _stop(self, entry: _Entry) -> None:
        host, unload, entry.unload = self._host, entry.unload, None
        if host is None:
            return
        with ExitStack() as steps:  # Each step runs, the last one first, whatever the others raise.
            steps.callback(self._detach_if_idle)
            if unload and self._stage.launch.is_running():
                steps.callback(self._finish_workers, host)
                steps.callback(self._on_main, host, unload)
                steps.callback(self._finish_workers, host)
                steps.callback(self.catch_up)

    def _reload(self) -> None:
        self._forget_host()
        for entry in self._entries:
            entry.unload = None
        for entry in self._entries:
            self._start(entry)

    def _attach(self) -> AgentHost:
        stage = self._stage
        host = self._host = AgentHost(stage, self._server, self._patience)
        stage.notices.update(call=host.conversation.take_call, hung=host.conversation.take_hang)
        stage.ask("platform.attach", patience=self._patience)
        return host

    def _detach_if_idle(self) -> None:
        if self._host and not any(entry.unload for entry in self._entries):
            try:
                if self._stage.launch.is_running():
                    self._stage.ask("platform.detach")
            finally:
                self._forget_host()

    def _forget_host(self) -> None:
        if self._host:
            self._host.conversation.close()
            self._host = None

    def _on_main(self, host: AgentHost, job: Callable[[], object]) -> None:
        """Run a job on the plugins' thread while the server waits, then the barrier if anything could notice."""
        stage = self._stage
        outcome: Future[object] = Future()

        def run() -> None:
            try:
                outcome.set_result(job())
            except BaseException as error:
                outcome.set_exception(error)

        if not stage.launch.is_running():
            return
        host.job = run
        stage.ask("platform.enter")
        if outcome.done():
            outcome.result()
        if host.runtime.scheduler.next_due() is not None or any(bot.online for bot in stage.bots.values()):
            stage.change("settle")
        self.catch_up()

    def _finish_workers(self, host: AgentHost) -> None:
        """So that what a worker raises fails the test that started it."""
        for worker in host.runtime.scheduler.abandon_workers(self._patience):
            host.report_failure("a worker", hung(worker, self._patience))
