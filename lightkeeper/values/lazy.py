"""Package exports that are imported on first use, so that a run pays only for what it touches."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_exports(package: str, modules: Mapping[str, str]) -> Callable[[str], object]:
    """Make a module `__getattr__`. `modules` maps a relative module to its names, separated by spaces."""
    homes = {name: module for module, names in modules.items() for name in names.split()}

    def export(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value: object = getattr(import_module(homes[name], package), name)
        setattr(sys.modules[package], name, value)
        return value

    return export
