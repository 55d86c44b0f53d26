"""The server as MCDReforged sees it during one test: a console that takes commands and prints vanilla's lines.

Plugins write from any thread, and must not wait for the server. So their input is queued, and `sync` carries it out
under the gateway's lock: on the test's thread after each of its calls, and on a thread of its own in between.
"""

import math
import re
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from uuid import UUID

from ..gateway import Gateway
from ..gateway.mcdr import ReplyRule
from ..plugin.console_lines import LOG_LINE
from ..values.capability import Capability
from ..values.errors import LightkeeperError, PlayerUnavailableError
from ..values.server import CommandResult
from .process import VirtualProcess
from .threads import OwnThread, exit_if_abandoned
from .unknown_command import SCRIPT_IT, refusal_of
from .vanilla import UnknownCommand, VanillaCommands

START = "\nstart"
"""Stands for the server's start where a command is expected. No line can be equal to it."""

_POLL_INTERVAL = 0.05
_LOG_LAG = 0.5
_KILLED, _CRASHED = -9, 1
_OUR_PREFIXES = ("[MCDR] ", "[Server] ")
_JOIN_OR_QUIT = re.compile(r"UUID of player .*|\w+(\[.*] logged in with .*| (joined|left) the game| lost connection.*)")


@dataclass
class Typed:
    """Input that comes from the test. It is not recorded, and what it raises is the test's to see."""

    line: str
    outcome: Future[CommandResult] = field(default_factory=Future)


