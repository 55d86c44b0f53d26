"""The actions facet: what a bot does as a player, always by the packets that a player's client sends."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from uuid import UUID

from ..values.aim import View, view_towards
from ..values.blocks import BlockStateSnapshot
from ..values.errors import InvalidArgumentError
from ..values.geometry import BlockPos, Face, Vec3
from ..values.items import Item
from ..values.players import DropResult, HotbarSource, InteractionResult
from ..wire.client import Client
from . import decode, encode
from .barrier import Kind
from .bot import Bot
from .protocol import actions, items, ticks, worlds
from .reach import Reach
from .state import ServerState

_STEP = 0.215
"""Blocks a tick, which is a player's walking pace."""
_MAX_WALK = 256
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
        self._state.send_action(bot, lambda client: client.tab_complete(line), "tab")
        # A server with nothing to offer sends no reply.
        reply = bot.completions
        offered = reply.matches if reply and reply.transaction_id == bot.client.last_completion else ()
        matches = [*self._state.request(actions.literals(name=name, line=line)), *offered]
        if " " not in line:
            # The server leaves out the slash that was typed, except on 1.12.2.
            matches = [match if bot.client.protocol.legacy else f"/{match}" for match in matches]
        return list(dict.fromkeys(matches))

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
            # Paper measures digging on the wall clock, so these ticks cannot be sprinted.
            self._state.request(ticks.wait(count=dig_ticks, sprint=False))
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

    def right_click_block(self, name: str, pos: BlockPos, face: Face) -> InteractionResult | None:
        bot = self._bot(name)
        view = self._reach(bot).block(pos, face)
        return self._interact(bot, view, lambda client: client.use_item_on(pos, face), "right_click")

    def use_item(self, name: str) -> InteractionResult | None:
        return self._interact(self._bot(name), None, Client.use_item, "use")

    def click_entity(self, name: str, entity: UUID) -> InteractionResult | None:
        bot = self._bot(name)
        reach = self._reach(bot, entity)
        view, target = reach.entity(entity), reach.reply["entity_id"]
        return self._interact(bot, view, lambda client: client.interact(target), "click_entity")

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

    def send_packet(self, name: str, packet: str | int, data: bytes) -> None:
        bot = self._state.online(name)
        self._state.send_action(bot, lambda client: client.send_raw(packet, data))

    def _bot(self, name: str) -> Bot:
        return self._state.online(name, alive=True)

    def _reach(self, bot: Bot, entity: UUID | None = None) -> Reach:
        return Reach(
            bot.name, self._state.request(actions.reach(name=bot.name, entity=str(entity) if entity else None))
        )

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


def _digging(pos: BlockPos, *phases: str, face: Face = Face.UP) -> Callable[[Client], None]:
    def dig(client: Client) -> None:
        for phase in phases:
            client.dig(phase, pos, face)
            if phase == "start":
                client.swing()

    return dig
