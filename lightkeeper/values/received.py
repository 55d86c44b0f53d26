"""What the bots were shown, in order, for the timeline of a test."""

import time
from collections import deque
from typing import Literal, NamedTuple, TypeAlias

from .chat import ChatComponentSnapshot

MAX_RECEIVED = 10_000

ReceivedKind: TypeAlias = Literal["message", "action bar", "menu", "death message", "disconnect"]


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
