"""One run of a server's process, from its start to its end, and the requests made of it."""

import selectors
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from contextvars import ContextVar

from ..provision import Runtime
from ..values.capability import Capability
from ..values.errors import (
    InvalidArgumentError,
    LightkeeperError,
    PlayerUnavailableError,
    ServerUnavailableError,
    StartupError,
    Unavailable,
    UnsupportedError,
)
from ..values.received import WATCHED_BOTS
from .console import ConsoleFile
from .jvm import Jvm, free_port
from .link import EventHandlers, Link, listening
from .protocol import Json, Request, T, connection, plugin_time, ticks
from .protocol import server as server_ops
from .reactor import Reactor

_PROBE_TIMEOUT = 2.0
_POLL_INTERVAL = 0.05
_DUMP_LINES = 60
_OUT_OF_MEMORY = "Terminating due to java.lang.OutOfMemoryError"
_COUNTING_TICKS = (ticks.wait.name, plugin_time.skip.name)

in_handler = ContextVar("in_handler", default=False)
"""True on the thread that runs Python plugin code."""
answering: ContextVar["tuple[ServerProcess, int] | None"] = ContextVar("answering", default=None)
"""On a thread that answers for a Java stub or double: the server, and the number of the call that waits."""


def refuse_in_handler() -> None:
    """The server waits for a handler, so a handler that waited for the server would never return."""
    if in_handler.get():
        raise InvalidArgumentError("a plugin's handler cannot use the test's bots or server. Use its platform.")
    if answering.get():
        raise InvalidArgumentError("a Python answer cannot use the test's bots or server, only server.java.")


def _next_connected(listeners: list[socket.socket]) -> socket.socket | None:
    """One that has a connection to accept, or None after a moment."""
    with selectors.DefaultSelector() as selector:
        for listener in listeners:
            selector.register(listener, selectors.EVENT_READ, listener)
        return next((key.data for key, _ in selector.select(_POLL_INTERVAL)), None)


class EarlyExit(StartupError):
    """The process ended while it was starting, as it does when its port was taken. Another try may work."""


