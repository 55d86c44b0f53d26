"""The real MCDReforged, inside the test process. Only this file, `patches` and `coroutines` use its private API.

MCDReforged is a singleton and takes half a second to construct, so one instance serves all tests, and `reset` gives it
each test's files. Three things differ from `mcdreforged start`. Its server is a `VirtualProcess`. Its log goes to the
test. And its watchdog, telemetry, update check, catalogue fetcher and terminal never start.
"""

import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from copy import deepcopy
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Protocol, TypeVar

from mcdreforged import mcdr_server
from mcdreforged.executor.task_executor_queue import TaskPriority
from mcdreforged.executor.task_executor_sync import SyncTaskExecutor
from mcdreforged.mcdr_state import MCDReforgedFlag, MCDReforgedState, ServerState
from mcdreforged.plugin.plugin_event import MCDRPluginEvents
from ruamel.yaml.error import YAMLError

from ..plugin.log_entries import failure_record
from ..values.errors import SettingsError
from . import patches
from .config import config_text
from .coroutines import PluginCoroutines
from .process import PopenStandIn, ProcessManagerStandIn, VirtualProcess
from .rcon import RconServer
from .threads import OwnThread, abandon, exit_if_abandoned, is_abandoned

T = TypeVar("T")

_LONGEST_CATCH_UP = 2.0
_CONFIG_FILE = Path("config.yml")


class Surroundings(Protocol):
    """What MCDReforged reaches during one test."""

    def spawn(self) -> VirtualProcess: ...
    def log(self, record: logging.LogRecord) -> None: ...
    def run_over_rcon(self, command: str) -> str: ...


