"""Chest menus, as plugin code describes them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from types import MappingProxyType

from lightkeeper.values.arguments import sendable, whole
from lightkeeper.values.items import Item, as_item

_ROW = 9
_MOST_ROWS = 6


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
        sendable(self.title, "a menu's title")
        whole(self.rows, "a menu's rows", least=1, most=_MOST_ROWS)
        for slot in self.items:
            whole(slot, f"a slot of a menu with rows={self.rows}", least=0, most=self.size - 1)
        items = {slot: as_item(item) for slot, item in self.items.items()}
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
