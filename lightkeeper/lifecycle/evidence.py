"""What a test leaves for a runner to report, beyond what unittest's results carry."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO


@dataclass(frozen=True)
class Evidence:
    """`console` holds the lines that the server printed meanwhile."""

    seed: int
    folder: Path | None = None
    console: tuple[str, ...] = ()


listeners: list[Callable[[Evidence], None]] = []
_terminals: list[TextIO] = []


@contextmanager
def observed(listener: Callable[[Evidence], None]) -> Iterator[None]:
    """Call `listener` as each test ends or a class fixture fails, before unittest moves on."""
    listeners.append(listener)
    _terminals.append(sys.stderr)
    try:
        yield
    finally:
        listeners.pop()
        _terminals.pop()


def terminal() -> TextIO:
    """Where notices and download progress go, even while an observer holds back what a test prints."""
    return _terminals[-1] if _terminals else sys.stderr


def lines_since(before: list[str], now: list[str]) -> tuple[str, ...]:
    """What a console has gained. It keeps only its newest lines, so those of `before` may have moved up or gone."""
    anchor = before[-3:]
    for end in range(min(len(before), len(now)), len(anchor) - 1, -1):
        if now[end - len(anchor) : end] == anchor:
            return tuple(now[end:])
    return tuple(now)
