"""Entities, and the filter that selects them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from uuid import UUID

from .arguments import short
from .blocks import BlockStateSnapshot
from .geometry import BlockPos, Transform, Vec3
from .items import DataValue, EquipmentSlot, ItemSnapshot


@dataclass(frozen=True)
class EntityFilter:
    """Which entities of a world are meant, players included. A field left at None selects all."""

    world: str
    type_key: str | None = None
    name: str | None = None
    """The whole custom name as plain text, or a player's name."""
    bounds: tuple[BlockPos, BlockPos] | None = None
    """The lowest and highest block, inclusive. A hitbox that overlaps them counts."""


@dataclass(frozen=True)
class EntitySnapshot:
    """An entity as it was in `tick`. What its type lacks is None."""

    uuid: UUID
    type_key: str
    position: Vec3
    tick: int
    custom_name: str | None = None
    data: Mapping[str, DataValue] = field(default_factory=dict, hash=False)
    health: float | None = None
    equipment: Mapping[EquipmentSlot, ItemSnapshot] = field(default_factory=dict, hash=False)
    transform: Transform | None = None
    display_text: str | None = None
    display_block: BlockStateSnapshot | None = None
    item: ItemSnapshot | None = None
    """The stack of a dropped item or an item display."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "data", MappingProxyType(dict(self.data)))
        object.__setattr__(self, "equipment", MappingProxyType(dict(self.equipment)))

    def __str__(self) -> str:
        name = "" if self.custom_name is None else f' "{self.custom_name}"'
        return f"{short(self.type_key)}{name} {self.uuid}"

    @property
    def unique_id(self) -> UUID:
        """The entity's UUID. This is another name for `uuid`, as players have it."""
        return self.uuid

    @property
    def pdc_keys(self) -> tuple[str, ...]:
        """The keys of `data`, sorted."""
        return tuple(sorted(self.data))
