"""Spawning and finding entities."""

from typing import NotRequired, TypedDict

from ...values.geometry import Vec3
from ...values.items import DataValue
from . import operation
from .items import ItemInfo, Text


class TransformInfo(TypedDict):
    translation: list[float]
    scale: list[float]
    left_rotation: list[float]
    right_rotation: list[float]


class EntityInfo(TypedDict):
    """The keys of `equipment` are the values of `EquipmentSlot`."""

    uuid: str
    type_key: str
    position: list[float]
    tick: int
    custom_name: str | None
    data: dict[str, DataValue]
    equipment: dict[str, ItemInfo]
    health: NotRequired[float]
    transform: NotRequired[TransformInfo]
    display_text: NotRequired[Text]
    display_block: NotRequired[str]
    item: NotRequired[ItemInfo | None]


@operation("entity.spawn")
def spawn(*, world: str, type: str, at: Vec3, name: str | None) -> EntityInfo:
    """Spawn an entity that stays where it is."""


@operation("entity.list")
def find(*, world: str, type: str | None, name: str | None, low: Vec3 | None, high: Vec3 | None) -> list[EntityInfo]:
    """The entities that match. `low` and `high` are the corners of a box that the hitbox must overlap."""


@operation("entity.count")
def count(*, world: str, type: str | None, name: str | None, low: Vec3 | None, high: Vec3 | None) -> int:
    """How many entities `entity.list` would give."""
