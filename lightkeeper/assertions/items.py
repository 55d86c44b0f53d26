"""Assertions on one stack, and on the slots of an inventory or a menu."""

from collections.abc import Mapping
from typing import Self, TypeVar

from ..values.arguments import choice, counted, key, short, string, text, whole
from ..values.components import plain_text
from ..values.items import (
    DataValue,
    EquipmentSlot,
    InventorySnapshot,
    Item,
    ItemSnapshot,
    MenuSnapshot,
    as_item,
    data_value,
)
from .base import Assert, Observed, quoted

__unittest = __tracebackhide__ = True

_Slots = TypeVar("_Slots", InventorySnapshot, MenuSnapshot)


class CarrierAssert(Assert[Observed]):
    """The rules that items, entities and inventories share."""

    def _has_data(self, data: Mapping[str, DataValue], name: str, value: DataValue | None) -> Self:
        text(name, "a data key")
        wanted = "" if value is None else f" = {data_value(value)!r}"
        holds = name in data and value in (None, data[name])
        return self._check(holds, lambda: (f"have the data {name}{wanted}", dict(data) or "no data"))

    def _is_item(self, actual: ItemSnapshot | None, wanted: Item) -> bool:
        return self._matched(actual is not None and actual.matches(wanted), wanted.material_key)

    def _has_equipped(self, slot: EquipmentSlot, actual: ItemSnapshot | None, item: str | Item) -> Self:
        wanted = as_item(item)
        holds = self._is_item(actual, wanted)
        return self._check(holds, lambda: (f"have {wanted} equipped in {slot}", actual or "nothing"))


class ItemAssert(CarrierAssert[ItemSnapshot]):
    """One frozen stack."""

    def matches(self, item: str | Item) -> Self:
        """It has the material, and each field that an Item gives."""
        wanted, actual = as_item(item), self._read()
        return self._check(self._is_item(actual, wanted), lambda: (f"be {wanted}", actual))

    def is_material(self, material: str) -> Self:
        return self.matches(key(material))

    def has_display_name(self, name: str) -> Self:
        """Its whole name, as plain text. `""` stands for no name."""
        actual = self._read()
        holds = actual.matches(Item(actual.material_key, display_name=string(name, "an item's name")))
        return self._check(holds, lambda: (f"be named {quoted(name)}", actual))

    def has_amount(self, amount: int) -> Self:
        return self._equal(self._read().amount, whole(amount, "an amount", least=1), "have the amount {}")

    def has_durability(self, uses_left: int) -> Self:
        """The uses left. An item that does not wear out always fails."""
        whole(uses_left, "a durability", least=0)
        if (actual := self._read().durability) is None:
            self._fail("have a durability", f"{self._read()} does not wear out")
        return self._equal(actual, uses_left, "have the durability {}")

    def has_enchantment(self, enchantment: str, level: int | None = None) -> Self:
        """It has the enchantment, at exactly `level` if that is given."""
        name, actual = key(enchantment, "an enchantment"), self._read()
        at = "" if level is None else f" {whole(level, 'a level', least=1)}"
        holds = name in actual.enchantments and level in (None, actual.enchantments[name])
        return self._check(holds, lambda: (f"have the enchantment {short(name)}{at}", actual))

    def has_data(self, name: str, value: DataValue | None = None) -> Self:
        """It has the data key, with `value` if that is given."""
        return self._has_data(self._read().data, name, value)

    def display_name(self) -> str | None:
        """The name, or None if it is blank."""
        self._refuse_no("display_name")
        name = self._read().display_name
        return name if name.strip() else None

    def lore(self) -> list[str]:
        self._refuse_no("lore")
        return list(self._read().lore)


