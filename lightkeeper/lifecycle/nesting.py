"""Test classes inside test classes.

A nested class is replaced by one that derives from it, from a partition, and from its outer class, in that order. So it
has the outer class's helpers, attributes and marks. The partition hides the outer tests and ends `super()` calls to the
fixtures, which are stacked here instead.
"""

import sys
from collections.abc import Callable, Iterator
from typing import Any
from unittest import TestCase

__unittest = True

_DECLARED = "_lightkeeper_declared"
_OUTER = "_lightkeeper_outer"


def outer_of(cls: type) -> type | None:
    outer: type | None = getattr(cls, _OUTER, None)
    return outer


def adopt_nested(cls: type[TestCase]) -> None:
    """Stack the test classes inside `cls`, and name them in its module, which is where loaders look."""
    if _DECLARED in vars(cls):
        return
    module = sys.modules.get(cls.__module__)
    for nested in list(_adopted(cls, cls)):
        # A class in a function, or in a plain class that hides it from discovery, stays hidden with all that it holds.
        if module and "." not in cls.__qualname__:
            setattr(module, nested.__qualname__, nested)


def _adopted(outer: type[TestCase], declared: type[TestCase]) -> Iterator[type[TestCase]]:
    for name, inner in _nested_in(declared).items():
        stacked = _stacked(inner, outer, name)
        setattr(outer, name, stacked)
        yield stacked
        yield from _adopted(stacked, inner)


def _nested_in(cls: type) -> dict[str, type[TestCase]]:
    """The test classes written inside `cls` or its bases, as they were written. A mere reference to one is left out."""
    homes = {name: base for base in cls.__mro__[::-1] if base is not TestCase for name in vars(base)}
    members = ((name, base, vars(base)[name]) for name, base in homes.items())
    return {
        name: vars(member).get(_DECLARED, member)
        for name, base, member in members
        if isinstance(member, type)
        and issubclass(member, TestCase)
        and member.__qualname__ == f"{base.__qualname__}.{name}"
    }


def _stacked(inner: type[TestCase], outer: type[TestCase], name: str) -> type[TestCase]:
    def inner_hook(hook: str, target: Any) -> None:
        getattr(super(stacked, target), hook)()

    def outer_hook(hook: str, target: Any) -> None:
        function = getattr(outer, hook)
        getattr(function, "__func__", function)(target)

    def pair(up: str, down: str) -> tuple[Callable[[Any], None], Callable[[Any], None]]:
        def set_up(target: Any) -> None:
            outer_hook(up, target)
            try:
                inner_hook(up, target)
            except BaseException:
                outer_hook(down, target)
                raise

        def tear_down(target: Any) -> None:
            try:
                inner_hook(down, target)
            finally:
                outer_hook(down, target)

        return set_up, tear_down

    hooks: dict[str, Any] = {}
    hooks["setUp"], hooks["tearDown"] = pair("setUp", "tearDown")
    hooks["setUpClass"], hooks["tearDownClass"] = map(classmethod, pair("setUpClass", "tearDownClass"))
    tests = [each for each in dir(outer) if each.startswith("test") and callable(getattr(outer, each))]
    hidden = {each: None for each in tests if not hasattr(inner, each)}
    partition = type("Partition", (), hidden | dict.fromkeys(hooks, staticmethod(lambda: None)))
    identity = {
        "__module__": outer.__module__,
        "__qualname__": f"{outer.__qualname__}.{name}",
        "__doc__": inner.__doc__,
    }
    stacked: Any = type(name, (inner, partition, outer), hooks | identity | {_DECLARED: inner, _OUTER: outer})
    return stacked  # type: ignore[no-any-return]
