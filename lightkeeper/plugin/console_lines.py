"""Turns a server's log into `ConsoleLine` events, on the live backend and on the fake."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from lightkeeper.plugin.adapter import Adapter
from lightkeeper.plugin.callbacks import Lifetime, Registration
from lightkeeper.plugin.events import ConsoleLine
from lightkeeper.values.server import TICKS_PER_SECOND

LOG_LINE = re.compile(r"\[?\d\d:\d\d:\d\d]? \[?(?:[^]]*/)?(?P<level>[A-Z]+)](?: \[[^]]*](?=:))?:? (?P<text>.*)")
"""A line as Minestom's host, vanilla, Paper, Spigot or Glowstone prints it."""

ReadLog = Callable[[int | None], tuple[list[str], int]]


class ConsoleLines:
    """Reads the log once a tick, and only while a plugin listens."""

    def __init__(self, host: Adapter, read: ReadLog) -> None:
        self._host = host
        self._read = read
        self._position: int | None = None
        self._task: Registration | None = None
        self._ignored: Counter[str] = Counter()

    def watch(self) -> None:
        """Start noticing listeners. The bus forgets this when its last plugin unloads, so call it before a first."""
        self._stop()
        self._host._plugin_services.bus.watch_listeners(self._start, self._stop, ConsoleLine)

    def ignore(self, lines: Iterable[str]) -> None:
        """Leave out lines that a plugin is about to log, or a handler that logs would call itself for ever."""
        if self._task:
            self._ignored.update(lines)

    def _start(self) -> None:
        self._position = self._read(None)[1]
        self._task = self._host._plugin_services.scheduler.schedule(Lifetime(), self._poll, 0, 1 / TICKS_PER_SECOND)

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self._ignored.clear()

    def _poll(self) -> None:
        if not self._host._plugin_services.bus.has_listeners(ConsoleLine):
            self._stop()
            return
        lines, self._position = self._read(self._position)
        for line in lines:
            if self._ignored[line]:
                self._ignored[line] -= 1
            else:
                found = LOG_LINE.fullmatch(line)
                self._host.fire(ConsoleLine(found["text"] if found else line))
