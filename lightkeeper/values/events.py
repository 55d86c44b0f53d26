"""Captured events and the typed values in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TypeAlias
from uuid import UUID

from .errors import InvalidArgumentError
from .geometry import Vec3


@dataclass(frozen=True)
class EnumValue:
    """A constant of a Java enum in a captured event. `enum_class` is the enum's full name."""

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

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", MappingProxyType(dict(self.values)))

    def value(self, accessor_name: str) -> EventValue:
        """What an accessor gave, which is None for null. One that the event lacks is an error."""
        if accessor_name not in self.values:
            known = ", ".join(self.values) or "none"
            raise InvalidArgumentError(f"{self.event_class_name} has no field {accessor_name!r}. It has: {known}")
        return self.values[accessor_name]
