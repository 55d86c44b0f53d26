"""Package exports that are imported on first use, so that a run pays only for what it touches."""

import re
import sys
from collections.abc import Callable
from importlib import import_module

_EXPORT = re.compile(r"^from (\S+) import \(?\s*(\w+) as ", re.MULTILINE)


def exports_from_stub(package: str, file: str) -> tuple[list[str], Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__all__`, `__getattr__` and `__dir__`.

    Its `__init__.pyi` is the one list of its public names, each on a line `from .module import Name as Name`.
    """
    with open(f"{file}i", encoding="utf-8") as stub:  # noqa: PTH123 - pathlib is slow to import.
        homes = {name: module for module, name in _EXPORT.findall(stub.read())}

    def export(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = homes[name]
        value = import_module(f".{name}", package) if home == "." else getattr(import_module(home, package), name)
        setattr(sys.modules[package], name, value)
        return value

    return sorted(homes), export, lambda: sorted(homes)
