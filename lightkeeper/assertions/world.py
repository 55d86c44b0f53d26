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
    """Checks of a block. A reference is read again at each check, and a snapshot is not."""

    def of_type(self, material: str | BlockSpec) -> Self:
        """Check the block's material, such as `stone`, and any properties that are given with it."""
        return self.with_state(material)

    def with_state(self, spec: str | BlockSpec) -> Self:
        """Check the block's material and each property that `spec` names, as in `lever[powered=true]`."""
        wanted, actual = BlockSpec.parse(spec), self._read()
        holds = actual.matches(wanted)
        return self._check(holds, lambda: (f"be {short(str(wanted))}", short(str(actual))))


def live_block(block: BlockRef) -> BlockAssert:
    return BlockAssert(f"block at {block.pos} in {block.world_name}", block.state)


class WorldStateAssert(Assert[WorldSnapshot]):
    """Checks of a world's settings, time and weather."""

    def has_seed(self, seed: int) -> Self:
        """Check the seed from which the world is generated."""
        wanted = world_seed(seed)
        return self._equal(self._read().seed, wanted, "have the seed {}")

    def has_world_type(self, world_type: WorldType | str) -> Self:
        """Check that the world's type is `flat` or `normal`."""
        wanted = choice(WorldType, world_type, "a world type")
        return self._equal(self._read().world_type, wanted, "have the type {}")

    def has_environment(self, environment: Environment | str) -> Self:
        """Check that the world's environment is `normal`, `nether` or `the_end`."""
        wanted = choice(Environment, environment, "an environment")
        return self._equal(self._read().environment, wanted, "have the environment {}")

    def has_time(self, time: int) -> Self:
        """Check the world's time of day in ticks, from 0 to 23,999. Noon is 6,000."""
        wanted = time_of_day(time)
        return self._equal(self._read().time, wanted, "have the time {}")

    def has_weather(self, weather: Weather | str) -> Self:
        """Check that the world's weather is `clear`, `rain` or `thunder`."""
        wanted = choice(Weather, weather, "the weather")
        return self._equal(self._read().weather, wanted, "have the weather {}")


class WorldAssert(WorldStateAssert):
    """Checks of a world. Each reads it again."""

    def __init__(self, world: World) -> None:
        super().__init__(f"world {world.name}", world.snapshot)
        self._world = world

    def exists(self) -> Self:
        """Check that the server has the world loaded."""
        holds = self._world.exists()
        return self._check(holds, lambda: ("exist", "loaded" if holds else "not loaded"))

    def has_name_equal_to(self, name: str) -> Self:
        """Check that the world's name is exactly `name`."""
        return self._equal(self._world.name, text(name, "a world's name"), "have the name {}")

    def has_non_blank_name(self) -> Self:
        """Check that the server has the world loaded, under a name that is not blank."""
        if not self._world.exists():
            self._fail("exist", "not loaded")
        return self._check(bool(self._world.name.strip()), lambda: ("have a name", quoted(self._world.name)))

    def has_loaded_chunk_at(self, chunk_x: int, chunk_z: int) -> Self:
        """Check that a chunk is loaded. Its coordinates are a block's, divided by 16 and rounded down."""
        holds = self._world.is_chunk_loaded(chunk_x, chunk_z)
        claim = f"have the chunk ({chunk_x}, {chunk_z}) loaded"
        return self._check(holds, lambda: (claim, "loaded" if holds else "not loaded"))

    def does_not_have_loaded_chunk_at(self, chunk_x: int, chunk_z: int) -> Self:
        """Check that a chunk is not loaded. Its coordinates are a block's, divided by 16 and rounded down."""
        return self.no.has_loaded_chunk_at(chunk_x, chunk_z)

    def has_block_at(self, pos: Position) -> BlockAssert:
        """Go on to checks of the block at `pos`. Follow this with one: `has_block_at(pos).of_type("stone")`."""
        return self._select(live_block(self._world.block_at(pos)))
