"""Bots: their state on the server, what they do, and what they see.

Asking about a bot that is disconnected or removed raises PlayerUnavailableError, and so does an action by a dead one.
"""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Protocol
from uuid import UUID

from ..values.chat import ChatComponentSnapshot
from ..values.geometry import BlockPos, Face, Vec3
from ..values.hands import Hand
from ..values.items import InventorySnapshot, Item
from ..values.players import (
    BotSpec,
    DropResult,
    Effect,
    GameMode,
    HotbarSource,
    InteractionResult,
    PlayerSnapshot,
    StateChange,
)
from ..values.screen import BossBar, Packet, Sidebar, Sound, Title


class BotsPort(Protocol):
    """Joining and leaving, and what the server sets or knows about a bot."""

    def join(self, specs: Sequence[BotSpec], timeout: float | None = None) -> list[UUID]:
        """Log all of them in at once. If one fails, none stays. Returns the UUIDs that the server gave them.

        A name that is online, in any letter case, is refused unless the spec asks for a second login.

        Raises BotJoinDeniedError or BotJoinTimeoutError. With no `timeout`, the settings give it.
        """

    def remove(self, name: str) -> None:
        """Leave as a player would, and wait until the server has seen it. One that has left is no error."""

    def forget(self, names: Sequence[str]) -> None:
        """Remove these bots, and delete what the game itself saved about them. Works while the server is down."""

    def is_online(self, name: str) -> bool: ...

    def together(self) -> AbstractContextManager[None]:
        """Hold back the actions inside, then have the server handle them in one tick, with one barrier.

        An action has no result yet. The handles never nest this, and ask for no completion or walk inside it.
        """

    def snapshot(self, name: str) -> PlayerSnapshot: ...
    def inventory(self, name: str) -> InventorySnapshot: ...

    def give(self, name: str, item: Item, slot: int | None) -> None:
        """Add an item, or with `slot` replace that slot. If it does not fit, nothing is given and that is an error."""

    def teleport(self, name: str, world: str | None, to: Vec3, yaw: float | None, pitch: float | None) -> None:
        """Return once the bot has arrived. None keeps what the bot has. A refusal by a plugin is an error."""

    def set_permission(self, name: str, node: str, value: bool | None) -> None:
        """Grant, revoke, or with None unset."""

    def has_permission(self, name: str, node: str) -> bool: ...
    def set_op(self, name: str, op: bool) -> None: ...
    def set_game_mode(self, name: str, mode: GameMode) -> None: ...

    def set_health(self, name: str, health: float) -> None:
        """Clamped to the bot's maximum. Zero kills."""

    def set_state(self, name: str, change: StateChange) -> None: ...

    def set_effect(self, name: str, key: str, effect: Effect | None) -> None:
        """Replace a potion effect, or with None remove it."""


class ActionsPort(Protocol):
    """What a bot does as a player. A target out of reach is an InvalidArgumentError that gives the distance.

    An InteractionResult or DropResult is None inside `together()`.
    """

    def chat(self, name: str, message: str) -> None: ...

    def execute_command(self, name: str, command: str) -> None:
        """The command is given without its slash."""

    def tab_complete(self, name: str, line: str) -> list[str]:
        """What a player would be offered for the last word of `line`, which starts with a slash."""

    def select_hotbar_slot(self, name: str, slot: int) -> None: ...
    def sneak(self, name: str, sneaking: bool) -> None: ...

    def walk_to(self, name: str, to: Vec3) -> None:
        """Walk in a straight line at a player's pace, and stop where the server sets the bot back."""

    def fall(self, name: str) -> None:
        """Fall straight down to the ground, or into the void, and stop where the server sets the bot back."""

    def respawn(self, name: str) -> None: ...

    def place_block(self, name: str, source: HotbarSource, pos: BlockPos) -> InteractionResult | None: ...

    def break_block(self, name: str, pos: BlockPos) -> InteractionResult | None: ...
    def left_click_block(self, name: str, pos: BlockPos, face: Face) -> InteractionResult | None: ...
    def right_click_block(
        self, name: str, pos: BlockPos, face: Face, hands: Sequence[Hand]
    ) -> InteractionResult | None: ...
    def use_item(self, name: str, hand: Hand) -> InteractionResult | None: ...
    def release_item(self, name: str) -> None: ...
    def swap_hands(self, name: str) -> None: ...

    def entity_type(self, name: str, entity: UUID) -> str | None:
        """The type of an entity that the bot could aim at, or None if there is no such entity."""

    def click_entity(self, name: str, entity: UUID, hands: Sequence[Hand]) -> InteractionResult | None: ...
    def attack(self, name: str, entity: UUID) -> InteractionResult | None: ...
    def drop_main_hand_item(self, name: str, whole_stack: bool) -> DropResult | None: ...

    def write_sign(self, name: str, lines: Sequence[str]) -> None:
        """Fill in the sign editor that the server has opened, with up to four lines."""

    def answer_dialog(self, name: str, button: str, answers: Mapping[str, str | float | bool]) -> None: ...
    def register_channel(self, name: str, channel: str) -> None: ...
    def send_plugin_message(self, name: str, channel: str, data: bytes) -> None: ...
    def send_packet(self, name: str, packet: str | int, data: bytes) -> None: ...


class ScreenPort(Protocol):
    """What a bot has received, oldest first. Readable while it is dead or disconnected, but not once it is removed."""

    def chat_components(self, name: str) -> list[ChatComponentSnapshot]: ...
    def action_bars(self, name: str) -> list[ChatComponentSnapshot]: ...
    def titles(self, name: str) -> list[Title]: ...
    def sounds(self, name: str) -> list[Sound]: ...

    def clear(self, name: str) -> None:
        """Forget the chat, action bars, titles, sounds, plugin messages and velocity so far."""

    def boss_bars(self, name: str) -> list[BossBar]:
        """Those on screen now."""

    def sidebar(self, name: str) -> Sidebar | None: ...
    def packets(self, name: str) -> list[Packet]: ...
    def clear_packets(self, name: str) -> None: ...
