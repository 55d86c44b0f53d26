"""Keeps a bot's right clicks within what Spigot accepts. It silently drops the rest, and no option changes that."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from ..values.errors import InvalidArgumentError
from .bot import Bot

_MOST = 5
_WINDOW = 0.032
"""Spigot counts them for 30 ms from the first, on a clock of whole milliseconds."""


class RightClickLimit:
    def __init__(self) -> None:
        self._unsent: Counter[Bot] = Counter()
        self._recent: WeakKeyDictionary[Bot, tuple[int, float]] = WeakKeyDictionary()
        """How many a bot has sent since it last paused for a whole window, and when the server had read them."""

    def add(self, bot: Bot, count: int) -> None:
        """Note right clicks that will be sent at once with those added before."""
        if self._unsent[bot] + count > _MOST:
            raise InvalidArgumentError(
                f"Spigot ignores all but {_MOST} right clicks that a player sends at once, and "
                f"{bot.name} would send more. Move the rest out of together()."
            )
        if count:
            self._unsent[bot] += count

    def discard(self) -> None:
        self._unsent.clear()

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Begin once Spigot will accept all that were added. By the end, it must have read them."""
        unsent, self._unsent = self._unsent, Counter()
        for bot, count in unsent.items():
            sent, read_at = self._recent.get(bot, (0, 0.0))
            left = read_at + _WINDOW - time.monotonic()
            if left <= 0 or sent + count > _MOST:
                time.sleep(max(left, 0))
                self._recent.pop(bot, None)
        try:
            yield
        finally:
            for bot, count in unsent.items():
                self._recent[bot] = (self._recent.get(bot, (0, 0.0))[0] + count, time.monotonic())
