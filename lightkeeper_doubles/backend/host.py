"""The fake backend's plugin host. The server makes a new one at each start."""

import json
import logging
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import TypeVar

from lightkeeper.plugin.console_lines import ConsoleLines
from lightkeeper.plugin.events import Event
from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.log_entries import lines_of
from lightkeeper.plugin.main_thread import MainThread
from lightkeeper.plugin.menus import Menu
from lightkeeper.plugin.players import Location
from lightkeeper.plugin.text import Message, message_of, plain_text
from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.chat import plain_text as without_codes
from lightkeeper.values.errors import InvalidArgumentError, WaitTimeoutError
from lightkeeper.values.players import PlayerSnapshot

from ..fake_host import FakeHost, ServerPlayer, unsupported
from ..flat_world import FlatWorld
from .journal import Journal

T = TypeVar("T")


@dataclass
class FakeBot(ServerPlayer):
    """A player with the state that only tests read."""

    state: PlayerSnapshot = field(kw_only=True)
    vulnerable: bool = field(kw_only=True)
    removed: bool = False


class FakeServerHost(FakeHost):
    """As on a live server, plugin code has a thread of its own, and the test's thread is not the main one."""

    def __init__(
        self,
        journal: Journal,
        folder_of: Callable[[str], Path],
        templates: Collection[str],
        timeout: float | None,
        clock_offset: Callable[[], timedelta],
        *,
        strict: bool,
    ) -> None:
        super().__init__()
        self._strict = strict
        self._barrier_ticks = 2 if strict else 1
        self._clock_offset = clock_offset
        self.shutdown_reason: str | None = None
        self.console_output: list[str] = []
        self._journal = journal
        self._folder_of = folder_of
        self._templates = templates
        self._timeout = timeout
        self._main = MainThread()
        self.console_lines = ConsoleLines(self, journal.read_from)

    def refuse_in_handler(self) -> None:
        if self.is_main_thread():
            raise InvalidArgumentError("a plugin's handler cannot use the test's bots or server. Use its platform.")

    def on_main(self, job: Callable[[], T]) -> T:
        """Run a job on the main thread. If it hangs, that thread is left behind and the server gets another."""
        self.refuse_in_handler()
        try:
            return self._main.call(job, self._timeout)
        except WaitTimeoutError:
            self._main.close()
            self._main = MainThread()
            raise

    def settle(self) -> None:
        """The barrier: the next tick's tasks run. Under `strict` it takes two ticks, as the default server's does."""
        if self.is_main_thread():  # One that was left behind must not run the tasks of a later test.
            self.advance(self._barrier_ticks)

    def can_skip_plugins(self, event_type: type[Event]) -> bool:
        """Whether such an event, and the barrier after it, would run no plugin code."""
        return self.next_due() is None and not self.services.bus.has_listeners(event_type)

    def settle_without_plugins(self) -> None:
        """The barrier's ticks alone. A task that another thread schedules meanwhile runs in the next tick."""
        self._tick += self._barrier_ticks

    def let_pass(self, ticks: int, grace: float) -> None:
        """Advance, and first give workers up to `grace` seconds to finish."""

        def collect(seconds: float) -> bool:
            done = not self.services.scheduler.wait_for_workers(seconds)
            self.collect_results()
            return done

        def after_tasks() -> None:
            nonlocal grace
            grace = grace if collect(grace) else 0

        after_tasks()
        self.advance(ticks, after_tasks)

    def end(self) -> None:
        self._main.close()

    def clock_offset(self) -> timedelta:
        return self._clock_offset()

    def is_main_thread(self) -> bool:
        return self._main.is_current()

    def runs_on(self, thread: threading.Thread) -> bool:
        """Whether `thread` is this host's main thread, or one of its workers."""
        return thread is self._main._thread or thread in self.services.scheduler.wait_for_workers(0)

    def dispatch(self, sender: Profile | None, line: str) -> bool:
        """Under `strict`, a command's name is case-sensitive, as it is on the default server."""
        label = line.lstrip().partition(" ")[0]
        return (label == label.lower() or not self._strict) and super().dispatch(sender, line)

    def log(self, record: logging.LogRecord) -> None:
        lines = lines_of(record)
        self.console_lines.ignore(lines)
        self._journal.log(record, lines)

    def data_folder(self, plugin: str) -> Path:
        return self._folder_of(plugin)

    def shutdown(self, reason: str) -> None:
        self.shutdown_reason = reason

    def send_message(self, to: Profile | None, message: Message) -> None:
        if to is None:
            text = without_codes(plain_text(message))
            self._journal.print(text)
            self.console_output += text.splitlines()
        elif self.is_online(to):
            super().send_message(to, message)
            self._journal.received.add(to.name, "message", self.players[to.unique_id].player.chat_components[-1])

    def action_bar(self, player: Profile, message: Message) -> None:
        super().action_bar(player, message)
        if self.is_online(player):
            self._journal.received.add(player.name, "action bar", self.players[player.unique_id].action_bars[-1])

    def open_menu(self, player: Profile, menu: Menu) -> None:
        super().open_menu(player, menu)
        self._journal.received.add(player.name, "menu", ChatComponentSnapshot(json.dumps(menu.title)))

    def run_host_command(self, sender: Profile | None, line: str) -> None:
        if sender is None:
            self.send_message(None, message_of([f"Unknown command: {line}"]))

    def query_host_command(self, line: str) -> list[str]:
        self.run_host_command(None, line)
        return self.console_output[-1:]

    def player_location(self, player: Profile) -> Location:
        state = self._bot(player).state
        return Location(state.world, state.position, state.yaw, state.pitch)

    def teleport_player(self, player: Profile, to: Location) -> None:
        bot = self._bot(player)
        self.world(to.world)
        bot.state = replace(bot.state, world=to.world, position=to.position, yaw=to.yaw, pitch=to.pitch)

    def run_console_line(self, line: str) -> bool:
        """Run a line now, as the console, and return whether there is such a command."""
        known = self.dispatch(None, line)
        if not known:
            self.run_host_command(None, line)
        return known

    def world(self, name: str) -> FlatWorld:
        if name in self._templates and name not in self.worlds:
            raise unsupported(f"worlds from files, such as {name!r}")
        return super().world(name)

    def _bot(self, player: Profile) -> FakeBot:
        bot = self.players[player.unique_id]
        assert isinstance(bot, FakeBot)
        return bot
