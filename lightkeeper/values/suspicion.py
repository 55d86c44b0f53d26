"""Results that are suspicious, though a correct test could rely on them: a warning, or under `strict` a failure."""

import warnings

from ..scope import current_scope, run_scope
from .errors import LightkeeperWarning
from .source import SourceLine, users_line

__unittest = __tracebackhide__ = True


class _Shown(set[str]):
    """The warnings that this run has shown."""


def forget_shown() -> None:
    """Show each warning once more, for a new run in this process."""
    run_scope().state(_Shown).clear()


def is_strict() -> bool:
    """Whether the settings of the running test have `strict = true`."""
    return current_scope().strict


def warn(message: str, line: SourceLine | None = None) -> None:
    """Warn once in a run, at `line` or else at the user's line that is running.

    Under `strict` this returns too, so that no wait or `assertRaises` can swallow it, and the test fails when it ends.
    """
    line = line or users_line()
    located = f"{message} (at {line})" if line else message
    scope, shown = current_scope(), run_scope().state(_Shown)
    if located not in scope.warnings:
        scope.warnings.append(located)
    if not scope.strict and located not in shown:
        shown.add(located)
        warnings.warn_explicit(message, LightkeeperWarning, *(line or ("lightkeeper", 0)))
