"""Items, inventories and menus."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import TypeAlias

from .arguments import choice, finite, flag, key, sendable, several, short, shown, string, text, whole
from .comparisons import never_equal_to
from .components import plain_text
from .errors import InvalidArgumentError
from .known_names import Registry, require_known
from .menu_types import OWN_SCREEN
from .partial import PartlyKnown

LAST_INVENTORY_SLOT = 40
OUTSIDE = -999
"""The slot of a click beside the window."""
_PLAYER_SLOTS = 36
_PLAYER_NAME = re.compile(r"[!-~]{1,16}")
_EXACT_FLOAT = 2**24

DataValue: TypeAlias = str | int | float
"""A value in an item's or entity's custom data. Any other stored type is read as its text."""


@dataclass(frozen=True)
class Item:
    """An item to give, or to look for. When matching, a field left at None is not compared.

    Names and lore match as plain text. Enchantments and data match if each entry given does, and `{}` asks for none.
    """

    material_key: str
    amount: int | None = None
    display_name: str | None = None
    lore: tuple[str, ...] | None = None
    damage: int | None = None
    enchantments: Mapping[str, int] | None = field(default=None, hash=False)
    data: Mapping[str, DataValue] | None = field(default=None, hash=False)
    custom_model_data: float | str | None = None
    glint: bool | None = None
    skull_owner: str | None = None
    potion: str | None = None
    """A key such as `healing` or `long_swiftness`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "material_key", key(self.material_key))
        if self.amount is not None:
            whole(self.amount, "an amount", least=1)
        if self.display_name is not None:
            sendable(self.display_name, "an item's name")
        if self.lore is not None:
            lines = tuple(sendable(line, "a line of lore") for line in several(self.lore, "lore"))
            object.__setattr__(self, "lore", lines)
        if self.damage is not None:
            whole(self.damage, "an item's damage", least=0)
        if self.enchantments is not None:
            levels = {
                key(name, "an enchantment"): whole(level, f"the level of {name}", least=1, most=255)
                for name, level in _mapping(self.enchantments, "enchantments").items()
            }
            object.__setattr__(self, "enchantments", MappingProxyType(levels))
        if self.data is not None:
            data = {text(name, "a data key"): data_value(value) for name, value in _mapping(self.data, "data").items()}
            object.__setattr__(self, "data", MappingProxyType(data))
        if isinstance(self.custom_model_data, str):
            sendable(self.custom_model_data, "custom model data")
        elif self.custom_model_data is not None:
            finite(self.custom_model_data, "custom model data that is no text", least=-_EXACT_FLOAT, most=_EXACT_FLOAT)
        if self.glint is not None:
            flag(self.glint, "glint")
        if self.skull_owner is not None and not _PLAYER_NAME.fullmatch(string(self.skull_owner, "a skull's owner")):
            raise InvalidArgumentError(f"a skull's owner must be a player's name, not {shown(self.skull_owner)}")
        if self.potion is not None:
            object.__setattr__(self, "potion", key(self.potion, "a potion"))

    def __str__(self) -> str:
        return _describe(self)


def as_item(item: str | Item) -> Item:
    """An Item as it is, or one that asks only for a material."""
    return item if isinstance(item, Item) else Item(item)


def require_known_item(item: Item) -> None:
    """Raise InvalidArgumentError for a material, enchantment or potion that the test's server does not know."""
    require_known(Registry.ITEM, item.material_key)
    for enchantment in item.enchantments or ():
        require_known(Registry.ENCHANTMENT, enchantment)
    if item.potion:
        require_known(Registry.POTION, item.potion)


def matching(stacks: Iterable["ItemSnapshot | None"], item: str | Item) -> list["ItemSnapshot"]:
    """The stacks that match. Finding none because of a name that the server does not know is an error."""
    wanted = as_item(item)
    found = [stack for stack in stacks if stack is not None and stack._matches(wanted)]
    if not found:
        require_known_item(wanted)
    return found


def data_value(value: object) -> DataValue:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return finite(value, "a data value")
    return whole(value, "a data value that is no text or float", least=-(2**63), most=2**63 - 1)


