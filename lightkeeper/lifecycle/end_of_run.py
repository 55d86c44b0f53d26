"""Tells unittest of what fails a run after its last test."""

import sys
import unittest
from typing import Any
from unittest.suite import _ErrorHolder  # type: ignore[attr-defined]

from .run import current_run

__unittest = __tracebackhide__ = True


def conclude(result: Any, *, keep_servers: bool = False) -> None:
    """Report the run's failure, if it has one, as unittest reports that of a module's fixture."""
    result._setupStdout()
    try:
        current_run().conclude(keep_servers=keep_servers)
    except AssertionError:
        result.addFailure(_ErrorHolder("tearDownRun (lightkeeper)"), sys.exc_info())
    finally:
        result._restoreStdout()


def conclude_when_stopped(result: object) -> None:
    """Have `result` conclude the run when its runner stops it. unittest has no fixture for a whole run."""
    if not isinstance(result, unittest.TestResult) or "stopTestRun" in vars(result):
        return
    stop = result.stopTestRun

    def conclude_and_stop() -> None:
        if sys.exception() is None:
            conclude(result)
        stop()

    vars(result)["stopTestRun"] = conclude_and_stop
