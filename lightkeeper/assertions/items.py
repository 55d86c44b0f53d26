"""Assertions on one stack, and on the slots of an inventory or a menu."""

from collections.abc import Mapping
from typing import Self, TypeVar

from ..values.arguments import choice, counted, key, short, shown, text, whole
from ..values.errors import InvalidArgumentError
from ..values.items import (
    DataValue,
    EquipmentSlot,
    InventorySnapshot,
    Item,
    ItemSnapshot,
    MenuSnapshot,
    as_item,
    data_value,
    matching,
)
from ..values.known_names import Registry, require_known, warn_if_near_miss
from ..values.menu_types import MENU_TYPES
from .base import Observed, quoted
from .text import TextAssert, TextMatcher, TextOrPattern

__unittest = __tracebackhide__ = True

_Slots = TypeVar("_Slots", InventorySnapshot, MenuSnapshot)


class ItemHolderAssert(TextAssert[Observed]):
    """The base of the checks of items, entities, inventories and menus."""

    def _has_data(self, data: Mapping[str, DataValue], name: str, value: DataValue | None) -> Self:
        text(name, "a data key")
        wanted = "" if value is None else f" = {data_value(value)!r}"
        if self._negated:
            warn_if_near_miss(name, data, "data key")
        holds = name in data and value in (None, data[name])
        return self._check(holds, lambda: (f"have the data {name}{wanted}", dict(data) or "no data"))

    def _is_item(self, actual: ItemSnapshot | None, wanted: Item) -> bool:
        return bool(matching([actual], wanted))

    def _has_equipped(self, slot: EquipmentSlot, actual: ItemSnapshot | None, item: str | Item) -> Self:
        wanted = as_item(item)
        holds = self._is_item(actual, wanted)
        return self._check(holds, lambda: (f"have {wanted} equipped in {slot}", actual or "nothing"))


class ItemAssert(ItemHolderAssert[ItemSnapshot]):
    """Checks of one stack, as it was when read."""

    def matches(self, item: str | Item) -> Self:
        """Check the stack's material, and each other field that an `Item` gives."""
        wanted, actual = as_item(item), self._read()
        return self._check(self._is_item(actual, wanted), lambda: (f"be {wanted}", actual))

    def is_material(self, material: str) -> Self:
        """Check the stack's material, such as `diamond_sword`."""
        return self.matches(key(material))

    def has_display_name(self, name: TextOrPattern, *, exact: bool | None = None) -> Self:
        """Check the stack's whole name, as plain text. `""` stands for no name.

        A pattern from `re.compile` is searched for, unless `exact` is True. So is a string when `exact` is False.
        """
        wanted, actual = TextMatcher.whole_text(name, exact), self._read()
        return self._is_text(wanted, actual.display_name, lambda text: (f"be named {text}", actual))

    def has_lore(self, fragment: TextOrPattern, *, exact: bool = False, count: int | None = None) -> Self:
        """Check that a line of the stack's lore contains a text or pattern.

        With `exact`, the match must be the whole line. With `count`, exactly that many lines must match.
        """
        return self._has_text(TextMatcher(fragment, exact=exact, count=count), "have", "lore line", self._read().lore)

    def has_amount(self, amount: int) -> Self:
        """Check that the stack holds exactly `amount` items."""
        return self._equal(self._read().amount, whole(amount, "an amount", least=1), "have the amount {}")

    def has_durability(self, uses_left: int) -> Self:
        """Check how many uses the item has left. One that does not wear out fails, even after `.no`."""
        whole(uses_left, "a durability", least=0)
        if (actual := self._read().durability) is None:
            self._fail("have a durability", f"{self._read()} does not wear out")
        return self._equal(actual, uses_left, "have the durability {}")

    def has_enchantment(self, enchantment: str, level: int | None = None) -> Self:
        """Check that the item has an enchantment, such as `sharpness`, at exactly `level` if that is given."""
        name, actual = key(enchantment, "an enchantment"), self._read()
        at = "" if level is None else f" {whole(level, 'a level', least=1)}"
        if name not in actual.enchantments:
            require_known(Registry.ENCHANTMENT, name)
        holds = name in actual.enchantments and level in (None, actual.enchantments[name])
        return self._check(holds, lambda: (f"have the enchantment {short(name)}{at}", actual))

    def has_data(self, name: str, value: DataValue | None = None) -> Self:
        """Check that the item's custom data has the key `name`, with `value` if that is given."""
        return self._has_data(self._read().data, name, value)

    def has_custom_model_data(self, value: float | str) -> Self:
        """Check the first number of the item's custom model data, or its first string if it has no number."""
        return self._has_detail(Item(self._read().material_key, custom_model_data=value))

    def has_glint(self) -> Self:
        """Check that the item shimmers, whether from an enchantment or from an override."""
        return self._has_detail(Item(self._read().material_key, glint=True))

    def has_skull_owner(self, name: str) -> Self:
        """Check the name of the player whose head this is."""
        return self._has_detail(Item(self._read().material_key, skull_owner=name))

    def has_potion(self, potion: str) -> Self:
        """Check the base potion of a bottle or a tipped arrow, such as `healing` or `long_swiftness`."""
        return self._has_detail(Item(self._read().material_key, potion=potion))

    def _has_detail(self, wanted: Item) -> Self:
        if wanted == Item(wanted.material_key):
            raise InvalidArgumentError("the value to check for must not be None. For an absence, read the snapshot.")
        return self.matches(wanted)

    def display_name(self) -> str | None:
        """Return the stack's name as plain text, or None if it is blank. This checks nothing."""
        self._refuse_no("display_name")
        name = self._read().display_name
        return name if name.strip() else None

    def lore(self) -> list[str]:
        """Return the lines of the stack's lore as plain text. This checks nothing."""
        self._refuse_no("lore")
        return list(self._read().lore)