class ServerProcess:
    """A started server. Once it has died or missed a deadline it is killed, and `failure` says why."""

    def __init__(
        self,
        runtime: Runtime,
        console: ConsoleFile,
        event_handlers: EventHandlers,
        environment: Callable[["ServerProcess"], Mapping[str, str]],
        *,
        paused: bool = False,
    ) -> None:
        """Launch the JVM. `boot` or `kill` must follow. With `paused`, it waits for `boot` before the user's code.

        `environment` gives further variables for the JVM, once this object can send and receive.
        """
        self.port = free_port()
        self.tick = 0
        """The tick of the agent's latest reply or echo."""
        self._settings = runtime.settings
        self._console = console
        self._ready: connection.Ready | None = None
        self._fatal: str | None = None
        """Why the agent has given up on the server: it cannot start, or is about to end."""
        self._failure: str | None = None
        self._is_exiting = False
        self._killed = False
        self._kill_lock = threading.RLock()
        folder = console.file.parent
        command = runtime.command(folder, self.port)
        self.reactor = Reactor()
        self.link = Link(self.reactor, event_handlers)
        event_handlers.set(connection.READY, self._on_ready)
        event_handlers.set(connection.FAILED, self._on_failed)
        event_handlers.set(connection.EXITING, self._on_exiting)
        self._jvm: Jvm | None = None
        self._listeners = ExitStack()
        self._pause_listener: socket.socket | None = None
        try:
            self._listener, address = self._listeners.enter_context(listening())
            variables = {"LIGHTKEEPER_AGENT_ADDRESS": address, "LIGHTKEEPER_AGENT_TOKEN": self.link.token}
            if paused:
                self._pause_listener, variables["LIGHTKEEPER_AGENT_PAUSE"] = self._listeners.enter_context(listening())
            self._jvm = Jvm(command, folder, console.file, {**variables, **environment(self)})
        except BaseException:
            self.kill()
            raise

    def has_exited(self) -> bool:
        assert self._jvm is not None
        return self._jvm.exit_code() is not None

    def boot(self) -> None:
        """Return once the server is ready. Otherwise it is killed. The `start_timeout` begins now."""
        try:
            with self._listeners:
                ready = self._await_ready()
            self.kind = ready["kind"]
            self.version = ready["version"]
            self.capabilities = frozenset(map(Capability, ready["capabilities"]))
            # A server can have its port open while its main thread is stuck, so only this shows that it is ready.
            watched = 0 if self._settings.diagnostics == "off" else WATCHED_BOTS
            self.request(connection.configure(sprint=self._settings.sprint, watched_bots=watched))
        except BaseException as error:
            self.kill()
            if isinstance(error, ServerUnavailableError):
                raise StartupError(str(error)) from None
            raise

    def effective_timeout(self, seconds: float) -> float | None:
        """`seconds`, or no limit while a debugger may hold the server."""
        return None if self._settings.debug else seconds

    def is_running(self) -> bool:
        return not (self._killed or self._is_down())

    def failure(self) -> str | None:
        if self._is_down():
            self._fail(self._cause_of_death)
        return self._failure

    def set_failure(self, failure: str) -> None:
        """Give the reason for a stop that the test did not ask for."""
        self._failure = failure

    def check(self) -> None:
        """Raise unless the server is running and this thread may wait for it."""
        refuse_in_handler()
        if not self.is_running():
            raise ServerUnavailableError(self.failure() or "the server is stopped. Call server.start() first.")

    def request(self, request: Request[T]) -> T:
        """Send a request to the agent, and return the result."""
        self.check()
        number = self.link.send(request)
        self.wait(lambda: number in self.link.replies, request.op, while_ticking=request.op in _COUNTING_TICKS)
        reply = self.link.replies.pop(number)
        self.tick = reply.get("tick", self.tick)
        result: T = self.result_of(reply)
        return result

    def result_of(self, reply: Json) -> Json:
        """The result of a reply. A refusal is raised."""
        if "error" not in reply:
            return reply["result"]
        message = reply["message"]
        refusals = {
            "invalid": InvalidArgumentError(message),
            "unsupported": UnsupportedError(self.kind, message),
            "offline": PlayerUnavailableError(message, Unavailable.DISCONNECTED),
        }
        raise refusals.get(reply["error"], LightkeeperError(message))

    def wait(self, condition: Callable[[], object], what: str, *, while_ticking: bool = False) -> None:
        """Wait for what a healthy server is sure to bring about. A server that does not is killed."""
        seconds = self._settings.request_timeout
        tick = None
        while not self.wait_up_to(condition, seconds, what):
            before, tick = tick, self._probe(connection.probe_tick())
            if not while_ticking or tick is None or tick == before:
                self._fail(
                    lambda: self._describe_hang(
                        f"did not finish {what} within {seconds:g} s, so its outcome is unknown"
                    )
                )
                self.check()

    def wait_up_to(self, condition: Callable[[], object], seconds: float, what: str) -> bool:
        """Whether `condition` came true in time. Raises if the server goes down first."""
        self.reactor.wait(lambda: self._is_down() or condition(), self.effective_timeout(seconds))
        if self.reactor.wait(condition, 0):
            return True
        if self._is_down():
            self._fail(lambda: self._cause_of_death(f" during {what}, so its outcome is unknown"))
            self.check()
        return False

    def stop(self) -> int | None:
        """Let the server save and exit, and return its exit code."""
        assert self._jvm is not None
        self.link.send(server_ops.stop())
        seconds = self._settings.stop_timeout
        deadline = time.monotonic() + seconds
        self.reactor.wait(lambda: self._is_exiting or self.link.ended, self.effective_timeout(seconds))
        if self._is_exiting:
            self.kill()
            return 0
        if self._jvm.exit_code(self.effective_timeout(max(0, deadline - time.monotonic()))) is None:
            self._fail(lambda: self._describe_hang(f"did not stop within {seconds:g} s"))
            self.check()
        self.reactor.wait(lambda: self.link.ended, _PROBE_TIMEOUT)  # Its last errors may still be unread.
        code = self._jvm.exit_code()
        self.kill()
        return code

    def kill(self) -> None:
        with self._kill_lock:
            if self._killed:
                return
            if self._jvm:
                if self._settings.coverage and self._has_reported():
                    self._probe(connection.probe_coverage())
                self._jvm.kill()
            self._killed = True
            self._listeners.close()
            self.reactor.close()

    def _on_ready(self, event: connection.Ready) -> None:
        self._ready = event

    def _on_failed(self, event: connection.Failed) -> None:
        self._fatal = event["reason"]

    def _on_exiting(self, event: connection.Exiting) -> None:
        # The rest of the exit can be skipped, unless a tool in the JVM may yet write its results.
        self._is_exiting = not (self._settings.coverage or self._settings.debug or self._settings.jvm_args)

    def _is_down(self) -> bool:
        return self.link.ended or self._fatal is not None

    def _has_reported(self) -> bool:
        return self._ready is not None or self._fatal is not None

    def _await_ready(self) -> connection.Ready:
        seconds = self._settings.start_timeout
        deadline = time.monotonic() + (self.effective_timeout(seconds) or float("inf"))
        late = f"was not ready within {seconds:g} s, which is the start_timeout setting"
        # A Bukkit server pauses before its agent connects. Minestom's connects first, and may then fail.
        awaited = [listener for listener in (self._listener, self._pause_listener) if listener]
        while awaited and not self._is_down():
            if listener := _next_connected(awaited):
                awaited.remove(listener)
                self._accept(listener)
            elif self.has_exited() and self._listener in awaited:
                raise EarlyExit(self._with_console_tail(self._cause_of_death(" while starting")))
            elif time.monotonic() > deadline:
                raise StartupError(self._with_console_tail(f"the server {late}"))
        if not self.reactor.wait(
            lambda: self._has_reported() or self.link.ended, self.effective_timeout(deadline - time.monotonic())
        ):
            raise StartupError(self._with_console_tail(self._describe_hang(late)))
        if self._fatal is not None:
            raise StartupError(f"{self._fatal}\nThe whole console is in {self._console.file}")
        if self._ready is None:
            kind = StartupError if self.link.fault else EarlyExit
            raise kind(self._with_console_tail(self._cause_of_death(" while starting")))
        return self._ready

    def _accept(self, listener: socket.socket) -> None:
        accepted = listener.accept()[0]
        if listener is self._listener:
            self.link.attach(accepted)
        else:
            with accepted, suppress(OSError):  # If the JVM has died meanwhile, its exit says so.
                accepted.sendall(b"\n")

    def _probe(self, request: Request[T]) -> T | None:
        """The answer of the agent's own thread, or None if the whole JVM is frozen."""
        number = self.link.send(request)
        self.reactor.wait(lambda: self.link.ended or number in self.link.replies, _PROBE_TIMEOUT)
        result: T | None = self.link.replies.pop(number, {}).get("result")
        return result

    def _cause_of_death(self, when: str = "") -> str:
        assert self._jvm is not None
        if self.link.fault:
            return self.link.fault + when
        code = self._jvm.exit_code(_PROBE_TIMEOUT)
        if self._fatal:
            return f"the server {f'exited with code {code}' if code else 'went down'}{when}. {self._fatal}"
        if code is None:
            return f"the server closed the agent's connection{when}"
        if any(_OUT_OF_MEMORY in line for line in self._console.lines()[-5:]):
            return f"the server ran out of memory{when}. Look for a leak, or raise the setting heap_mb"
        return f"the server exited with code {code}{when}"

    def _describe_hang(self, what: str) -> str:
        dump = self._probe(connection.probe_threads())
        if dump is None:
            return f"the server {what}. Its whole JVM is frozen"
        file = self._console.file.with_name("threads.txt")
        where = f"all of which are in {file}"
        try:
            file.write_text(dump, encoding="utf-8")
        except OSError as error:
            where = f"which could not be written to {file} ({error.strerror})"
        first = "\n  ".join(dump.splitlines()[:_DUMP_LINES])
        return f"the server {what}. Its threads, {where}:\n  {first}\nIt was killed"

    def _with_console_tail(self, what: str) -> str:
        return what + ("" if what.endswith("\n") else ". ") + self._console.tail()

    def _fail(self, cause: Callable[[], str]) -> None:
        with self._kill_lock:
            if not self._killed:
                what = cause()
                self.kill()
                self._failure = self._with_console_tail(what)
