"""MCDReforged and the plugins during one test, from their loading to the last of their threads."""

import logging
import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from uuid import UUID

from ..gateway import Gateway
from ..gateway.mcdr import ReplyRule
from ..settings import Settings
from ..values import interrupt
from ..values.errors import InvalidArgumentError, LightkeeperError, ServerUnavailableError, WaitTimeoutError
from ..values.server import CommandResult, ServerErrorSnapshot, ServerPluginSnapshot
from ..values.spelling import did_you_mean
from . import embedded
from .console import START, ServerConsole, Typed
from .folder import McdrFolder
from .log import McdrLog
from .process import VirtualProcess
from .server_files import ServerFileChanges
from .threads import PluginThreads, describe

T = TypeVar("T")

_SECONDS_AFTER_INTERRUPT = 0.5
_MOST_ROUNDS = 100
_GRACE_BEFORE_UNLOAD = 1.0
_GRACE_FOR_A_COMMAND = 0.25
_LONGEST_GRACE_AFTER_UNLOAD = 5.0


class Deployment:
    """Implements `McdrPort`. The test's thread calls it, without holding the gateway's lock."""

    def __init__(
        self,
        gateway: Gateway,
        settings: Settings,
        folder: McdrFolder,
        lock: threading.RLock,
        players: dict[str, UUID],
        errors: deque[ServerErrorSnapshot],
    ) -> None:
        """`gateway` is the backend's own, `players` holds its bots, and `errors` takes what fails the test."""
        self.directory = folder.path
        self._mcdr = embedded.instance()
        self._log = McdrLog(gateway.console, errors)
        self.console = ServerConsole(gateway, lock, players, self._log.add_message, self._mcdr.rcon_port)
        self._gateway = gateway
        self._folder = folder
        self._lock = lock
        self._timeout = None if settings.debug else settings.request_timeout
        self._grace = min(_LONGEST_GRACE_AFTER_UNLOAD, settings.request_timeout / 2)
        self._settled_at = -1
        self._cleanup = ExitStack()
        self.threads: PluginThreads

    @property
    def interface(self) -> Any:
        return self._mcdr.interface

    def begin(self) -> None:
        mcdr, server = self._mcdr, self._gateway.server
        with ExitStack() as cleanup:
            self._folder.reset()
            cleanup.callback(os.chdir, Path.cwd())
            os.chdir(self.directory)  # Plugins name their files relative to it.
            mcdr.surroundings = self
            cleanup.callback(setattr, mcdr, "surroundings", None)
            mcdr.reset()
            worlds = self._gateway.worlds.names()
            (server.directory / worlds[0]).mkdir(exist_ok=True)
            # A world that a plugin swapped while the server was stopped is the running server's now.
            changes = ServerFileChanges(
                server.directory, self._folder.scratch, lambda path: path.parts[0] in worlds and not server.is_running()
            )
            cleanup.callback(changes.undo)
            cleanup.callback(self._remove_plugins)
            self.threads = PluginThreads(
                mcdr.is_on_executor, mcdr.is_starting, self._log.add_exception, changes.before_change
            )
            cleanup.callback(self._unload)
            self.console.serve(self._exit_if_wanted)
            self.start_server()
            self._cleanup = cleanup.pop_all()

    def end(self) -> None:
        if not interrupt.happened():
            self._cleanup.close()
            return
        # A plugin or the server may be what is stuck.
        self._timeout = self._grace = _SECONDS_AFTER_INTERRUPT
        with suppress(ServerUnavailableError):
            self._gateway.server.crash()
        with suppress(LightkeeperError):
            self._cleanup.close()

    # The server's life and console, as the test drives them.

    def start_server(self) -> None:
        if self._mcdr.has_exited:
            self._await(self._mcdr.remove_plugins())
            with self._log.loading():
                self._await(self._mcdr.load_plugins())
        self._type(START, lambda: self._await(self._mcdr.submit(self.interface.start)))
        self._mcdr.coroutines.move_to_background()

    def stop_server(self) -> None:
        """Stop as `!!MCDR server stop` does, so that MCDReforged stays."""
        self._type("stop", self.interface.stop)

    def kill_server(self) -> None:
        self.interface.kill()
        self.settle()

    def type(self, line: str) -> CommandResult:
        """Enter a line at MCDReforged's console, which passes it to the server unless a plugin takes it."""
        if self._mcdr.has_exited:
            raise ServerUnavailableError(
                "MCDReforged has exited, as it does when the server ends. Call server.start()."
            )
        with self._log.collecting() as replies:
            result = self._type(line, partial(self._mcdr.type, line))
        if result is not None:
            return result
        return CommandResult(not any("<--" in reply for reply in replies), tuple(replies))

    def settle(self, *, always: bool = True) -> None:
        """Return once MCDReforged has handled every line, and the server every command that this caused."""
        deadline, rounds = self._deadline(), 0
        while self._sync() != self._settled_at or always:
            always, activity = False, self.console.activity
            self._await(self._mcdr.submit(lambda: None) if self._is_read() else None)
            if flushed := self._mcdr.coroutines.flush():
                self._await(flushed)
                self._await(self._mcdr.submit(lambda: None))
            self._settled_at = activity
            rounds += 1
            if rounds > _MOST_ROUNDS and time.monotonic() > deadline:  # Time alone may be one slow start.
                self.console.is_muted = True
                raise WaitTimeoutError(
                    f"MCDReforged's plugins were still sending commands after {self._timeout} s, as when a listener"
                    f" answers the reply to its own command. The last was {self.console.commands[-1][:80]!r}."
                )

    def wait_until_idle(self, timeout: float) -> None:
        if not self.wait_while_busy(timeout if self._timeout else math.inf):
            work = "\n".join(self.unfinished_work())
            raise WaitTimeoutError(f"the MCDReforged plugins were not idle within {timeout:g} s. Still busy is {work}")

    def unfinished_work(self) -> list[str]:
        """Describe the plugins' threads and coroutines that are busy, and any reply that is still to come."""
        work = [describe(thread) for thread in self.threads.busy()]
        work += [f"the coroutine {task.get_name()}" for task in self._mcdr.coroutines.busy()]
        return work + (["a delayed reply"] if self.console.awaits_reply() else [])

    def is_busy(self) -> bool:
        return bool(self.threads.busy() or self._mcdr.coroutines.busy() or self.console.awaits_reply())

    def has_background_work(self) -> bool:
        return self.threads.any_alive() or bool(self._mcdr.coroutines.running())

    def wait_while_busy(self, seconds: float) -> bool:
        """Wait until the plugins have nothing left to do, and return whether that took no more than `seconds`.

        The time that the server takes to stop and start does not count.
        """
        deadline = time.monotonic() + seconds - self.console.server_seconds
        while True:
            was_busy = self.is_busy()
            self.settle()
            if not (was_busy or self.is_busy()):
                return True
            if (left := deadline + self.console.server_seconds - time.monotonic()) <= 0:
                return not self.is_busy()
            if not self.threads.wait(min(left, 0.05)) and self.is_busy():
                time.sleep(min(left, 0.005))

    def plugins(self) -> list[ServerPluginSnapshot]:
        ids = [] if self._mcdr.has_exited else self.interface.get_plugin_list()
        return [ServerPluginSnapshot(each, str(self.interface.get_plugin_metadata(each).version), True) for each in ids]

    # McdrPort.

    def commands(self) -> list[str]:
        return list(self.console.commands)

    def module(self, plugin_id: str) -> Any:
        return self.interface.get_plugin_instance(self._loaded(plugin_id))

    def reload(self, plugin_id: str) -> None:
        reload = partial(self.interface.reload_plugin, self._loaded(plugin_id))
        with self._log.loading():
            self._await(self._mcdr.submit(reload))
        self.settle()

    def set_permission_level(self, name: str, level: int) -> None:
        self._await(self._mcdr.submit(partial(self.interface.set_permission_level, name, level)))

    def set_rcon(self, enabled: bool) -> None:
        self._await(self._mcdr.submit(partial(self._mcdr.set_rcon, enabled)))

    def print_line(self, text: str, *, raw: bool) -> None:
        with self._lock:
            if not self._gateway.server.is_running():
                raise ServerUnavailableError("the server is stopped, so it prints nothing. Call server.start() first.")
            self.console.print(text, raw=raw)
        self.settle()

    def add_rule(self, rule: ReplyRule) -> None:
        self.console.rules.append(rule)

    def release_replies(self) -> int:
        with self._lock:
            count = self.console.release_replies()
        self.settle()
        return count

    def threads_begun_since(self, moment: float) -> list[str]:
        return [thread.name for thread in self.threads.begun_since(moment)]

    def await_command_of_thread(self, moment: float) -> tuple[str, str] | None:
        if self.threads.begun_since(moment):
            self.wait_while_busy(_GRACE_FOR_A_COMMAND)
        sent = self.console.first_commands
        return next(((each.name, sent[each]) for each in self.threads.begun_since(moment) if each in sent), None)

    def doubts(self) -> list[str]:
        commands, doubts = self.commands(), []
        for wanted in dict.fromkeys(rule.command for rule in self.console.rules if isinstance(rule.command, str)):
            longer = [command for command in commands if command.startswith(f"{wanted} ")]
            if longer and wanted not in commands:
                doubts.append(
                    f"the reply to {wanted!r} was scripted, but a plugin sent {longer[0]!r}."
                    " Give the whole command, or a pattern from re.compile()."
                )
        if self.console.was_stopped_by_plugin:
            doubts.append("a plugin has stopped the server, and none has started it again.")
        return doubts

    # What MCDReforged reaches, from any thread.

    def spawn(self) -> VirtualProcess:
        return self.console.spawn()

    def run_over_rcon(self, command: str) -> str:
        return self.console.run_over_rcon(command)

    def log(self, record: logging.LogRecord) -> None:
        self._log.add(record)

    def _loaded(self, plugin_id: str) -> str:
        ids = [plugin.name for plugin in self.plugins()]
        if plugin_id not in ids:
            raise InvalidArgumentError(
                f"no MCDReforged plugin with the id {plugin_id!r} is loaded. The ids are {ids}."
                + did_you_mean(plugin_id, ids)
            )
        return plugin_id

    def _type(self, line: str, enter: Callable[[], object]) -> CommandResult | None:
        """Return the server's result for a line of the test's, or None if it never reached the server."""
        typed = self.console.typed = Typed(line)
        try:
            enter()
            self.settle()
        finally:
            self.console.typed = None
        return typed.outcome.result() if typed.outcome.done() else None

    def _sync(self) -> int:
        with self._lock:
            self.console.sync()
            self._exit_if_wanted()
            return self.console.activity

    def _exit_if_wanted(self) -> None:
        if self._mcdr.wants_to_exit():
            self._mcdr.exit()
            self.console.activity += 1

    def _is_read(self) -> bool:
        return self._mcdr.process is None or self._mcdr.process.wait_until_read(self._timeout)

    def _deadline(self) -> float:
        return time.monotonic() + (self._timeout or math.inf)

    def _await(self, outcome: Future[T] | None) -> T:
        """Wait for a job of an executor. The time in which the server is busy for that job does not count."""
        deadline = self._deadline()
        while outcome and time.monotonic() < deadline:
            if wait([outcome], 0.05).done:
                return outcome.result()
            if not self._mcdr.executor_threads()[0].is_alive():
                self._mcdr.replace_executor()
                raise LightkeeperError(
                    "a plugin has ended MCDReforged's task executor, as sys.exit() does. Remove that."
                )
            began = time.monotonic()
            with self._lock:
                deadline += time.monotonic() - began
        stuck = "\n".join(map(describe, self._mcdr.executor_threads()))
        self._mcdr.replace_executor()
        raise WaitTimeoutError(f"a plugin has blocked MCDReforged for {self._timeout} s, on {stuck}")

    def _unload(self) -> None:
        try:
            if self.is_busy():
                self.wait_while_busy(_GRACE_BEFORE_UNLOAD)
            self.settle()
        finally:
            try:
                self.console.is_muted = True
                self._mcdr.exit()
                self.settle()
            finally:
                for thread in self.threads.close(self._grace):
                    late = f"{self._grace:g} s after its plugin was unloaded, the test ends without {describe(thread)}"
                    self._log.add_message(late, logging.WARNING)

    def _remove_plugins(self) -> None:
        self._log.least_level = logging.WARNING  # The rest is no part of the test.
        try:
            self._sync()
            self._await(self._mcdr.remove_plugins())
        finally:
            self.console.close()
            self._is_read()
            self._mcdr.forget_process()
