"""Captured events and the typed values in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias
from uuid import UUID

from .geometry import Vec3


@dataclass(frozen=True)
class EnumValue:
    enum_class: str
    name: str


@dataclass(frozen=True)
class Reference:
    """An entity or player, whose `id` is its UUID as text, or a world, whose `id` is its name."""

    class_name: str
    id: str


@dataclass(frozen=True)
class Dropped:
    """Stands where a value could not be read, so that it is never mistaken for an absent one."""

    accessor_name: str
    runtime_type: str


EventValue: TypeAlias = (
    "str | bool | int | float | UUID | Vec3 | EnumValue | Reference | Dropped"
    " | tuple[EventValue, ...] | Mapping[str, EventValue] | None"
)


@dataclass(frozen=True)
class CapturedEventSnapshot:
    """An event after every listener has seen it. The keys of `values` are its accessors, as written: `getPlayer`."""

    event_class_name: str
    tick: int
    values: Mapping[str, EventValue] = field(hash=False)
