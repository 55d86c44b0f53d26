"""Connects Python plugins to the agent of a live server."""

from collections.abc import Callable
from concurrent.futures import Future

from ...plugin.loader import PluginLoader
from ...plugin.port import Plugin
from ..protocol import platform, ticks
from ..server import LiveServer
from ..state import ServerState
from .host import AgentHost


class LivePluginLoader(PluginLoader[AgentHost]):
    """Made on the first load. While no plugin is loaded, the agent has no listener for it and Python no thread."""

    def __init__(self, state: ServerState, server: LiveServer) -> None:
        request_timeout = state.settings.request_timeout
        # Half, so that the server is free again well before the test's own request would time out.
        super().__init__(state.process.effective_timeout(request_timeout / 2), request_timeout)
        self._state = state
        self._server = server
        state.after_start.append(self.start_all)

    def load(self, plugin: Plugin, then: Callable[[], object] | None = None) -> Callable[[], None]:
        self._state.process.check()
        return super().load(plugin, then)

    def stop_all(self) -> None:
        try:
            if self.host:
                self._on_main(self.host, self.host.dismiss_players)
        finally:
            super().stop_all()

    def _pass_tick(self, host: AgentHost) -> None:
        self._state.request_with_barrier(ticks.settle())

    def catch_up(self) -> None:
        """On the test's thread, raise for a handler that hung, and stop the server if a plugin asked for that."""
        host = self.host
        if host is None or not self._state.process.is_running():
            return
        if hang := host.conversation.hang:
            host.conversation.hang = None
            host.conversation.send(platform.resume())
            raise hang
        if (reason := host.shutdown_reason) is not None:
            host.shutdown_reason = None
            self._server.stop()
            self._state.process.set_failure(f"a plugin shut the server down: {reason}")

    def _is_server_running(self) -> bool:
        return self._state.process.is_running()

    def _attach(self) -> AgentHost:
        state = self._state
        host = self.host = AgentHost(state, self._server, self.timeout)  # Set now, to be closed if the request fails.
        state.event_handlers.set(platform.CALL, host.conversation.on_call)
        state.event_handlers.set(platform.HUNG, host.conversation.on_hang)
        state.request(platform.attach(timeout=self.timeout))
        return host

    def _detach(self, host: AgentHost) -> None:
        try:
            if host.conversation.is_connected():
                self._state.request(platform.detach())
        finally:
            host.conversation.close()

    def _on_main(self, host: AgentHost, job: Callable[[], object]) -> None:
        """Run a job on the plugins' thread while the server waits, then the barrier if anything could notice."""
        state = self._state
        outcome: Future[object] = Future()

        def run() -> None:
            try:
                outcome.set_result(job())
            except BaseException as error:
                outcome.set_exception(error)

        if not state.process.is_running():
            return
        host.job = run
        state.request(platform.enter())
        if outcome.done():
            outcome.result()
        if host.next_due() is not None or any(bot.online for bot in state.bots.values()):
            state.request_with_barrier(ticks.settle())
        self.catch_up()
