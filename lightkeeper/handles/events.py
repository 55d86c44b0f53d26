"""Captures of the server's own events."""

from typing import TYPE_CHECKING, Self

from ..gateway import EventsPort
from ..values.arguments import whole
from ..values.errors import InvalidArgumentError
from ..values.events import CapturedEventSnapshot
from . import inputs
from .scope import Fixtures

if TYPE_CHECKING:
    from .session import Session


class EventCapture:
    """A buffer of its own for one class of events and its subclasses. As a context manager it closes on exit."""

    def __init__(self, port: EventsPort, fixtures: Fixtures, event_class_name: str) -> None:
        self._port = port
        self._fixtures = fixtures
        self._id = port.capture(event_class_name)
        self._closed = False
        self.event_class_name = event_class_name
        fixtures.captures.append(self._id)

    def __repr__(self) -> str:
        return f"<EventCapture {self.event_class_name}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def captured_events(self) -> list[CapturedEventSnapshot]:
        """The events since the capture began or was last cleared, oldest first. An overflow is an error here."""
        return self._port.captured(self._open_id())

    def cancel_next(self, count: int = 1) -> Self:
        """Cancel the next `count` events. They are still captured."""
        self._port.cancel_next(self._open_id(), whole(count, "the number of events to cancel", least=1))
        return self

    def clear(self) -> Self:
        """Forget the events so far. Cancellations that are still due stay armed."""
        self._port.clear(self._open_id())
        return self

    def close(self) -> None:
        """Stop capturing and cancelling. Closing twice is no error."""
        if not (self._closed or self._fixtures.ended):
            self._port.close(self._id)
            self._closed = True
            self._fixtures.captures.remove(self._id)

    def _open_id(self) -> int:
        if self._closed or self._fixtures.ended:
            how = "is closed" if self._closed else "ended with the test or class that made it"
            raise InvalidArgumentError(f"the capture of {self.event_class_name} {how}. Call events.capture() again.")
        return self._id


class Events:
    """Starts captures. Each ends with the test or class that made it."""

    def __init__(self, session: "Session") -> None:
        self._session = session

    def capture(self, class_name: str) -> EventCapture:
        """Record the events of a class, a plugin's own too, given its fully qualified name."""
        return EventCapture(self._session.gateway.events, self._session.fixtures, inputs.class_name(class_name))
