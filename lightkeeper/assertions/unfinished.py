"""Assertion chains that stop before a check, and so check nothing. Each is warned about when its test ends."""

import dis
import sys
from collections.abc import Callable
from types import FrameType
from typing import ParamSpec, TypeVar

from ..scope import current_scope
from ..values.source import is_users, users_line
from ..values.suspicion import warn

__unittest = __tracebackhide__ = True

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
CHECK_NOTHING = frozenset(
    {"received_messages", "received_messages_text", "chat_components", "events", "output", "server_output", "captured"}
)
"""Steps that give a plain value and demand nothing, though their names can read as checks."""


class Unfinished:
    """A point in a chain that something must follow. `message` is the warning if nothing does."""

    def __init__(self, message: str) -> None:
        self.message = message
        self.line = users_line(ours=1)
        self._pending = current_scope().state(_Pending)
        self._pending.points[self] = None

    def finish(self) -> None:
        self._pending.points.pop(self, None)


class _Pending:
    def __init__(self) -> None:
        self.points: dict[Unfinished, None] = {}
        current_scope().check_at_end(self._warn)

    def _warn(self) -> None:
        for message, line in dict.fromkeys((point.message, point.line) for point in self.points):
            warn(message, line)


def must_be_called(method: Callable[_Arguments, _Result], name: str) -> Callable[_Arguments, _Result]:
    """`method`, which is warned about if the test never calls it."""
    point = Unfinished(f".{name} has no brackets, so it checks nothing. Write .{name}().")

    def call(*arguments: "_Arguments.args", **options: "_Arguments.kwargs") -> _Result:
        point.finish()
        result = method(*arguments, **options)
        if name in CHECK_NOTHING and _discards_result(sys._getframe(1)):
            warn(f".{name}() gives a value, and checks nothing. Compare that value, or end the chain with a check.")
        return result

    vars(call)["__wrapped__"] = method
    call.__name__, call.__doc__ = name, method.__doc__
    return call


def _discards_result(caller: FrameType) -> bool:
    """Whether the call that the user's code is making is a statement of its own."""
    later = (step for step in dis.get_instructions(caller.f_code) if step.offset > caller.f_lasti)
    return is_users(caller) and next((step.opname for step in later if step.opname != "CALL"), "") == "POP_TOP"