def _mapping(value: object, what: str) -> Mapping[object, object]:
    if not isinstance(value, Mapping):
        raise InvalidArgumentError(f"{what} must be a dict, not {shown(value)}")
    return value


def _describe(item: "Item | ItemSnapshot") -> str:
    """What an Item asks for, or what sets a stack apart from one plain item."""
    details: tuple[tuple[object, object, str], ...] = (
        (item.amount, 1, f"x{item.amount}"),
        (item.display_name, "", f'"{item.display_name}"'),
        (item.lore, (), f"lore={list(item.lore or ())}"),
        (item.damage, 0, f"damage={item.damage}"),
        (item.enchantments, {}, f"enchantments={dict(item.enchantments or {})}"),
        (item.data, {}, f"data={dict(item.data or {})}"),
        (item.custom_model_data, None, f"custom_model_data={item.custom_model_data!r}"),
        (item.glint, bool(item.enchantments), f"glint={item.glint}"),
        (item.skull_owner, None, f"skull_owner={item.skull_owner}"),
        (item.potion, None, f"potion={short(item.potion or '')}"),
    )
    asked = isinstance(item, Item)
    words = [word for value, plain, word in details if value != (None if asked else plain)]
    return " ".join((short(item.material_key), *words))


def _includes(actual: Mapping[str, DataValue], wanted: Mapping[str, DataValue] | None) -> bool:
    return wanted is None or (wanted.items() <= actual.items() if wanted else not actual)


@never_equal_to(str, Item, advice="Use matches().")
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
    custom_model_data: float | str | None = None
    """Its first number, or else its first string."""
    glint: bool | None = field(default=None, compare=False)
    """Whether it shimmers. Left out, it does if it is enchanted."""
    skull_owner: str | None = None
    potion: str | None = None

    def __post_init__(self) -> None:
        if self.glint is None:
            object.__setattr__(self, "glint", bool(self.enchantments))
        object.__setattr__(self, "lore", tuple(self.lore))
        object.__setattr__(self, "enchantments", MappingProxyType(dict(self.enchantments)))
        object.__setattr__(self, "data", MappingProxyType(dict(self.data)))

    def __str__(self) -> str:
        return _describe(self)

    @property
    def durability(self) -> int | None:
        """The uses left, or None for an item that does not wear out."""
        return self.max_damage - self.damage if self.max_damage else None

    def matches(self, item: str | Item) -> bool:
        """Whether this stack has the material, and each field that an Item gives."""
        return bool(matching([self], item))

    def _matches(self, wanted: Item) -> bool:
        return (
            wanted.material_key == self.material_key
            and wanted.amount in (None, self.amount)
            and (wanted.display_name is None or plain_text(wanted.display_name) == self.display_name)
            and (wanted.lore is None or tuple(map(plain_text, wanted.lore)) == self.lore)
            and wanted.damage in (None, self.damage)
            and _includes(self.enchantments, wanted.enchantments)
            and _includes(self.data, wanted.data)
            and wanted.custom_model_data in (None, self.custom_model_data)
            and wanted.glint in (None, self.glint)
            and wanted.skull_owner in (None, self.skull_owner)
            and wanted.potion in (None, self.potion)
        )


class EquipmentSlot(StrEnum):
    """A hand, or the place of a piece of armour."""

    MAIN_HAND = "main_hand"
    OFF_HAND = "off_hand"
    FEET = "feet"
    LEGS = "legs"
    CHEST = "chest"
    HEAD = "head"


_WORN = {
    EquipmentSlot.FEET: 36,
    EquipmentSlot.LEGS: 37,
    EquipmentSlot.CHEST: 38,
    EquipmentSlot.HEAD: 39,
    EquipmentSlot.OFF_HAND: 40,
}


def _listed(items: Iterable[ItemSnapshot]) -> str:
    return ", ".join(f"{item.slot} {item}" for item in items) or "empty"


def _in_slot(items: Iterable[ItemSnapshot], slot: int, what: str, last: int) -> ItemSnapshot | None:
    whole(slot, what, least=0, most=last)
    return next((item for item in items if item.slot == slot), None)


