"""Whether the run ends by Ctrl-C. Then no exit hook waits for anything, since the server may be what is stuck."""

import math
import sys
import time
from collections.abc import Callable

from ..scope import run_scope

# On Windows, Python notices Ctrl-C only once a wait for a lock or a process has returned.
_LONGEST_WAIT = 0.2 if sys.platform == "win32" else None


class _Interrupts(list[KeyboardInterrupt]):
    """Those that a test runner has caught."""


def record(interrupt: KeyboardInterrupt) -> None:
    run_scope().state(_Interrupts).append(interrupt)


def happened() -> bool:
    """True after an interrupt that was recorded, or that nothing caught."""
    return bool(run_scope().state(_Interrupts)) or isinstance(getattr(sys, "last_value", None), KeyboardInterrupt)


def wait_interruptibly(wait: Callable[[float | None], bool], timeout: float | None) -> bool:
    """The result of `wait(timeout)`, which is true unless it timed out. Ctrl-C ends the wait on every system."""
    if _LONGEST_WAIT is None:
        return wait(timeout)
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)
    while not wait(max(0, min(_LONGEST_WAIT, deadline - time.monotonic()))):
        if time.monotonic() >= deadline:
            return False
    return True
