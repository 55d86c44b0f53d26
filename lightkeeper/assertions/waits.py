"""Waiting for a plugin's own delays, and watching that something stays true."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from ..handles.clock import Watch, active_clocks
from ..values.arguments import counted, finite, shown, whole
from ..values.errors import InvalidArgumentError, WaitTimeoutError

__unittest = __tracebackhide__ = True

_Result = TypeVar("_Result")
_retrying = ContextVar("retrying", default=False)


def eventually(check: Callable[[], _Result], timeout: float = 5) -> _Result:
    """Run `check` once a tick, in real time, until it raises no AssertionError, and return what it returns.

    Returning False counts as failing. Any other exception ends the wait at once. Read the server inside `check`: a
    snapshot taken before it never changes.
    """
    _require_function(check, "eventually")
    watch = Watch(active_clocks[-1])
    with _outermost():
        for _ in watch.until(timeout):
            try:
                return _run(check)
            except AssertionError as error:
                failure = error
    attempts = counted(watch.looks, "attempt")
    raise AssertionError(f"still failing after {watch.spent()} ({attempts}): {failure}") from failure


def wait_until(condition: Callable[[], _Result | None], timeout: float = 5) -> _Result:
    """Call `condition` once a tick, in real time, until it returns a true value, and return that value.

    Raises WaitTimeoutError, which is an error and no failed assertion.
    """
    _require_function(condition, "wait_until")
    watch = Watch(active_clocks[-1])
    for _ in watch.until(timeout):
        if result := condition():
            return result
    attempts = counted(watch.looks, "attempt")
    raise WaitTimeoutError(f"the condition still gave {shown(result)} after {watch.spent()} ({attempts})")


def consistently(check: Callable[[], object], *, seconds: float | None = None, ticks: int | None = None) -> None:
    """Run `check` now and after each tick, for `seconds` of real time or for `ticks` that may be sprinted.

    The first AssertionError, or a returned False, fails it.
    """
    _require_function(check, "consistently")
    watch = Watch(active_clocks[-1])
    if (seconds is None) == (ticks is None):
        raise InvalidArgumentError(f"consistently() needs either seconds or ticks, not {seconds=} and {ticks=}")
    if ticks is None:
        looks = watch.for_seconds(finite(seconds, "a number of seconds", least=0))
    else:
        looks = watch.for_ticks(whole(ticks, "a number of ticks", least=0))
    for _ in looks:
        try:
            _run(check)
        except AssertionError as failure:
            when = "did not hold at the start" if watch.looks == 1 else f"stopped holding after {watch.spent()}"
            raise AssertionError(f"{when}: {failure}") from failure


def _run(check: Callable[[], _Result]) -> _Result:
    result = check()
    if result is False:
        raise AssertionError("the check returned False")
    return result


def _require_function(check: object, wait: str) -> None:
    # Calling a coroutine or generator function runs none of its body, so it would always pass.
    if not callable(check) or inspect.iscoroutinefunction(check) or inspect.isgeneratorfunction(check):
        raise InvalidArgumentError(f"{wait}() needs a plain function, such as `lambda: ...`, not {shown(check)}")


@contextmanager
def _outermost() -> Iterator[None]:
    if _retrying.get():
        raise InvalidArgumentError("eventually() cannot be nested: the inner one would outlast the outer's timeout")
    token = _retrying.set(True)
    try:
        yield
    finally:
        _retrying.reset(token)
