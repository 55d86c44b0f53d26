"""The server's process, console, log and clock."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Protocol

from ..values.changes import PluginChange
from ..values.server import CommandResult, ServerErrorSnapshot, ServerPluginSnapshot
from ..values.views import ServerStatus


class ServerPort(Protocol):
    @property
    def directory(self) -> Path: ...

    @property
    def port(self) -> int:
        """The loopback port of the latest start."""

    def plugin_data_directory(self, name: str) -> Path:
        """Where the plugin of that name keeps its files. It need not exist."""

    def default_files(self) -> Mapping[str, Callable[[], bytes]]:
        """A reader for each configuration file in the plugins' jars, by the path that it would have in `directory`."""

    def change_plugins(self, change: PluginChange) -> None:
        """Remove and add Java plugins for the next start. The server is down."""

    def is_running(self) -> bool:
        """False once the server was stopped, has died or has missed a deadline. Asks the server nothing."""

    def failure(self) -> str | None:
        """Why the server went down without being told to, with the console's tail; None if it did not."""

    def start(self) -> None:
        """Start again in the same folder. Created worlds are loaded again; bots and captures are not."""

    def stop(self) -> None:
        """Stop as the console's `stop` does: Java plugins shut down while the bots are still online."""

    def crash(self) -> None:
        """Kill the process, so that nothing is saved."""

    def execute_command(self, command: str) -> CommandResult:
        """Run a command, given without its slash, as the console."""

    def output(self) -> list[str]:
        """The console's newest lines, across restarts. Works while the server is down."""

    def output_position(self) -> int:
        """Where the console ends now. It starts at 0 and grows across restarts. Asks the server nothing."""

    def output_since(self, position: int, end: int | None = None) -> list[str]:
        """Every line from an `output_position` on, or up to another, uncut. Works while the server is down."""

    def take_errors(self) -> list[ServerErrorSnapshot]:
        """The errors and warnings logged since the last call, up to this moment. Works while the server is down."""

    def run_pending_tasks(self) -> None:
        """Let some seconds of ticks pass, while a task that a Java plugin scheduled since the boot has yet to run."""

    def plugins(self) -> list[ServerPluginSnapshot]: ...

    def ping(self) -> ServerStatus:
        """Ask for the status as the server list does."""

    def current_tick(self) -> int:
        """Ticks since this start."""

    def last_tick(self) -> int:
        """The tick of the server's latest answer. Asks the server nothing, and works while it is down."""

    def wait_ticks(self, count: int) -> None:
        """Let `count` ticks pass, as fast as the `sprint` setting allows."""

    def skip_ticks(self, count: int) -> None:
        """Like `wait_ticks`, and the plugins' wall clock gains the time that sprinting saves."""

    def clock_offset(self) -> timedelta:
        """How far the plugins' wall clock is ahead of real time. Works while the server is down."""

    def set_clock_offset(self, offset: timedelta) -> None:
        """Move that clock, and let the timers that are then due run. Works while the server is stopped."""

    def set_seed(self, seed: int) -> None:
        """Seed the random numbers of Java plugins, now and after any restart. Works while the server is down."""

    def wait_until_idle(self, timeout: float) -> None:
        """Wait for the plugins' work on other threads that is running or due. Raises WaitTimeoutError."""

    def idle(self, seconds: float) -> None:
        """Let real time pass between two looks at something, while the server ticks at its usual rate."""
