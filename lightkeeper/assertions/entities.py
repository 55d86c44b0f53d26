"""Assertions on entity queries, live, and on single entities, frozen."""

from typing import Self, TypeVar

from ..handles.world import EntityQuery
from ..values.arguments import choice, finite, whole
from ..values.entities import EntitySnapshot
from ..values.geometry import Point, point
from ..values.items import DataValue, EquipmentSlot, Item
from .base import Assert, quoted
from .geometry import TOLERANCE, MeasuredAssert, TransformAssert, VectorAssert, tolerance_of
from .items import ItemAssert, ItemHolderAssert
from .text import TextMatcher, TextOrPattern
from .world import BlockAssert

__unittest = __tracebackhide__ = True

_Part = TypeVar("_Part")


class EntityQueryAssert(Assert[int]):
    """Checks of an entity query. Each counts again, and only in loaded chunks."""

    def __init__(self, query: EntityQuery) -> None:
        super().__init__(query.description, query.count)
        self._query = query

    def has_count(self, count: int) -> Self:
        """Check that exactly `count` entities in the loaded chunks match the query."""
        wanted = whole(count, "a number of entities", least=0)
        return self._equal(self._read(), wanted, "number {}")

    def is_empty(self) -> Self:
        """Check that no entity matches the query. One that moved away or whose chunk was unloaded is not seen."""
        return self.has_count(0)

    def is_not_empty(self) -> Self:
        """Check that at least one entity matches the query."""
        return self.no.has_count(0)

    def snapshot(self) -> list[EntitySnapshot]:
        """Return the entities that match the query now. This checks nothing."""
        self._refuse_no("snapshot")
        return self._query.snapshot()


class EntityAssert(MeasuredAssert[EntitySnapshot], ItemHolderAssert[EntitySnapshot]):
    """Checks of an entity as it was when read. Asking about a part that its type lacks fails, even after `.no`."""

    def is_at(self, expected: Point, tolerance: float = TOLERANCE) -> Self:
        """Check that the entity is at most `tolerance` blocks from `expected`, in a straight line."""
        return self._near(self._read().position, point(expected), tolerance_of(tolerance))

    def has_health(self, health: float, tolerance: float = TOLERANCE) -> Self:
        """Check the entity's health, within `tolerance`. An entity with no health fails, even after `.no`."""
        wanted, allowed = finite(health, "health", least=0), tolerance_of(tolerance)
        return self._healthy(self._part(self._read().health, "health"), wanted, allowed)

    def has_data(self, name: str, value: DataValue | None = None) -> Self:
        """Check that the entity's custom data has the key `name`, with `value` if that is given."""
        return self._has_data(self._read().data, name, value)

    def has_equipped(self, slot: EquipmentSlot | str, item: str | Item) -> Self:
        """Check that a material or `Item` is in `main_hand`, `off_hand`, `feet`, `legs`, `chest` or `head`."""
        chosen = choice(EquipmentSlot, slot, "an equipment slot")
        return self._has_equipped(chosen, self._read().equipment.get(chosen), item)

    def has_display_text(self, text: TextOrPattern, *, exact: bool | None = None) -> Self:
        """Check the whole text of a text display, as plain text.

        A pattern from `re.compile` is searched for, unless `exact` is True. So is a string when `exact` is False.
        """
        wanted = TextMatcher.whole_text(text, exact)
        actual = self._part(self._read().display_text, "a display text")
        return self._is_text(wanted, actual, lambda written: (f"display {written}", quoted(actual)))

    def position(self) -> VectorAssert:
        """Go on to checks of the entity's position."""
        return self._select(VectorAssert(f"position of {self._name}", lambda: self._read().position))

    def transform(self) -> TransformAssert:
        """Go on to checks of a display entity's transform. Any other entity fails."""
        self._refuse_no("transform")
        transform = self._part(self._read().transform, "a transform")
        return self._select_present(TransformAssert(self._name, lambda: transform))

    def display_block(self) -> BlockAssert:
        """Go on to checks of the block that a block display shows. Any other entity fails."""
        self._refuse_no("display_block")
        block = self._part(self._read().display_block, "a display block")
        return self._select_present(BlockAssert(f"block of {self._name}", lambda: block))

    def item(self) -> ItemAssert:
        """Go on to checks of the stack of a dropped item or an item display. Any other entity fails."""
        self._refuse_no("item")
        item = self._part(self._read().item, "an item")
        return self._select_present(ItemAssert(f"item of {self._name}", lambda: item))

    def _part(self, part: _Part | None, what: str) -> _Part:
        if part is None:
            self._fail(f"have {what}", "it has none")
        return part
