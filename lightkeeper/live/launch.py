"""One life of a server's process, from its start to its end, and the requests made of it."""

import socket
import threading
import time
from collections import ChainMap
from collections.abc import Callable, MutableMapping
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
from .console import Console
from .link import Json, Link, listening
from .process import Process, free_port
from .reactor import Reactor

_PROBE_PATIENCE = 2.0
_LOOK_INTERVAL = 0.05
_DUMP_LINES = 60

in_handler = ContextVar("in_handler", default=False)
"""True on the thread that runs Python plugin code."""


def refuse_in_handler() -> None:
    """The server waits for a handler, so a handler that waited for the server would never return."""
    if in_handler.get():
        raise InvalidArgumentError("a plugin's handler cannot use the test's bots or server. Use its platform.")


class EarlyExit(StartupError):
    """The process ended while it was starting, as it does when its port was taken. Another try may work."""


class Launch:
    """A started server. Once it has died or missed a deadline it is killed, and `failure` says why."""

    def __init__(
        self, runtime: Runtime, console: Console, notices: MutableMapping[str, Callable[[Json], None]]
    ) -> None:
        self.port = free_port()
        self._settings = runtime.settings
        self._console = console
        self._report: dict[str, Json] = {}
        self._failure: str | None = None
        self._over = False
        self._ending = threading.RLock()
        folder = console.file.parent
        command = runtime.command(folder, self.port)
        self.reactor = Reactor()
        self.link = Link(self.reactor, ChainMap({"ready": self._report.update, "failed": self._report.update}, notices))
        self._process: Process | None = None
        try:
            with listening() as (listener, address):
                variables = {"LIGHTKEEPER_AGENT_ADDRESS": address, "LIGHTKEEPER_AGENT_TOKEN": self.link.token}
                self._process = Process(command, folder, console.file, variables)
                self._boot(listener)
            self.kind: str = self._report["kind"]
            self.version: str = self._report["version"]
            self.capabilities = frozenset(map(Capability, self._report["capabilities"]))
            # A server can have its port open while its main thread is stuck, so only this shows that it is ready.
            self.request("configure", sprint=self._settings.sprint)
        except BaseException as error:
            self.kill()
            if isinstance(error, ServerUnavailableError):
                raise StartupError(str(error)) from None
            raise

    def patience(self, seconds: float) -> float | None:
        """`seconds`, or no limit while a debugger may hold the server."""
        return None if self._settings.debug else seconds

    def is_running(self) -> bool:
        return not (self._over or self.link.ended)

    def failure(self) -> str | None:
        if self.link.ended:
            self._fail(self._cause_of_death)
        return self._failure

    def blame(self, failure: str) -> None:
        """Give the reason for a stop that the test did not ask for."""
        self._failure = failure

    def check(self) -> None:
        refuse_in_handler()
        if not self.is_running():
            raise ServerUnavailableError(self.failure() or "the server is stopped. Call server.start() first.")

    def request(self, op: str, /, **arguments: Json) -> Json:
        """Have the agent do `op`, and return the result."""
        self.check()
        number = self.link.send(op, arguments)
        self.wait(lambda: number in self.link.replies, op, while_ticking=op == "tick.wait")
        return self.result_of(self.link.replies.pop(number))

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
        while not self.wait_a_while(condition, seconds, what):
            before, tick = tick, self._probe("probe.tick")
            if not while_ticking or tick is None or tick == before:
                self._fail(
                    lambda: self._stall(f"did not finish {what} within {seconds:g} s, so its outcome is unknown")
                )
                self.check()

    def wait_a_while(self, condition: Callable[[], object], seconds: float, what: str) -> bool:
        """Whether `condition` came true in time. Raises if the server goes down first."""
        self.reactor.wait(lambda: self.link.ended or condition(), self.patience(seconds))
        if self.reactor.wait(condition, 0):
            return True
        if self.link.ended:
            self._fail(lambda: f"{self._cause_of_death()} during {what}, so its outcome is unknown")
            self.check()
        return False

    def stop(self) -> None:
        """Let the server save and exit."""
        assert self._process is not None
        self.link.send("server.stop", {})
        seconds = self._settings.stop_timeout
        if self._process.exit_code(self.patience(seconds)) is None:
            self._fail(lambda: self._stall(f"did not stop within {seconds:g} s"))
            self.check()
        self.kill()

    def kill(self) -> None:
        with self._ending:
            if self._over:
                return
            if self._process:
                if self._settings.coverage and self._report:
                    self._probe("probe.coverage")
                self._process.kill()
            self._over = True
            self.reactor.close()

    def _boot(self, listener: socket.socket) -> None:
        assert self._process is not None
        seconds = self._settings.start_timeout
        deadline = time.monotonic() + (self.patience(seconds) or float("inf"))
        late = f"was not ready within {seconds:g} s, which is the start_timeout setting"
        listener.settimeout(_LOOK_INTERVAL)
        while True:
            try:
                self.link.attach(listener.accept()[0])
                break
            except TimeoutError:
                if self._process.exit_code() is not None:
                    raise EarlyExit(self._explained(f"{self._cause_of_death()} while starting")) from None
                if time.monotonic() > deadline:
                    raise StartupError(self._explained(f"the server {late}")) from None
        if not self.reactor.wait(lambda: self._report or self.link.ended, self.patience(deadline - time.monotonic())):
            raise StartupError(self._explained(self._stall(late)))
        if not self._report:
            kind = StartupError if self.link.fault else EarlyExit
            raise kind(self._explained(f"{self._cause_of_death()} while starting"))
        if "reason" in self._report:
            raise StartupError(f"{self._report['reason']}\nThe whole console is in {self._console.file}")

    def _probe(self, op: str) -> Json:
        """The answer of the agent's own thread, or None if the whole JVM is frozen."""
        number = self.link.send(op, {})
        self.reactor.wait(lambda: self.link.ended or number in self.link.replies, _PROBE_PATIENCE)
        return self.link.replies.pop(number, {}).get("result")

    def _cause_of_death(self) -> str:
        assert self._process is not None
        if self.link.fault:
            return self.link.fault
        code = self._process.exit_code(_PROBE_PATIENCE)
        return "the server closed the agent's connection" if code is None else f"the server exited with code {code}"

    def _stall(self, what: str) -> str:
        dump = self._probe("probe.threads")
        if dump is None:
            return f"the server {what}. Its whole JVM is frozen"
        file = self._console.file.with_name("threads.txt")
        file.write_text(dump, encoding="utf-8")
        first = "\n  ".join(dump.splitlines()[:_DUMP_LINES])
        return f"the server {what}. Its threads, all of which are in {file}:\n  {first}\nIt was killed"

    def _explained(self, what: str) -> str:
        return f"{what}. {self._console.tail()}"

    def _fail(self, cause: Callable[[], str]) -> None:
        with self._ending:
            if not self._over:
                what = cause()
                self.kill()
                self._failure = self._explained(what)
