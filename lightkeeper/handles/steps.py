"""Steps: each call that a test makes of a handle, an assertion or a wait, recorded in one place.

Only the outermost call is a step. What an assertion reads, and what a wait tries again and again, is part of it.
"""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from threading import get_ident, main_thread
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

from ..scope import open_scopes
from ..values.errors import LightkeeperError
from ..values.source import SourceLine, end_at_users_line, users_line
from ..values.suspicion import warn
from .context import ServerUnderTest, UsedServers

__unittest = __tracebackhide__ = True

MAX_STEPS = 10_000

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


@dataclass(slots=True)
class Step:
    """One call. Its values are kept as they are, and put into words only for a report."""

    subject: str
    """The handle or assertion that was called, such as `Alex`. Empty for a function."""
    name: str
    arguments: tuple[object, ...]
    keywords: Mapping[str, object]
    line: SourceLine | None
    started: float
    """In seconds since the epoch, as `ended` is."""
    first_tick: int | None
    """The latest tick that the server had reported when the call began. None without a server."""
    ended: float = 0
    last_tick: int | None = None
    console_position: int | None = None
    """Where the server's console ended when the call did."""
    result: object = None
    """None too where the call returned its own subject, for chaining."""
    error: BaseException | None = None


class Steps:
    """The newest `MAX_STEPS` steps of one scope."""

    def __init__(self) -> None:
        self.kept: deque[Step] = deque(maxlen=MAX_STEPS)
        self.count = 0
        self.threads_in_a_step: set[int] = set()
        self.test_threads = {get_ident(), main_thread().ident}
        self.inner_calls: list[tuple[Handle, str]] | None = None
        """While a wait asks for them: the methods that were called inside a step, each after its subject."""

    def add(self, step: Step) -> None:
        self.kept.append(step)
        self.count += 1


class Handle:
    """The base of whatever a test calls. Each public method of a subclass is recorded as a step."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, member in list(vars(cls).items()):
            if isinstance(member, FunctionType) and not name.startswith("_"):
                setattr(cls, name, _recorded(member, is_method=True))

    def _label(self) -> str:
        """What a timeline calls this handle."""
        return type(self).__name__.lower()


def step(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Record each call of a function, such as a wait, as a step."""
    return _recorded(function, is_method=False)


def _recorded(function: Callable[..., Any], *, is_method: bool) -> Callable[..., Any]:
    name = function.__name__

    @wraps(function)
    def record(*arguments: Any, **keywords: Any) -> Any:
        steps, thread = open_scopes[-1].state(Steps), get_ident()
        if thread in steps.threads_in_a_step:
            if is_method and steps.inner_calls is not None:
                steps.inner_calls.append((arguments[0], name))
            return function(*arguments, **keywords)
        line = users_line()
        subject, server = arguments[0] if is_method else None, _innermost_server()
        label = subject._label() if subject is not None else ""
        step = Step(label, name, arguments[is_method:], keywords, line, time.time(), _tick(server))
        steps.add(step)
        steps.threads_in_a_step.add(thread)
        try:
            result = function(*arguments, **keywords)
        except BaseException as error:
            step.error = error
            if isinstance(error, AssertionError) and thread not in steps.test_threads:
                _warn_if_test_passes(error, line)
            if isinstance(error, LightkeeperError):
                end_at_users_line(error)  # Its message names the cause, and our frames would only bury the test's.
            raise
        finally:
            steps.threads_in_a_step.remove(thread)
            step.ended, step.last_tick = time.time(), _tick(server)
            step.console_position = server.gateway.server.output_position() if server else None
        step.result = None if result is subject else result
        return result

    return record


def _warn_if_test_passes(failure: AssertionError, line: SourceLine | None) -> None:
    claim = str(failure).partition("\n")[0]
    message = f"an assertion failed on another thread, which fails no test: {claim}. Assert on the test's own thread."
    open_scopes[-1].check_at_end(lambda: warn(message, line))


def _innermost_server() -> ServerUnderTest | None:
    for scope in reversed(open_scopes):
        if used := scope.state(UsedServers):
            return used[-1]
    return None


def _tick(server: ServerUnderTest | None) -> int | None:
    return server.gateway.server.last_tick() if server else None
