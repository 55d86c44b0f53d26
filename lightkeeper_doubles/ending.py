"""Finds the test that is running, so that a double can end with it."""

import sys
import threading
from collections.abc import Callable
from traceback import walk_stack
from types import FrameType
from unittest import TestCase


def at_test_end(cleanup: Callable[[], object]) -> None:
    """Call `cleanup` when the innermost test, class set-up or pytest fixture ends. Outside any, do nothing.

    Neither framework offers this to code that holds no test object, so it is read from their frames. Those of the main
    thread count too, for a caller on a plugin's own thread.
    """
    for start in (sys._getframe(), sys._current_frames()[threading.main_thread().ident or 0]):
        for frame, _ in walk_stack(start):
            if add_cleanup := _registrar(frame):
                add_cleanup(cleanup)
                return


def _registrar(frame: FrameType) -> Callable[[Callable[[], object]], object] | None:
    module = frame.f_globals.get("__name__")
    if module in ("unittest.case", "unittest.async_case") and isinstance(frame.f_locals.get("self"), TestCase):
        test: TestCase = frame.f_locals["self"]
        return test.addCleanup
    if module == "unittest.suite" and frame.f_code.co_name == "_handleClassSetUp":
        owner: type[TestCase] = frame.f_locals["currentClass"]
        return owner.addClassCleanup
    if module in ("_pytest.fixtures", "_pytest.python"):
        node = frame.f_locals.get("request") or frame.f_locals.get("pyfuncitem")
        return getattr(node, "addfinalizer", None)
    return None
