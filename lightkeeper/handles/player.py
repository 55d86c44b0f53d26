"""A bot: its state on the server, and what a test can set."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Self
from uuid import UUID

from ..values.arguments import choice, finite, flag, several, whole
from ..values.errors import InvalidArgumentError
from ..values.geometry import Point, Vec3, place
from ..values.items import LAST_INVENTORY_SLOT, DataValue, InventorySnapshot, Item
from ..values.players import GameMode, PlayerSnapshot
from .connection import Connection
from .menu import MENU_TIMEOUT, Menu
from .packets import Packets
from .permissions import Permissions
from .player_actions import PlayerActions
from .world import World, require_material, world_name


class Player(PlayerActions):
    """A bot on the server. Methods read its live state, and raise PlayerUnavailableError once it has left."""

    def __init__(self, bot: Connection, unique_id: UUID) -> None:
        self._bot = bot
        self.name = bot.name
        self.unique_id = unique_id
        self.permissions = Permissions(bot)
        self.packets = Packets(bot)

    def __repr__(self) -> str:
        return f"<Player {self.name}>"

    def is_online(self) -> bool:
        return self._bot.is_online()

    def snapshot(self) -> PlayerSnapshot:
        """The bot's place, health, game mode, locale and flags, all read in one tick."""
        return self._bot.gateway.bots.snapshot(self.name)

    def position(self) -> Vec3:
        return self.snapshot().position

    def world(self) -> World:
        return self._bot.session.worlds._handle(self.snapshot().world)

    def health(self) -> float:
        return self.snapshot().health

    def game_mode(self) -> GameMode:
        return self.snapshot().game_mode

    def locale(self) -> str:
        return self.snapshot().locale

    def inventory(self) -> InventorySnapshot:
        return self._bot.gateway.bots.inventory(self.name)

    def menu(self) -> Menu | None:
        """The open menu, or None."""
        menu = Menu(self)
        return menu if menu.is_open() else None

    def wait_for_menu(self, timeout: float = MENU_TIMEOUT, *, title: str | None = None) -> Menu:
        """Wait until a menu is open, or one with exactly that `title`. Raises WaitTimeoutError."""
        menu = Menu(self)
        menu._wait_until_open(timeout, title)
        return menu

    def wait_ticks(self, count: int) -> Self:
        """The server's `wait_ticks`, for use in a chain."""
        self._bot.session.server.wait_ticks(count)
        return self

    def give(
        self,
        material: str | Item,
        amount: int = 1,
        *,
        name: str | None = None,
        lore: Iterable[str] | None = None,
        data: Mapping[str, DataValue] | None = None,
        damage: int | None = None,
        enchantments: Mapping[str, int] | None = None,
        slot: int | None = None,
    ) -> Self:
        """Add an item to the inventory, or with `slot` replace that slot. If it does not fit, that is an error."""
        details = (name, None if lore is None else several(lore, "lore"), damage, enchantments, data)
        if not isinstance(material, Item):
            item = Item(material, whole(amount, "an amount", least=1), *details)
        elif any(detail is not None for detail in details) or (amount != 1 and material.amount is not None):
            raise InvalidArgumentError(f"describe {material} in the Item or in the arguments of give(), not in both")
        else:
            item = replace(material, amount=material.amount or amount)
        if slot is not None:
            whole(slot, "an inventory slot", least=0, most=LAST_INVENTORY_SLOT)
        self._bot.gateway.bots.give(self.name, item, slot)
        return self

    def teleport(
        self, pos: Point, *, world: World | str | None = None, yaw: float | None = None, pitch: float | None = None
    ) -> Self:
        """Move the bot, and return once it has arrived. It keeps the world and the facing that are not given."""
        self._bot.gateway.bots.teleport(
            self.name,
            None if world is None else world_name(world),
            place(pos),
            None if yaw is None else finite(yaw, "a yaw in degrees", least=-360, most=360),
            None if pitch is None else finite(pitch, "a pitch in degrees", least=-90, most=90),
        )
        return self

    def set_op(self, op: bool = True) -> Self:
        self._bot.gateway.bots.set_op(self.name, flag(op, "op"))
        return self

    def set_game_mode(self, mode: GameMode | str) -> Self:
        self._bot.gateway.bots.set_game_mode(self.name, choice(GameMode, mode, "a game mode"))
        return self

    def set_health(self, health: float) -> Self:
        """Set the health, up to the bot's maximum. Zero kills it."""
        self._bot.gateway.bots.set_health(self.name, finite(health, "health", least=0))
        return self

    def remove(self) -> Self:
        """Leave as a player would, and wait until the server has seen it. Leaving twice is no error."""
        if not self._bot.fixtures.ended:
            self._bot.gateway.bots.remove(self.name)
        return self

    def rejoin(
        self, *, world: World | str | None = None, at: Point | None = None, timeout: float | None = None
    ) -> Self:
        """Leave if online, then log in again with the same name, permissions, locale and vulnerability.

        With no `world` or `at`, the server chooses the place, as it does for any returning player.
        """
        self._bot.rejoin(None if world is None else world_name(world), None if at is None else place(at), timeout)
        return self

    def _require_material(self, material_key: str) -> None:
        require_material(self._bot.session.gateway, material_key)
