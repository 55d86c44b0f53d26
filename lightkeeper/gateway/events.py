"""Captures of the server's own events. One that is closed, or older than this start, is an InvalidArgumentError."""

from typing import Protocol

from ..values.events import CapturedEventSnapshot


class EventsPort(Protocol):
    def capture(self, class_name: str, fields: list[str] | None = None) -> int:
        """Start recording a class and its subclasses in a buffer of its own, and return that buffer's id.

        With `fields`, only those accessors are called. One that the class lacks is refused.
        """

    def captured(self, capture: int) -> list[CapturedEventSnapshot]:
        """Raises LightkeeperError if the buffer has overflowed since it was last cleared."""

    def cancel_next(self, capture: int, count: int) -> None:
        """Refused for a class that cannot be cancelled, and while an earlier count is not used up."""

    def clear(self, capture: int) -> None: ...

    def close(self, capture: int) -> None:
        """Closing twice, or while the server is down, is no error."""
