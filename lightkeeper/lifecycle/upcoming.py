"""Which test will be the next to ask for a fresh server."""

import sys
import unittest
from collections.abc import Callable, Hashable, Iterable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from .marks import Marks, marks_of
from .origin import file_of, origin_of

_ATTRIBUTE = "_lightkeeper_order"


class FreshTest(NamedTuple):
    """`folder` is where the search for its settings begins."""

    folder: Path
    marks: Marks


def next_fresh_tests(order: Iterable[tuple[Hashable, FreshTest | None]]) -> dict[Hashable, FreshTest]:
    """For each test in `order`, the first fresh one after it, if there is one."""
    found: dict[Hashable, FreshTest] = {}
    following = None
    for test, fresh in reversed(list(order)):
        if following:
            found[test] = following
        following = fresh or following
    return found


def in_suite(test: unittest.TestCase, result: unittest.TestResult, base: type) -> FreshTest | None:
    """The first fresh test after `test`, in the suite that is being run into `result`. Only a `base` can be one."""
    if _ATTRIBUTE not in vars(result):
        tests = _flattened(_running_suite(result))
        order = ((id(each), _as_fresh(each) if isinstance(each, base) else None) for each in tests)
        vars(result)[_ATTRIBUTE] = next_fresh_tests(order)
    following: FreshTest | None = vars(result)[_ATTRIBUTE].get(id(test))
    return following


def _running_suite(result: unittest.TestResult) -> unittest.TestSuite | None:
    """unittest tells a test nothing of its suite, but the outermost one is on the stack."""
    suite = None
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code is unittest.TestSuite.run.__code__ and frame.f_locals.get("result") is result:
            suite = frame.f_locals.get("self")
        frame = frame.f_back
    return suite


def _flattened(suite: object) -> Iterator[object]:
    if isinstance(suite, unittest.TestSuite):
        # Not iter(suite), with which a subclass may make its tests as it goes.
        for each in suite._tests:
            yield from _flattened(each)
    elif suite is not None:
        yield suite


def _as_fresh(test: Any) -> FreshTest | None:
    cls = type(test)
    method: Callable[..., object] | None = getattr(cls, test._testMethodName, None)
    marks = marks_of(cls) + marks_of(method)
    if not marks.fresh or any(getattr(each, "__unittest_skip__", False) for each in (cls, method)):
        return None
    return FreshTest(origin_of(file_of(cls)).folder, marks)