class ServerConsole:
    def __init__(
        self,
        gateway: Gateway,
        lock: threading.RLock,
        players: dict[str, UUID],
        fail: Callable[[str], None],
        rcon_port: Callable[[], int | None],
    ) -> None:
        """`players` holds the bots that have joined. `rcon_port` gives None while RCON is off."""
        self.commands: list[str] = []
        self.first_commands: dict[threading.Thread, str] = {}
        """The first command that each thread has sent."""
        self.rules: list[ReplyRule] = []
        self.typed: Typed | None = None
        self.activity = 0
        """Rises with each line in either direction."""
        self.is_muted = False
        self.was_stopped_by_plugin = False
        """True from a plugin's `stop` until the next start."""
        self.server_seconds = 0.0
        """The time that the server has spent stopping and starting."""
        self._gateway = gateway
        self._lock = lock
        self._bots = players
        self._fail = fail
        self._rcon_port = rcon_port
        self._online: dict[str, UUID] = {}
        self._is_bukkit = Capability.BUKKIT in gateway.capabilities
        self._vanilla = VanillaCommands(gateway, self._online)
        self._process: VirtualProcess | None = None
        self._input: deque[Callable[[], object]] = deque()
        self._late: list[tuple[float, Callable[[], object]]] = []
        self._answered: Counter[str] = Counter()
        self._log_position: int | None = None
        self._logins = 0
        self._wake = threading.Event()
        self._closed = False

    def serve(self, after_sync: Callable[[], None]) -> None:
        """Keep calling `sync` on a thread, for what plugins and the server do while the test is busy elsewhere."""

        def loop() -> None:
            while not self._closed:
                due = min((due for due, _ in self._late), default=math.inf) - time.monotonic()
                self._wake.wait(min(_POLL_INTERVAL, due))
                self._wake.clear()
                with self._lock:
                    try:
                        self.sync()
                        after_sync()
                    except Exception as error:
                        self._fail(f"following the server for MCDReforged raised {type(error).__name__}: {error}")

        OwnThread(target=loop, name="MCDR server console", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self.release_replies(print_them=False)
            self._closed = True
            self._wake.set()
            if self._process:
                self._process.end(0)

    def spawn(self) -> VirtualProcess:
        """Return a new process for MCDReforged, and queue the server's start."""
        process = self._process = VirtualProcess(self._take_input, lambda: self._queue(self._kill))
        self._take_input(START)
        return process

    def awaits_reply(self) -> bool:
        """Return whether a reply is late by a set time, and is still to come."""
        return any(due < math.inf for due, _ in self._late)

    def sync(self) -> None:
        """Carry out the queued input, and print what has happened on the server. The caller holds the lock."""
        if self._closed:
            return
        self._follow_server()
        while self._input:
            self._input.popleft()()
            self._follow_server()
        for entry in [each for each in self._late if each[0] <= time.monotonic()]:
            self._late.remove(entry)
            entry[1]()

    def print(self, text: str, level: str = "INFO", *, raw: bool = False, echo: bool = True) -> None:
        """Print a line, behind vanilla's prefix unless it is `raw`. `echo` adds it to the server's own output too."""
        if self._process and not self.is_muted:
            line = text if raw else f"[{time.strftime('%H:%M:%S')}] [Server thread/{level}]: {text}"
            if echo:
                self._gateway.console.append([f"[Server] {line}"])
            self.activity += 1
            self._process.print(line)

    def chatted(self, name: str, message: str) -> None:
        """A bot has chatted. On Bukkit the line is the server's own, since a plugin may cancel or reformat it."""
        if not self._is_bukkit:
            self.print(f"[Not Secure] <{name}> {' '.join(message.split())}")
            return
        deadline = time.monotonic() + _LOG_LAG  # Paper writes its log on another thread.
        while not any(message.strip() in line for line in self._pass_on_log()) and time.monotonic() < deadline:
            time.sleep(0.01)

    def release_replies(self, *, print_them: bool = True) -> int:
        self.rules = [rule for rule in self.rules if rule.delay < math.inf]
        held = [entry for entry in self._late if entry[0] == math.inf or not print_them]
        self.is_muted |= not print_them
        for entry in held:
            self._late.remove(entry)
            entry[1]()
        return len(held)

    def run_over_rcon(self, command: str) -> str:
        """Return the reply to a command. As in vanilla, its lines are joined with nothing between them."""
        reply: Future[Sequence[str]] = Future()
        command = command.removeprefix("/")
        self._record(command)

        def run() -> None:
            if not self._guarded(command, partial(self._run, command, "Rcon", reply.set_result)):
                reply.set_result([])

        with self._lock:
            if self._closed:
                return ""
            self._queue(run)
        return "".join(reply.result())

    def _take_input(self, line: str) -> None:
        exit_if_abandoned()
        command = line.removeprefix("/")
        run = self._start if line == START else partial(self._run, command, "Server", self._print_reply)
        typed = self.typed
        if typed and typed.line == line:
            self.typed = None
            self._queue(partial(_resolve, typed.outcome, run))
            return
        if line != START:
            self._record(command)
        self._queue(partial(self._guarded, command, run))

    def _record(self, command: str) -> None:
        self.commands.append(command)
        self.was_stopped_by_plugin |= command == "stop"
        self.first_commands.setdefault(threading.current_thread(), command)

    def _queue(self, job: Callable[[], object]) -> None:
        self._input.append(job)
        self.activity += 1
        self._wake.set()

    def _guarded(self, command: str, run: Callable[[], CommandResult]) -> bool:
        """Run a plugin's input, and return whether it was answered. A failure is an error of the test."""
        what = "started the server" if command == START else f"sent the command {command!r}"
        try:
            result = run()
        except Exception as error:
            self._fail(f"a plugin {what}, which raised {type(error).__name__}: {error}")
            return False
        if not result.success:
            refusal = f"the server refused: {' '.join(result.output)}\n  {SCRIPT_IT}"
            self._fail(f"a plugin {what}, which {refusal if self._is_bukkit else refusal_of(command)}")
        return True

    def _run(self, command: str, source: str, reply: Callable[[Sequence[str]], object]) -> CommandResult:
        if not self._is_up():  # It was queued behind a stop, and is lost as on a real server.
            reply([])
            return CommandResult(True, ())
        rules = [rule for rule in reversed(self.rules) if rule.matches(command)]
        scripted = next((rule.lines for rule in rules if rule.lines is not None), None)
        result = CommandResult(True, ("Stopping the server",)) if command == "stop" else self._answer(command, source)
        if scripted is not None:
            result = CommandResult(True, tuple(scripted))
        if delay := next((rule.delay for rule in rules if rule.delay), 0):
            self._late.append((time.monotonic() + delay, partial(reply, result.output)))
            self._wake.set()
        else:
            reply(result.output)
        if command == "stop":
            self._stop()
        return result

    def _answer(self, command: str, source: str) -> CommandResult:
        if not self._is_bukkit:
            try:
                return CommandResult(True, tuple(self._vanilla.run(command, source)))
            except UnknownCommand:
                pass  # A Java or Python plugin may have it.
        result = self._gateway.server.execute_command(command)
        self._answered.update(result.output)
        if result.success or self._is_bukkit:
            return result
        return CommandResult(False, ("Unknown or incomplete command. See below for error", f"{command}<--[HERE]"))

    def _print_reply(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.print(line, echo=not self._answered[line])

    def _is_up(self) -> bool:
        return self._process is not None and self._process.exit_code is None and self._log_position is not None

    def _start(self) -> CommandResult:
        assert self._process is not None
        began, gateway = time.monotonic(), self._gateway
        self.was_stopped_by_plugin = False
        if not gateway.server.is_running():
            self._change_state(gateway.server.start)
        self._vanilla = VanillaCommands(gateway, self._online)
        self._log_position = gateway.console.read(None)[1]
        self.print(f"Starting minecraft server version {gateway.version}")
        self.print(f"Starting Minecraft server on 127.0.0.1:{_port_of(gateway)}")
        self.print(f'Done ({time.monotonic() - began:.3f}s)! For help, type "help"')
        if port := self._rcon_port():
            self.print(f"RCON running on 127.0.0.1:{port}")
        return CommandResult(True, ())

    def _stop(self) -> None:
        self.print("Stopping server")
        self._print_quits(list(self._online), "Server closed")
        self._change_state(self._gateway.server.stop)
        self._end(0)

    def _change_state(self, change: Callable[[], None]) -> None:
        began = time.monotonic()
        try:
            change()
        except BaseException:
            self._end(_CRASHED)
            raise
        finally:
            self.server_seconds += time.monotonic() - began

    def _kill(self) -> None:
        if self._is_up():
            self._gateway.server.crash()
            self._end(_KILLED)

    def _end(self, exit_code: int) -> None:
        assert self._process is not None
        self._online.clear()
        self._log_position = None
        self.activity += 1
        self._process.end(exit_code)
        for _, reply in self._late:  # The lines are dropped, but a query over RCON must return.
            reply()
        self._late.clear()

    def _follow_server(self) -> None:
        if not self._is_up():
            return
        if not self._gateway.server.is_running():
            self._end(_CRASHED)
            return
        self._pass_on_log()
        online = {name: unique_id for name, unique_id in self._bots.items() if self._gateway.bots.is_online(name)}
        self._print_quits([name for name in self._online if name not in online], "Disconnected")
        for name in [name for name in online if name not in self._online]:
            try:
                x, y, z = self._gateway.bots.snapshot(name).position
            except PlayerUnavailableError:
                continue
            self._online[name] = online[name]
            self._logins += 1
            self.print(f"UUID of player {name} is {online[name]}")
            self.print(f"{name}[/127.0.0.1:50000] logged in with entity id {self._logins} at ({x}, {y}, {z})")
            self.print(f"{name} joined the game")

    def _print_quits(self, names: list[str], reason: str) -> None:
        for name in names:
            del self._online[name]
            self.print(f"{name} lost connection: {reason}")
            self.print(f"{name} left the game")

    def _pass_on_log(self) -> list[str]:
        """Print the server's own new lines behind vanilla's prefix, apart from those that were printed another way."""
        if self._log_position is None:
            return []
        lines, self._log_position = self._gateway.console.read(self._log_position)
        lines = [line for line in lines if not line.startswith(_OUR_PREFIXES)]
        for line in lines:
            found = LOG_LINE.fullmatch(line)
            text = found["text"] if found else line
            if self._answered[text]:
                self._answered[text] -= 1
            elif not _JOIN_OR_QUIT.fullmatch(text):
                self.print(text, found["level"] if found else "", raw=not found, echo=False)
        return lines


def _port_of(gateway: Gateway) -> int:
    try:
        return gateway.server.port
    except LightkeeperError:  # The fake listens nowhere.
        return 25565


def _resolve(outcome: Future[CommandResult], run: Callable[[], CommandResult]) -> None:
    try:
        outcome.set_result(run())
    except Exception as error:
        outcome.set_exception(error)
