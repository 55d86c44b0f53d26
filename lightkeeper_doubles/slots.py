"""How items move in an inventory and in a chest. Where servers differ, this follows Minestom, the default."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lightkeeper.plugin.hosted import STORAGE_SLOTS
from lightkeeper.plugin.menus import Menu
from lightkeeper.values.arguments import whole
from lightkeeper.values.components import plain_text
from lightkeeper.values.items import Button, Click, ItemSnapshot, MenuSnapshot

from .materials import one_stack_of, stack_limit

Stack = ItemSnapshot | None

HOTBAR = 9
_OFF_HAND = 40


def _resized(stack: ItemSnapshot, amount: int) -> Stack:
    return replace(stack, amount=amount) if amount > 0 else None


def _room(held: Stack, stack: ItemSnapshot) -> int:
    """How many of `stack` fit in a slot that holds `held`."""
    if held is None:
        return stack_limit(stack)
    return max(0, stack_limit(stack) - held.amount) if _similar(held, stack) else 0


def _similar(first: ItemSnapshot, second: ItemSnapshot) -> bool:
    return replace(first, amount=second.amount) == second


class Slots:
    """A row of slots."""

    def __init__(self, size: int) -> None:
        self.stacks: list[Stack] = [None] * size

    def items(self) -> list[ItemSnapshot]:
        """The stacks, with their slot numbers."""
        return [replace(stack, slot=slot) for slot, stack in enumerate(self.stacks) if stack]

    def put(self, slot: int, stack: ItemSnapshot, most: int) -> Stack:
        """Add up to `most` of `stack` to a slot, and return the rest."""
        held = self.stacks[slot]
        moved = min(most, stack.amount, _room(held, stack))
        if moved:
            self.stacks[slot] = _resized(stack, moved + (held.amount if held else 0))
        return _resized(stack, stack.amount - moved)

    def take(self, slot: int, count: int) -> None:
        """Remove up to `count` from a slot."""
        if held := self.stacks[slot]:
            self.stacks[slot] = _resized(held, held.amount - count)

    def spread(self, stack: ItemSnapshot, slots: Iterable[int]) -> Stack:
        """Top up similar stacks, then fill empty slots, and return the rest."""
        rest: Stack = stack
        for slot in sorted(slots, key=lambda slot: self.stacks[slot] is None):
            rest = rest and self.put(slot, rest, rest.amount)
        return rest


class Inventory(Slots):
    """A player's slots, numbered as in `InventorySnapshot`."""

    def __init__(self) -> None:
        super().__init__(_OFF_HAND + 1)
        self.held_slot = 0

    def give(self, stack: ItemSnapshot) -> bool:
        """Add all of `stack`, or nothing."""
        fits = sum(_room(held, stack) for held in self.stacks[:STORAGE_SLOTS]) >= stack.amount
        if fits:
            self.spread(stack, range(STORAGE_SLOTS))
        return fits


class Window:
    """An open chest above its viewer's inventory. What is on the pointer when it closes is dropped."""

    def __init__(self, menu: Menu, inventory: Inventory) -> None:
        self._title = plain_text(menu.title)
        self._size = menu.size
        self._chest = Slots(menu.size)
        self._inventory = inventory
        self._cursor: Stack = None
        for slot, item in menu.items.items():
            self._chest.stacks[slot] = one_stack_of(item)

    def snapshot(self) -> MenuSnapshot:
        """What the viewer sees."""
        places = map(self.locate, range(self._size + STORAGE_SLOTS))
        stacks = [slots.stacks[index] for slots, index in places]
        items = tuple(replace(stack, slot=slot) for slot, stack in enumerate(stacks) if stack)
        return MenuSnapshot(True, self._title, self._size, items, self._cursor, f"generic_9x{self._size // 9}")

    def locate(self, slot: int) -> tuple[Slots, int]:
        """Whose slot this is, and its number there."""
        whole(slot, "a slot of this menu", least=0, most=self._size + STORAGE_SLOTS - 1)
        if slot < self._size:
            return self._chest, slot
        return self._inventory, (slot - self._size + HOTBAR) % STORAGE_SLOTS

    def click(self, click: Click) -> None:
        """Move what an uncancelled click moves."""
        slots, index = self.locate(click.slot)
        held = slots.stacks[index]
        if click.hotbar_slot is not None or click.button is Button.OFF_HAND:
            other = _OFF_HAND if click.hotbar_slot is None else click.hotbar_slot
            slots.stacks[index], self._inventory.stacks[other] = self._inventory.stacks[other], held
        elif click.button is Button.DROP:
            slots.take(index, held.amount if held and click.shift else 1)
        elif click.shift:
            slots.stacks[index] = held and self._send_across(slots, held)
        elif self._cursor and (held is None or _similar(held, self._cursor)):
            self._cursor = slots.put(index, self._cursor, 1 if click.button is Button.RIGHT else self._cursor.amount)
        elif held and not self._cursor and click.button is Button.RIGHT:
            self._cursor = _resized(held, held.amount - held.amount // 2)
            slots.stacks[index] = _resized(held, held.amount // 2)
        else:
            slots.stacks[index], self._cursor = self._cursor, held

    def drag(self, dragged: Sequence[int], button: Button) -> None:
        """Move what an uncancelled drag moves."""
        places = [self.locate(slot) for slot in dict.fromkeys(dragged)]
        if self._cursor is None or len(places) > self._cursor.amount:
            return
        share = 1 if button is Button.RIGHT else self._cursor.amount // len(places)
        for slots, index in places:
            self._cursor = self._cursor and slots.put(index, self._cursor, share)

    def _send_across(self, origin: Slots, stack: ItemSnapshot) -> Stack:
        if origin is self._inventory:
            return self._chest.spread(stack, range(self._size))
        # Minestom tries the hotbar from the right, and the rest only if nothing moved. It never reaches slot 0.
        rest = self._inventory.spread(stack, range(HOTBAR - 1, 0, -1))
        return self._inventory.spread(stack, range(STORAGE_SLOTS - 1, 0, -1)) if rest == stack else rest
