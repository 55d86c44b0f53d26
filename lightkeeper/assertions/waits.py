"""Waiting for a plugin's own delays, and watching that something stays true."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from ..handles.context import servers_in_use
from ..handles.observer import watching
from ..handles.polling import Poll
from ..handles.steps import step
from ..values.arguments import counted, finite, shown, whole
from ..values.errors import InvalidArgumentError, WaitTimeoutError
from .check_function import CheckFunction, require_function, warn_if_unevaluated
from .idle_waits import recording_calls, warn_if_nothing_found, warn_if_only_absences, warn_if_only_snapshots

__unittest = __tracebackhide__ = True

_Result = TypeVar("_Result")
_retrying = ContextVar("retrying", default=False)


@step
def eventually(check: Callable[[], _Result], timeout: float = 5) -> _Result:
    """Run `check` once a tick, in real time, until it raises no AssertionError, and return what it returns.

    Returning False counts as failing. Under `strict`, so does any other false value from a function that ran no
    assertion; without it, that gives a warning. Any other exception ends the wait at once. Read the server inside
    `check`: a snapshot taken before it never changes. It cannot be nested.
    """
    run = CheckFunction(check, "eventually")
    poll = Poll(servers_in_use())
    with _outermost():
        for _ in poll.until(timeout):
            try:
                with recording_calls() as calls:
                    result = run()
            except AssertionError as error:
                failure = error
            else:
                warn_if_only_absences(check, calls)
                warn_if_nothing_found(result, calls)
                return result
    attempts = counted(poll.attempts, "attempt")
    raise AssertionError(f"still failing after {poll.spent()} ({attempts}): {failure}") from failure


@step
def wait_until(condition: Callable[[], _Result | None], timeout: float = 5) -> _Result:
    """Call `condition` once a tick, in real time, until it returns a true value, and return that value.

    Raises WaitTimeoutError, which is an error and no failed assertion.
    """
    require_function(condition, "wait_until")
    poll = Poll(servers_in_use())
    for _ in poll.until(timeout):
        if result := condition():
            warn_if_unevaluated(result, "wait_until")
            return result
    attempts = counted(poll.attempts, "attempt")
    raise WaitTimeoutError(f"the condition still gave {shown(result)} after {poll.spent()} ({attempts})")


@step
def consistently(check: Callable[[], object], *, seconds: float | None = None, ticks: int | None = None) -> None:
    """Run `check` now and after each tick, for `seconds` of real time or for `ticks` that may be fast-forwarded.

    The first AssertionError, or a returned False, fails it. Under `strict`, so does any other false value from a
    function that ran no assertion; without it, that gives a warning.
    """
    run = CheckFunction(check, "consistently")
    poll = Poll(servers_in_use())
    if (seconds is None) == (ticks is None):
        raise InvalidArgumentError(f"consistently() needs either seconds or ticks, not {seconds=} and {ticks=}")
    if ticks is None:
        attempts = poll.for_seconds(finite(seconds, "a number of seconds", least=0))
    else:
        attempts = poll.for_ticks(whole(ticks, "a number of ticks", least=0))
    for _ in attempts:
        try:
            with watching(), recording_calls() as calls:
                run()
        except AssertionError as failure:
            when = "did not hold at the start" if poll.attempts == 1 else f"stopped holding after {poll.spent()}"
            raise AssertionError(f"{when}: {failure}") from failure
        if poll.attempts == 1:
            warn_if_only_snapshots(check, calls)


@contextmanager
def _outermost() -> Iterator[None]:
    if _retrying.get():
        raise InvalidArgumentError("eventually() cannot be nested: the inner one would outlast the outer's timeout")
    token = _retrying.set(True)
    try:
        yield
    finally:
        _retrying.reset(token)
