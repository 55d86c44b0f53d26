"""Counting, awaiting and holding back ticks."""

from . import operation


@operation("tick.now")
def now() -> int:
    """The number of ticks since the start."""


@operation("tick.wait")
def wait(*, count: int, sprint: bool) -> None:
    """Reply after `count` ticks. With `sprint` they run back to back, if the server and the settings allow it."""


@operation("tick.hurry")
def hurry(*, nonce: str) -> None:
    """Tick early until that barrier's markers are in, where the agent keeps time. It gets no reply."""


@operation("settle")
def settle() -> None:
    """Do nothing. It is sent for the sake of its `barrier`."""


@operation("hold")
def hold() -> None:
    """Let no tick pass until `release`."""


@operation("release")
def release() -> None:
    """Let ticks pass again."""
