"""The server facet: the process, its console, its log and its clock."""

import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from ..values.chat import plain_text
from ..values.errors import LightkeeperError, ServerUnavailableError
from ..values.server import CommandResult, ServerErrorSnapshot, ServerPluginSnapshot, Severity
from . import decode
from .launch import refuse_in_handler
from .stage import Stage


class LiveServer:
    def __init__(self, stage: Stage) -> None:
        self.directory = stage.folder
        self._stage = stage
        self._logged: deque[ServerErrorSnapshot] = deque()
        stage.notices["log"] = lambda entry: self.add_error(decode.error(entry))

    def add_error(self, entry: ServerErrorSnapshot) -> None:
        """Any thread may call this."""
        self._logged.append(entry)

    def plugin_data_directory(self, name: str) -> Path:
        return self.directory / "plugins" / name

    def is_running(self) -> bool:
        return self._stage.launch.is_running()

    def failure(self) -> str | None:
        return self._stage.launch.failure()

    def start(self) -> None:
        if self.is_running():
            raise LightkeeperError("the server is running already. Call restart() for a new process.")
        self._stage.launch.kill()
        self._stage.start()

    def stop(self) -> None:
        stage = self._stage
        stage.launch.check()
        for bot in stage.bots.values():
            bot.disconnect()
        stage.ask("bot.gone", names=list(stage.bots), forget=False)
        try:
            if stage.python:
                stage.python.stop_all()
        finally:
            if self.is_running():
                stage.launch.stop()

    def crash(self) -> None:
        self._stage.launch.check()
        self._stage.launch.kill()

    def execute_command(self, command: str) -> CommandResult:
        self._stage.timeline.add("console", f"runs /{command}")
        result = self._stage.change("server.command", command=command)
        return CommandResult(result["success"], tuple(map(plain_text, result["output"])))

    def output(self) -> list[str]:
        return self._stage.console.lines()

    def take_errors(self) -> list[ServerErrorSnapshot]:
        lost = {}
        with suppress(ServerUnavailableError):  # failure() reports that. What it logged before is still here.
            lost = self._stage.ask("errors.flush")
        taken = [self._logged.popleft() for _ in range(len(self._logged))]
        for key, severity in ("lost_failures", Severity.ERROR), ("lost_warnings", Severity.WARNING):
            if lost.get(key):
                message = f"{lost[key]} more {severity}s were logged than can be kept. They are only in the console."
                taken.append(ServerErrorSnapshot(severity, message, int(time.time() * 1000), logger_name="lightkeeper"))
        return taken

    def plugins(self) -> list[ServerPluginSnapshot]:
        java = [decode.plugin(plugin) for plugin in self._stage.ask("server.plugins")]
        python = self._stage.python.names() if self._stage.python else []
        return java + [ServerPluginSnapshot(name, "", is_enabled=True) for name in python]

    def current_tick(self) -> int:
        tick: int = self._stage.ask("tick.now")
        return tick

    def wait_ticks(self, count: int) -> None:
        refuse_in_handler()
        if self._stage.python:
            self._stage.python.await_workers()
        if count:
            self._stage.barrier.wait_ticks(count)

    def idle(self, seconds: float) -> None:
        refuse_in_handler()
        launch = self._stage.launch
        # Only a death ends it early. With the server already down, there is just the time to pass.
        running = launch.is_running()
        launch.reactor.wait(lambda: running != launch.is_running(), seconds)
        self._stage.catch_up()
