"""The plugins' clock, their random numbers and their asynchronous work."""

from typing import TypedDict

from . import operation


class WorkStatus(TypedDict):
    started: int
    busy: int
    descriptions: list[str]


@operation("clock.offset")
def offset() -> int:
    """How many microseconds the plugins' wall clock is ahead of real time."""


@operation("clock.set_offset")
def set_offset(*, micros: int) -> None:
    """Move that clock. If it moves forward, so do `nanoTime` and the timers."""


@operation("clock.skip")
def skip(*, count: int) -> None:
    """Like `tick.wait`, and the clock gains the time that sprinting saves."""


@operation("seed")
def seed(*, seed: int) -> None:
    """Start the plugins' random numbers from this seed."""


@operation("work.status")
def work_status(*, begin: bool, long_running: bool, describe: bool) -> WorkStatus:
    """Count the tasks ever `started` and those running or due. `begin` takes in the server's timers that are due."""
