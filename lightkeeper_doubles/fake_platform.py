"""The platform that a unit test hands to plugin code, and the methods with which the test acts as the server."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Self

from lightkeeper.plugin.bus import HandlerFailure
from lightkeeper.plugin.callbacks import Undo, name_of
from lightkeeper.plugin.events import ConsoleLine
from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.hosted import HostedPlatform, profile_of
from lightkeeper.plugin.port import Feature, Player, PluginInfo, Registration, WrongThreadError
from lightkeeper.plugin.registries import RegisteredCommand
from lightkeeper.plugin.scheduler import ticks_in
from lightkeeper.plugin.text import Text, message_of
from lightkeeper.values.arguments import choice, whole
from lightkeeper.values.blocks import BlockSpec
from lightkeeper.values.errors import InvalidArgumentError, UnsupportedError
from lightkeeper.values.geometry import Position, block_pos
from lightkeeper.values.items import Button, Click, MenuSnapshot

from .ending import at_test_end
from .errors import UnconfiguredError
from .fake_host import ServerPlayer
from .flat_world import MAIN_WORLD
from .recording import ActionBarSend, PlatformSetup, RecordingHost
from .senders import FakeConsole, FakePlayer, snapshot_of

WORKER_TIMEOUT = 10.0


class FakePlatform(HostedPlatform):
    """A `Platform` whose time stands still until `tick` or `skip_time`.

    The methods from `join` on play the server. Each ends with `verify`, so a handler that raises fails there.
    """

    def __init__(self, setup: PlatformSetup) -> None:
        self._fake = host = RecordingHost(setup)
        super().__init__(host.services, setup.extractor.name if setup.extractor else "plugin")
        self._driving = False
        self._report = self.events.exception_handler
        self.events.exception_handler = self._subscriber_failed
        self.registration_order = host.registration_order
        """The names of the commands that were registered, oldest first."""
        self.unregistered_labels = host.unregistered_labels
        """The names of the commands that were removed, oldest first."""
        self.console_commands = host.console_commands
        """The commands that plugin code ran as the console."""
        self.sender_commands = host.sender_commands
        """Each `DispatchedCommand` that plugin code ran as a player."""
        self.action_bars = host.action_bars
        """Each `ActionBarSend` of plugin code."""
        self.shutdown_reasons = host.shutdown_reasons
        """The reason of each call of `shutdown`."""

    @property
    def console_messages(self) -> list[str]:
        """What was sent to the console, as plain text."""
        return self._fake.console.messages

    @property
    def logged_messages(self) -> list[str]:
        """What was logged, at any level."""
        return [record.message for record in self._fake.log_records]

    @property
    def info_messages(self) -> list[str]:
        """What was logged at INFO."""
        return [record.message for record in self._fake.log_records if record.levelno == logging.INFO]

    def captured(self, label: str) -> RegisteredCommand | None:
        """Return the command registered under `label`, with its `name`, `run`, `complete` and `permission`, or None."""
        return self._services.commands.by_name.get(label)

    def reset(self) -> None:
        """Clear the recorded messages, commands and log lines. Failures and registrations stay."""
        self._fake.reset()

    def build(self) -> Self:
        """Return this platform, so that `Platforms.conforming()` can be used wherever a builder is."""
        return self

    def install(self) -> Self:
        """Have this platform closed, and so verified, at the end of a `with` block or else of the running test."""
        at_test_end(self.close)
        return self

    def verify(self) -> None:
        """Raise what has gone wrong since the last call, even if the plugin caught it.

        A refused call raises its own error. Any other failure is an AssertionError, with the real one as its cause.
        """
        failures, self._fake.failures = self._fake.failures, []
        if failures:
            error = _as_test_failure(*failures[0])
            for what, other in failures[1:]:
                error.add_note(f"Also, {what} raised {type(other).__name__}: {other}")
            raise error

    def close(self) -> None:
        """Wait for workers, unload the plugin, and `verify`."""
        self._close(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._close(error)

    def online_players(self) -> list[Player]:
        self._fake.expect(self._fake.knows_players, "online_players()", ".online_players([...])")
        return super().online_players()

    def player(self, name: str) -> Player | None:
        self._fake.expect(self._fake.knows_players, "player()", ".online_players([...])")
        return super().player(name)

    def action_bar(self, player: Player, *parts: str | Text) -> None:
        self._check_write("action_bar")
        self._fake.expect_feature("action_bar()", Feature.ACTION_BARS)
        text = snapshot_of(message_of(parts)).text
        self.action_bars.append(ActionBarSend(self._services.player(self._add_player(player)), text))
        super().action_bar(player, *parts)

    def schedule(self, task: Callable[[], object], *, delay: float = 0, every: float | None = None) -> Registration:
        if self._fake.setup.inline and not delay and every is None:
            with self._as_main_thread():
                self._guard.attempt(f"the task {name_of(task)}", task)
            return Undo(lambda: None)
        return super().schedule(task, delay=delay, every=every)

    def identify(self, plugin: object) -> PluginInfo:
        extractor = self._fake.setup.extractor
        self._fake.expect(
            extractor is not None or self._fake.setup.complete, "identify()", ".plugin_extractor(Plugins.fake(...))"
        )
        return extractor.identify(plugin) if extractor else super().identify(plugin)

    def join(self, player: FakePlayer) -> FakePlayer:
        """Bring a player online and fire `PlayerJoined`. From now on, the double knows who is online."""
        self._fake.knows_players = True
        with self._drive():
            self._fake.join(self._fake.add_player(player))
        return player

    def quit(self, player: FakePlayer) -> None:
        """Take a player offline and fire `PlayerQuit`."""
        with self._drive():
            self._fake.quit(self._acting_player(player))

    def chat(self, player: FakePlayer, message: str) -> bool:
        """Make the player say `message`, and return False if a handler cancelled it."""
        with self._drive():
            return self._fake.chat(self._acting_player(player), message)

    def dispatch(self, sender: FakePlayer | FakeConsole, line: str) -> bool:
        """Type a command, with or without its slash, and return whether there is such a command."""
        with self._drive():
            return self._fake.dispatch(self._sender_profile(sender), line.removeprefix("/"))

    def tab_complete(self, sender: FakePlayer | FakeConsole, line: str) -> list[str]:
        """What the sender is offered for the last argument of `line`."""
        with self._drive():
            return self._fake.complete(self._sender_profile(sender), line.removeprefix("/"))

    def break_block(self, player: FakePlayer, position: Position) -> bool:
        """Break a block of the world "world", and return whether it was allowed."""
        with self._drive():
            return self._fake.break_block(self._acting_player(player), MAIN_WORLD, block_pos(position))

    def place_block(self, player: FakePlayer, position: Position, block: BlockSpec | str) -> bool:
        """Place a block in the world "world", and return whether it was allowed."""
        with self._drive():
            return self._fake.place_block(
                self._acting_player(player), MAIN_WORLD, block_pos(position), BlockSpec.parse(block)
            )

    def menu_of(self, player: FakePlayer) -> MenuSnapshot | None:
        """The menu that the player sees now."""
        window = self._fake.add_player(player).window
        return window.snapshot() if window else None

    def click_slot(self, player: FakePlayer, slot: int, *, button: str = "left", shift: bool = False) -> bool:
        """Click in the open menu, and return whether it was allowed."""
        with self._drive():
            return self._fake.click(self._acting_player(player), Click(slot, choice(Button, button, "a button"), shift))

    def dismiss_menu(self, player: FakePlayer) -> None:
        """Close the open menu, as the player."""
        with self._drive():
            self._fake.dismiss_menu(self._acting_player(player))

    def print_console(self, text: str) -> None:
        """Make the server print `text`, which fires `ConsoleLine` for each of its lines."""
        with self._drive():
            for line in text.splitlines():
                self._fake.fire(ConsoleLine(line))

    def tick(self, count: int = 1) -> None:
        """Let ticks pass and run their tasks. Workers finish first, so that every run is alike.

        `wall_clock()` moves along. A worker that takes more than 10 s fails the test.
        """
        with self._drive():
            self._finish_workers()
            self._fake.advance(whole(count, "a number of ticks", least=0), self._finish_workers)

    def skip_time(self, seconds: float) -> None:
        """Let that many seconds of game time pass, and run the tasks that fall due.

        `wall_clock()` moves along with them.
        """
        self.tick(ticks_in(seconds, "the time to skip"))

    def _check_feature(self, call: str, feature: Feature) -> None:
        self._fake.expect_feature(f"{call}()", feature)
        super()._check_feature(call, feature)

    def _online(self, player: Player) -> Profile:
        self._add_player(player)
        return super()._online(player)

    def _add_player(self, player: Player) -> Profile:
        return self._fake.add_player(player).profile if isinstance(player, FakePlayer) else profile_of(player)

    def _acting_player(self, player: FakePlayer) -> ServerPlayer:
        if not player.is_online():
            raise InvalidArgumentError(f"{player.name} is offline, and cannot act. Call join() first.")
        return self._fake.add_player(player)

    def _sender_profile(self, sender: FakePlayer | FakeConsole) -> Profile | None:
        if isinstance(sender, FakePlayer):
            return self._acting_player(sender).profile
        if isinstance(sender, FakeConsole):
            self._fake.console = sender
        elif sender is not self.console:
            raise InvalidArgumentError(f"expected a sender from Senders, not {sender!r}")
        return None

    @contextmanager
    def _as_main_thread(self) -> Iterator[None]:
        with self._fake.main_thread_lock:
            before = self._fake.main_thread, self._driving
            self._fake.main_thread, self._driving = threading.current_thread(), True
            try:
                yield
            finally:
                self._fake.main_thread, self._driving = before

    @contextmanager
    def _drive(self) -> Iterator[None]:
        with self._as_main_thread():
            yield
        self.verify()

    def _finish_workers(self) -> None:
        self._services.scheduler.finish_workers(WORKER_TIMEOUT)
        self._fake.collect_results()

    def _close(self, passing: BaseException | None) -> None:
        if not self._lifetime.ended:
            with self._as_main_thread():
                self._finish_workers()
                self._unload()
        shown = (passing, passing and passing.__cause__)
        self._fake.failures = [(what, error) for what, error in self._fake.failures if error not in shown]
        self.verify()

    def _subscriber_failed(self, failure: HandlerFailure) -> None:
        self._report(failure)
        if not self._driving:
            raise _as_test_failure(f"the subscriber {failure.source}", failure.error)


def _as_test_failure(what: str, error: BaseException) -> BaseException:
    if isinstance(error, UnconfiguredError | UnsupportedError | WrongThreadError):
        return error
    failure = AssertionError(f"{what} raised {type(error).__name__}: {error}")
    failure.__cause__ = error
    return failure
