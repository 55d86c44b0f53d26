"""Whether the run ends by Ctrl-C. Then no exit hook waits for anything, since the server may be what is stuck."""

import sys


def record(interrupt: KeyboardInterrupt) -> None:
    """Record an interrupt that a runner will swallow, as Python records an uncaught one."""
    sys.last_value = interrupt


def happened() -> bool:
    return isinstance(getattr(sys, "last_value", None), KeyboardInterrupt)
