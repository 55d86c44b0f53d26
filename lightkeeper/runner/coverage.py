"""`--coverage`: one JaCoCo report for each settings file that the selected tests use."""

import sys
from collections.abc import Callable, Sequence

from ..lifecycle.origin import file_of, origin_of
from ..provision import jacoco, jacoco_report
from ..settings import Settings, load
from ..values.errors import SetupError
from .catalog import Entry
from .loading import UsageError

_DIRECTORY = ".lightkeeper/coverage"


def begin(entries: Sequence[Entry]) -> Callable[[], bool]:
    """Forget what earlier runs covered. Returns the function that reports this run."""
    classes = dict.fromkeys(type(entry.test) for entry in entries)
    used = dict.fromkeys(load(folder) for folder in dict.fromkeys(origin_of(file_of(cls)).folder for cls in classes))
    measured = [
        settings for settings in used if (settings.plugins or settings.application) and settings.server != "fake"
    ]
    if entries and not measured:
        raise UsageError(
            "--coverage measures Java plugins on a real server, and these tests use none. "
            "List one under plugins in the settings. For Python code, use coverage.py."
        )
    for settings in measured:
        jacoco.reset(settings)
    return lambda: _report(measured)


def _report(measured: Sequence[Settings]) -> bool:
    """Print each summary, once the servers have stopped. False if a report could not be made."""
    complete = True
    for settings in measured:
        try:
            print(jacoco_report.report(settings, settings.root / _DIRECTORY))
        except SetupError as error:
            print(f"lightkeeper: no coverage report: {error}", file=sys.stderr)
            complete = False
    return complete
