"""The contract of a plugin's own event classes."""

import inspect
from dataclasses import fields, is_dataclass
from typing import Any

from lightkeeper.plugin.events import Cancellable, Event

from .clauses import Suite, Violation, each_of, expect, expect_equal

_CANCELLING = ("cancel", "cancelled", "_cancelled")

CLAUSES = clause = Suite[Any]()


def check_events(*event_types: type) -> list[Violation]:
    """Check the classes that you name. A new event is guarded only once it is added to the call."""
    return each_of(CLAUSES, [((each if isinstance(each, type) else type(each)).__name__, each) for each in event_types])


def _own_names(event_type: type) -> set[str]:
    owners = [owner for owner in event_type.__mro__ if owner not in Cancellable.__mro__]
    return {name for owner in owners for name in (*vars(owner), *inspect.get_annotations(owner))}


@clause
def _derives_from_event(event_type: Any) -> None:
    expect(issubclass(event_type, Event), "a bus refuses what does not derive from Event")


@clause
def _reserved_names(event_type: Any) -> None:
    if issubclass(event_type, Cancellable):
        expect_equal(sorted(_own_names(event_type) & {*_CANCELLING}), [], "the members that hide those of Cancellable")


@clause
def _cancels_only_if_cancellable(event_type: Any) -> None:
    if not issubclass(event_type, Cancellable):
        lookalikes = sorted(_own_names(event_type) & {*_CANCELLING, "is_cancelled", "set_cancelled"})
        expect(not lookalikes, f"it has {lookalikes}, which no host heeds unless it derives from Cancellable")


@clause
def _no_shared_state(event_type: Any) -> None:
    declared = {field.name for field in fields(event_type)} if is_dataclass(event_type) else set()
    for name in sorted(_own_names(event_type) - declared):
        shared = not name.startswith("__") and isinstance(getattr(event_type, name, None), list | dict | set)
        expect(not shared, f"all events share the one {name} of their class. Make it a dataclass field.")
