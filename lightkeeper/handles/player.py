"""A bot: its state on the server, and what a test can set."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Self
from uuid import UUID

from ..values.arguments import choice, finite, flag, several, shown, whole
from ..values.comparisons import warn_if_set_by_assignment
from ..values.entities import EntitySnapshot
from ..values.errors import InvalidArgumentError
from ..values.geometry import Point, Vec3, place
from ..values.hands import Hand, entity_takes_empty_hand
from ..values.items import LAST_INVENTORY_SLOT, DataValue, InventorySnapshot, Item
from ..values.known_names import Registry
from ..values.menu_types import OWN_SCREEN
from ..values.players import GameMode, InteractionResult, PlayerSnapshot
from ..values.suspicion import warn
from ..values.truth import answer_without_brackets, warn_without_brackets
from .bot_context import BotContext
from .context import ServerUnderTest
from .known_names import suggesting
from .menu_actions import MENU_TIMEOUT, MenuActions
from .packets import Packets
from .permissions import Permissions
from .player_actions import PlayerActions
from .player_state import PlayerState
from .player_view import PlayerView
from .ticks import wait_ticks
from .world import World, world_name


@answer_without_brackets("is_open")
class Menu(MenuActions):
    """The window that a bot has open. It follows the player, so after a click it sees the next menu.

    Clicks, drags, typing and trading first wait up to 10 s for a menu to be open.
    """

    def __init__(self, player: "Player") -> None:
        self.player = player
        """The bot whose menu this is."""
        self._bot = player._bot


class JoinedPlayers(dict[tuple[ServerUnderTest, str], "Player"]):
    """One scope's bots, by their server and name."""


