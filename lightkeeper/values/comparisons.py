"""Comparisons and truth tests whose answer is fixed, as in `assertNotEqual(player.position(), (0, 70, 0))`.

Each keeps Python's answer, and warns if the user's code asked.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from .arguments import short, shown
from .suspicion import warn

_Class = TypeVar("_Class", bound=type)


def warn_the_caller(message: str) -> None:
    """Warn from a special method such as `__eq__`, unless LightKeeper's own code set it off."""
    if not sys._getframe(2).f_globals.get("__name__", "").startswith(("lightkeeper.", "lightkeeper_doubles.")):
        warn(message)


def never_equal_to(*kinds: type, advice: str) -> Callable[[_Class], _Class]:
    """A class decorator: comparing an instance with a value of one of `kinds` gives a warning."""

    def decorate(cls: _Class) -> _Class:
        equals: Callable[[object, object], object] = cls.__eq__  # type: ignore[assignment]

        def __eq__(self: object, other: object) -> object:
            if isinstance(other, kinds):
                warn_the_caller(f"this {cls.__name__} is never equal to {shown(other)}. {advice}")
            return equals(self, other)

        cls.__eq__ = __eq__  # type: ignore[assignment,method-assign]
        return cls

    return decorate


class Key(str):
    """A full key, such as `minecraft:stone`. Arguments may shorten a key, which makes `!= "stone"` an easy slip."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if slip := self._slip(other):
            warn_the_caller(slip)
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        if slip := self._slip(other):
            warn_the_caller(slip)
        return super().__ne__(other)

    __hash__ = str.__hash__

    def _slip(self, other: object) -> str | None:
        if isinstance(other, str) and str(other) != str(self) and short(other.lower()) == short(str(self)):
            return f"{self!r} is not equal to {other!r}. Compare with the full key, or use matches()."
        return None


def warn_if_set_by_assignment(handle: object, name: str) -> None:
    """Warn of `player.health = 1` and its like, which never reach the server."""
    kind: type = type(handle)
    if setter := _setter(kind, name):
        warn(f"assigning to .{name} changes nothing on the server. Call {setter}().")


@cache
def _setter(cls: type, attribute: str) -> str | None:
    name = f"set_{attribute.removeprefix('is_')}"
    return name if hasattr(cls, name) else None
