"""Looking at something again and again, in the server's time."""

import time
from collections.abc import Iterator
from contextlib import suppress

from ..gateway import Gateway
from ..values.arguments import counted, finite
from ..values.errors import ServerUnavailableError
from ..values.server import TICKS_PER_SECOND


class Clock:
    """Lets time pass on a server, or on the wall while there is none. A `patient` one has no deadlines."""

    def __init__(self, gateway: Gateway | None = None, *, patient: bool = False) -> None:
        self._gateway = gateway
        self.patient = patient

    def idle(self, seconds: float) -> None:
        if self._gateway is not None and self._gateway.server.is_running():
            self._gateway.server.idle(seconds)
        else:
            time.sleep(seconds)

    def pass_tick(self) -> None:
        if self._gateway is None:
            time.sleep(1 / TICKS_PER_SECOND)
        else:
            self._gateway.server.wait_ticks(1)

    def tick(self) -> int | None:
        if self._gateway is not None and self._gateway.server.is_running():
            with suppress(ServerUnavailableError):
                return self._gateway.server.current_tick()
        return None


active_clocks = [Clock()]
"""The last one serves the waits that are given no handle."""


class Watch:
    """One wait. Its loops yield at once and after each pause. Only a second look costs a read of the tick."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._started = time.monotonic()
        self._paused_ticks = 0
        self._first_tick: int | None = None
        self.looks = 0

    def until(self, timeout: float) -> Iterator[None]:
        """Yield once a tick until the deadline, which a patient clock never reaches."""
        timeout = finite(timeout, "a timeout in seconds", least=0)
        return self.for_seconds(float("inf") if self._clock.patient else timeout)

    def for_seconds(self, seconds: float) -> Iterator[None]:
        self.looks += 1
        yield
        self._first_tick = self._clock.tick()
        while self._seconds() < seconds:
            self._clock.idle(1 / TICKS_PER_SECOND)
            self._paused_ticks += 1
            self.looks += 1
            yield

    def for_ticks(self, count: int) -> Iterator[None]:
        self.looks += 1
        yield
        self._first_tick = self._clock.tick()
        for _ in range(count):
            self._clock.pass_tick()
            self.looks += 1
            yield

    def spent(self) -> str:
        """The time and the ticks so far, since a slow machine pulls them apart."""
        seconds = f"{self._seconds():.2f} s"
        if self._first_tick is None or (now := self._clock.tick()) is None or now < self._first_tick:
            return seconds
        return f"{seconds} and {counted(now - self._first_tick, 'tick')}"

    def _seconds(self) -> float:
        # An offline server idles without sleeping, and its time counts as much as the wall's.
        return max(time.monotonic() - self._started, self._paused_ticks / TICKS_PER_SECOND)
