"""Assertions on worlds and blocks."""

from typing import Self

from ..handles.world import BlockRef, World
from ..values.arguments import choice, short, text
from ..values.blocks import BlockSpec, BlockStateSnapshot
from ..values.geometry import Position
from ..values.worlds import Environment, Weather, WorldSnapshot, WorldType, time_of_day, world_seed
from .base import Assert, quoted

__unittest = __tracebackhide__ = True


class BlockAssert(Assert[BlockStateSnapshot]):
    """A live or frozen block."""

    def of_type(self, material: str | BlockSpec) -> Self:
        """The block has that material. Properties given with it are checked too."""
        return self.with_state(material)

    def with_state(self, spec: str | BlockSpec) -> Self:
        """The material is the same, and so is each property that `spec` names, as in `lever[powered=true]`."""
        wanted, actual = BlockSpec.parse(spec), self._read()
        holds = self._matched(actual.matches(wanted), wanted.material_key)
        return self._check(holds, lambda: (f"be {short(str(wanted))}", short(str(actual))))


def live_block(block: BlockRef) -> BlockAssert:
    return BlockAssert(f"block at {block.pos} in {block.world_name}", block.state, block._world._require_material)


class WorldStateAssert(Assert[WorldSnapshot]):
    def has_seed(self, seed: int) -> Self:
        wanted = world_seed(seed)
        return self._equal(self._read().seed, wanted, "have the seed {}")

    def has_world_type(self, world_type: WorldType | str) -> Self:
        wanted = choice(WorldType, world_type, "a world type")
        return self._equal(self._read().world_type, wanted, "have the type {}")

    def has_environment(self, environment: Environment | str) -> Self:
        wanted = choice(Environment, environment, "an environment")
        return self._equal(self._read().environment, wanted, "have the environment {}")

    def has_time(self, time: int) -> Self:
        wanted = time_of_day(time)
        return self._equal(self._read().time, wanted, "have the time {}")

    def has_weather(self, weather: Weather | str) -> Self:
        wanted = choice(Weather, weather, "the weather")
        return self._equal(self._read().weather, wanted, "have the weather {}")


class WorldAssert(WorldStateAssert):
    """Each check reads the world again."""

    def __init__(self, world: World) -> None:
        super().__init__(f"world {world.name}", world.snapshot, world._require_material)
        self._world = world

    def exists(self) -> Self:
        """The server has it loaded."""
        holds = self._world.exists()
        return self._check(holds, lambda: ("exist", "loaded" if holds else "not loaded"))

    def has_name_equal_to(self, name: str) -> Self:
        return self._equal(self._world.name, text(name, "a world's name"), "have the name {}")

    def has_non_blank_name(self) -> Self:
        return self._check(bool(self._world.name.strip()), lambda: ("have a name", quoted(self._world.name)))

    def has_loaded_chunk_at(self, chunk_x: int, chunk_z: int) -> Self:
        holds = self._world.is_chunk_loaded(chunk_x, chunk_z)
        claim = f"have the chunk ({chunk_x}, {chunk_z}) loaded"
        return self._check(holds, lambda: (claim, "loaded" if holds else "not loaded"))

    def does_not_have_loaded_chunk_at(self, chunk_x: int, chunk_z: int) -> Self:
        return self.no.has_loaded_chunk_at(chunk_x, chunk_z)

    def has_block_at(self, pos: Position) -> BlockAssert:
        """Select a block, live. This checks nothing by itself: follow it with `of_type` or `with_state`."""
        return self._select(live_block(self._world.block_at(pos)))
