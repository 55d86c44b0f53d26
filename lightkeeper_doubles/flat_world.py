"""A world like those of the default server: flat, still, and without physics."""

from lightkeeper.values.arguments import whole
from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
from lightkeeper.values.geometry import BlockPos, Vec3
from lightkeeper.values.worlds import Environment, Weather, WorldSnapshot, WorldSpec

from .materials import AIR, state_of

MAIN_WORLD = "world"

_LAYERS = ("bedrock", "dirt", "dirt", "grass_block")
_NOON = 6000


class FlatWorld:
    """Keeps only the blocks that were changed."""

    def __init__(self, spec: WorldSpec) -> None:
        self._floor, self._ceiling = (-64, 319) if spec.environment is Environment.NORMAL else (0, 255)
        self._layers = dict(enumerate(_LAYERS, self._floor))
        self.changed: dict[BlockPos, BlockStateSnapshot] = {}
        spawn = Vec3(0.5, float(self._floor + len(_LAYERS)), 0.5)
        time = 0 if spec.environment is Environment.NETHER else _NOON
        self.state = WorldSnapshot(spec.name, spec.world_type, spec.environment, spec.seed, spawn, time, Weather.CLEAR)

    def block_at(self, position: BlockPos) -> BlockStateSnapshot:
        return self.changed.get(self._inside(position)) or state_of(BlockSpec(self._layers.get(position.y, AIR)))

    def set_block_at(self, position: BlockPos, block: BlockSpec) -> None:
        self.changed[self._inside(position)] = state_of(block)

    def _inside(self, position: BlockPos) -> BlockPos:
        whole(position.y, "y in this world", least=self._floor, most=self._ceiling)
        return position
