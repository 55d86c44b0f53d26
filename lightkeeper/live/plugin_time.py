"""The plugins' clock and seed, and waiting for their asynchronous work."""

import textwrap
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from ..values.errors import InvalidArgumentError, ServerUnavailableError, WaitTimeoutError
from ..values.server import MOST_IDLE_ROUNDS
from .protocol import plugin_time, ticks
from .server_process import ServerProcess
from .state import ServerState

_MICROSECOND = timedelta(microseconds=1)
_FIRST_PAUSE, _LONGEST_PAUSE = 0.0005, 0.02
_MOST_SHOWN = 5


class LivePluginTime:
    def __init__(self, state: ServerState) -> None:
        self.offset = timedelta()
        self._state = state
        self._seed: int | None = None
        state.before_start.append(self._before_start)

    def set_offset(self, offset: timedelta) -> None:
        state = self._state
        if not state.settings.instrument:
            raise InvalidArgumentError("the clock cannot move while the settings have instrument = false. Remove that.")
        if not (state.process.is_running() or state.process.failure()):
            self.offset = offset  # For the next start.
            return
        state.request(plugin_time.set_offset(micros=offset // _MICROSECOND))
        self.offset = offset
        self._await_timers()
        state.request_with_barrier(ticks.settle())

    def skip_ticks(self, count: int) -> None:
        state = self._state
        if state.python:
            state.python.await_workers()
        state.barrier.request(plugin_time.skip(count=count), settle=False)
        self.offset = state.request(plugin_time.offset()) * _MICROSECOND

    def set_seed(self, seed: int) -> None:
        self._seed = (seed + 2**63) % 2**64 - 2**63  # Java's seeds have 64 bits.
        with suppress(ServerUnavailableError):
            self._state.request(plugin_time.seed(seed=self._seed))

    def wait_until_idle(self, timeout: float) -> None:
        """Work can hand more on, to a thread or to the next tick, so it takes a round in which none was started."""
        state = self._state
        began = time.monotonic()
        started = None
        for _ in range(MOST_IDLE_ROUNDS):
            in_java = self._await_work("the plugins were not idle", began, timeout, long_running=True)
            before, started = started, (in_java, state.python and state.python.finish_work(timeout))
            if started == before:
                return
            state.request_with_barrier(ticks.settle())

    def _await_timers(self) -> None:
        what = "the timers that the clock made due had not ended"
        self._await_work(what, time.monotonic(), self._state.settings.request_timeout, long_running=False)

    def _await_work(self, what: str, began: float, timeout: float, *, long_running: bool) -> int:
        """Wait until nothing is running or due, and return how many tasks had been started by then."""
        state = self._state
        limit = state.process.effective_timeout(timeout)
        pause = _FIRST_PAUSE
        started = None
        while True:
            late = limit is not None and time.monotonic() - began >= limit
            request = plugin_time.work_status(begin=started is None, long_running=long_running, describe=late)
            status = state.request(request)
            before, started = started, status["started"]
            # A task that hands work on can end between two looks of the same request, so a new count needs another.
            if not status["busy"] and (before == started or late):
                return started
            if late:
                raise WaitTimeoutError(
                    f"{what} within {timeout:g} s. Still running:\n{_listed(status['descriptions'])}"
                )
            if status["busy"]:
                time.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)

    def _before_start(self, process: ServerProcess) -> Mapping[str, str]:
        variables = {"LIGHTKEEPER_AGENT_CLOCK": str(self.offset // _MICROSECOND)}
        return variables | {"LIGHTKEEPER_AGENT_SEED": "" if self._seed is None else str(self._seed)}


def _listed(descriptions: list[str]) -> str:
    """Those with a stack trace first."""
    shown = sorted(descriptions, key=lambda text: "\n" not in text)[:_MOST_SHOWN]
    more = [f"and {len(descriptions) - _MOST_SHOWN} more"] if len(descriptions) > _MOST_SHOWN else []
    return textwrap.indent("\n".join(shown + more), "  ")
