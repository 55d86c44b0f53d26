"""Telling a test's failure from the exceptions with which test frameworks steer."""

import sys

_CONTROL_FLOW = {
    "builtins": ("KeyboardInterrupt", "GeneratorExit"),
    "unittest.case": ("SkipTest", "_ShouldStop"),
    "_pytest.outcomes": ("Skipped", "XFailed", "Exit"),
    "hypothesis.errors": ("UnsatisfiedAssumption", "StopTest"),
}


def is_failure(error: BaseException) -> bool:
    """False for what is raised to skip, to stop early or to interrupt. A framework that is not imported raises none."""
    return not any(
        isinstance(error, getattr(sys.modules[module], name))
        for module, names in _CONTROL_FLOW.items()
        if module in sys.modules
        for name in names
    )