class SlotsAssert(ItemHolderAssert[_Slots]):
    """The checks that inventories and menus share."""

    def has_item_at(self, slot: int, item: str | Item) -> Self:
        """Check that a slot holds `item`: a material, or an `Item` with the fields that must match."""
        wanted = as_item(item)
        slots, actual = self._slot(slot)
        holds = self._is_item(actual, wanted)
        return self._check(holds, lambda: (f"have {wanted} in slot {slot}", _content(slot, actual), slots))

    def has_empty_slot(self, slot: int) -> Self:
        """Check that a slot holds nothing."""
        slots, actual = self._slot(slot)
        return self._check(actual is None, lambda: (f"have slot {slot} empty", _content(slot, actual), slots))

    def has_item(self, item: str | Item, amount: int | None = None) -> Self:
        """Check that some slot holds `item`, a material or an `Item`.

        With `amount`, the stacks that match must add up to exactly that. In a menu, the player's own slots do not
        count.
        """
        wanted = as_item(item)
        total = "" if amount is None else f"{whole(amount, 'an amount', least=0)} of "
        slots = self._slots()
        found = sum(stack.amount for stack in matching(self._own(slots), wanted))
        holds = found > 0 if amount is None else found == amount
        return self._check(holds, lambda: (f"have {total}{wanted}", f"it has {found or 'none'}", slots))

    def has_occupied_slot_count(self, count: int) -> Self:
        """Check how many slots hold something, whatever the amounts. In a menu, the player's own do not count."""
        whole(count, "a number of slots", least=0)
        slots = self._slots()
        found = len(self._own(slots))
        return self._check(found == count, lambda: (f"have {counted(count, 'occupied slot')}", found, slots))

    def is_empty(self) -> Self:
        """Check that no slot holds anything. In a menu, the player's own slots do not count."""
        slots = self._slots()
        return self._check(not self._own(slots), lambda: ("be empty", slots))

    def item_at(self, slot: int) -> ItemAssert:
        """Go on to checks of the stack in a slot, as it is now. An empty slot fails."""
        self._refuse_no("item_at")
        slots, actual = self._slot(slot)
        if actual is None:
            self._fail(f"have an item in slot {slot}", _content(slot, actual), slots)
        return self._select_present(ItemAssert(f"item in slot {slot} of {self._name}", lambda: actual))

    def items(self) -> list[ItemSnapshot]:
        """Return the stacks. In a menu, those in the player's own slots are left out."""
        self._refuse_no("items")
        return list(self._own(self._slots()))

    def _slots(self) -> _Slots:
        return self._read()

    def _own(self, slots: _Slots) -> tuple[ItemSnapshot, ...]:
        return slots.items

    def _slot(self, slot: int) -> tuple[_Slots, ItemSnapshot | None]:
        whole(slot, "a slot", least=0)
        slots = self._slots()
        return slots, slots.item_at(slot)


