"""Assertions on captures, live, and on captured events and their typed values, frozen."""

from collections.abc import Mapping
from typing import Self, TypeVar
from uuid import UUID

from ..handles.player import Player
from ..handles.world import World
from ..values.arguments import counted, shown, text, whole
from ..values.entities import EntitySnapshot
from ..values.errors import InvalidArgumentError
from ..values.events import CapturedEventSnapshot, Dropped, EnumValue, EventValue, Reference
from ..values.geometry import Vec3
from ..values.known_names import warn_if_near_miss
from .base import Assert, newest, quoted
from .geometry import VectorAssert

__unittest = __tracebackhide__ = True

_Kind = TypeVar("_Kind")
_TRUNCATED = "<truncated>"


def event_name(event: CapturedEventSnapshot) -> str:
    return f"{event.event_class_name} (tick {event.tick})"


def _described(value: EventValue) -> str:
    match value:
        case None:
            return "null"
        case str():
            return f"the string {quoted(value)}"
        case Dropped():
            return f"dropped, so unknown ({value.accessor_name}: {value.runtime_type})"
        case EnumValue():
            return f"the constant {value.enum_class}.{value.name}"
        case Reference():
            return f"a reference to {value.class_name} {value.id}"
        case Mapping():
            return f"a record with the fields {', '.join(value) or '(none)'}"
        case tuple():
            return f"a list of {counted(len(value), 'element')}"
        case _:
            return f"the {type(value).__name__} {value}"


class CaptureAssert(Assert[list[CapturedEventSnapshot]]):
    """Checks of an event capture. Each reads the captured events again, and leaves them in place."""

    def has_event_count(self, count: int) -> Self:
        """Check that exactly `count` events were captured since the capture began or was last cleared."""
        whole(count, "a number of events", least=0)
        events = self._read()
        claim = f"have {counted(count, 'event')}"
        return self._check(len(events) == count, lambda: (claim, *newest(events, "event", event_name)))

    def has_no_events(self) -> Self:
        """Check that no event was captured since the capture began or was last cleared."""
        return self.has_event_count(0)

    def events(self) -> list[CapturedEventSnapshot]:
        """Return the captured events, oldest first. This checks nothing."""
        self._refuse_no("events")
        return self._read()


class FieldsAssert(Assert[EventValue]):
    """The checks of the named fields of an event, or of a record in one."""

    def has_field(self, name: str) -> Self:
        """Check that there is a field of exactly that name, such as `getPlayer`, even if it is null or dropped."""
        holds = text(name, "a field's name") in (fields := self._fields())
        if not holds and _TRUNCATED in fields:
            self._fail(f"have all its fields captured, to look for {name}", _described(fields[_TRUNCATED]))
        if self._negated:
            warn_if_near_miss(name, fields, "field")
        return self._check(holds, lambda: (f"have the field {name}", _described(fields)))

    def does_not_have_field(self, name: str) -> Self:
        """Check that there is no field of exactly that name. A field whose value is null is still present."""
        return self.no.has_field(name)

    def _fields(self) -> Mapping[str, EventValue]:
        if not isinstance(value := self._read(), Mapping):
            self._fail("be a record", _described(value))
        return value

    def _field(self, name: str, step: str) -> "ValueAssert":
        self._refuse_no(step)
        self.has_field(name)
        return self._select_present(ValueAssert(f"{self._name}.{name}", lambda: self._fields()[name]))


class EventAssert(FieldsAssert):
    """Checks of one captured event. Its fields are named after its accessors, such as `getPlayer`."""

    def is_cancelled(self) -> Self:
        """Check that the event was cancelled. With no boolean field `isCancelled`, this fails even after `.no`."""
        cancelled = self._checked().value("isCancelled").as_boolean()
        return self._check(cancelled, lambda: ("be cancelled", "cancelled" if cancelled else "not cancelled"))

    def is_not_cancelled(self) -> Self:
        """Check that the event was not cancelled. With no boolean field `isCancelled`, this fails."""
        return self.no.is_cancelled()

    def value(self, accessor_name: str) -> "ValueAssert":
        """Go on to checks of one field of the event, such as `getPlayer`. A missing field fails."""
        return self._field(accessor_name, "value")


