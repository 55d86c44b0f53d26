"""The project's Python modules, which each run of the watch imports anew from their source."""

import importlib
import linecache
import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

from .files import Stamp, stamp_of

_OWN_PACKAGES = ("lightkeeper", "lightkeeper_doubles")
_INSTALL_FOLDERS = {"site-packages", "dist-packages"}


class ProjectModules:
    """A module is the project's unless it is installed, or part of Python or of LightKeeper."""

    def __init__(self, before_reading: Callable[[Path], None]) -> None:
        """`before_reading` is given each of the project's files that is about to be imported."""
        self._before_reading = before_reading
        self._names: set[str] = set()
        self._installed: dict[Path, tuple[str, Stamp | None]] = {}
        self._standard_library = Path(sysconfig.get_path("stdlib"))

    @contextmanager
    def imported_anew(self) -> Iterator[None]:
        """Forget the last block's modules. After this block, undo what its own did to the path and the environment."""
        self._forget()
        path, variables, folder = list(sys.path), dict(os.environ), Path.cwd()
        get_code = SourceFileLoader.get_code

        # A finder would miss a module that is loaded by its file's name, as MCDReforged and some tests do.
        def get_current_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            if not self._note(name, Path(loader.path).absolute()):
                return get_code(loader, name)
            return _compiled(loader.get_data(loader.path), loader.path)

        SourceFileLoader.get_code = get_current_code  # type: ignore[assignment]
        try:
            yield
        finally:
            SourceFileLoader.get_code = get_code  # type: ignore[method-assign]
            sys.path[:] = path
            for name in os.environ.keys() - variables.keys():
                del os.environ[name]
            os.environ.update(variables)
            os.chdir(folder)

    def _note(self, name: str, file: Path) -> bool:
        """Remember a module that is being imported. True if it is the project's."""
        package = name.partition(".")[0]
        if package in _OWN_PACKAGES:
            return False
        if not _INSTALL_FOLDERS.isdisjoint(file.parts):
            self._installed[file] = package, stamp_of(file)
            return False
        if file.is_relative_to(self._standard_library):
            return False
        self._names.add(name)
        self._before_reading(file.resolve())  # A link to it may not last.
        return True

    def _forget(self) -> None:
        # An installed package may not bear a second import, so it stays unless it has been installed again.
        reinstalled = {package for file, (package, stamp) in self._installed.items() if stamp_of(file) != stamp}
        self._installed = {file: seen for file, seen in self._installed.items() if seen[0] not in reinstalled}
        for name, module in list(sys.modules.items()):
            if name in self._names or name.partition(".")[0] in reinstalled:
                del sys.modules[name]
                # A namespace package has no source, so it stays, and `from package import module` would find this.
                parent, _, child = name.rpartition(".")
                if (members := getattr(sys.modules.get(parent), "__dict__", {})).get(child) is module:
                    del members[child]
        self._names.clear()
        importlib.invalidate_caches()
        linecache.clearcache()


@lru_cache(maxsize=4096)
def _compiled(source: bytes, file: str) -> CodeType:
    """Python's own cache goes by the size and the whole second, so it can miss a quick edit."""
    return compile(source, file, "exec", dont_inherit=True)
