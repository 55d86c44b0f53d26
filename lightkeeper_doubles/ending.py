"""Finds the test that is running, so that a double can end with it."""

import sys
import threading
import unittest
from collections.abc import Callable
from traceback import walk_stack
from types import FrameType

_AddCleanup = Callable[[Callable[[], object]], object]


def at_test_end(cleanup: Callable[[], object]) -> None:
    """Call `cleanup` when the innermost test, class, module or pytest fixture ends. Outside any, do nothing.

    Neither runner offers this to code that holds no test object, so that object is looked for on the call stack. It is
    recognised by its public type, never by the name of a runner's private function or variable. The main thread's stack
    is searched too, for a caller on a plugin's own thread.
    """
    for start in (sys._getframe(), sys._current_frames()[threading.main_thread().ident or 0]):
        if add_cleanup := _search(start):
            add_cleanup(cleanup)
            return


def _search(start: FrameType) -> _AddCleanup | None:
    test_class: type[unittest.TestCase] | None = None
    for frame, _ in walk_stack(start):
        module = frame.f_globals.get("__name__", "")
        receiver = frame.f_locals.get(frame.f_code.co_varnames[0]) if frame.f_code.co_argcount else None
        if module.startswith("_pytest.") and (add_finalizer := _pytest_finalizers(frame)):
            return add_finalizer
        if module.startswith("unittest.") and isinstance(receiver, unittest.TestCase):
            return receiver.addCleanup
        if module.startswith("unittest.") and isinstance(receiver, unittest.TestSuite):  # Between two tests.
            return test_class.addClassCleanup if test_class else unittest.addModuleCleanup
        if type in type(receiver).__mro__ and issubclass(receiver, unittest.TestCase):  # type: ignore[arg-type]
            test_class = receiver
    return None


def _pytest_finalizers(frame: FrameType) -> _AddCleanup | None:
    import pytest

    for kind in (pytest.FixtureRequest, pytest.Item):
        for value in list(frame.f_locals.values()):
            if kind in type(value).__mro__:  # Not isinstance(), which would wake a lazy proxy among the fixtures.
                add_finalizer: _AddCleanup = value.addfinalizer
                return add_finalizer
    return None
