"""The host behind a fake platform: it gives the configured answers, refuses other calls, and records everything."""

import logging
import threading
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import NamedTuple

from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.port import Feature, Player
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.server import TICKS_PER_SECOND

from .errors import UnconfiguredError
from .fake_host import KIND, FakeHost, ServerPlayer
from .plugins import FakePlugin
from .senders import FakePlayer


class DispatchedCommand(NamedTuple):
    """A command that plugin code ran as a player. It has no slash."""

    sender: Player
    command: str


class ActionBarSend(NamedTuple):
    """An action bar that plugin code sent, as plain text."""

    player: Player
    text: str


@dataclass(frozen=True)
class PlatformSetup:
    """What a builder was told. None is something that it was not told."""

    strict: bool
    name: str = KIND
    players: tuple[FakePlayer, ...] | None = None
    plugins: frozenset[str] | None = None
    papi: bool | None = None
    features: Mapping[Feature, bool] = field(default_factory=dict)
    inline: bool = False
    commands: bool = False
    replies: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    shutdowns: bool = False
    folder: Path | None = None
    complete: bool = False
    """Whether to give the plugin a temporary folder, and to identify no object as a plugin, without being told."""
    extractor: FakePlugin | None = None


# The fake needs no answer from the test to do these faithfully.
_BUILT_IN = {Feature.CANCELLING: True, Feature.COMPLETION: True, Feature.WALL_CLOCK: True}
_BUILDER_CALLS = {Feature.ACTION_BARS: ".action_bar_supported(True)", Feature.PLAYER_COMMANDS: ".capturing_commands()"}


class RecordingHost(FakeHost):
    """Its main thread is the one that made it, or the one that is driving it."""

    def __init__(self, setup: PlatformSetup) -> None:
        super().__init__()
        self.name = setup.name
        self.setup = setup
        self.main_thread = threading.current_thread()
        self.main_thread_lock = threading.RLock()
        self.knows_players = setup.players is not None
        self.failures: list[tuple[str, BaseException]] = []
        self.registration_order: list[str] = []
        self.unregistered_labels: list[str] = []
        self.console_commands: list[str] = []
        self.sender_commands: list[DispatchedCommand] = []
        self.action_bars: list[ActionBarSend] = []
        self.log_records: list[logging.LogRecord] = []
        self.shutdown_reasons: list[str] = []
        implied = {Feature.PLAYER_COMMANDS: setup.commands, Feature.CONSOLE: bool(setup.replies)}
        self._features = {**_BUILT_IN, **{each: True for each, told in implied.items() if told}, **setup.features}
        for player in setup.players or ():
            self.add_player(player)

    def add_player(self, player: FakePlayer) -> ServerPlayer:
        """Take a player that the test has shown us as one of this server's."""
        if not isinstance(player, FakePlayer):
            raise InvalidArgumentError(f"expected a Senders.player(name), not {player!r}")
        member = self.players.setdefault(player.unique_id, ServerPlayer(player))
        member.player = player
        return member

    def expect(self, configured: bool, call: str, builder_call: str) -> None:
        """Refuse `call` if this double is strict and was not told how to answer it."""
        if self.setup.strict and not configured:
            message = f"the plugin called platform.{call}, which this strict double was not told about."
            self.services.guard.refuse(UnconfiguredError(f"{message}\n  Add {builder_call} to the builder."))

    def expect_feature(self, call: str, feature: Feature) -> None:
        self.expect(feature in self._features, call, _BUILDER_CALLS.get(feature, f".supporting({feature})"))

    def reset(self) -> None:
        self.registration_order.clear()
        self.unregistered_labels.clear()
        self.console_commands.clear()
        self.sender_commands.clear()
        self.action_bars.clear()
        self.log_records.clear()
        self.shutdown_reasons.clear()
        self.console.clear_messages()

    def supports(self, feature: Feature) -> bool:
        self.expect_feature(f"supports({feature})", feature)
        return self._features.get(feature, True)

    def clock_offset(self) -> timedelta:
        return timedelta(seconds=self.current_tick() / TICKS_PER_SECOND)

    def is_main_thread(self) -> bool:
        return threading.current_thread() is self.main_thread

    def log(self, record: logging.LogRecord) -> None:
        record.message = record.getMessage()  # Now, because its arguments may change.
        self.log_records.append(record)

    def report_failure(self, what: str, error: BaseException) -> None:
        self.failures.append((what, error))

    def data_folder(self, plugin: str) -> Path:
        folder = self.setup.folder or (self.setup.extractor and self.setup.extractor.data_folder)
        self.expect(folder is not None or self.setup.complete, "data_folder", ".data_folder(path)")
        return folder or self._scratch

    def has_plugin(self, name: str) -> bool:
        if name == "PlaceholderAPI" and self.setup.papi is not None:
            return self.setup.papi
        self.expect(self.setup.plugins is not None, "is_plugin_loaded()", ".plugins_loaded(...)")
        return name in (self.setup.plugins or ())

    def shutdown(self, reason: str) -> None:
        self.expect(self.setup.shutdowns, "shutdown()", ".recording_shutdowns()")
        self.shutdown_reasons.append(reason)

    def add_command(self, name: str, permission: str | None) -> None:
        self.registration_order.append(name)

    def remove_command(self, name: str) -> None:
        self.unregistered_labels.append(name)

    def run_command(self, sender: Profile | None, line: str) -> None:
        if sender is None:
            self.expect(self.setup.commands, "run_console_command()", ".capturing_commands()")
            self.console_commands.append(line)
        else:
            self.sender_commands.append(DispatchedCommand(self.wrap(sender), line))
        super().run_command(sender, line)

    def query_command(self, line: str) -> list[str]:
        self.console_commands.append(line)
        return super().query_command(line)

    def query_host_command(self, line: str) -> list[str]:
        known = line in self.setup.replies or self.setup.complete
        self.expect(known, f"query_console({line!r})", f".console_reply({line!r}, ...)")
        return list(self.setup.replies.get(line, (f"Unknown command: {line}",)))

    @cached_property
    def _scratch(self) -> Path:
        folder = mkdtemp(prefix="lightkeeper-")
        weakref.finalize(self, rmtree, folder, ignore_errors=True)
        return Path(folder)
