"""Waits whose outcome is settled by their first attempt, so that a plugin's late mistake cannot fail them."""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FunctionType

from ..handles.steps import Handle, Steps
from ..scope import current_scope
from ..values.suspicion import warn
from .base import Assert
from .unfinished import CHECK_NOTHING

__unittest = __tracebackhide__ = True

_Calls = list[tuple[Handle, str]]
_SEARCHES_OF_A_HISTORY = frozenset(
    {"received_message", "received_title", "received_action_bar", "received_plugin_message", "heard_sound"}
)
_EMPTY_A_HISTORY = frozenset({"clear", "clear_messages", "rejoin"})


@contextmanager
def recording_calls() -> Iterator[_Calls]:
    """Collect the handles and assertions that a wait's function calls, each with the method's name."""
    steps = current_scope().state(Steps)
    outer = steps.inner_calls
    calls = steps.inner_calls = []
    try:
        yield calls
    finally:
        steps.inner_calls = outer
        if outer is not None:
            outer += calls


def warn_if_only_absences(check: Callable[[], object], calls: _Calls) -> None:
    """For `eventually`: a history only grows, so waiting for something to be absent from it ends at once."""
    checks = [(subject, name) for subject, name in calls if isinstance(subject, Assert) and name != "described_as"]
    if (
        checks
        and getattr(check, "__name__", "") == "<lambda>"  # A longer function may also wait for something else.
        and all(name in _SEARCHES_OF_A_HISTORY and subject._negated for subject, name in checks)
        and _EMPTY_A_HISTORY.isdisjoint(name for _, name in calls)
    ):
        warn("eventually() does not wait for something that has not arrived: it passes at once. Use consistently().")


def warn_if_nothing_found(result: object, calls: _Calls) -> None:
    """For `eventually`: `assert_that(player).received_messages()` gives an empty list without failing."""
    names = {name for subject, name in calls if isinstance(subject, Assert)}
    if names and names <= CHECK_NOTHING and isinstance(result, list | str) and not result:
        warn(f".{min(names)}() gave nothing and checks nothing, so eventually() passes at once. End with a check.")


def warn_if_only_snapshots(check: Callable[[], object], calls: _Calls) -> None:
    """For `consistently`: the function asked the server nothing, and holds only what the test read before."""
    if not isinstance(check, FunctionType) or not all(isinstance(subject, Assert) for subject, _ in calls):
        return
    held = {}
    for name, cell in zip(check.__code__.co_freevars, check.__closure__ or (), strict=True):
        with suppress(ValueError):  # The variable has no value yet.
            held[name] = cell.cell_contents
    held.pop("self", None)
    read = {id(step.result) for step in current_scope().state(Steps).kept if _is_frozen(step.result)}
    if held and all(id(value) in read for value in held.values()):
        warn(f"`{min(held)}` was read before consistently(), so it never changes. Read it inside the function.")


def _is_frozen(value: object) -> bool:
    return isinstance(value, list | str | float) or dataclasses.is_dataclass(value)
