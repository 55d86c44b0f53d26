"""Assertions on entity queries, live, and on single entities, frozen."""

from typing import Self, TypeVar

from ..handles.world import EntityQuery
from ..values.arguments import choice, finite, string, whole
from ..values.components import plain_text
from ..values.entities import EntitySnapshot
from ..values.geometry import Point, point
from ..values.items import DataValue, EquipmentSlot, Item
from .base import Assert
from .geometry import TOLERANCE, MeasuredAssert, TransformAssert, VectorAssert, tolerance_of
from .items import CarrierAssert, ItemAssert
from .world import BlockAssert

__unittest = __tracebackhide__ = True

_Part = TypeVar("_Part")


class EntityQueryAssert(Assert[int]):
    """Each check counts again. A query sees only loaded chunks, so an empty one does not prove a removal."""

    def __init__(self, query: EntityQuery) -> None:
        super().__init__(query.description, query.count)
        self._query = query

    def has_count(self, count: int) -> Self:
        wanted = whole(count, "a number of entities", least=0)
        return self._equal(self._read(), wanted, "number {}")

    def is_empty(self) -> Self:
        return self.has_count(0)

    def is_not_empty(self) -> Self:
        return self.no.has_count(0)

    def snapshot(self) -> list[EntitySnapshot]:
        self._refuse_no("snapshot")
        return self._query.snapshot()


class EntityAssert(MeasuredAssert[EntitySnapshot], CarrierAssert[EntitySnapshot]):
    """A frozen entity. Asking about a part that its type lacks fails, even after `.no`."""

    def is_at(self, expected: Point, tolerance: float = TOLERANCE) -> Self:
        """The straight-line distance is at most `tolerance`."""
        return self._near(self._read().position, point(expected), tolerance_of(tolerance))

    def has_health(self, health: float, tolerance: float = TOLERANCE) -> Self:
        wanted, allowed = finite(health, "health", least=0), tolerance_of(tolerance)
        return self._healthy(self._part(self._read().health, "health"), wanted, allowed)

    def has_data(self, name: str, value: DataValue | None = None) -> Self:
        """It has the data key, with `value` if that is given."""
        return self._has_data(self._read().data, name, value)

    def has_equipped(self, slot: EquipmentSlot | str, item: str | Item) -> Self:
        """The item is in `main_hand`, `off_hand`, `feet`, `legs`, `chest` or `head`."""
        chosen = choice(EquipmentSlot, slot, "an equipment slot")
        return self._has_equipped(chosen, self._read().equipment.get(chosen), item)

    def has_display_text(self, text: str) -> Self:
        """The whole text of a text display, as plain text."""
        wanted = plain_text(string(text, "a display's text"))
        return self._equal(self._part(self._read().display_text, "a display text"), wanted, "display {}")

    def position(self) -> VectorAssert:
        return self._select(VectorAssert(f"position of {self._name}", lambda: self._read().position))

    def transform(self) -> TransformAssert:
        self._refuse_no("transform")
        transform = self._part(self._read().transform, "a transform")
        return self._select(TransformAssert(self._name, lambda: transform))

    def display_block(self) -> BlockAssert:
        self._refuse_no("display_block")
        block = self._part(self._read().display_block, "a display block")
        return self._select(BlockAssert(f"block of {self._name}", lambda: block))

    def item(self) -> ItemAssert:
        """The stack of a dropped item or an item display."""
        self._refuse_no("item")
        item = self._part(self._read().item, "an item")
        return self._select(ItemAssert(f"item of {self._name}", lambda: item))

    def _part(self, part: _Part | None, what: str) -> _Part:
        if part is None:
            self._fail(f"have {what}", "it has none")
        return part
