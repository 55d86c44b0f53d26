"""The scope of a unittest class, from `setUpClass` to its last class cleanup."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from unittest import TestCase

from ..scope import open_scopes
from .marks import marks_of
from .origin import file_of, origin_of
from .test_scope import Outcome, TestScope

__unittest = __tracebackhide__ = True


class ClassScope(TestScope):
    def __init__(self, cls: type[TestCase]) -> None:
        super().__init__(origin_of(file_of(cls)), cls.__qualname__, None, marks_of(cls))
        self.cls = cls
        self.in_fixture = False
        cls.addClassCleanup(self.begin().finish)

    def run_fixture(self, hook: str, fixture: Callable[[], None]) -> None:
        """Run `setUpClass` or `tearDownClass`. A class that must skip runs neither, and each of its tests says why."""
        self.in_fixture, self.report.name, self.outcome = True, hook, Outcome.PASSED
        try:
            with self.observing():
                if not self.run.reason_to_skip(self.settings, self.marks):
                    fixture()
                    self.check()
        finally:
            self.in_fixture = False
            self.write_report()


def scope_of(cls: type) -> ClassScope | None:
    return next((scope for scope in open_scopes if isinstance(scope, ClassScope) and scope.cls is cls), None)


def enclose_fixtures(cls: type[TestCase]) -> None:
    """Make the class's fixtures run in its scope, whether or not they call `super()`.

    unittest has no hook around `setUpClass`, so the two methods are wrapped.
    """
    for hook in ("setUpClass", "tearDownClass"):
        setattr(cls, hook, classmethod(_enclosed(cls, hook)))


def _enclosed(owner: type[TestCase], hook: str) -> Callable[[Any], None]:
    declared = vars(owner).get(hook)

    @wraps(getattr(owner, hook))
    def enclosed(cls: type[TestCase]) -> None:
        fixture = declared.__get__(None, cls) if declared else getattr(super(owner, cls), hook)
        scope = scope_of(cls)
        if scope and scope.in_fixture:
            fixture()
        else:
            (scope or ClassScope(cls)).run_fixture(hook, fixture)

    return enclosed
