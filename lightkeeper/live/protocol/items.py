"""A bot's inventory and open menu."""

from typing import NotRequired, TypeAlias, TypedDict

from ...values.items import DataValue
from . import operation


class Component(TypedDict):
    """A chat component. Wherever one may stand, so may a string with § codes."""

    json: str


Text: TypeAlias = str | Component


class NewItem(TypedDict):
    """A stack to make. Only the items of `platform.open_menu` have a `slot`."""

    material_key: str
    amount: int
    display_name: str | None
    lore: list[str] | None
    damage: int | None
    enchantments: dict[str, int] | None
    data: dict[str, DataValue] | None
    custom_model_data: float | str | None
    glint: bool | None
    skull_owner: str | None
    potion: str | None
    slot: NotRequired[int]


class ItemInfo(TypedDict):
    """A stack on the server. Outside an inventory its `slot` is -1."""

    slot: int
    material_key: str
    amount: int
    display_name: Text
    lore: list[Text]
    damage: int
    max_damage: int
    enchantments: dict[str, int]
    data: dict[str, DataValue]
    custom_model_data: float | str | None
    glint: bool
    skull_owner: str | None
    potion: str | None


class InventoryInfo(TypedDict):
    items: list[ItemInfo]
    held_slot: int
    capacity: int


class MenuInfo(TypedDict):
    """`items` go by raw slot, and include the player's own. Only Minestom tells the `window_id`."""

    size: int
    items: list[ItemInfo]
    cursor: ItemInfo | None
    window_id: NotRequired[int]


@operation("bot.inventory")
def inventory(*, name: str) -> InventoryInfo:
    """The bot's occupied slots."""


@operation("bot.menu")
def menu(*, name: str, own_screen: bool) -> MenuInfo | None:
    """The menu that the server has open for the bot, if any. With `own_screen`, the bot's inventory screen."""


@operation("bot.give")
def give(*, name: str, item: NewItem, slot: int | None) -> None:
    """Put the item in `slot`, or else wherever it fits."""
