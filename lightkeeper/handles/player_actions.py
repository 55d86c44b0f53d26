"""The part of a player that does what a person at a client could do."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Self

from ..scope import current_scope
from ..values.arguments import choice, flag, key, several, shown, text, whole
from ..values.chat import ChatComponentSnapshot
from ..values.errors import InvalidArgumentError
from ..values.geometry import Face, Point, Position, block_pos, place
from ..values.hands import Hand, block_takes_empty_hand
from ..values.known_names import Registry, known_keys, warn_if_near_miss
from ..values.players import DropResult, HotbarSource, InteractionResult
from ..values.source import users_line
from ..values.suspicion import is_strict, warn
from ..values.typed import SIGN_LIMIT, SIGN_LINES, typed
from . import inputs
from .player_screen import PlayerScreen
from .steps import Steps

_HOTBAR_SLOTS = 9


class PlayerActions(PlayerScreen):
    """Each action returns once the server has handled it and every bot has received what it caused.

    A target out of reach is an InvalidArgumentError. A result is None only inside `bots.together()`.
    """

    def execute_command(self, command: str, *, allow_unknown: bool = False) -> Self:
        """Send a command. The leading slash is optional.

        One that the server does not know is still sent, but gives a LightkeeperWarning unless `allow_unknown` is set.
        """
        line, gateway, server = inputs.player_command(command), self._bot.gateway, self._bot.context.server
        known = flag(allow_unknown, "allow_unknown") or server.known_names.has_command(line)
        gateway.actions.execute_command(self._bot.name, line)
        if not known:
            # The server is asked again afterwards, because a plugin's listener may have taken the command.
            check = partial(server.known_names.warn_if_unknown_command, line, users_line())
            if server.is_together:
                current_scope().check_at_end(check)
            else:
                check()
        return self

    def chat(self, message: str) -> Self:
        """Say `message` in chat. For a command, use `execute_command`."""
        self._bot.gateway.actions.chat(self._bot.name, inputs.chat_message(message))
        return self

    def tab_complete(self, line: str) -> list[str]:
        """What this player is offered for the last word of a command. A trailing space asks for the next argument."""
        self._bot.context.server.refuse_in_together("tab_complete")
        line = inputs.command_line(line)
        offers = self._bot.gateway.actions.tab_complete(self._bot.name, line)
        label, has_arguments, _ = line[1:].partition(" ")
        if has_arguments and not offers and not self._bot.context.server.known_names.has_command(label):
            warn_if_near_miss(label, known_keys(Registry.COMMAND), "command")
        return offers

    def click_chat_component(self, component: ChatComponentSnapshot | str) -> Self:
        """Run the first command that a click on `component` runs.

        Given text instead, click the newest stretch of chat that contains it and runs a command.
        """
        if isinstance(component, ChatComponentSnapshot):
            fragment, candidates = "", [component]
        else:
            fragment, candidates = text(component, "text to click (or a chat component)"), self.chat_components()
        runs = [run for candidate in reversed(candidates) for run in candidate.click_actions()]
        for run in runs:
            if run.action == "run_command" and run.value is not None and fragment in run.text:
                return self.execute_command(run.value)
        clickable = ", ".join(f"{run.text!r} ({run.action})" for run in runs[:10]) or "nothing"
        raise InvalidArgumentError(f"no click on {shown(str(component))} runs a command. Clickable: {clickable}")

    def select_hotbar_slot(self, slot: int) -> Self:
        """Hold the item in a slot from 0 to 8."""
        self._bot.gateway.actions.select_hotbar_slot(self._bot.name, whole(slot, "a hotbar slot", least=0, most=8))
        return self

    def sneak(self, sneaking: bool = True) -> Self:
        """Start sneaking, or with False stop."""
        self._bot.gateway.actions.sneak(self._bot.name, flag(sneaking, "sneaking"))
        return self

    def walk_to(self, pos: Point) -> Self:
        """Walk in a straight line at a player's pace. The bot stops where the server sets it back."""
        self._bot.context.server.refuse_in_together("walk_to")
        self._bot.gateway.actions.walk_to(self._bot.name, place(pos))
        return self

    def fall(self) -> Self:
        """Fall straight down, tick by tick, to the ground or into the void. Teleport the bot upwards first.

        The server sees a fall, so a bot that joined with `vulnerable=True` is hurt wherever the game has fall damage.
        """
        self._bot.context.server.refuse_in_together("fall")
        if self._bot.gateway.bots.snapshot(self._bot.name).is_invulnerable:
            self._warn_if_health_is_checked_later()
        self._bot.gateway.actions.fall(self._bot.name)
        return self

    def _warn_if_health_is_checked_later(self) -> None:
        """An invulnerable bot may well fall to test something else, such as a rescue from the void."""
        scope, line, name = current_scope(), users_line(), self._bot.name
        steps = scope.state(Steps)
        before = steps.count

        def check() -> None:
            later = islice(reversed(steps.kept), steps.count - before)
            subjects = (name, f"assert_that({self._bot.login})")
            if any(step.name in ("health", "has_health") and step.subject in subjects for step in later):
                warn(f"{name} is invulnerable, so no fall can hurt it. Join it with vulnerable=True.", line)

        scope.check_at_end(check)

    def respawn(self) -> Self:
        """Leave the death screen."""
        self._bot.gateway.actions.respawn(self._bot.name)
        return self

    def place_block(self, material: str, pos: Position) -> InteractionResult | None:
        """Place a block from the hotbar. A bot that has none there is handed one."""
        material_key, target = key(material), block_pos(pos)
        return self._bot.gateway.actions.place_block(self._bot.name, self._hotbar_source(material_key), target)

    def break_block(self, pos: Position) -> InteractionResult | None:
        """Dig the block at `pos` until it breaks, and say whether the server's event fired and was cancelled."""
        return self._bot.gateway.actions.break_block(self._bot.name, block_pos(pos))

    def left_click_block(self, pos: Position, face: Face | str = Face.UP) -> InteractionResult | None:
        """Left-click a face of the block at `pos`, without digging it."""
        return self._bot.gateway.actions.left_click_block(self._bot.name, block_pos(pos), choice(Face, face, "a face"))

    def right_click_block(
        self, pos: Position, face: Face | str = Face.UP, *, hand: Hand | str | None = None
    ) -> InteractionResult | None:
        """Right-click a face of the block at `pos` with `main_hand`, `off_hand` or `both`, as to open a door.

        With no `hand` it is the main hand. Under `strict`, an empty main hand is followed by the off hand, as in the
        game, unless the block is one that a click uses, such as a door or a chest.
        """
        target, side, gateway = block_pos(pos), choice(Face, face, "a face"), self._bot.gateway

        def uses_the_block() -> bool:
            state = gateway.bots.snapshot(self._bot.name)
            bypasses = state.is_sneaking and gateway.bots.inventory(self._bot.name).equipped("off_hand")
            return not bypasses and block_takes_empty_hand(gateway.worlds.block_at(state.world, target).material_key)

        return gateway.actions.right_click_block(self._bot.name, target, side, self._hands(hand, uses_the_block))

    def use_item(self, hand: Hand | str = Hand.MAIN_HAND) -> InteractionResult | None:
        """Right-click the air with the item in `main_hand` or `off_hand`.

        The button stays down until `release_item`, so food is eaten as ticks pass, a bow is drawn and a shield is up.
        To shoot a bow, call `use_item()`, `wait_ticks(20)` and `release_item()`.
        """
        return self._bot.gateway.actions.use_item(self._bot.name, choice(Hand, hand, "a hand"))

    def release_item(self) -> Self:
        """Let go of the button that `use_item` pressed, which shoots a drawn bow or lowers a shield."""
        self._bot.gateway.actions.release_item(self._bot.name)
        return self

    def swap_hands(self) -> Self:
        """Swap the items in the two hands, as the F key does."""
        self._bot.gateway.actions.swap_hands(self._bot.name)
        return self

    def drop_main_hand_item(self, *, whole_stack: bool = False) -> DropResult | None:
        """Drop one of the held item, or all of it."""
        return self._bot.gateway.actions.drop_main_hand_item(self._bot.name, flag(whole_stack, "whole_stack"))

    def write_sign(self, lines: Iterable[str]) -> Self:
        """Fill in the sign editor that the server has opened, with up to four lines."""
        written = [typed(line, "a sign's line", SIGN_LIMIT) for line in several(lines, "a sign's lines")]
        if len(written) > SIGN_LINES:
            raise InvalidArgumentError(f"a sign has {SIGN_LINES} lines, not {len(written)}: {shown(written)}")
        self._bot.gateway.actions.write_sign(self._bot.name, written)
        return self

    def _hands(self, hand: Hand | str | None, main_hand_suffices: Callable[[], bool]) -> tuple[Hand, ...]:
        """The hands of a right click, in order."""
        if hand == "both":
            return tuple(Hand)
        if hand is not None:
            return (choice(Hand, hand, 'a hand, unless it is "both",'),)
        is_empty = is_strict() and self._bot.gateway.bots.inventory(self._bot.name).equipped("main_hand") is None
        return tuple(Hand) if is_empty and not main_hand_suffices() else (Hand.MAIN_HAND,)

    def _hotbar_source(self, material_key: str) -> HotbarSource:
        """A slot that has the material, or else an empty one. The held slot is preferred."""
        inventory = self._bot.gateway.bots.inventory(self._bot.name)
        materials = {item.slot: item.material_key for item in inventory.items}
        for wanted in (material_key, None):
            for slot in (inventory.held_slot, *range(_HOTBAR_SLOTS)):
                if materials.get(slot) == wanted:
                    return HotbarSource(material_key, slot, wanted is None, slot == inventory.held_slot)
        raise InvalidArgumentError(f"the hotbar of {self._bot.name} has no {material_key} and no room for one")
