"""Worlds, and the blocks and entities in them. An unknown world is an InvalidArgumentError."""

from collections.abc import Sequence
from typing import Protocol

from ..values.blocks import BlockSpec, BlockStateSnapshot
from ..values.entities import EntityFilter, EntitySnapshot
from ..values.geometry import BlockPos, Vec3
from ..values.items import InventorySnapshot, Item
from ..values.screen import SignText
from ..values.worlds import Weather, WorldSnapshot, WorldSpec


class WorldsPort(Protocol):
    def names(self) -> list[str]:
        """The loaded worlds, the main one first."""

    def create(self, spec: WorldSpec) -> None:
        """Create a still world: no daylight cycle, weather or mobs. A name in use is refused."""

    def copy_template(self, template: str, name: str) -> None:
        """Load a new copy of a world from the settings."""

    def delete(self, name: str) -> None:
        """Unload a world and remove its files. Its bots move to the main world. One that is gone is no error."""

    def snapshot(self, world: str) -> WorldSnapshot: ...
    def set_time(self, world: str, time: int) -> None: ...
    def set_weather(self, world: str, weather: Weather) -> None: ...

    def block_at(self, world: str, pos: BlockPos) -> BlockStateSnapshot:
        """Loads the chunk if need be."""

    def set_block_at(self, world: str, pos: BlockPos, block: BlockSpec) -> None: ...

    def sign(self, world: str, pos: BlockPos) -> SignText:
        """Any other block is an InvalidArgumentError."""

    def set_sign(self, world: str, pos: BlockPos, lines: Sequence[str], back: bool) -> None:
        """Write all four lines of one side."""

    def contents(self, world: str, pos: BlockPos) -> InventorySnapshot:
        """A block that is no container is an InvalidArgumentError."""

    def set_item(self, world: str, pos: BlockPos, slot: int, item: Item | None) -> None: ...

    def load_chunk(self, world: str, x: int, z: int) -> None:
        """Load a chunk, and keep it loaded until `unload_chunk`."""

    def unload_chunk(self, world: str, x: int, z: int) -> None: ...
    def is_chunk_loaded(self, world: str, x: int, z: int) -> bool: ...
    def spawn(self, world: str, type_key: str, at: Vec3, name: str | None) -> EntitySnapshot: ...
    def count_entities(self, selection: EntityFilter) -> int: ...

    def entities(self, selection: EntityFilter) -> list[EntitySnapshot]:
        """All read in one tick."""
