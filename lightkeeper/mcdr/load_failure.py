"""The error for a plugin that MCDReforged could not load."""

import logging
import re
from collections.abc import Iterator, Sequence

from ..plugin.log_entries import trace_of
from ..values.errors import StartupError
from .folder import METADATA_FILE

_FRAMEWORK = frozenset(
    ["asyncio", "importlib", "json", "lightkeeper", "mcdreforged", "pydantic", "threading", "zipfile"]
)
_ADVICE = (
    (r"required package|installed package", "Install the plugin's requirements: pip install -r requirements.txt"),
    (
        r"ModuleNotFoundError: No module named '([\w-]+)",
        "Install the package that has `{0}`, or add its plugin to mcdr_plugins.",
    ),
    (r"[Dd]ependency (?:mcdreforged|python)\b", "Install a version of MCDReforged and Python that the plugin accepts."),
    (r"[Dd]ependency (\w+)", "Add a version of the plugin `{0}` that it accepts to mcdr_plugins."),
    (r"Metadata|metadata|JSONDecodeError", f"Correct the plugin's {METADATA_FILE}, or its PLUGIN_METADATA."),
    (r"cannot contain other", "Move that module into the plugin's own package."),
)


def load_failure(errors: Sequence[logging.LogRecord]) -> StartupError:
    """Return an error with what MCDReforged logged, and what to do about it."""
    reason = "\n  ".join(line for record in errors for line in (record.getMessage(), *trace_of(record)))
    return StartupError(f"MCDReforged could not load a plugin:\n  {reason}\n{next(_advice(errors), '')}".rstrip())


def is_about_bad_metadata(record: logging.LogRecord) -> bool:
    """Return whether MCDReforged warns that it has replaced an invalid part of a plugin's metadata."""
    return record.levelno >= logging.WARNING and bool(re.search(r"(?i)invalid.*(fallback|ignore)", record.getMessage()))


def drop_framework_frames(error: BaseException) -> None:
    """Make an exception's traceback begin at the plugin's own code."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals.get("__name__", "").partition(".")[0] in _FRAMEWORK:
        trace = trace.tb_next
    error.__traceback__ = trace


def _advice(errors: Sequence[logging.LogRecord]) -> Iterator[str]:
    for record in errors:
        error = record.exc_info[1] if record.exc_info else None
        cause = f"{type(error).__name__}: {error}" if error else record.getMessage()
        yield from (text.format(*found.groups()) for pattern, text in _ADVICE if (found := re.search(pattern, cause)))
