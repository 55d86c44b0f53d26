"""The lifetime of what a run, a class or a test has made."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..values.server import ServerErrorSnapshot

ErrorRule = Callable[[ServerErrorSnapshot], bool]


@dataclass(eq=False)
class Fixtures:
    """What must be taken off the server together. Handles keep it, to learn when that has happened."""

    bots: list[str] = field(default_factory=list)
    captures: list[int] = field(default_factory=list)
    worlds: list[str] = field(default_factory=list)
    ended: bool = False


@dataclass(eq=False)
class Scope:
    """A run, a class or a test: its fixtures, and its page of the error book."""

    fixtures: Fixtures = field(default_factory=Fixtures)
    rules: list[ErrorRule] = field(default_factory=list)
    errors: list[ServerErrorSnapshot] = field(default_factory=list)
    judged: int = 0
    """How many of `errors` have had their chance to fail the test."""
    hidden: int = 0
    """How many entries from outside tests had been filed when this scope last cleared its errors."""
