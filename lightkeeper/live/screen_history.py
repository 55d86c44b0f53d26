"""Keeps each change of what the first few bots have on their screens, for the trace of a test."""

import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice

from ..values.errors import MalformedDataError
from ..values.items import MenuSnapshot
from ..values.received import WATCHED_BOTS, ScreenLog
from ..wire.session import Window
from . import decode
from .bot import Bot
from .protocol.items import MenuInfo
from .protocol.trace import SlotsChanged


def record_slots(log: ScreenLog, event: SlotsChanged) -> None:
    """Record what the agent reports. It is decoded only if a trace is written."""
    seen = min(event["micros"] / 1e6, time.time())  # On Windows, Python's clock may lag behind Java's.
    log.update(event["name"], "inventory", event["slots"]["inventory"], decode.inventory, seen)
    log.update(event["name"], "menu items", event["slots"]["menu"], _menu_items, seen)


def record_displays(log: ScreenLog, bots: Iterable[Bot]) -> None:
    """Record what the bots know from their own packets."""
    for bot in islice(bots, WATCHED_BOTS):
        if not bot.online:
            log.leave(bot.name)
            continue
        update = partial(log.update, bot.name)
        with bot.lock, suppress(MalformedDataError):  # A test that reads that text is told.
            update("window", bot.client.window, _window)
            update("title", bot.titles[-1] if bot.titles else None)
            update("boss bars", bot.client.screen.boss_bars() or None)
            update("sidebar", bot.client.screen.sidebar())


def _menu_items(menu: MenuInfo) -> MenuSnapshot:
    return decode.menu(menu, "", "")


def _window(window: Window) -> MenuSnapshot:
    return MenuSnapshot(True, str(window.title), window.size)
