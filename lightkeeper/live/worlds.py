"""The worlds facet."""

import shutil
from dataclasses import asdict
from pathlib import Path

from ..values.blocks import BlockSpec, BlockStateSnapshot
from ..values.entities import EntityFilter, EntitySnapshot
from ..values.errors import InvalidArgumentError, LightkeeperError, StartupError
from ..values.geometry import BlockPos, Vec3
from ..values.worlds import Environment, Weather, WorldSnapshot, WorldSpec, WorldType
from . import decode
from .link import Json
from .stage import Stage


class LiveWorlds:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._specs = {
            world.name: self._from_template(world.name, world.name)
            for world in stage.settings.worlds
            if world.load_on_startup
        }
        """The worlds that each start must load."""
        self._folders: dict[str, set[Path]] = {}
        stage.after_start.append(self._restore)

    def names(self) -> list[str]:
        return list(self._stage.ask("world.names"))

    def create(self, spec: WorldSpec) -> None:
        self._check_free(spec.name)
        self._load(spec)

    def copy_template(self, template: str, name: str) -> None:
        self._check_free(name)
        self._stage.runtime.install_world(self._stage.folder, template, name)
        self._load(self._from_template(template, name))

    def delete(self, name: str) -> None:
        if self._stage.launch.is_running():
            self._edit("world.delete", world=name)
        self._specs.pop(name, None)
        self._remove_files(name)

    def snapshot(self, world: str) -> WorldSnapshot:
        return decode.world(world, self._stage.ask("world.read", world=world))

    def set_time(self, world: str, time: int) -> None:
        self._edit("world.set_time", world=world, time=time)

    def set_weather(self, world: str, weather: Weather) -> None:
        self._edit("world.set_weather", world=world, weather=weather)

    def is_material(self, key: str) -> bool:
        return bool(self._stage.ask("material.exists", material=key))

    def block_at(self, world: str, pos: BlockPos) -> BlockStateSnapshot:
        return BlockStateSnapshot(self._stage.ask("block.read", world=world, pos=pos))

    def set_block_at(self, world: str, pos: BlockPos, block: BlockSpec) -> None:
        self._edit("block.set", world=world, pos=pos, material=block.material_key, properties=dict(block.properties))

    def load_chunk(self, world: str, x: int, z: int) -> None:
        self._edit("chunk.load", world=world, x=x, z=z)

    def unload_chunk(self, world: str, x: int, z: int) -> None:
        self._stage.change("chunk.unload", world=world, x=x, z=z)

    def is_chunk_loaded(self, world: str, x: int, z: int) -> bool:
        return bool(self._stage.ask("chunk.is_loaded", world=world, x=x, z=z))

    def spawn(self, world: str, type_key: str, at: Vec3, name: str | None) -> EntitySnapshot:
        return decode.entity(self._edit("entity.spawn", world=world, type=type_key, at=at, name=name))

    def count_entities(self, selection: EntityFilter) -> int:
        return int(self._select("entity.count", selection))

    def entities(self, selection: EntityFilter) -> list[EntitySnapshot]:
        return [decode.entity(entity) for entity in self._select("entity.list", selection)]

    def _select(self, op: str, selection: EntityFilter) -> Json:
        box = {}
        if selection.bounds:
            low, high = selection.bounds
            box = {"low": list(low), "high": [axis + 1 for axis in high]}
        return self._stage.ask(op, world=selection.world, type=selection.type_key, name=selection.name, **box)

    def _edit(self, op: str, /, **arguments: Json) -> Json:
        """Building a scene before any bot has joined needs no barrier, which on Bukkit takes several ticks."""
        watched = any(bot.online for bot in self._stage.bots.values())
        return (self._stage.change if watched else self._stage.ask)(op, **arguments)

    def _check_free(self, name: str) -> None:
        if name.lower() in map(str.lower, self.names()) or (self._stage.folder / name).exists():
            raise InvalidArgumentError(f"the server has a world or a file named {name!r} already. Choose another name.")

    def _from_template(self, template: str, name: str) -> WorldSpec:
        entry = next(world for world in self._stage.settings.worlds if world.name == template)
        return WorldSpec(name, WorldType(entry.type), Environment(entry.environment), entry.seed)

    def _load(self, spec: WorldSpec) -> None:
        # From 26.1, Paper moves a world away from the folder that it was loaded from.
        folders = self._folders.setdefault(spec.name, {self._stage.folder / spec.name})
        options = asdict(spec)
        try:
            saved_in = self._stage.ask("world.create", world=options.pop("name"), **options)
        except LightkeeperError:
            if spec.name not in self._specs:
                self._remove_files(spec.name)
            raise
        self._specs[spec.name] = spec
        if saved_in:
            folders.add(self._stage.folder / saved_in)

    def _remove_files(self, name: str) -> None:
        for folder in self._folders.pop(name, ()):
            if folder.exists() and self._stage.folder.resolve() in folder.resolve().parents:
                shutil.rmtree(folder)

    def _restore(self) -> None:
        loaded = self.names() if self._specs else []
        for spec in [spec for spec in self._specs.values() if spec.name not in loaded]:
            try:
                self._load(spec)
            except LightkeeperError as error:
                raise StartupError(f"the world {spec.name!r} did not load: {error}") from None