class ValueAssert(FieldsAssert):
    """Checks of one captured value. One of another type, or one that was dropped, fails even after `.no`."""

    def is_null(self) -> Self:
        """Check that the value is Java's null."""
        value = self._read()
        if isinstance(value, Dropped):
            self._fail("be known", _described(value))
        return self._check(value is None, lambda: ("be null", _described(value)))

    def is_dropped(self) -> Self:
        """Check that the value could not be captured, so that it is unknown."""
        value = self._read()
        return self._check(isinstance(value, Dropped), lambda: ("be dropped", _described(value)))

    def has_enum(self, enum_class: str, name: str) -> Self:
        """Check that the value is the constant `name` of the Java enum with the full class name `enum_class`."""
        wanted = EnumValue(text(enum_class, "an enum's class"), text(name, "a constant's name"))
        actual = self._typed(EnumValue, "an enum constant")
        return self._check(actual == wanted, lambda: (f"be {_described(wanted)}", _described(actual)))

    def has_reference(self, class_name: str, id: str | UUID) -> Self:
        """Check that the value refers to an object of the server's class `class_name`, with that UUID or world name."""
        wanted = Reference(text(class_name, "a class name"), str(id) if isinstance(id, UUID) else text(id, "an id"))
        actual = self._typed(Reference, "a reference")
        return self._check(actual == wanted, lambda: (f"be {_described(wanted)}", _described(actual)))

    def refers_to(self, target: Player | World | EntitySnapshot) -> Self:
        """Check that the value refers to a player, world or entity, whichever class the server uses for it."""
        match target:
            case Player():
                name, wanted = target.name, str(target.unique_id)
            case World():
                name = wanted = target.name
            case EntitySnapshot():
                name, wanted = str(target), str(target.uuid)
            case _:
                raise InvalidArgumentError(f"a reference points to a player, world or entity, not {shown(target)}")
        actual = self._typed(Reference, "a reference")
        return self._check(actual.id == wanted, lambda: (f"refer to {name}", _described(actual)))

    def as_string(self) -> str:
        """Return the value if it is a string. A value of any other type fails."""
        return self._unwrapped(str, "a string", "as_string")

    def as_boolean(self) -> bool:
        """Return the value if it is a boolean. A value of any other type fails."""
        return self._unwrapped(bool, "a boolean", "as_boolean")

    def as_uuid(self) -> UUID:
        """Return the value if it is a UUID. A value of any other type fails."""
        return self._unwrapped(UUID, "a UUID", "as_uuid")

    def as_long(self) -> int:
        """Return the value if it is a whole number. A value of any other type fails."""
        return self._unwrapped(int, "a whole number", "as_long")

    def as_double(self) -> float:
        """Return the value if it is a floating-point number. A value of any other type fails."""
        return self._unwrapped(float, "a floating-point number", "as_double")

    def as_vector(self) -> VectorAssert:
        """Go on to checks of the value as a vector. A value of any other type fails."""
        vector = self._unwrapped(Vec3, "a vector", "as_vector")
        return self._select_present(VectorAssert(self._name, lambda: vector))

    def field(self, name: str) -> "ValueAssert":
        """Go on to checks of one field of a record. A missing field fails."""
        return self._field(name, "field")

    def fields(self) -> dict[str, EventValue]:
        """Return the fields of a record by name. A value that is not a record fails."""
        self._refuse_no("fields")
        return dict(self._fields())

    def element(self, index: int) -> "ValueAssert":
        """Go on to checks of one element of a list, counting from 0. A missing element fails."""
        whole(index, "an index", least=0)
        elements = self._unwrapped(tuple, "a list", "element")
        if index >= len(elements):
            self._fail(f"have an element {index}", _described(elements))
        return self._select_present(ValueAssert(f"{self._name}[{index}]", lambda: elements[index]))

    def elements(self) -> list[EventValue]:
        """Return the elements of a list. A value that is not a list fails."""
        return list(self._unwrapped(tuple, "a list", "elements"))

    def _unwrapped(self, kind: type[_Kind], what: str, step: str) -> _Kind:
        self._refuse_no(step)
        return self._typed(kind, what)

    def _typed(self, kind: type[_Kind], what: str) -> _Kind:
        value = self._read()
        # The exact type, because Python counts a boolean as a whole number.
        if type(value) is not kind:
            self._fail(f"be {what}", _described(value))
        return value
