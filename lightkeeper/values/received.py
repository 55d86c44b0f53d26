"""What the bots were shown, in order, for the timeline and the trace of a test."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from .chat import ChatComponentSnapshot

MAX_RECEIVED = 10_000
MAX_SCREEN_CHANGES = 50_000
WATCHED_BOTS = 8
"""Of how many bots at a time, the first to join, a trace has more than the chat."""

ReceivedKind: TypeAlias = Literal["message", "action bar", "menu", "death message", "disconnect"]
ScreenPart: TypeAlias = Literal["inventory", "menu items", "window", "title", "boss bars", "sidebar", "left"]


class Received(NamedTuple):
    """`time` is in seconds since the epoch. The `text` of a menu is its title."""

    time: float
    bot: str
    kind: ReceivedKind
    text: ChatComponentSnapshot


class ReceivedLog:
    """Keeps the newest `MAX_RECEIVED` entries, with their text still undecoded. Any thread may add to it."""

    def __init__(self) -> None:
        self._entries: deque[Received] = deque(maxlen=MAX_RECEIVED)

    def add(self, bot: str, kind: ReceivedKind, text: ChatComponentSnapshot) -> None:
        self._entries.append(Received(time.time(), bot, kind, text))

    def take(self) -> list[Received]:
        return [self._entries.popleft() for _ in range(len(self._entries))]


class ScreenChange(NamedTuple):
    """A new value of one part of a bot's screen. After `left`, a bot of that name begins with an empty screen."""

    time: float
    bot: str
    part: ScreenPart
    raw: object = None
    decode: Callable[[Any], object] | None = None

    def read(self) -> object:
        """The snapshot, or None if the part has gone."""
        return self.decode(self.raw) if self.decode and self.raw is not None else self.raw


class ScreenLog:
    """Keeps the newest `MAX_SCREEN_CHANGES` changes."""

    def __init__(self) -> None:
        self._changes: deque[ScreenChange] = deque(maxlen=MAX_SCREEN_CHANGES)
        self._latest: dict[str, dict[ScreenPart, ScreenChange]] = {}

    def update(
        self, bot: str, part: ScreenPart, raw: object, decode: Callable[[Any], object] | None = None, at: float = 0
    ) -> None:
        """Note the part's value now, or `at` an earlier time. One that has not changed is not kept."""
        parts = self._latest.setdefault(bot, {})
        if raw != (parts[part].raw if part in parts else None):
            parts[part] = ScreenChange(at or time.time(), bot, part, raw, decode)
            self._changes.append(parts[part])

    def leave(self, bot: str) -> None:
        if self._latest.pop(bot, None) is not None:
            self._changes.append(ScreenChange(time.time(), bot, "left"))

    def changes(self) -> list[ScreenChange]:
        """Oldest first."""
        return sorted(self._changes.copy(), key=lambda change: change.time)

    def forget_past(self) -> None:
        """Keep only what is on the screens now."""
        if not self._latest:
            self._changes.clear()
            return
        current = [change for parts in list(self._latest.values()) for change in list(parts.values())]
        self._changes = deque(sorted(current, key=lambda change: change.time), maxlen=MAX_SCREEN_CHANGES)