def _content(slot: int, item: ItemSnapshot | None) -> str:
    return f"slot {slot} is empty" if item is None else f"slot {slot} has {item}"


class InventoryAssert(SlotsAssert[InventorySnapshot]):
    """Checks of a player's inventory, as it was when read."""

    def has_equipped(self, slot: EquipmentSlot | str, item: str | Item) -> Self:
        """Check that a material or `Item` is in `main_hand`, `off_hand`, `feet`, `legs`, `chest` or `head`."""
        chosen = choice(EquipmentSlot, slot, "an equipment slot")
        return self._has_equipped(chosen, self._read().equipped(chosen), item)

    def has_free_slots(self, count: int) -> Self:
        """Check that exactly `count` storage slots are empty. Armour slots and the off hand do not count."""
        whole(count, "a number of slots", least=0)
        actual = self._read()
        claim = f"have {counted(count, 'free slot')}"
        return self._check(actual.free_slots == count, lambda: (claim, f"{actual.free_slots} of {actual.capacity}"))

    def is_full(self) -> Self:
        """Check that no storage slot is empty. Armour slots and the off hand do not count."""
        return self.has_free_slots(0)


class MenuAssert(SlotsAssert[MenuSnapshot]):
    """Checks of a menu. All but `is_open` and `is_closed` fail on a closed one, even after `.no`.

    A slot number may point into the player's slots below the menu. Searches and counts cover only the menu's own.
    """

    def is_open(self) -> Self:
        """Check that the player has a menu open."""
        menu = self._read()
        return self._check(menu.open, lambda: ("be open", menu))

    def is_closed(self) -> Self:
        """Check that the player has no menu open."""
        menu = self._read()
        return self._check(not menu.open, lambda: ("be closed", menu))

    def has_title(self, title: TextOrPattern, *, exact: bool | None = None) -> Self:
        """Check the menu's whole title, as plain text.

        A pattern from `re.compile` is searched for, unless `exact` is True. So is a string when `exact` is False.
        """
        wanted = TextMatcher.whole_text(title, exact)
        actual = self._slots().title
        return self._is_text(wanted, actual, lambda text: (f"have the title {text}", quoted(actual)))

    def has_type(self, menu_type: str) -> Self:
        """Check the menu's type by the game's name for it, such as `generic_9x3`, `anvil` or `hopper`."""
        if menu_type not in MENU_TYPES:
            raise InvalidArgumentError(f"a menu's type must be one of {', '.join(MENU_TYPES)}, not {shown(menu_type)}")
        return self._equal(self._slots().type, menu_type, "have the type {}")

    def snapshot(self) -> "MenuAssert":
        """Go on to checks of the menu as it is now, so that they all see the same tick."""
        menu = self._read()
        return self._select(MenuAssert(self._name, lambda: menu))

    def _slots(self) -> MenuSnapshot:
        menu = self._read()
        if not menu.open:
            self._fail("be open", menu)
        return menu

    def _own(self, slots: MenuSnapshot) -> tuple[ItemSnapshot, ...]:
        return slots.own_items
