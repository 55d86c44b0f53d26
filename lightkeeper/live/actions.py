"""The actions facet: what a bot does as a player, always by the packets that a player's client sends."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from uuid import UUID

from ..values.aim import View, view_towards
from ..values.blocks import BlockStateSnapshot
from ..values.errors import InvalidArgumentError
from ..values.geometry import BlockPos, Face, Vec3
from ..values.hands import Hand
from ..values.items import Item
from ..values.players import DropResult, HotbarSource, InteractionResult
from ..values.server import TICKS_PER_SECOND
from ..wire.actions import require_completable
from ..wire.client import Client
from ..wire.view.commands import suggest
from . import decode, encode
from .barrier import Kind
from .bot import Bot
from .protocol import actions, items, ticks, worlds
from .reach import Reach
from .state import ServerState
from .view import ask_for_completions, command_tree, require_dialogs

_STEP = 0.215
"""Blocks a tick, which is a player's walking pace."""
_MAX_WALK = 256
_GRAVITY, _DRAG = 0.08, 0.98
_VOID_DEPTH = 80
"""The void begins to hurt 64 blocks below the world."""
_NOT_ATTACKABLE = {f"minecraft:{name}" for name in ("item", "experience_orb", "arrow", "spectral_arrow", "trident")}


class LiveActions:
    def __init__(self, state: ServerState) -> None:
        self._state = state

    def chat(self, name: str, message: str) -> None:
        kind: Kind = "action" if message.startswith("/") else "chat"
        self._state.send_action(self._bot(name), lambda client: client.chat(message), kind)

    def execute_command(self, name: str, command: str) -> None:
        self._state.send_action(self._bot(name), lambda client: client.command(command))

    def tab_complete(self, name: str, line: str) -> list[str]:
        bot = self._bot(name)
        if bot.client.protocol.legacy:
            return list(dict.fromkeys(ask_for_completions(self._state, bot, line)))
        require_completable(line)
        known = suggest(command_tree(self._state, bot), line.removeprefix("/"))
        matches = [*known.words, *(ask_for_completions(self._state, bot, line) if known.in_argument else ())]
        return [match if " " in line else f"/{match}" for match in dict.fromkeys(matches)]

    def select_hotbar_slot(self, name: str, slot: int) -> None:
        self._state.send_action(self._bot(name), lambda client: client.select_hotbar_slot(slot))

    def sneak(self, name: str, sneaking: bool) -> None:
        self._state.send_action(self._bot(name), lambda client: client.sneak(sneaking))

    def walk_to(self, name: str, to: Vec3) -> None:
        bot = self._bot(name)
        start, moves = bot.client.position, bot.moves
        distance = math.dist(start, to)
        if distance > _MAX_WALK:
            raise InvalidArgumentError(f"{to} is {distance:.0f} blocks away, and a bot walks {_MAX_WALK}. Teleport it.")
        yaw, _ = view_towards(start, list(to))
        self._state.send_action(bot, lambda client: client.look(yaw, 0))
        steps = math.ceil(distance / _STEP)
        for step in range(1, steps + 1):
            if bot.moves != moves or not bot.in_game or bot.client.dead:
                break
            x, y, z = (end - (end - begin) * (1 - step / steps) for begin, end in zip(start, to, strict=True))
            self._state.barrier.step(bot, bot.encode(lambda client: client.move(x, y, z)))  # noqa: B023
        self._state.send_action(bot, Client.end_tick)

    def fall(self, name: str) -> None:
        bot = self._bot(name)
        ground = self._state.request(actions.ground(name=name))
        (x, y, z), moves, speed = bot.client.position, bot.moves, 0.0
        end = ground["y"] - _VOID_DEPTH * ground["is_void"]
        if y <= end:
            raise InvalidArgumentError(f"{name} has no air below it to fall through. Teleport it upwards first.")
        while y > end and bot.moves == moves and bot.in_game and not bot.client.dead:
            speed = (speed + _GRAVITY) * _DRAG
            y = max(y - speed, end)
            landed = y == end and not ground["is_void"]
            self._state.barrier.step(bot, bot.encode(lambda client: client.move(x, y, z, landed)))  # noqa: B023
        self._state.send_action(bot, Client.end_tick)

    def respawn(self, name: str) -> None:
        bot = self._state.online(name)
        if not bot.client.dead:
            raise InvalidArgumentError(f"{name} cannot respawn, because it is alive")
        self._state.send_action(bot, Client.respawn)

    def place_block(self, name: str, source: HotbarSource, pos: BlockPos) -> InteractionResult | None:
        bot = self._bot(name)
        reach = self._reach(bot)
        view = reach.block(pos, Face.DOWN)
        against, face = self._support(reach.reply["world"], pos)
        if source.is_empty:
            self._state.request(items.give(name=name, item=encode.item(Item(source.material_key)), slot=source.slot))

        def place(client: Client) -> None:
            if not source.is_held:
                client.select_hotbar_slot(source.slot)
            client.use_item_on(against, face)

        return self._interact(bot, view, place, "place", "right_click")

    def break_block(self, name: str, pos: BlockPos) -> InteractionResult | None:
        bot = self._bot(name)
        view = self._reach(bot).block(pos, Face.UP)
        dig_ticks = self._state.request(actions.dig_ticks(name=name, pos=pos))
        if self._state.barrier.holding:
            if dig_ticks > 0:
                raise InvalidArgumentError(
                    f"digging at {pos} takes {dig_ticks} ticks, so it cannot be done inside together()"
                )
            return self._interact(bot, view, _digging(pos, "start", "finish"), "break")
        began = self._interact(bot, view, _digging(pos, "start"), "break", "left_click")
        if began is None or began.event_fired:
            return began
        if dig_ticks > 0:
            # Spigot measures digging in ticks, and Paper on the wall clock.
            dug = time.monotonic() + dig_ticks / TICKS_PER_SECOND
            self._state.request(ticks.wait(count=dig_ticks, sprint=False))
            time.sleep(max(0, dug - time.monotonic()))
            # A server may count the ticks itself, and not wait for the client to finish.
            if (done := self._outcome(bot, "break")).event_fired:
                self._state.request_with_barrier(ticks.settle())
                return done
        end = _digging(pos, "cancel" if dig_ticks < 0 else "finish")
        return self._interact(self._bot(name), view, end, "break")

    def left_click_block(self, name: str, pos: BlockPos, face: Face) -> InteractionResult | None:
        bot = self._bot(name)
        view = self._reach(bot).block(pos, face)
        return self._interact(bot, view, _digging(pos, "start", "cancel", face=face), "left_click")

    def right_click_block(
        self, name: str, pos: BlockPos, face: Face, hands: Sequence[Hand]
    ) -> InteractionResult | None:
        bot = self._bot(name)
        view = self._reach(bot).block(pos, face)
        return self._interact(
            bot, view, _with_each(hands, lambda client, hand: client.use_item_on(pos, face, hand)), "right_click"
        )

    def use_item(self, name: str, hand: Hand) -> InteractionResult | None:
        return self._interact(self._bot(name), None, lambda client: client.use_item(hand), "use")

    def release_item(self, name: str) -> None:
        self._state.send_action(self._bot(name), Client.release_item)

    def swap_hands(self, name: str) -> None:
        self._state.send_action(self._bot(name), Client.swap_hands)

    def entity_type(self, name: str, entity: UUID) -> str | None:
        return self._reach(self._bot(name), entity).reply.get("type_key")

    def click_entity(self, name: str, entity: UUID, hands: Sequence[Hand]) -> InteractionResult | None:
        bot = self._bot(name)
        reach = self._reach(bot, entity)
        view, target = reach.entity(entity), reach.reply["entity_id"]
        return self._interact(
            bot, view, _with_each(hands, lambda client, hand: client.interact(target, hand)), "click_entity"
        )

    def attack(self, name: str, entity: UUID) -> InteractionResult | None:
        bot = self._bot(name)
        reach = self._reach(bot, entity)
        view = reach.entity(entity)
        if reach.reply["type_key"] in _NOT_ATTACKABLE:
            raise InvalidArgumentError(f"{name} cannot attack a {reach.reply['type_key']}: a server kicks for that")

        def hit(client: Client) -> None:
            client.attack(reach.reply["entity_id"])
            client.swing()

        return self._interact(bot, view, hit, "attack")

    def drop_main_hand_item(self, name: str, whole_stack: bool) -> DropResult | None:
        bot = self._bot(name)
        inventory = decode.inventory(self._state.request(items.inventory(name=name)))
        result = self._interact(bot, None, lambda client: client.drop(whole_stack), "drop")
        if result is None:
            return None
        if all(item.slot != inventory.held_slot for item in inventory.items):
            return DropResult.EMPTY_HAND
        return DropResult.DROPPED if result.event_fired and not result.cancelled else DropResult.CANCELLED

    def write_sign(self, name: str, lines: Sequence[str]) -> None:
        self._state.send_action(self._bot(name), lambda client: client.update_sign(lines))

    def answer_dialog(self, name: str, button: str, answers: Mapping[str, str | float | bool]) -> None:
        bot = self._state.online(name)
        require_dialogs(self._state, bot)
        self._state.send_action(bot, lambda client: client.answer_dialog(button, answers))

    def register_channel(self, name: str, channel: str) -> None:
        self._state.send_action(self._state.online(name), lambda client: client.listen_on(channel))

    def send_plugin_message(self, name: str, channel: str, data: bytes) -> None:
        self._state.send_action(self._state.online(name), lambda client: client.payload(channel, data))

    def send_packet(self, name: str, packet: str | int, data: bytes) -> None:
        bot = self._state.online(name)
        self._state.send_action(bot, lambda client: client.send_raw(packet, data))

    def _bot(self, name: str) -> Bot:
        return self._state.online(name, alive=True)

    def _reach(self, bot: Bot, entity: UUID | None = None) -> Reach:
        reply = self._state.request(actions.reach(name=bot.name, entity=str(entity) if entity else None))
        if entity and "entity_id" not in reply:
            # It may exist only as packets, as many NPCs do.
            with bot.lock:
                if seen := bot.client.view.entities.locate(bot.client.viewer, entity):
                    reply.update({"entity_id": seen[0], "type_key": seen[1], "low": [*seen[2]], "high": [*seen[3]]})
        return Reach(bot.name, reply)

    def _interact(
        self,
        bot: Bot,
        view: View | None,
        action: Callable[[Client], object],
        event: str,
        earlier_event: str = "",
    ) -> InteractionResult | None:
        """Look and act, and report on `event`. Cancelling `earlier_event` counts as cancelling it."""

        def look_and_act(client: Client) -> None:
            if view:
                client.look(*view)
            action(client)

        self._state.request(actions.take_outcomes(name=bot.name))
        self._state.send_action(bot, look_and_act)
        return None if self._state.barrier.holding else self._outcome(bot, event, earlier_event)

    def _outcome(self, bot: Bot, event: str, earlier_event: str = "") -> InteractionResult:
        cancelled = self._state.request(actions.take_outcomes(name=bot.name))
        if event in cancelled:
            return InteractionResult(True, cancelled[event])
        return InteractionResult(*[cancelled.get(earlier_event, False)] * 2)

    def _support(self, world: str, pos: BlockPos) -> tuple[BlockPos, Face]:
        """A neighbour to place against, the one below if it can be. With none, servers accept a click on the air."""
        for face in sorted(Face, key=lambda face: face is not Face.UP):
            neighbour = pos.offset(*(-step for step in face.normal))
            with suppress(InvalidArgumentError):  # Above or below the world.
                if not BlockStateSnapshot(self._state.request(worlds.read_block(world=world, pos=neighbour))).is_air:
                    return neighbour, face
        return pos, Face.UP


def _with_each(hands: Sequence[Hand], click: Callable[[Client, Hand], None]) -> Callable[[Client], None]:
    def click_with_each(client: Client) -> None:
        for hand in hands:
            click(client, hand)

    return click_with_each


def _digging(pos: BlockPos, *phases: str, face: Face = Face.UP) -> Callable[[Client], None]:
    def dig(client: Client) -> None:
        for phase in phases:
            client.dig(phase, pos, face)
            if phase == "start":
                client.swing()

    return dig
