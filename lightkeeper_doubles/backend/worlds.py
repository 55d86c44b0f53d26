"""The fake server's worlds, and the event captures that it lacks."""

from dataclasses import replace

from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.geometry import BlockPos
from lightkeeper.values.worlds import Environment, Weather, WorldSnapshot, WorldSpec, WorldType

from ..fake_host import refusing, unsupported
from ..flat_world import MAIN_WORLD, FlatWorld
from . import world_files
from .server import FakeServer


class FakeWorlds:
    """See `WorldsPort`."""

    def __init__(self, server: FakeServer) -> None:
        self._server = server

    def names(self) -> list[str]:
        return list(self._server.host.worlds)

    def create(self, spec: WorldSpec) -> None:
        if spec.name.lower() in map(str.lower, self.names()):
            raise InvalidArgumentError(f"the world {spec.name!r} exists already. Choose another name, or leave it out.")
        if spec.world_type is not WorldType.FLAT:
            raise unsupported("generating terrain")
        self._server.host.worlds[spec.name] = FlatWorld(spec)
        self._server.created_worlds[spec.name] = spec
        self._server.settle()

    def delete(self, name: str) -> None:
        if name == MAIN_WORLD:
            raise InvalidArgumentError("the main world cannot be deleted")
        self._server.created_worlds.pop(name, None)
        world_files.delete(self._server.directory / name)
        self._server.host.worlds.pop(name, None)
        for bot in self._server.bots.values():
            if bot.state.world == name:
                bot.state = replace(bot.state, world=MAIN_WORLD, position=self.snapshot(MAIN_WORLD).spawn)

    def snapshot(self, world: str) -> WorldSnapshot:
        return self._server.host.world(world).state

    def set_time(self, world: str, time: int) -> None:
        if self.snapshot(world).environment is Environment.NETHER:
            raise InvalidArgumentError(f"the world {world!r} has no time of day")
        self._replace(replace(self.snapshot(world), time=time))

    def set_weather(self, world: str, weather: Weather) -> None:
        self._replace(replace(self.snapshot(world), weather=weather))

    def block_at(self, world: str, pos: BlockPos) -> BlockStateSnapshot:
        return self._server.host.block_at(world, pos)

    def set_block_at(self, world: str, pos: BlockPos, block: BlockSpec) -> None:
        self._server.host.set_block_at(world, pos, block)
        self._server.settle()

    sign = set_sign = contents = set_item = refusing("signs and containers")
    copy_template = refusing("world templates")
    load_chunk = unload_chunk = is_chunk_loaded = refusing("chunks")
    spawn = count_entities = entities = refusing("entities")

    def _replace(self, state: WorldSnapshot) -> None:
        self._server.host.world(state.name).state = state
        self._server.settle()


class FakeEvents:
    """See `EventsPort`. There are no Java events here to capture."""

    capture = captured = cancel_next = clear = close = refusing("capturing Java events")
