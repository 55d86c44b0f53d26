"""Report files. The extension chooses the format."""

from collections.abc import Callable

from ..records import Run
from . import ctrf, junit

WRITERS: dict[str, Callable[[Run], bytes]] = {".json": ctrf.render, ".xml": junit.render}
