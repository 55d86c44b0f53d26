"""Chest menus, as plugin code describes them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum
from types import MappingProxyType

from lightkeeper.values.arguments import key, whole
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.items import Item

_ROW = 9
_MOST_ROWS = 6


def checked_item(item: Item) -> Item:
    """The item as a host gets it: with its full key and an amount."""
    if not isinstance(item, Item):
        raise InvalidArgumentError(f"expected an Item, such as Item('stone'), not {item!r}")
    if isinstance(item.lore, str):
        raise InvalidArgumentError(f"lore is a tuple of lines, not {item.lore!r}")
    amount = 1 if item.amount is None else whole(item.amount, "an item's amount", least=1)
    return replace(item, material_key=key(item.material_key), amount=amount)


@dataclass(frozen=True)
class Menu:
    """What a chest menu holds when it opens, by slot.

    Events carry a copy, as a server does, so compare menus with `==` and never with `is`.
    """

    title: str
    items: Mapping[int, Item] = field(default_factory=dict, hash=False)
    _: KW_ONLY
    rows: int = 1

    def __post_init__(self) -> None:
        whole(self.rows, "a menu's rows", least=1, most=_MOST_ROWS)
        for slot in self.items:
            whole(slot, f"a slot of a menu with rows={self.rows}", least=0, most=self.size - 1)
        items = {slot: checked_item(item) for slot, item in self.items.items()}
        object.__setattr__(self, "items", MappingProxyType(items))

    @property
    def size(self) -> int:
        """The number of slots. Slots from this number on are the viewer's own inventory."""
        return self.rows * _ROW


class ClickType(Enum):
    """How a player touched a slot."""

    LEFT = "left"
    RIGHT = "right"
    SHIFT_LEFT = "shift_left"
    SHIFT_RIGHT = "shift_right"
    NUMBER_KEY = "number_key"
    DROP = "drop"
    DRAG = "drag"
    OTHER = "other"
