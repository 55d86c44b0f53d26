"""The server facet: the process, its console, its log and its clock."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from ..provision import installed
from ..values.changes import PluginChange
from ..values.chat import plain_text
from ..values.errors import LightkeeperError, ServerUnavailableError
from ..values.server import TICKS_PER_SECOND, CommandResult, ServerErrorSnapshot, ServerPluginSnapshot, Severity
from ..values.views import ServerStatus
from . import decode, status
from .plugin_time import LivePluginTime
from .protocol import server as server_ops
from .protocol import ticks
from .server_process import refuse_in_handler
from .state import ServerState

_PENDING_SECONDS = 10


class LiveServer:
    def __init__(self, state: ServerState) -> None:
        self.directory = state.folder
        self._state = state
        self._time = LivePluginTime(state)
        self._logged: deque[ServerErrorSnapshot] = deque()
        state.event_handlers.set(server_ops.LOG, lambda entry: self.add_error(decode.error(entry)))

    def add_error(self, entry: ServerErrorSnapshot) -> None:
        """Any thread may call this."""
        self._logged.append(entry)

    def add_own_error(self, severity: Severity, message: str) -> None:
        """Add an entry that is LightKeeper's and not the server's."""
        self.add_error(ServerErrorSnapshot(severity, message, int(time.time() * 1000), logger_name="lightkeeper"))

    @property
    def port(self) -> int:
        return self._state.process.port

    def plugin_data_directory(self, name: str) -> Path:
        return self.directory / "plugins" / name

    def default_files(self) -> Mapping[str, Callable[[], bytes]]:
        return installed.default_files(self.directory, self._state.runtime.server, self._state.settings)

    def change_plugins(self, change: PluginChange) -> None:
        self._state.process.kill()
        installed.change_plugins(self.directory, change, self._state.runtime.server, self._state.settings)

    def is_running(self) -> bool:
        return self._state.process.is_running()

    def failure(self) -> str | None:
        return self._state.process.failure()

    def start(self) -> None:
        if self.is_running():
            raise LightkeeperError("the server is running already. Call restart() for a new process.")
        self._state.process.kill()
        self._state.start()

    def stop(self) -> None:
        state = self._state
        state.process.check()
        try:
            if state.python:
                state.python.stop_all()
        finally:
            if self.is_running() and (code := state.process.stop()):
                self.add_own_error(Severity.ERROR, f"the server exited with code {code} while it was stopping")

    def crash(self) -> None:
        self._state.process.check()
        self._state.process.kill()

    def execute_command(self, command: str) -> CommandResult:
        result = self._state.request_with_barrier(server_ops.run_command(command=command))
        return CommandResult(result["success"], tuple(map(plain_text, result["output"])))

    def output(self) -> list[str]:
        return self._state.console.lines()

    def output_position(self) -> int:
        return self._state.console.size()

    def output_since(self, position: int, end: int | None = None) -> list[str]:
        return self._state.console.since(position, end)

    def take_errors(self) -> list[ServerErrorSnapshot]:
        lost = {}
        with suppress(ServerUnavailableError):  # failure() reports that. What it logged before is still here.
            counts = self._state.request(server_ops.flush_errors())
            lost = {Severity.ERROR: counts["lost_failures"], Severity.WARNING: counts["lost_warnings"]}
        for severity, count in lost.items():
            if count:
                message = f"{count} more {severity}s were logged than can be kept. They are only in the console."
                self.add_own_error(severity, message)
        return [self._logged.popleft() for _ in range(len(self._logged))]

    def run_pending_tasks(self) -> None:
        for _ in range(_PENDING_SECONDS):
            if not self._state.request(server_ops.has_pending_tasks()):
                return
            self.skip_ticks(TICKS_PER_SECOND)

    def plugins(self) -> list[ServerPluginSnapshot]:
        java = [decode.plugin(plugin) for plugin in self._state.request(server_ops.plugins())]
        python = self._state.python.names() if self._state.python else []
        return java + [ServerPluginSnapshot(name, "", is_enabled=True) for name in python]

    def ping(self) -> ServerStatus:
        return status.ping(self._state)

    def current_tick(self) -> int:
        return self._state.request(ticks.now())

    def last_tick(self) -> int:
        return self._state.process.tick

    def wait_ticks(self, count: int) -> None:
        refuse_in_handler()
        if self._state.python:
            self._state.python.await_workers()
        if count:
            self._state.barrier.wait_ticks(count)

    def skip_ticks(self, count: int) -> None:
        if self._state.settings.instrument:
            self._time.skip_ticks(count)
        else:
            self.wait_ticks(count)

    def clock_offset(self) -> timedelta:
        return self._time.offset

    def set_clock_offset(self, offset: timedelta) -> None:
        self._time.set_offset(offset)

    def set_seed(self, seed: int) -> None:
        self._time.set_seed(seed)

    def wait_until_idle(self, timeout: float) -> None:
        self._time.wait_until_idle(timeout)

    def idle(self, seconds: float) -> None:
        refuse_in_handler()
        process = self._state.process
        # Only a death ends it early. With the server already down, there is just the time to pass.
        running = process.is_running()
        process.reactor.wait(lambda: running != process.is_running(), seconds)
        self._state.catch_up()
