"""Telling a plain function from one whose call runs none of its body."""

import inspect
from types import CodeType
from typing import Literal

_DEFERRING_FLAGS = inspect.CO_COROUTINE | inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR


def deferred_kind(function: object) -> Literal["coroutine", "generator", "async generator"] | None:
    """What a call of `function` gives in place of running it. None for a plain function."""
    code = getattr(function, "__code__", None)
    if type(code) is CodeType and not code.co_flags & _DEFERRING_FLAGS and not getattr(function, "__dict__", None):
        return None  # The usual case, for which the three questions below are slow.
    if inspect.iscoroutinefunction(function):
        return "coroutine"
    if inspect.isgeneratorfunction(function):
        return "generator"
    return "async generator" if inspect.isasyncgenfunction(function) else None
