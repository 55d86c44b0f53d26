"""Whether the run ends by Ctrl-C. Then no exit hook waits for anything, since the server may be what is stuck."""

import sys

from ..scope import run_scope


class _Interrupts(list[KeyboardInterrupt]):
    """Those that a test runner has caught."""


def record(interrupt: KeyboardInterrupt) -> None:
    run_scope().state(_Interrupts).append(interrupt)


def happened() -> bool:
    """True after an interrupt that was recorded, or that nothing caught."""
    return bool(run_scope().state(_Interrupts)) or isinstance(getattr(sys, "last_value", None), KeyboardInterrupt)
