"""Checking something again and again, while time passes on the servers."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..values.arguments import counted, finite
from ..values.errors import ServerUnavailableError
from ..values.server import TICKS_PER_SECOND
from .context import ServerUnderTest

_TICK_SECONDS = 1 / TICKS_PER_SECOND


class Poll:
    """The loop of one wait. Each generator yields at once, and again after each tick that it lets pass.

    Time passes on all of `servers`, and the first one's ticks are reported. With none, real time passes.
    """

    def __init__(self, servers: Sequence[ServerUnderTest]) -> None:
        self.attempts = 0
        self._servers = [each.gateway.server for each in servers]
        self._debugging = any(each.debugging for each in servers)
        self._started = time.monotonic()
        self._idle_ticks = 0
        self._first_tick: int | None = None

    def until(self, timeout: float) -> Iterator[None]:
        """Yield once a tick until `timeout` seconds have passed. Under a debugger there is no limit."""
        timeout = finite(timeout, "a timeout in seconds", least=0)
        return self.for_seconds(float("inf") if self._debugging else timeout)

    def for_seconds(self, seconds: float) -> Iterator[None]:
        yield from self._first_attempt()
        while self._seconds() < seconds:
            running = [server for server in self._servers if server.is_running()]
            for server in running:
                server.idle(_TICK_SECONDS)
            if not running:
                time.sleep(_TICK_SECONDS)
            self._idle_ticks += 1
            self.attempts += 1
            yield

    def for_ticks(self, count: int) -> Iterator[None]:
        """The first server must be running, or the check would hold because nothing moves."""
        yield from self._first_attempt()
        for _ in range(count):
            for server in self._servers:
                if server is self._servers[0] or server.is_running():
                    server.wait_ticks(1)
            if not self._servers:
                time.sleep(_TICK_SECONDS)
            self.attempts += 1
            yield

    def spent(self) -> str:
        """The time and the ticks so far, since a slow machine pulls them apart."""
        seconds = f"{self._seconds():.2f} s"
        if self._first_tick is None or (now := self._tick()) is None or now < self._first_tick:
            return seconds
        return f"{seconds} and {counted(now - self._first_tick, 'tick')}"

    def _first_attempt(self) -> Iterator[None]:
        self.attempts += 1
        yield
        self._first_tick = self._tick()  # Only now, so that a wait that ends at once costs no request.

    def _tick(self) -> int | None:
        if self._servers and self._servers[0].is_running():
            with suppress(ServerUnavailableError):
                return self._servers[0].current_tick()
        return None

    def _seconds(self) -> float:
        # The fake idles without sleeping, and its time counts as much as the wall's.
        return max(time.monotonic() - self._started, self._idle_ticks / TICKS_PER_SECOND)
