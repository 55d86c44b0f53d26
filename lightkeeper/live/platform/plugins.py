"""Connects Python plugins to the agent of a live server."""

from collections.abc import Callable
from concurrent.futures import Future

from ...plugin.loader import PluginLoader
from ...plugin.port import Plugin
from ..server import LiveServer
from ..stage import Stage
from .host import AgentHost


class PythonPlugins(PluginLoader[AgentHost]):
    """Made on the first load. While no plugin is loaded, the agent has no listener for it and Python no thread."""

    def __init__(self, stage: Stage, server: LiveServer) -> None:
        request_timeout = stage.settings.request_timeout
        # Half, so that the server is free again well before the test's own request would time out.
        super().__init__(stage.launch.patience(request_timeout / 2), request_timeout)
        self._stage = stage
        self._server = server
        stage.after_start.append(self.start_all)

    def load(self, plugin: Plugin) -> Callable[[], None]:
        self._stage.launch.check()
        return super().load(plugin)

    def catch_up(self) -> None:
        """On the test's thread, raise for a handler that hung, and stop the server if a plugin asked for that."""
        host = self.host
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

    def _is_server_running(self) -> bool:
        return self._stage.launch.is_running()

    def _attach(self) -> AgentHost:
        stage = self._stage
        host = self.host = AgentHost(stage, self._server, self.timeout)  # Set now, to be closed if the request fails.
        stage.notices.update(call=host.conversation.on_call, hung=host.conversation.on_hang)
        stage.ask("platform.attach", patience=self.timeout)
        return host

    def _detach(self, host: AgentHost) -> None:
        try:
            if host.conversation.is_connected():
                self._stage.ask("platform.detach")
        finally:
            host.conversation.close()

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
        if host.next_due() is not None or any(bot.online for bot in stage.bots.values()):
            stage.change("settle")
        self.catch_up()
