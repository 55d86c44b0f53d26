"""The scope of a class, from `setUpClass` to its last class cleanup."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from unittest import TestCase

from . import seeds
from .marks import marks_of
from .origin import file_of, origin_of
from .witness import Witness, is_failure

__unittest = True

_running: dict[type, "ClassScope"] = {}


class ClassScope(Witness):
    def __init__(self, cls: type[TestCase]) -> None:
        origin = origin_of(file_of(cls))
        seed = seeds.for_class(seeds.choose(origin.settings.seed))
        super().__init__(f"{origin.stem}.{cls.__qualname__}", origin.settings, marks_of(cls), seed)
        self._cls = cls
        self._in_fixture = False
        _running[cls] = self
        cls.addClassCleanup(self._close)

    def run(self, hook: str, fixture: Callable[[], None]) -> None:
        """Run `setUpClass` or `tearDownClass`. A class that must skip runs neither, and each of its tests says why."""
        self._in_fixture = True
        try:
            if not self.reason_to_skip():
                fixture()
        except BaseException as error:
            if is_failure(error):
                self._explain(error, self._cls.__qualname__, hook)
                self._testify("FAILED", f"{self._cls.__qualname__}.{hook}")
            raise
        finally:
            self._in_fixture = False

    def _close(self) -> None:
        _running.pop(self._cls, None)
        try:
            self.tidy()
        finally:
            self.leave()


def scope_of(cls: type) -> ClassScope | None:
    return _running.get(cls)


def enclose_fixtures(cls: type[TestCase]) -> None:
    """Make the class's fixtures run in its scope, whether or not they call `super()`."""
    for hook in ("setUpClass", "tearDownClass"):
        setattr(cls, hook, classmethod(_enclosed(cls, hook)))


def _enclosed(owner: type[TestCase], hook: str) -> Callable[[Any], None]:
    declared = vars(owner).get(hook)

    @wraps(getattr(owner, hook))
    def enclosed(cls: type[TestCase]) -> None:
        fixture = declared.__get__(None, cls) if declared else getattr(super(owner, cls), hook)
        scope = _running.get(cls)
        if scope and scope._in_fixture:
            fixture()
        else:
            (scope or ClassScope(cls)).run(hook, fixture)

    return enclosed