class SlotsAssert(CarrierAssert[_Slots]):
    """Each check reads one snapshot."""

    def has_item_at(self, slot: int, item: str | Item) -> Self:
        """The slot holds the material, with each field that an Item gives."""
        wanted = as_item(item)
        slots, actual = self._slot(slot)
        holds = self._is_item(actual, wanted)
        return self._check(holds, lambda: (f"have {wanted} in slot {slot}", _content(slot, actual), slots))

    def has_empty_slot(self, slot: int) -> Self:
        slots, actual = self._slot(slot)
        return self._check(actual is None, lambda: (f"have slot {slot} empty", _content(slot, actual), slots))

    def has_item(self, item: str | Item, amount: int | None = None) -> Self:
        """Some stack matches. With `amount`, those that match add up to exactly that."""
        wanted = as_item(item)
        total = "" if amount is None else f"{whole(amount, 'an amount', least=0)} of "
        slots = self._slots()
        found = sum(stack.amount for stack in self._own(slots) if stack.matches(wanted))
        present = self._matched(found > 0, wanted.material_key)
        holds = present if amount is None else found == amount
        return self._check(holds, lambda: (f"have {total}{wanted}", f"it has {found or 'none'}", slots))

    def has_occupied_slot_count(self, count: int) -> Self:
        """That many slots hold something, whatever the amounts."""
        whole(count, "a number of slots", least=0)
        slots = self._slots()
        found = len(self._own(slots))
        return self._check(found == count, lambda: (f"have {counted(count, 'occupied slot')}", found, slots))

    def is_empty(self) -> Self:
        slots = self._slots()
        return self._check(not self._own(slots), lambda: ("be empty", slots))

    def item_at(self, slot: int) -> ItemAssert:
        """The stack in a slot, frozen. An empty slot fails."""
        self._refuse_no("item_at")
        slots, actual = self._slot(slot)
        if actual is None:
            self._fail(f"have an item in slot {slot}", _content(slot, actual), slots)
        return self._select(ItemAssert(f"item in slot {slot} of {self._name}", lambda: actual))

    def items(self) -> list[ItemSnapshot]:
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
    """A frozen inventory."""

    def has_equipped(self, slot: EquipmentSlot | str, item: str | Item) -> Self:
        """The item is in `main_hand`, `off_hand`, `feet`, `legs`, `chest` or `head`."""
        chosen = choice(EquipmentSlot, slot, "an equipment slot")
        return self._has_equipped(chosen, self._read().equipped(chosen), item)

    def has_free_slots(self, count: int) -> Self:
        """Exactly that many storage slots are empty. Armour and the off hand are no storage."""
        whole(count, "a number of slots", least=0)
        actual = self._read()
        claim = f"have {counted(count, 'free slot')}"
        return self._check(actual.free_slots == count, lambda: (claim, f"{actual.free_slots} of {actual.capacity}"))

    def is_full(self) -> Self:
        """No storage slot is empty."""
        return self.has_free_slots(0)


class MenuAssert(SlotsAssert[MenuSnapshot]):
    """A live or frozen menu. All but `is_open` and `is_closed` fail on a closed one, even after `.no`.

    A slot number may point into the player's slots below the menu. Searches and counts cover only the menu's own.
    """

    def is_open(self) -> Self:
        menu = self._read()
        return self._check(menu.open, lambda: ("be open", menu))

    def is_closed(self) -> Self:
        menu = self._read()
        return self._check(not menu.open, lambda: ("be closed", menu))

    def has_title(self, title: str) -> Self:
        """The whole title, as plain text."""
        wanted = plain_text(string(title, "a title"))
        return self._equal(self._slots().title, wanted, "have the title {}")

    def snapshot(self) -> "MenuAssert":
        """The menu frozen as it is now, so that later checks all see one tick."""
        menu = self._read()
        return self._select(MenuAssert(self._name, lambda: menu))

    def _slots(self) -> MenuSnapshot:
        menu = self._read()
        if not menu.open:
            self._fail("be open", menu)
        return menu

    def _own(self, slots: MenuSnapshot) -> tuple[ItemSnapshot, ...]:
        return slots.own_items
