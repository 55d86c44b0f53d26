"""Bots that place and break blocks, in the plain cases. The rest depends on shapes that the fake does not know."""

from dataclasses import replace

from lightkeeper.values.aim import View, at_block
from lightkeeper.values.blocks import BlockSpec
from lightkeeper.values.geometry import BlockPos, Face
from lightkeeper.values.items import Item
from lightkeeper.values.players import GameMode, HotbarSource, InteractionResult, PlayerSnapshot

from ..fake_host import unsupported
from ..materials import is_unbreakable, stack_of, state_of
from .host import FakeBot, FakeServerHost

_REACH = 4.5
_EYES, _EYES_SNEAKING = 1.62, 1.27
_HALF_WIDTH, _HEIGHT = 0.3, 1.8

_NO_EVENT = InteractionResult(event_fired=False, cancelled=False)


def aim(bot: PlayerSnapshot, pos: BlockPos, face: Face) -> View:
    if bot.game_mode not in (GameMode.SURVIVAL, GameMode.CREATIVE):
        raise unsupported(f"building in {bot.game_mode} mode")
    x, y, z = bot.position
    eye = (x, y + (_EYES_SNEAKING if bot.is_sneaking else _EYES), z)
    return at_block(bot.name, eye, _REACH, pos, face)


def break_block(host: FakeServerHost, bot: FakeBot, pos: BlockPos, view: View) -> InteractionResult:
    _turn(bot, view)
    block = host.block_at(bot.state.world, pos)
    if block.is_air or (is_unbreakable(block) and bot.state.game_mode is GameMode.SURVIVAL):
        return _NO_EVENT
    return InteractionResult(event_fired=True, cancelled=not host.break_block(bot, bot.state.world, pos))


def place_block(
    host: FakeServerHost, bot: FakeBot, source: HotbarSource, pos: BlockPos, view: View
) -> InteractionResult:
    world, block = bot.state.world, BlockSpec(source.material_key)
    state_of(block)
    bots = [each.state for each in host.players.values() if isinstance(each, FakeBot) and each.player.is_online()]
    if not host.block_at(world, pos).is_air or any(each.world == world and _stands_in(each, pos) for each in bots):
        raise unsupported("placing a block where a block or a player is")
    slot = bot.inventory.held_slot = source.slot
    if source.is_empty:
        bot.inventory.stacks[slot] = stack_of(Item(source.material_key))
    _turn(bot, view)
    allowed = host.place_block(bot, world, pos, block)
    if allowed and bot.state.game_mode is GameMode.SURVIVAL:
        bot.inventory.take(slot, 1)
    return InteractionResult(event_fired=True, cancelled=not allowed)


def _turn(bot: FakeBot, view: View) -> None:
    bot.state = replace(bot.state, yaw=view[0], pitch=view[1])


def _stands_in(bot: PlayerSnapshot, pos: BlockPos) -> bool:
    x, y, z = bot.position
    return max(abs(pos.x + 0.5 - x), abs(pos.z + 0.5 - z)) < 0.5 + _HALF_WIDTH and y - 1 < pos.y < y + _HEIGHT