@answer_without_brackets("is_online")
@warn_without_brackets("position", "world", "health", "game_mode", "locale", "menu")
@warn_without_brackets("received_messages", "action_bars", "titles", "sounds", "boss_bars")
class Player(PlayerActions, PlayerState, PlayerView):
    """A bot on the server. Methods read its live state, and raise PlayerUnavailableError once it has left."""

    def __init__(self, bot: BotContext, unique_id: UUID) -> None:
        self._bot = bot
        self.name = bot.login
        """The name under which the bot logged in."""
        self.unique_id = unique_id
        """The UUID that the server gave the bot, which a plugin may choose at pre-login."""
        self.permissions = Permissions(bot)
        """Grants, revokes and reads the bot's permission nodes."""
        self.packets = Packets(bot)
        """The bot's raw packets."""
        bot.scope.state(JoinedPlayers)[bot.context.server, bot.name] = self

    if not TYPE_CHECKING:  # To a type checker, this method would allow any attribute.

        def __setattr__(self, name: str, value: object) -> None:
            warn_if_set_by_assignment(self, name)
            super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<Player {self.name}>"

    @property
    def uuid(self) -> UUID:
        """The bot's UUID. This is another name for `unique_id`, as entities have it."""
        return self.unique_id

    def is_online(self) -> bool:
        """Whether the bot is connected now. False once it has left or was kicked."""
        online = self._bot.is_online()
        self._bot.observer.noticed |= not online
        return online

    def snapshot(self) -> PlayerSnapshot:
        """The bot's place, health, food, experience, effects, game mode, locale and flags, all read in one tick."""
        return self._bot.gateway.bots.snapshot(self._bot.name)

    def position(self) -> Vec3:
        """Where the bot's feet are now."""
        return self.snapshot().position

    def world(self) -> World:
        """The world that the bot is in now."""
        return World(self._bot.context, self.snapshot().world)

    def health(self) -> float:
        """The bot's health now. A full bar is 20."""
        return self.snapshot().health

    def game_mode(self) -> GameMode:
        """The bot's game mode now."""
        return self.snapshot().game_mode

    def locale(self) -> str:
        """The locale that the server has for the bot, such as `en_us`."""
        return self.snapshot().locale

    def inventory(self) -> InventorySnapshot:
        """What the bot carries now, frozen. Call it again to see later changes."""
        return self._bot.gateway.bots.inventory(self._bot.name)

    def menu(self) -> Menu | None:
        """A live handle of the menu that the bot has open, or None if there is none."""
        menu = Menu(self)
        return menu if menu.is_open() else None

    def open_inventory(self) -> Menu:
        """Open the bot's own inventory screen, and return it as a menu to click in.

        Slot 0 is the crafting result, 1-4 the grid, 5-8 the armour from head to feet, 9-35 the storage, 36-44 the
        hotbar and 45 the off hand. As in the game, the server hears only of the clicks and the closing.
        """
        menu = Menu(self)
        if (shown_now := menu.snapshot()).open and shown_now.type != OWN_SCREEN:
            raise InvalidArgumentError(f'{self.name} has the menu "{shown_now.title}" open. Close it first.')
        if self.game_mode() is GameMode.CREATIVE:
            raise InvalidArgumentError(
                f"{self.name} is in creative mode, whose inventory screen sends no clicks. Change its game mode."
            )
        self._bot.gateway.menus.open_inventory(self._bot.name)
        return menu

    def wait_for_menu(self, timeout: float = MENU_TIMEOUT, *, title: str | None = None) -> Menu:
        """Wait until a menu is open, or one with exactly that `title`. Raises WaitTimeoutError."""
        menu = Menu(self)
        menu._wait_until_open(timeout, title)
        return menu

    def wait_ticks(self, count: int) -> Self:
        """Let `count` ticks pass on the server, and return this player for a chain."""
        wait_ticks(self._bot.context, count)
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
        """Add an item to the inventory, or with `slot` replace that slot. If it does not fit, that is an error.

        An `Item` can stand for the material and its details.
        """
        details = (name, None if lore is None else several(lore, "lore"), damage, enchantments, data)
        if not isinstance(material, Item):
            item = Item(material, whole(amount, "an amount", least=1), *details)
        elif any(detail is not None for detail in details) or (amount != 1 and material.amount is not None):
            raise InvalidArgumentError(f"describe {material} in the Item or in the arguments of give(), not in both")
        else:
            item = replace(material, amount=material.amount or amount)
        if slot is not None:
            whole(slot, "an inventory slot", least=0, most=LAST_INVENTORY_SLOT)
        enchantments_named = [(Registry.ENCHANTMENT, each) for each in item.enchantments or ()]
        with suggesting((Registry.ITEM, item.material_key), *enchantments_named):
            self._bot.gateway.bots.give(self._bot.name, item, slot)
        return self

    def teleport(
        self, pos: Point, *, world: World | str | None = None, yaw: float | None = None, pitch: float | None = None
    ) -> Self:
        """Move the bot, and return once it has arrived. It keeps the world and the facing that are not given."""
        self._bot.gateway.bots.teleport(
            self._bot.name,
            None if world is None else world_name(world),
            place(pos),
            None if yaw is None else finite(yaw, "a yaw in degrees", least=-360, most=360),
            None if pitch is None else finite(pitch, "a pitch in degrees", least=-90, most=90),
        )
        return self

    def click_entity(
        self, entity: "EntitySnapshot | Player | UUID", *, hand: Hand | str | None = None
    ) -> InteractionResult | None:
        """Right-click an entity or another player with `main_hand`, `off_hand` or `both`.

        With no `hand` it is the main hand. Under `strict`, an empty main hand is followed by the off hand, as in the
        game, unless the entity is one that a click uses, such as a boat or a villager.
        """
        target, actions = self._target(entity), self._bot.gateway.actions
        hands = self._hands(hand, lambda: entity_takes_empty_hand(actions.entity_type(self._bot.name, target) or ""))
        return actions.click_entity(self._bot.name, target, hands)

    def can_see(self, entity: "EntitySnapshot | Player | UUID") -> bool:
        """Whether this player's client has an entity or another player: it is in range, and not hidden from this one.

        A potion of invisibility does not change this. For that, read `is_invisible` from `visible_entities()`.
        """
        return self._bot.gateway.view.can_see(self._bot.name, self._target(entity))

    def attack(self, entity: "EntitySnapshot | Player | UUID") -> InteractionResult | None:
        """Hit an entity or another player once. A bot can be hurt only if it joined with `vulnerable=True`.

        An attack on any other bot gives a LightkeeperWarning.
        """
        target, gateway = self._target(entity), self._bot.gateway
        victim = self._bot.context.server.invulnerable_bots.get(target)
        if victim and gateway.bots.is_online(victim) and gateway.bots.snapshot(victim).is_invulnerable:
            warn(f"{victim} is invulnerable, so no attack can hurt it. Join it with vulnerable=True.")
        return gateway.actions.attack(self._bot.name, target)

    def set_op(self, op: bool = True) -> Self:
        """Make the bot an operator, or with False an ordinary player."""
        self._bot.gateway.bots.set_op(self._bot.name, flag(op, "op"))
        self._bot.joins_as_op &= op
        return self

    def set_game_mode(self, mode: GameMode | str) -> Self:
        """Put the bot in `survival`, `creative`, `adventure` or `spectator` mode."""
        self._bot.gateway.bots.set_game_mode(self._bot.name, choice(GameMode, mode, "a game mode"))
        return self

    def set_health(self, health: float) -> Self:
        """Set the health, up to the bot's maximum. Zero kills it."""
        self._bot.gateway.bots.set_health(self._bot.name, finite(health, "health", least=0))
        return self

    def remove(self) -> Self:
        """Leave as a player would, and wait until the server has seen it. Leaving twice is no error."""
        if not self._bot.scope.ended:
            self._bot.gateway.bots.remove(self._bot.name)
        return self

    def rejoin(
        self, *, world: World | str | None = None, at: Point | None = None, timeout: float | None = None
    ) -> Self:
        """Leave if online, then log in again with the same name, permissions, locale and vulnerability.

        With no `world` or `at`, the server chooses the place, as it does for any returning player. It also works after
        a kick or a restart. What the bot has received starts empty again.
        """
        target = None if world is None else world_name(world)
        self.unique_id = self._bot.rejoin(target, None if at is None else place(at), timeout)
        return self

    def _target(self, entity: object) -> UUID:
        if isinstance(entity, Player):
            entity._bot.require_current()
            entity = entity.unique_id
        elif isinstance(entity, EntitySnapshot):
            entity = entity.uuid
        if not isinstance(entity, UUID):
            raise InvalidArgumentError(f"a target must be an entity snapshot, a player or a UUID, not {shown(entity)}")
        if entity == self.unique_id:
            raise InvalidArgumentError(f"a target must be another entity, not {self._bot.name} itself")
        return entity

    def _label(self) -> str:
        return self._bot.name
