"""The mark that ties a test to a planted bug, and the switch that turns a bug on."""

import atexit
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

_folder = tempfile.TemporaryDirectory()
atexit.register(_folder.cleanup)
_switches = Path(_folder.name, "bugs.txt")
_switches.touch()
# Every server inherits this, so a bug can be on before a fresh one boots.
os.environ["TOWN_BUGS_FILE"] = str(_switches)


def catches(bug, reason):
    """Marks a test that must fail while `bug` is on, with a report in which the pattern `reason` is found."""

    def mark(test):
        test.catches = bug, reason
        return test

    return mark


@contextmanager
def switched_on(bug):
    _switches.write_text(bug, encoding="utf-8")
    try:
        yield
    finally:
        _switches.write_text("", encoding="utf-8")
