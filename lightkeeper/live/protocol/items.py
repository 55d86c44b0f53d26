"""A bot's inventory and open menu."""

from typing import NotRequired, TypedDict

from ...values.items import DataValue
from . import operation


class NewItem(TypedDict):
    """A stack to make. Only the items of `platform.open_menu` have a `slot`."""

    material_key: str
    amount: int
    display_name: str | None
    lore: list[str] | None
    damage: int | None
    enchantments: dict[str, int] | None
    data: dict[str, DataValue] | None
    slot: NotRequired[int]


class ItemInfo(TypedDict):
    """A stack on the server. Outside an inventory its `slot` is -1."""

    slot: int
    material_key: str
    amount: int
    display_name: str
    lore: list[str]
    damage: int
    max_damage: int
    enchantments: dict[str, int]
    data: dict[str, DataValue]


class InventoryInfo(TypedDict):
    items: list[ItemInfo]
    held_slot: int
    capacity: int


class MenuInfo(TypedDict):
    """`type` is for example `anvil` or `merchant`. `items` go by raw slot, and include the player's own."""

    title: str
    type: str
    size: int
    items: list[ItemInfo]
    cursor: ItemInfo | None


@operation("bot.inventory")
def inventory(*, name: str) -> InventoryInfo:
    """The bot's occupied slots."""


@operation("bot.menu")
def menu(*, name: str) -> MenuInfo | None:
    """The bot's open menu, if it has one."""


@operation("bot.give")
def give(*, name: str, item: NewItem, slot: int | None) -> None:
    """Put the item in `slot`, or else wherever it fits."""
