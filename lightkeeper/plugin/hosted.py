"""The one implementation of `Platform`. It checks each call, and leaves to a `Host` what servers do differently."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from lightkeeper.plugin import events
from lightkeeper.plugin.callbacks import Lifetime, Undo, check_callable, name_of
from lightkeeper.plugin.host import Host, Profile, has_feature
from lightkeeper.plugin.menus import Menu
from lightkeeper.plugin.players import Location
from lightkeeper.plugin.port import Feature, Platform, PluginInfo
from lightkeeper.plugin.registries import RegisteredCommand
from lightkeeper.plugin.text import Text, message_to_player
from lightkeeper.values.arguments import finite, text, whole
from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError
from lightkeeper.values.geometry import Point, Position, block_pos, place
from lightkeeper.values.items import Item, ItemSnapshot, as_item
from lightkeeper.values.server import TICKS_PER_SECOND

if TYPE_CHECKING:
    from pathlib import Path

    from lightkeeper.plugin.bus import EventBus
    from lightkeeper.plugin.port import (
        CompleteCommand,
        E,
        Player,
        Registration,
        RunCommand,
        Sender,
        T,
    )
    from lightkeeper.plugin.services import PluginServices

STORAGE_SLOTS = 36

_EVENT_FEATURES: dict[type[events.Event], Feature] = {
    events.BlockBroken: Feature.BLOCKS,
    events.BlockPlaced: Feature.BLOCKS,
    events.ConsoleLine: Feature.CONSOLE,
    events.MenuOpened: Feature.MENUS,
    events.MenuClicked: Feature.MENUS,
    events.MenuClosed: Feature.MENUS,
}


class HostedPlatform(Platform):
    """One plugin's view of its host. Each method inherits its docstring from `Platform`."""

    def __init__(self, services: PluginServices, plugin_name: str) -> None:
        self._services = services
        self._host = services.host
        self._guard = services.guard
        self._plugin_name = plugin_name
        self._lifetime = Lifetime()
        self._unload_callbacks: dict[object, Callable[[], object]] = {}

    @property
    def name(self) -> str:
        return self._host.name

    @property
    def console(self) -> Sender:
        return self._services.console

    @cached_property
    def logger(self) -> logging.Logger:
        # Not from getLogger(), which would keep it, and its host, for the life of the process.
        logger = logging.Logger(self._plugin_name, logging.INFO)
        logger.addHandler(_HostLog(self._host))
        return logger

    @property
    def data_folder(self) -> Path:
        return self._folder_of(self._plugin_name)

    @property
    def events(self) -> EventBus:
        return self._services.bus

    def supports(self, feature: Feature) -> bool:
        return has_feature(self._host, feature)

    def online_players(self) -> list[Player]:
        return [self._services.player(profile) for profile in self._host.online_players()]

    def player(self, name: str) -> Player | None:
        return next((each for each in self.online_players() if each.name.lower() == name.lower()), None)

    def action_bar(self, player: Player, *parts: str | Text) -> None:
        self._check_write("action_bar", Feature.ACTION_BARS)
        self._host.action_bar(profile_of(player), message_to_player(parts))

    def on(self, event_type: type[E], handler: Callable[[E], object]) -> Registration:
        self._check_write("on", _EVENT_FEATURES.get(event_type))
        return self._services.bus.subscribe(event_type, handler, owner=self)

    def on_unload(self, callback: Callable[[], object]) -> Registration:
        self._check_write("on_unload")
        check_callable(callback, "an unload callback")
        token = object()
        self._unload_callbacks[token] = callback
        return Undo(lambda: self._unload_callbacks.pop(token, None))

    def register_command(
        self, name: str, run: RunCommand, *, complete: CompleteCommand | None = None, permission: str | None = None
    ) -> Registration:
        self._check_write("register_command")
        command = RegisteredCommand(name, run, complete, permission)
        return self._lifetime.bind(self._services.commands.register(command).cancel)

    def run_console_command(self, line: str) -> None:
        self._check_write("run_console_command")
        self._host.run_command(None, _command_line(line))

    def query_console(self, line: str, then: Callable[[list[str]], object]) -> None:
        self._check_write("query_console", Feature.CONSOLE)
        check_callable(then, "`then`")
        command = _command_line(line)

        def query_console() -> None:
            self._guard.attempt(f"the reply handler {name_of(then)}", then, self._host.query_command(command))

        self._services.scheduler.schedule(self._lifetime, query_console, 0, None)

    def run_player_command(self, player: Player, line: str) -> None:
        self._check_write("run_player_command", Feature.PLAYER_COMMANDS)
        self._host.run_command(self._online(player), _command_line(line))

    def is_main_thread(self) -> bool:
        return self._host.is_main_thread()

    def now(self) -> float:
        return self._host.current_tick() / TICKS_PER_SECOND

    def wall_clock(self) -> datetime:
        self._check_feature("wall_clock", Feature.WALL_CLOCK)
        return datetime.now(UTC) + self._host.clock_offset()

    def schedule(self, task: Callable[[], object], *, delay: float = 0, every: float | None = None) -> Registration:
        return self._services.scheduler.schedule(self._lifetime, task, delay, every)

    def run_async(self, work: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        self._services.scheduler.run_async(self._lifetime, work, then)

    def register_placeholder(self, name: str, resolve: Callable[[Player | None], object]) -> Registration:
        self._check_write("register_placeholder")
        return self._lifetime.bind(self._services.placeholders.register(name, resolve).cancel)

    def expand_placeholders(self, text: str, player: Player | None = None) -> str:
        return self._services.placeholders.expand(text, player)

    def is_plugin_loaded(self, name: str) -> bool:
        return name in self._services.plugins or self._host.has_plugin(name)

    def identify(self, plugin: object) -> PluginInfo:
        for name, loaded in list(self._services.plugins.items()):
            if loaded is plugin:
                return PluginInfo(name, self._folder_of(name))
        raise not_a_plugin(plugin)

    def shutdown(self, reason: str) -> None:
        self._check_write("shutdown")
        self._host.shutdown(reason)

    def block_at(self, world: str, position: Position) -> BlockStateSnapshot:
        self._check_feature("block_at", Feature.BLOCKS)
        return self._host.block_at(world, block_pos(position))

    def set_block_at(self, world: str, position: Position, block: BlockSpec | str) -> None:
        self._check_write("set_block_at", Feature.BLOCKS)
        self._host.set_block_at(world, block_pos(position), BlockSpec.parse(block))

    def location(self, player: Player) -> Location:
        self._check_feature("location", Feature.POSITIONS)
        return self._host.player_location(self._online(player))

    def teleport(self, player: Player, to: Location | Point, *, world: str | None = None) -> None:
        self._check_write("teleport", Feature.POSITIONS)
        profile = self._online(player)
        if not isinstance(to, Location):
            to = replace(self._host.player_location(profile), position=place(to))
        checked = Location(
            text(to.world if world is None else world, "a world's name"),
            place(to.position),
            finite(to.yaw, "a yaw in degrees"),
            finite(to.pitch, "a pitch in degrees", least=-90, most=90),
        )
        self._host.teleport_player(profile, checked)

    def inventory(self, player: Player) -> list[ItemSnapshot]:
        self._check_feature("inventory", Feature.INVENTORIES)
        return self._host.inventory(self._online(player))

    def give(self, player: Player, item: Item | str) -> bool:
        self._check_write("give", Feature.INVENTORIES)
        return self._host.give(self._online(player), as_item(item))

    def set_item(self, player: Player, slot: int, item: Item | str | None) -> None:
        self._check_write("set_item", Feature.INVENTORIES)
        whole(slot, "a slot", least=0, most=STORAGE_SLOTS - 1)
        self._host.set_item(self._online(player), slot, None if item is None else as_item(item))

    def open_menu(self, player: Player, menu: Menu) -> None:
        self._check_write("open_menu", Feature.MENUS)
        if not isinstance(menu, Menu):
            raise InvalidArgumentError(f"expected a lightkeeper.plugin.Menu, not {menu!r}")
        self._services.open_menu(self._lifetime, self._online(player), menu)

    def close_menu(self, player: Player) -> None:
        self._check_write("close_menu", Feature.MENUS)
        self._services.close_menu(profile_of(player))

    def _unload(self) -> None:
        if self._lifetime.ended:
            return
        self._services.close_menus_of(self._lifetime)
        while self._unload_callbacks:
            _, callback = self._unload_callbacks.popitem()
            self._guard.attempt(f"the unload callback {name_of(callback)}", callback)
        self._lifetime.end()
        self._services.bus.unsubscribe_all(self)
        self._services.plugins.pop(self._plugin_name, None)
        if not self._services.plugins:
            self._services.bus.clear()  # What was added through `events` may have named no owner.

    def _check_write(self, call: str, feature: Feature | None = None) -> None:
        if self._lifetime.ended:
            raise LightkeeperError(f"platform.{call}() was called after its plugin unloaded. Stop in on_unload().")
        self._guard.check_thread(f"platform.{call}")
        if feature is not None:
            self._check_feature(call, feature)

    def _check_feature(self, call: str, feature: Feature) -> None:
        self._guard.check_feature(f"platform.{call}", feature)

    def _online(self, player: Player) -> Profile:
        profile = profile_of(player)
        if not self._host.is_online(profile):
            raise InvalidArgumentError(f"{profile.name} is not online. Ask player.is_online() first.")
        return profile

    def _folder_of(self, plugin_name: str) -> Path:
        folder = self._host.data_folder(plugin_name)
        folder.mkdir(parents=True, exist_ok=True)
        return folder


class _HostLog(logging.Handler):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host

    def emit(self, record: logging.LogRecord) -> None:
        self._host.log(record)


def profile_of(player: Player) -> Profile:
    """Who `player` is. The console, or a mere name, is refused."""
    if getattr(player, "unique_id", None) is None:
        raise InvalidArgumentError(f"expected a player, not {getattr(player, 'name', player)!r}")
    return Profile(player.name, player.unique_id)


def not_a_plugin(stray: object) -> InvalidArgumentError:
    """The refusal of `Platform.identify`."""
    return InvalidArgumentError(f"{name_of(stray)} is not a loaded plugin. Pass the very object that was loaded.")


def _command_line(line: str) -> str:
    bare = line.strip().removeprefix("/")
    # On a console, a line break would start a second command.
    if not bare or re.search(r"[\x00-\x1f\x7f\x85\u2028\u2029]", bare):
        raise InvalidArgumentError(f"a command is one line of text, with no control characters, not {line!r}")
    return bare
