"""Items, inventories and menus."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

DataValue: TypeAlias = str | int | float
"""A value in an item's or entity's custom data. Any other stored type is read as its text."""


@dataclass(frozen=True)
class Item:
    """An item to give, or to look for. When matching, a field left at None is not compared."""

    material_key: str
    amount: int | None = None
    display_name: str | None = None
    lore: tuple[str, ...] | None = None
    damage: int | None = None
    enchantments: Mapping[str, int] | None = field(default=None, hash=False)
    data: Mapping[str, DataValue] | None = field(default=None, hash=False)


@dataclass(frozen=True)
class ItemSnapshot:
    """A stack as it was when read. Names and lore are plain text; a stack with no name of its own has ''."""

    slot: int
    material_key: str
    amount: int = 1
    display_name: str = ""
    lore: tuple[str, ...] = ()
    damage: int = 0
    max_damage: int = 0
    enchantments: Mapping[str, int] = field(default_factory=dict, hash=False)
    data: Mapping[str, DataValue] = field(default_factory=dict, hash=False)


class EquipmentSlot(StrEnum):
    MAIN_HAND = "main_hand"
    OFF_HAND = "off_hand"
    FEET = "feet"
    LEGS = "legs"
    CHEST = "chest"
    HEAD = "head"


@dataclass(frozen=True)
class InventorySnapshot:
    """A player's occupied slots: 0-8 the hotbar, 9-35 the rest, 36-39 feet to head, 40 the off hand."""

    items: tuple[ItemSnapshot, ...] = ()
    held_slot: int = 0
    capacity: int = 36
    """How many slots store items, so not counting armour and the off hand."""


@dataclass(frozen=True)
class MenuSnapshot:
    """The window that a player has open. The player's own 36 slots follow the menu's `size` slots, hotbar last."""

    open: bool = False
    title: str = ""
    size: int = 0
    items: tuple[ItemSnapshot, ...] = ()
    cursor: ItemSnapshot | None = None
    """What the player is carrying on the pointer. Its slot is -1."""


class Button(StrEnum):
    """How a slot is clicked. With shift, DROP throws the whole stack."""

    LEFT = "left"
    RIGHT = "right"
    MIDDLE = "middle"
    DOUBLE = "double"
    DROP = "drop"
    OFF_HAND = "off_hand"


@dataclass(frozen=True)
class Click:
    """One click on a slot. With `hotbar_slot` (0-8) it is that slot's number key, and the rest is ignored."""

    slot: int
    button: Button = Button.LEFT
    shift: bool = False
    hotbar_slot: int | None = None
