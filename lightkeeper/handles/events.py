"""Captures of the server's own events."""

from collections.abc import Sequence
from typing import Self

from ..scope import Order
from ..values.arguments import several, text, whole
from ..values.errors import InvalidArgumentError
from ..values.events import CapturedEventSnapshot
from ..values.truth import warn_without_brackets
from . import inputs
from .context import Context
from .steps import Handle


@warn_without_brackets("captured_events")
class EventCapture(Handle):
    """A buffer of its own for one class of events and its subclasses. As a context manager it closes on exit."""

    def __init__(self, context: Context, event_class_name: str, fields: list[str] | None) -> None:
        self.event_class_name = event_class_name
        """The fully qualified name of the class that is captured."""
        self._port = context.gateway.events
        self._id = self._port.capture(event_class_name, fields)
        self._closed = False
        self._scope = context.server.defer(self._close, Order.CAPTURES)

    def __repr__(self) -> str:
        return f"<EventCapture {self.event_class_name}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def captured_events(self) -> list[CapturedEventSnapshot]:
        """The events since the capture began or was last cleared, oldest first.

        The buffer holds 10,000. Once it has overflowed, this raises.
        """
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
        self._close()

    def _close(self) -> None:
        if not self._closed:
            self._port.close(self._id)
            self._closed = True

    def _label(self) -> str:
        return f"capture of {self.event_class_name.rpartition('.')[2]}"

    def _open_id(self) -> int:
        if self._closed or self._scope.ended:
            how = "ended with the test or class that made it" if self._scope.ended else "is closed"
            raise InvalidArgumentError(f"the capture of {self.event_class_name} {how}. Call events.capture() again.")
        return self._id


class Events(Handle):
    """Starts captures. Each ends with the test or class that made it."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def capture(self, class_name: str, *, fields: Sequence[str] | None = None) -> EventCapture:
        """Record the events of a class, a plugin's own too, given its fully qualified name.

        Every getter of each event is called. If one has side effects, list the `fields` to read, such as `getPlayer`.
        """
        names = None if fields is None else [text(name, "a field's name") for name in several(fields, "fields")]
        return EventCapture(self._context, inputs.class_name(class_name), names)
