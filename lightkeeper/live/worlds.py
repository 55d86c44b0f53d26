"""The worlds facet."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from ..values.blocks import BlockSpec, BlockStateSnapshot
from ..values.entities import EntityFilter, EntitySnapshot
from ..values.errors import InvalidArgumentError, LightkeeperError, StartupError
from ..values.geometry import BlockPos, Vec3
from ..values.items import InventorySnapshot, Item
from ..values.screen import SignText
from ..values.worlds import Environment, Weather, WorldSnapshot, WorldSpec, WorldType
from . import decode, encode
from .protocol import Request, T, blocks, entities, worlds
from .state import ServerState


class LiveWorlds:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._specs = {
            world.name: self._from_template(world.name, world.name)
            for world in state.settings.worlds
            if world.load_on_startup
        }
        """The worlds that each start must load."""
        self._folders: dict[str, set[Path]] = {}
        state.before_start.append(lambda process: self._startup_worlds())
        state.after_start.append(self._restore)

    def names(self) -> list[str]:
        return self._state.request(worlds.names())

    def create(self, spec: WorldSpec) -> None:
        self._check_free(spec.name)
        self._load(spec, is_new=True)

    def copy_template(self, template: str, name: str) -> None:
        self._check_free(name)
        self._folders[name] = {self._state.runtime.install_world(self._state.folder, template, name)}
        self._load(self._from_template(template, name))

    def delete(self, name: str) -> None:
        if self._state.process.is_running():
            self._edit(worlds.delete(world=name))
        self._specs.pop(name, None)
        self._remove_files(name)

    def snapshot(self, world: str) -> WorldSnapshot:
        return decode.world(world, self._state.request(worlds.read(world=world)))

    def set_time(self, world: str, time: int) -> None:
        self._edit(worlds.set_time(world=world, time=time))

    def set_weather(self, world: str, weather: Weather) -> None:
        self._edit(worlds.set_weather(world=world, weather=weather))

    def block_at(self, world: str, pos: BlockPos) -> BlockStateSnapshot:
        return BlockStateSnapshot(self._state.request(worlds.read_block(world=world, pos=pos)))

    def set_block_at(self, world: str, pos: BlockPos, block: BlockSpec) -> None:
        self._edit(
            worlds.set_block(world=world, pos=pos, material=block.material_key, properties=dict(block.properties))
        )

    def sign(self, world: str, pos: BlockPos) -> SignText:
        return decode.sign(self._state.request(blocks.sign(world=world, pos=pos)))

    def set_sign(self, world: str, pos: BlockPos, lines: Sequence[str], back: bool) -> None:
        self._edit(blocks.set_sign(world=world, pos=pos, lines=list(lines), back=back))

    def contents(self, world: str, pos: BlockPos) -> InventorySnapshot:
        return decode.inventory(self._state.request(blocks.contents(world=world, pos=pos)))

    def set_item(self, world: str, pos: BlockPos, slot: int, item: Item | None) -> None:
        self._edit(blocks.set_item(world=world, pos=pos, slot=slot, item=encode.item(item) if item else None))

    def load_chunk(self, world: str, x: int, z: int) -> None:
        self._edit(worlds.load_chunk(world=world, x=x, z=z))

    def unload_chunk(self, world: str, x: int, z: int) -> None:
        self._state.request_with_barrier(worlds.unload_chunk(world=world, x=x, z=z))

    def is_chunk_loaded(self, world: str, x: int, z: int) -> bool:
        return self._state.request(worlds.is_chunk_loaded(world=world, x=x, z=z))

    def spawn(self, world: str, type_key: str, at: Vec3, name: str | None) -> EntitySnapshot:
        return decode.entity(self._edit(entities.spawn(world=world, type=type_key, at=at, name=name)))

    def count_entities(self, selection: EntityFilter) -> int:
        low, high = _corners(selection)
        return self._state.request(
            entities.count(world=selection.world, type=selection.type_key, name=selection.name, low=low, high=high)
        )

    def entities(self, selection: EntityFilter) -> list[EntitySnapshot]:
        low, high = _corners(selection)
        request = entities.find(world=selection.world, type=selection.type_key, name=selection.name, low=low, high=high)
        return [decode.entity(entity) for entity in self._state.request(request)]

    def _edit(self, request: Request[T]) -> T:
        """Change a world. Before any bot has joined that needs no barrier, which on Bukkit takes several ticks."""
        has_bots = any(bot.online for bot in self._state.bots.values())
        return self._state.request_with_barrier(request) if has_bots else self._state.request(request)

    def _check_free(self, name: str) -> None:
        if name.lower() in map(str.lower, self.names()) or (self._state.folder / name).exists():
            raise InvalidArgumentError(f"the server has a world or a file named {name!r} already. Choose another name.")

    def _from_template(self, template: str, name: str) -> WorldSpec:
        entry = next(world for world in self._state.settings.worlds if world.name == template)
        return WorldSpec(name, WorldType(entry.type), Environment(entry.environment), entry.seed)

    def _load(self, spec: WorldSpec, *, is_new: bool = False) -> None:
        # From 26.1, Paper moves a world away from the folder that it was loaded from.
        folders = self._folders.setdefault(spec.name, {self._state.folder / spec.name})
        try:
            saved_in = self._state.request(_create(spec, is_new=is_new))
        except LightkeeperError:
            if spec.name not in self._specs:
                self._remove_files(spec.name)
            raise
        self._specs[spec.name] = spec
        if saved_in:
            folders.add(self._state.folder / saved_in)

    def _remove_files(self, name: str) -> None:
        for folder in self._folders.pop(name, ()):
            if folder.exists() and self._state.folder.resolve() in folder.resolve().parents:
                shutil.rmtree(folder)

    def _startup_worlds(self) -> dict[str, str]:
        """Bukkit's agent loads these before the plugins enable. On Minestom, `_restore` does so afterwards."""
        specs = [_create(spec, is_new=False).arguments for spec in self._specs.values()]
        return {"LIGHTKEEPER_AGENT_WORLDS": json.dumps({"worlds": specs})}

    def _restore(self) -> None:
        loaded = self.names() if self._specs else []
        for spec in [spec for spec in self._specs.values() if spec.name not in loaded]:
            try:
                self._load(spec)
            except LightkeeperError as error:
                raise StartupError(f"the world {spec.name!r} did not load: {error}") from None


def _create(spec: WorldSpec, *, is_new: bool) -> Request[str]:
    return worlds.create(
        world=spec.name, world_type=spec.world_type, environment=spec.environment, seed=spec.seed, is_new=is_new
    )


def _corners(selection: EntityFilter) -> tuple[Vec3, Vec3] | tuple[None, None]:
    """The corners of the space that the filter's blocks fill."""
    if selection.bounds is None:
        return None, None
    low, high = selection.bounds
    return Vec3(*low), Vec3(*(axis + 1 for axis in high))
