"""What the bots did and received, for the diagnostics of a failed test."""

import time
from collections import deque

from ..values.errors import MalformedDataError
from ..values.players import TimelineEntry
from ..wire import events

MOST_ENTRIES = 10_000


class Timeline:
    """Keeps the newest entries. An event is put into words only when it is taken, off the I/O thread."""

    def __init__(self) -> None:
        self._entries: deque[tuple[float, str, str | events.Event]] = deque(maxlen=MOST_ENTRIES)

    def add(self, bot: str, what: str | events.Event) -> None:
        self._entries.append((time.time(), bot, what))

    def take(self) -> list[TimelineEntry]:
        taken = [self._entries.popleft() for _ in range(len(self._entries))]
        return [TimelineEntry(when, bot, _words(what)) for when, bot, what in taken]


def _words(what: str | events.Event) -> str:
    try:
        match what:
            case str():
                return what
            case events.Message(text):
                return f"receives the message {text.text!r}"
            case events.ActionBar(text):
                return f"receives the action bar {text.text!r}"
            case events.WindowOpened(text):
                return f"is shown the menu {text.text!r}"
            case events.Teleported():
                return "is moved by the server"
            case events.Payload(channel, data):
                return f"receives {len(data)} bytes on the channel {channel!r}"
            case events.Died(text):
                return f"dies: {text.text!r}"
            case events.Disconnected(text):
                return f"is disconnected: {text.text!r}"
    except MalformedDataError as error:
        return f"receives text that cannot be read: {error}"
    return f"receives {what}"
