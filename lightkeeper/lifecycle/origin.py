"""Where a test comes from."""

import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Origin(NamedTuple):
    """`stem` stands in for the module's name, which depends on the folder that discovery starts from."""

    stem: str
    folder: Path


def file_of(cls: type) -> str | None:
    file: str | None = getattr(sys.modules.get(cls.__module__), "__file__", None)
    return file


def origin_of(file: str | None) -> Origin:
    """Code with no file, as in an interactive session, belongs to the working directory."""
    return _origin_of(file) if file else Origin("", Path.cwd())


@cache
def _origin_of(file: str) -> Origin:
    path = Path(file).absolute()
    return Origin(path.stem, path.parent)
