"""Event buses on which a broken subscriber cannot go unnoticed."""

from typing import TypeVar

from lightkeeper.plugin.bus import EventBus, ExceptionHandler, HandlerFailure
from lightkeeper.plugin.events import Event

E = TypeVar("E", bound=Event)


class FailingExceptionHandler:
    """Fails the test at the post, with the real failure as the cause."""

    def __call__(self, failure: HandlerFailure) -> None:
        occasion = "a change of listeners" if failure.event is None else repr(failure.event)
        raise AssertionError(f"{failure.source} raised {failure.error!r} on {occasion}") from failure.error


class RecordingExceptionHandler:
    """Records subscribers' failures and raises nothing, for a test that expects a subscriber to fail."""

    def __init__(self) -> None:
        self.failures: list[HandlerFailure] = []

    def __call__(self, failure: HandlerFailure) -> None:
        self.failures.append(failure)

    @property
    def failure_count(self) -> int:
        """The number of failures recorded so far."""
        return len(self.failures)

    def reset(self) -> None:
        """Forget the recorded failures."""
        self.failures.clear()


class RecordingAudience:
    """An `Audience` with no native bus behind it. `gate_checks` counts how often it was asked for listeners."""

    def __init__(self) -> None:
        self.dispatched: list[Event] = []
        self.gate_checks = 0
        self._listening = True

    def has_listeners(self, event_type: type[Event]) -> bool:
        """Count the call in `gate_checks`, and return what `set_has_listeners` last set, at first True."""
        self.gate_checks += 1
        return self._listening

    def dispatch(self, event: Event) -> None:
        """Record the event in `dispatched`."""
        self.dispatched.append(event)

    def dispatched_of(self, event_type: type[E]) -> list[E]:
        """The dispatched events of that class and its subclasses."""
        return [event for event in self.dispatched if isinstance(event, event_type)]

    def set_has_listeners(self, listening: bool) -> None:
        """Set the answer of `has_listeners`. Watches notice the change at `refresh_listener_watches`."""
        self._listening = listening

    def reset(self) -> None:
        """Clear `dispatched` and `gate_checks`. The answer of `has_listeners` stays."""
        self.dispatched.clear()
        self.gate_checks = 0


class EventBuses:
    """Buses that belong to no platform."""

    @staticmethod
    def mirroring(handler: ExceptionHandler | None = None) -> EventBus:
        """A bus that mirrors to its audiences. Without a handler, a broken subscriber fails the test."""
        return EventBus(handler or FailingExceptionHandler())

    @staticmethod
    def install_exception_handler(bus: EventBus, handler: ExceptionHandler) -> ExceptionHandler:
        """Swap the handler of any bus, a platform's too, and return the previous one."""
        previous, bus.exception_handler = bus.exception_handler, handler
        return previous
