"""The fake server's bots: their state, and what they have received."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any
from uuid import UUID

from lightkeeper.plugin.events import PlayerJoined, PlayerQuit
from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.geometry import Vec3
from lightkeeper.values.items import InventorySnapshot, Item
from lightkeeper.values.players import BotSpec, GameMode, PlayerSnapshot, StateChange

from ..fake_host import refusing, unsupported
from ..flat_world import MAIN_WORLD
from ..materials import one_stack_of, stack_of
from ..senders import Senders
from .host import FakeBot
from .server import FakeServer

_FULL_HEALTH = 20.0


class FakeBots:
    """See `BotsPort`. As on the default server, being an operator grants no permission."""

    def __init__(self, server: FakeServer) -> None:
        self._server = server

    def join(self, specs: Sequence[BotSpec], timeout: float | None = None) -> list[UUID]:
        host = self._server.host
        taken = {profile.name.lower() for profile in host.online_players()}
        for spec in specs:
            if spec.second_login or spec.address or spec.channels:
                raise unsupported("second logins, source addresses and plugin channels")
            if spec.name.lower() in taken:
                raise InvalidArgumentError(f"{spec.name} is online already. Choose another name, or leave it out.")
            taken.add(spec.name.lower())
        bots = [self._new_bot(spec) for spec in specs]

        def arrive(join: Callable[[FakeBot], None]) -> None:
            for bot in bots:
                self._server.bots[bot.player.name] = bot
                join(bot)

        try:
            host.refuse_in_handler()
            if host.can_skip_plugins(PlayerJoined):
                arrive(host.admit)
                self._server.settle_without_plugins()
            else:
                self._server.change(lambda: arrive(host.join))
        except BaseException:
            for bot in bots:
                bot.player.online(False)
            raise
        return [bot.player.unique_id for bot in bots]

    def remove(self, name: str) -> None:
        self._leave([name])

    def forget(self, names: Sequence[str]) -> None:
        try:
            self._leave(names)
        finally:
            for name in names:
                if (bot := self._server.bots.pop(name, None)) and self._server.is_running():
                    self._server.host.players.pop(bot.player.unique_id, None)

    def is_online(self, name: str) -> bool:
        return name in self._server.bots and self._server.bots[name].player.is_online()

    def together(self) -> AbstractContextManager[None]:
        return self._server.together()

    def snapshot(self, name: str) -> PlayerSnapshot:
        return self._server.bot(name).state

    def inventory(self, name: str) -> InventorySnapshot:
        inventory = self._server.bot(name).inventory
        return InventorySnapshot(tuple(inventory.items()), inventory.held_slot)

    def give(self, name: str, item: Item, slot: int | None) -> None:
        inventory = self._server.bot(name).inventory
        if slot is not None:
            inventory.stacks[slot] = one_stack_of(item)
        elif not inventory.give(stack_of(item)):
            raise InvalidArgumentError(f"{item.amount or 1} {item.material_key} do not fit in the inventory of {name}")
        self._server.settle()

    def teleport(self, name: str, world: str | None, to: Vec3, yaw: float | None, pitch: float | None) -> None:
        given = {"world": world and self._server.host.world(world).state.name, "yaw": yaw, "pitch": pitch}
        self._set(name, position=to, **{field: value for field, value in given.items() if value is not None})

    def set_permission(self, name: str, node: str, value: bool | None) -> None:
        player = self._server.bot(name).player
        (player.grant if value else player.revoke)(node)
        self._server.settle()

    def has_permission(self, name: str, node: str) -> bool:
        return self._server.bot(name).player.has_permission(node)

    def set_op(self, name: str, op: bool) -> None:
        self._set(name, is_op=op)

    def set_game_mode(self, name: str, mode: GameMode) -> None:
        protected = mode in (GameMode.CREATIVE, GameMode.SPECTATOR) or not self._server.bot(name).vulnerable
        can_fly = mode in (GameMode.CREATIVE, GameMode.SPECTATOR)
        flying = mode is GameMode.SPECTATOR or (can_fly and self._server.bot(name).state.is_flying)
        self._set(name, game_mode=mode, is_invulnerable=protected, can_fly=can_fly, is_flying=flying)

    def set_health(self, name: str, health: float) -> None:
        if health <= 0:
            raise unsupported("death")
        self._set(name, health=min(health, _FULL_HEALTH))

    def set_state(self, name: str, change: StateChange) -> None:
        if change.velocity is not None:
            raise unsupported("velocity")
        self._set(name, **{field: value for field, value in vars(change).items() if value is not None})

    set_effect = refusing("potion effects")

    def _set(self, name: str, **changes: Any) -> None:
        bot = self._server.bot(name)
        bot.state = replace(bot.state, **changes)
        self._server.settle()

    def _new_bot(self, spec: BotSpec) -> FakeBot:
        world = self._server.host.world(spec.world or MAIN_WORLD).state
        player = Senders.player(spec.name, locale=spec.locale).grant(*spec.permissions)
        state = PlayerSnapshot(
            name=spec.name,
            world=world.name,
            position=spec.at or world.spawn,
            yaw=0.0,
            pitch=0.0,
            health=min(spec.health or _FULL_HEALTH, _FULL_HEALTH),
            game_mode=GameMode.SURVIVAL,
            locale=player.locale(),
            is_op=spec.op,
            is_sneaking=False,
            is_invulnerable=not spec.vulnerable,
            is_dead=False,
        )
        return FakeBot(player, state=state, vulnerable=spec.vulnerable)

    def _leave(self, names: Sequence[str]) -> None:
        if self._server.is_running():
            self._server.host.refuse_in_handler()
        bots = [self._server.bots[name] for name in names if name in self._server.bots]
        for bot in bots:
            bot.removed = True
        if online := [bot for bot in bots if bot.player.is_online()]:
            host = self._server.host

            def depart() -> None:
                for bot in online:
                    host.quit(bot)

            if host.can_skip_plugins(PlayerQuit) and not any(bot.window for bot in online):
                for bot in online:
                    bot.player.online(False)
                self._server.settle_without_plugins()
            else:
                self._server.change(depart)


class FakeScreen:
    """See `ScreenPort`."""

    def __init__(self, server: FakeServer) -> None:
        self._server = server

    def chat_components(self, name: str) -> list[ChatComponentSnapshot]:
        return list(self._server.known_bot(name).player.chat_components)

    def action_bars(self, name: str) -> list[ChatComponentSnapshot]:
        return list(self._server.known_bot(name).action_bars)

    def clear(self, name: str) -> None:
        bot = self._server.known_bot(name)
        bot.player.clear_messages()
        bot.action_bars.clear()

    titles = sounds = boss_bars = sidebar = refusing("titles, sounds, boss bars and the sidebar")
    packets = clear_packets = refusing("packets")
