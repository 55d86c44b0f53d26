"""Checks and names for the functions that plugin code hands over."""

import re
from collections.abc import Callable, Container
from functools import partial
from inspect import iscoroutine
from typing import Protocol, TypeVar

from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.functions import deferred_kind

T = TypeVar("T")

_NOT_IN_A_NAME = re.compile(r"\W")


class Registration(Protocol):
    """A handler, command, placeholder or task that is in force until it is cancelled or its plugin unloads."""

    def cancel(self) -> None:
        """Remove the handler, command, placeholder or task. A second call does nothing."""


def check_callable(callback: object, role: str, *, may_yield: bool = False) -> None:
    """Refuse now what would fail, or silently do nothing, when it is called later."""
    if not callable(callback):
        raise InvalidArgumentError(f"{role} must be a function, not {callback!r}")
    kind = deferred_kind(callback)
    if kind == "coroutine":
        raise InvalidArgumentError(f"{role} cannot be an async function: nothing would await {name_of(callback)}")
    if kind and not (kind == "generator" and may_yield):
        raise InvalidArgumentError(f"{role} cannot use yield: calling {name_of(callback)} would run none of it")


def call(callback: Callable[..., T], *arguments: object) -> T:
    """Call plugin code. A coroutine that it returns, as a lambda around an async function does, is refused."""
    result = callback(*arguments)
    if iscoroutine(result):
        result.close()
        raise InvalidArgumentError(
            f"{name_of(callback)} returned the coroutine {result.__qualname__}, which nothing would await. "
            "Call a plain function, or run the coroutine with asyncio.run() in platform.run_async()."
        )
    return result


def name_of(callback: object) -> str:
    """A name for error messages."""
    if isinstance(callback, partial):
        return name_of(callback.func)
    return getattr(callback, "__qualname__", type(callback).__qualname__)


def plugin_name(plugin: object, taken: Container[str]) -> str:
    """The name of a plugin that loads beside those that have `taken` theirs."""
    if isinstance(plugin, partial):
        return plugin_name(plugin.func, taken)
    # The name becomes a folder's, and "<lambda>" is not one on every system.
    base = _NOT_IN_A_NAME.sub("", getattr(plugin, "__name__", type(plugin).__name__)) or "plugin"
    name, count = base, 1
    while name in taken:
        count += 1
        name = f"{base}-{count}"
    return name


class Undo:
    """A `Registration` that calls a function the first time that it is cancelled."""

    def __init__(self, undo: Callable[[], object]) -> None:
        self._undo: Callable[[], object] | None = undo

    def cancel(self) -> None:
        if self._undo is not None:
            self._undo()
            self._undo = None


class Lifetime:
    """The time for which one plugin is loaded. It owns that plugin's tasks, handlers and menus."""

    def __init__(self) -> None:
        self.ended = False
        self._undos: dict[Undo, None] = {}

    def bind(self, undo: Callable[[], object]) -> Undo:
        """Call `undo` at the end, unless the result is cancelled first, which calls it then."""

        def release() -> None:
            undo()
            del self._undos[bound]

        bound = Undo(release)
        self._undos[bound] = None
        return bound

    def end(self) -> None:
        """Undo all, the newest first."""
        self.ended = True
        for undo in reversed(list(self._undos)):
            undo.cancel()
