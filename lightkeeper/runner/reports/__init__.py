"""Report files. The extension chooses the format."""

from collections.abc import Callable
from pathlib import Path

from ..records import Run
from . import ctrf, junit

_WRITERS = {".json": ctrf.render, ".xunit.xml": junit.render_for_xunit, ".xml": junit.render}


def writer_for(file: Path) -> Callable[[Run], bytes]:
    """The function that renders a report for this file's extension. Raises ValueError if there is none."""
    for extension, writer in _WRITERS.items():
        if file.name.lower().endswith(extension):
            return writer
    raise ValueError("must end in .json, for CTRF, or in .xml, for JUnit.")