@dataclass(frozen=True)
class InventorySnapshot:
    """A player's occupied slots: 0-8 the hotbar, 9-35 the rest, 36-39 feet to head, 40 the off hand."""

    items: tuple[ItemSnapshot, ...] = ()
    held_slot: int = 0
    capacity: int = 36
    """How many slots store items, so not counting armour and the off hand."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "items", tuple(self.items))

    def __str__(self) -> str:
        return f"inventory: {_listed(self.items)}"

    @property
    def free_slots(self) -> int:
        """How many of the `capacity` slots are empty."""
        return self.capacity - sum(item.slot < self.capacity for item in self.items)

    def item_at(self, slot: int) -> ItemSnapshot | None:
        """The stack in a slot, or None if the slot is empty."""
        return _in_slot(self.items, slot, "an inventory slot", LAST_INVENTORY_SLOT)

    def find_item(self, item: str | Item) -> ItemSnapshot | None:
        """The first stack that matches."""
        return next(iter(matching(self.items, item)), None)

    def count(self, item: str | Item) -> int:
        """The amounts of all the stacks that match, added up."""
        return sum(stack.amount for stack in matching(self.items, item))

    def equipped(self, slot: EquipmentSlot | str) -> ItemSnapshot | None:
        """What is in `main_hand`, `off_hand`, `feet`, `legs`, `chest` or `head`."""
        return self.item_at(_WORN.get(choice(EquipmentSlot, slot, "an equipment slot"), self.held_slot))


@dataclass(frozen=True)
class MenuSnapshot:
    """The window that a player has open. The player's own 36 slots follow the menu's `size` slots, hotbar last."""

    open: bool = False
    title: str = ""
    size: int = 0
    items: tuple[ItemSnapshot, ...] = ()
    cursor: ItemSnapshot | None = None
    """What the player is carrying on the pointer. Its slot is -1."""
    type: str = field(default="", compare=False)
    """The game's name for it, such as generic_9x3, anvil or hopper. The player's own screen is `inventory`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "items", tuple(self.items))

    @property
    def is_open(self) -> bool:
        """Whether a menu was open. This is another name for `open`."""
        return self.open

    def __str__(self) -> str:
        if not self.open:
            return "no menu is open"
        below = [item for item in self.items if item.slot >= self.size]
        carried = f"; the player's slots: {_listed(below)}" if below else ""
        cursor = f"; on the pointer: {self.cursor}" if self.cursor else ""
        return f'menu "{self.title}" ({self.size} slots): {_listed(self.own_items)}{carried}{cursor}'

    @property
    def own_items(self) -> tuple[ItemSnapshot, ...]:
        """The items in the menu's own slots, without the player's."""
        return tuple(item for item in self.items if item.slot < self.size)

    def item_at(self, slot: int) -> ItemSnapshot | None:
        """The stack in a slot. A slot that this window lacks is an error."""
        self._require_slot(slot)
        return next((item for item in self.items if item.slot == slot), None)

    def _require_slot(self, slot: int) -> None:
        off_hand = self.type == OWN_SCREEN
        whole(slot, f'a slot of the menu "{self.title}"', least=0, most=self.size + _PLAYER_SLOTS + off_hand - 1)

    def find_named(self, name: str) -> ItemSnapshot | None:
        """The item whose name contains `name` as plain text, in the same case.

        The menu's own slots come before the player's, then a whole name before a part of one, then the lowest slot.
        """
        wanted = text(plain_text(string(name, "an item's name")), "an item's name").strip()
        return min(
            (item for item in self.items if wanted in item.display_name),
            key=lambda item: (item.slot >= self.size, item.display_name.strip() != wanted, item.slot),
            default=None,
        )


@dataclass(frozen=True, eq=False, repr=False)
class ClientOnlyMenu(PartlyKnown, MenuSnapshot):
    """A menu that the player is shown and the server does not have open. Reading its items raises."""

    def __post_init__(self) -> None:
        reason = "the server does not have this menu open, and bots do not decode items"
        self.without({"items": reason, "cursor": reason})

    def __str__(self) -> str:
        return f'menu "{self.title}" ({self.size} slots), which the server does not have open'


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
    """One click on a slot, or OUTSIDE. With `hotbar_slot` (0-8) it is that number key, and the rest is ignored."""

    slot: int
    button: Button = Button.LEFT
    shift: bool = False
    hotbar_slot: int | None = None
