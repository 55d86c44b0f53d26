"""An event bus that can mirror its events to a host's own, and can say when somebody starts or stops listening."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from lightkeeper.plugin.callbacks import Registration, call, check_callable, name_of
from lightkeeper.plugin.events import E, Event
from lightkeeper.values.errors import InvalidArgumentError


class Audience(Protocol):
    """Listeners outside the bus, such as those of a host's native event system."""

    def has_listeners(self, event_type: type[Event]) -> bool:
        """Whether anybody there wants such events. When the answer changes, call `refresh_listener_watches`."""

    def dispatch(self, event: Event) -> None:
        """Deliver an event for which `has_listeners` was true."""


@dataclass(frozen=True)
class HandlerFailure:
    """A subscriber, audience or watch callback raised `error`. A watch has no event."""

    source: str
    event: Event | None
    error: Exception


ExceptionHandler = Callable[[HandlerFailure], object]


@dataclass(eq=False)
class _Subscription:
    bus: "EventBus"
    event_type: type[Event]
    handler: Callable[[Any], object]
    owner: object

    def cancel(self) -> None:
        if self in self.bus._subscriptions:
            del self.bus._subscriptions[self]
            self.bus.refresh_listener_watches()


@dataclass(eq=False)
class _ListenerWatch:
    bus: "EventBus"
    event_types: tuple[type[Event], ...]
    on_first: Callable[[], object]
    on_last: Callable[[], object]
    owner: object
    listening: bool = False

    def cancel(self) -> None:
        self.bus._watches.pop(self, None)


class EventBus:
    """Delivers each event on the posting thread: to subscribers in their order, then to audiences.

    A subscriber that raises does not stop the others. Once all have run, `exception_handler` gets each failure.
    """

    def __init__(self, exception_handler: ExceptionHandler, *, guard: Callable[[str], object] | None = None) -> None:
        """`guard` is called with the name of each `post` or `subscribe`, and refuses it by raising."""
        self.exception_handler = exception_handler
        self._guard = guard or (lambda call: None)
        self._subscriptions: dict[_Subscription, None] = {}
        self._watches: dict[_ListenerWatch, None] = {}
        self._audiences: list[Audience] = []

    def subscribe(self, event_type: type[E], handler: Callable[[E], object], *, owner: object = None) -> Registration:
        """Call `handler` with each event of that class or a subclass.

        On a platform, prefer `Platform.on`, which ends when the plugin unloads.
        """
        self._guard("events.subscribe")
        _check_event_type(event_type)
        check_callable(handler, "an event handler")
        subscription = _Subscription(self, event_type, handler, owner)
        self._subscriptions[subscription] = None
        self.refresh_listener_watches()
        return subscription

    def post(self, event: E) -> E:
        """Deliver `event` and return it, so that the caller can see whether it was cancelled."""
        self._guard("events.post")
        _check_event_type(type(event))
        failures: list[HandlerFailure] = []
        for subscription in list(self._subscriptions):
            if isinstance(event, subscription.event_type) and subscription in self._subscriptions:
                failures += _attempt(subscription.handler, event)
        for audience in self._audiences:
            if audience.has_listeners(type(event)):
                failures += _attempt(audience.dispatch, event)
        for failure in failures:
            self.exception_handler(failure)
        return event

    def has_listeners(self, event_type: type[Event]) -> bool:
        """Whether posting such an event would reach anybody."""
        if not (self._subscriptions or self._audiences):
            return False
        return any(issubclass(event_type, each.event_type) for each in list(self._subscriptions)) or any(
            audience.has_listeners(event_type) for audience in self._audiences
        )

    def add_native_audience(self, audience: Audience) -> None:
        """Mirror events to `audience` whenever it has listeners for them."""
        self._audiences.append(audience)
        self.refresh_listener_watches()

    def watch_listeners(
        self,
        on_first: Callable[[], object],
        on_last: Callable[[], object],
        *event_types: type[Event],
        owner: object = None,
    ) -> Registration:
        """Call `on_first` when any of these types has a listener, now or later, and `on_last` when none is left."""
        if not event_types:
            raise InvalidArgumentError("watch_listeners() needs at least one event class to watch")
        for event_type in event_types:
            _check_event_type(event_type)
        watch = _ListenerWatch(self, event_types, on_first, on_last, owner)
        self._watches[watch] = None
        self.refresh_listener_watches()
        return watch

    def refresh_listener_watches(self) -> None:
        """Check each `watch_listeners` watch again. Call this when an audience's `has_listeners` answer changes."""
        failures: list[HandlerFailure] = []
        for watch in list(self._watches):
            listening = any(map(self.has_listeners, watch.event_types))
            if listening != watch.listening:
                watch.listening = listening
                failures += _attempt(watch.on_first if listening else watch.on_last)
        for failure in failures:
            self.exception_handler(failure)

    def clear(self) -> None:
        """Drop every watch, subscription and audience."""
        self._watches, self._subscriptions, self._audiences = {}, {}, []

    def unsubscribe_all(self, owner: object) -> None:
        """End every watch and subscription of `owner`."""
        self._watches = {each: None for each in self._watches if each.owner != owner}
        self._subscriptions = {each: None for each in self._subscriptions if each.owner != owner}
        self.refresh_listener_watches()


def _attempt(callback: Callable[..., object], *event: Event) -> list[HandlerFailure]:
    try:
        call(callback, *event)
    except Exception as error:
        return [HandlerFailure(name_of(callback), event[0] if event else None, error)]
    return []


def _check_event_type(event_type: object) -> None:
    if not (isinstance(event_type, type) and issubclass(event_type, Event)):
        raise InvalidArgumentError(f"expected a subclass of lightkeeper.plugin.Event, not {event_type!r}")
