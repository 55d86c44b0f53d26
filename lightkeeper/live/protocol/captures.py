"""Recording and cancelling the server's events."""

from typing import TypedDict

from . import Json, operation

CapturedEvent = TypedDict("CapturedEvent", {"class": str, "tick": int, "values": dict[str, Json]})


@operation("capture.open")
def start(*, capture: int, class_name: str, fields: list[str] | None = None) -> None:
    """Start recording the events of a class. The test process chooses the number `capture`.

    With `fields`, only those accessors are called.
    """


@operation("capture.read")
def read(*, capture: int) -> list[CapturedEvent]:
    """The events so far.

    A value is a JSON scalar or list, or an object with one of `uuid`, `vec`, `fields`, `enum` (and `name`),
    `ref` (and `id`) or `dropped` (and `accessor`).
    """


@operation("capture.cancel")
def cancel_next(*, capture: int, count: int) -> None:
    """Cancel the next `count` events, before any plugin sees them."""


@operation("capture.clear")
def clear(*, capture: int) -> None:
    """Forget the events so far."""


@operation("capture.close")
def close(*, capture: int) -> None:
    """Stop recording."""
