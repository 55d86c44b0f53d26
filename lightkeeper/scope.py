"""Scopes: the stretch of a run, a class, a test or an example, with which everything made during it ends.

`open_scopes` is the package's only mutable module-level variable. It is a plain list and not a ContextVar, because a
test's own threads, a Python plugin's threads and IsolatedAsyncioTestCase's context must all see the current scope.
"""

from bisect import insort
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from enum import IntEnum
from operator import itemgetter
from pathlib import Path
from typing import Any, Protocol, TypeVar

__unittest = __tracebackhide__ = True

_State = TypeVar("_State")
_RANK = itemgetter(0)


class Order(IntEnum):
    """When a clean-up runs. Within one member, the last that was deferred runs first."""

    CAPTURES = 0
    """First, because a capture that is armed to cancel could keep a bot or a world from leaving."""
    BOTS = 1
    WORLDS = 2
    LAST = 3


class _StateByKind(Protocol):
    def __call__(self, kind: type[_State], /) -> _State: ...


class _States(dict[type, Any]):
    def __missing__(self, kind: type) -> Any:
        return self.setdefault(kind, kind())


class Scope:
    """Owns clean-ups, checks and warnings. The scopes before it in `open_scopes` enclose it."""

    def __init__(self, *, strict: bool = False) -> None:
        self.strict = strict
        self.root: Path | None = None
        """The folder of the scope's settings file, if its server was started with an equal file elsewhere."""
        self.ended = False
        """True once the clean-ups have run. Handles of what the scope made then refuse every call."""
        self.warnings: list[str] = []
        """The suspicious results so far. Under `strict` they fail the test."""
        self._clean_ups: list[tuple[int, Callable[[], object]]] = []
        """The next to run is last."""
        self._checks: list[Callable[[], object]] = []
        self._states = _States()
        self.state: _StateByKind = self._states.__getitem__
        """`state(kind)` is this scope's own instance of the class `kind`, which is made on first use."""

    def defer(self, undo: Callable[[], object], order: Order = Order.LAST) -> None:
        """Call `undo` when the scope ends. What the server logs meanwhile still counts against the test."""
        insort(self._clean_ups, (-order, undo), key=_RANK)

    def check_at_end(self, check: Callable[[], object]) -> None:
        """Call `check` once, after a test that has passed so far and before its clean-ups. It may raise or warn."""
        self._checks.append(check)

    def run_checks(self) -> None:
        while self._checks:
            self._checks.pop(0)()

    def clean_up(self) -> None:
        """Run every clean-up, even if one raises, and mark the scope as ended."""
        try:
            while self._clean_ups:
                self._clean_ups.pop()[1]()
        finally:
            if self._clean_ups:
                self.clean_up()
            self.ended = True

    def open(self) -> None:
        """Become the current scope."""
        open_scopes.append(self)

    def close(self) -> None:
        """Stop being an open scope, without running anything. The scopes inside it stay open."""
        self.ended = True
        if self in open_scopes:
            open_scopes.remove(self)

    def end(self) -> None:
        try:
            self.clean_up()
        finally:
            self.close()


open_scopes = [Scope()]
"""Outermost first. The first is the scope of the whole run, and is always there."""


def current_scope() -> Scope:
    return open_scopes[-1]


def run_scope() -> Scope:
    return open_scopes[0]


@contextmanager
def suspended(scopes: Collection[Scope]) -> Iterator[None]:
    """Act as if `scopes` were not open. A scope that is opened meanwhile will enclose them."""
    hidden = [scope for scope in open_scopes if scope in scopes]
    open_scopes[:] = [scope for scope in open_scopes if scope not in scopes]
    try:
        yield
    finally:
        open_scopes.extend(hidden)