class EmbeddedMcdr:
    """Use `instance()`, and call `reset` first, with MCDReforged's folder as the working directory."""

    def __init__(self) -> None:
        self.surroundings: Surroundings | None = None
        self.process: VirtualProcess | None = None
        self.has_exited = True
        self.rcon = RconServer(self._run_over_rcon, self._refuse_long_command)
        self._server: Any = None
        self._loaded_config = ""
        self._config: object = None
        self._is_server_starting = False
        self.coroutines: PluginCoroutines

    @property
    def interface(self) -> Any:
        """MCDReforged's public `ServerInterface`."""
        return self._server.basic_server_interface

    def reset(self) -> None:
        """Take the configuration, permissions and preferences from the working directory."""
        own = _CONFIG_FILE.read_text(encoding="utf-8-sig") if _CONFIG_FILE.exists() else ""
        config = config_text(own, self.rcon.port, self.rcon.password)
        _CONFIG_FILE.write_text(config, encoding="utf-8")
        if self._server is None:
            self._construct()
        if config != self._loaded_config or self._config != self._server.config:
            self._loaded_config = ""
            _read("config.yml", lambda: self._server.load_config(log=False))
            self._loaded_config, self._config = config, deepcopy(self._server.config)
        _read("permission.yml", self._server.permission_manager.load_permission_file)
        self._server.preference_manager.load_preferences()

    def load_plugins(self) -> Future[None]:
        """Load every plugin in the folder, as MCDReforged does when it starts."""

        def load() -> None:
            self._server.server_information.clear()
            self._server.set_mcdr_state(MCDReforgedState.RUNNING)
            self._server.load_plugins()
            self._server.plugin_manager.dispatch_event(MCDRPluginEvents.MCDR_START, ())

        self._server.remove_flag(MCDReforgedFlag.EXIT_AFTER_STOP | MCDReforgedFlag.INTERRUPT)
        self.has_exited = False
        return self.submit(load)

    def wants_to_exit(self) -> bool:
        """Return whether MCDReforged's main loop would end now, because the server has stopped for good."""
        stopped = self.process is None or (self.process.exit_code is not None and self.process.wait_until_read(0))
        return stopped and not self.has_exited and not self._server.should_keep_looping()

    def exit(self) -> None:
        """Tell the plugins that MCDReforged is exiting. As there, they stay registered until `remove_plugins`."""
        if not self.has_exited:
            self.has_exited = True
            self._server.set_mcdr_state(MCDReforgedState.PRE_STOPPED)
            for event in (MCDRPluginEvents.MCDR_STOP, MCDRPluginEvents.PLUGIN_UNLOADED):
                self._server.plugin_manager.dispatch_event(event, ())

    def remove_plugins(self) -> Future[None]:
        """Forget the plugins and their modules, after `exit`. No plugin code runs."""

        def remove() -> None:
            manager = self._server.plugin_manager
            for plugin in manager.get_regular_plugins():
                plugin.plugin_registry.clear()
            manager.manipulate_plugins(unload=manager.get_regular_plugins(), try_load_indirect_unloaded=False)
            self._server.rcon_manager.disconnect()

        self.coroutines.cancel_all()
        return self.submit(remove)

    def type(self, line: str) -> None:
        """Enter a line at MCDReforged's console."""
        handler = self._server.server_handler_manager.get_current_handler()
        self._server.reactor_manager.put_info(handler.parse_console_command(line))

    def rcon_port(self) -> int | None:
        return self.rcon.port if self._server.config.rcon.enable else None

    def set_rcon(self, enabled: bool) -> None:
        self._server.config.rcon.enable = enabled
        if self._server.is_server_startup():
            self._server.add_flag(MCDReforgedFlag.SERVER_RCON_READY)
        self._server.connect_rcon()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Run `job` on the task executor, after everything that is queued there or gets queued meanwhile."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(job())
            except BaseException as error:
                outcome.set_exception(error)

        self._server.task_executor.submit(run, priority=TaskPriority.SENTINEL)
        return outcome

    def executor_threads(self) -> tuple[threading.Thread, threading.Thread]:
        """Return the threads of the task executor and of the async one."""
        return self._server.task_executor.get_thread(), self._server.async_task_executor.get_thread()

    def is_on_executor(self) -> bool:
        return self._server is not None and threading.current_thread() in self.executor_threads()

    def is_starting(self) -> bool:
        """Return whether the caller is plugin code that reacts to its own loading or to the server's start."""
        if self._is_server_starting and self.is_on_executor():
            return True
        return any(frame.f_code.co_name == "__run_manipulation" for frame, _ in traceback.walk_stack(None))

    def replace_executor(self) -> None:
        """Leave a stuck task executor behind, as MCDReforged's watchdog does."""
        stuck = self._server.task_executor
        stuck.stop()
        abandon(stuck.get_thread())
        executor: Any = SyncTaskExecutor(self._server)
        executor.start()
        self._server.set_task_executor(executor)
        manager = self._server.plugin_manager
        manager._PluginManager__mani_lock, manager._PluginManager__mani_thread = threading.RLock(), None
        for plugin in manager.get_regular_plugins():  # A load that hung has left them half ready.
            plugin.set_state(type(plugin.state).READY)

    def forget_process(self) -> None:
        """Count the server as stopped, even if its reader is stuck behind a plugin."""
        self.process = None
        self._server.set_server_state(ServerState.STOPPED)
        self._server.remove_flag(MCDReforgedFlag.SERVER_STARTUP | MCDReforgedFlag.SERVER_RCON_READY)

    def _construct(self) -> None:
        server = patches.construct(self._log)
        if hasattr(server, "process_manager"):
            server.process_manager = ProcessManagerStandIn(self._spawn)
        else:
            vars(mcdr_server)["Popen"] = lambda *arguments, **options: PopenStandIn(self._spawn())
        server._MCDReforgedServer__kill_server = lambda: self.process and self.process.kill()
        server.start_server = lambda start=server.start_server: self._start_server(start)
        server.reactor_manager.server_output_logger = SimpleNamespace(info=lambda line, **options: None)
        server.task_executor.start()
        server.async_task_executor.start()
        self._server = server
        self.coroutines = PluginCoroutines(server.async_task_executor, self._report, self.is_starting)
        server.plugin_manager.register_builtin_plugins()

    def _spawn(self) -> VirtualProcess:
        assert self.surroundings is not None
        self.process = self.surroundings.spawn()
        return self.process

    def _start_server(self, start: Callable[[], bool]) -> bool:
        exit_if_abandoned()
        self._is_server_starting |= not self._server.is_server_running()
        previous, started = self.process, start()
        if started and self.process:
            OwnThread(target=self._main_loop, args=(previous, self.process), name="MCDR main loop", daemon=True).start()
        return started

    def _main_loop(self, previous: VirtualProcess | None, process: VirtualProcess) -> None:
        if previous:  # Its stop may still be clearing the flags that this start will set.
            previous.wait_until_read(_LONGEST_CATCH_UP)
        process.feed(self._read_line)

    def _let_listeners_catch_up(self) -> None:
        """A real server takes a while to end, so its last lines are handled before its stop is announced."""
        handled, deadline = self.submit(lambda: None), time.monotonic() + _LONGEST_CATCH_UP
        while not wait([handled], 0.002).done and time.monotonic() < deadline:
            frame = sys._current_frames().get(self.executor_threads()[0].ident or 0)
            if frame and any(each.f_code.co_name == "wait_until_stop" for each, _ in traceback.walk_stack(frame)):
                return

    def _read_line(self) -> None:
        if self.process and self.process.line is None and not self.has_exited:
            self._let_listeners_catch_up()
        try:
            self._server._MCDReforgedServer__tick()
        except Exception as error:  # From a plugin's handler or filter.
            self._report("reading a line of the server", error)
        if self._is_server_starting and self.process and b"]: Done (" in (self.process.line or b""):
            self.submit(lambda: setattr(self, "_is_server_starting", False))

    def _report(self, what: str, error: BaseException) -> None:
        self._log(failure_record(what, error))

    def _log(self, record: logging.LogRecord) -> None:
        if self.surroundings and not is_abandoned():
            self.surroundings.log(record)

    def _run_over_rcon(self, command: str) -> str:
        return self.surroundings.run_over_rcon(command) if self.surroundings else ""

    def _refuse_long_command(self, length: int) -> None:
        self._server.logger.error("A plugin sent a command of %d bytes over RCON, which takes at most 1446.", length)


@cache
def instance() -> EmbeddedMcdr:
    """Return the one MCDReforged of this process."""
    return EmbeddedMcdr()


def _read(name: str, load: Callable[[], object]) -> None:
    try:
        load()
    except (ValueError, YAMLError) as error:
        raise SettingsError(f"MCDReforged refuses mcdr/{name} in the overlay. Correct it:\n{error}") from None
