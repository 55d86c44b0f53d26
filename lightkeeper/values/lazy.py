"""Package exports that are imported on first use, so that a run pays only for what it touches."""

import re
import sys
from collections.abc import Callable, Mapping
from importlib import import_module

_EXPORT = re.compile(r"^from (\S+) import \(?\s*(\w+) as ", re.MULTILINE)


def exports_from_stub(package: str, file: str) -> tuple[list[str], Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__all__`, `__getattr__` and `__dir__`, from the `from .module import Name as Name` of its stub."""
    with open(f"{file}i", encoding="utf-8") as stub:  # noqa: PTH123 - pathlib would double the time of this import.
        homes = {name: module for module, name in _EXPORT.findall(stub.read())}
    return sorted(homes), _importer(package, homes), lambda: sorted(homes)


def lazy_exports(package: str, modules: Mapping[str, str]) -> Callable[[str], object]:
    """Make a module `__getattr__`. `modules` maps a relative module to its names, separated by spaces."""
    return _importer(package, {name: module for module, names in modules.items() for name in names.split()})


def _importer(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    def export(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value: object = getattr(import_module(homes[name], package), name)
        setattr(sys.modules[package], name, value)
        return value

    return export
