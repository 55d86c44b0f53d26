"""From the targets on the command line to tests, through unittest's loader."""

import sys
import unittest
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ..case import LightkeeperTestCase
from ..lifecycle.nesting import adopt_nested
from ..values.errors import InvalidArgumentError

__unittest = True

_USUAL_FOLDERS = ("tests", "test")


class UsageError(InvalidArgumentError):
    """The command line names something that is not there."""


class Unloaded(unittest.TestCase):
    """Stands for a module that raised while it was imported, as unittest's own stand-ins do in discovery."""

    def __init__(self, module: str, error: BaseException) -> None:
        setattr(self, module, self._raise)
        super().__init__(module)
        self._error = error

    def _raise(self) -> None:
        raise self._error


def is_stand_in(test: unittest.TestCase) -> bool:
    """True if `test` stands for a module that failed or skipped on import. Its method's name is the module's."""
    return type(test).__module__ in (unittest.loader.__name__, __name__)


class _Loader(unittest.TestLoader):
    def _find_test_path(self, full_path: str, *arguments: Any, **options: Any) -> Any:
        # Discovery imports every package, and an MCDReforged plugin's may be importable only by MCDReforged.
        path = Path(full_path)
        if path.is_dir() and not path.name.startswith("test") and (path.parent / "mcdreforged.plugin.json").is_file():
            return None, False
        return super()._find_test_path(full_path, *arguments, **options)  # type: ignore[misc]

    def loadTestsFromModule(self, module: ModuleType, *arguments: Any, **options: Any) -> unittest.TestSuite:
        # A LightkeeperTestCase has done this for itself.
        for member in list(vars(module).values()):
            plain = isinstance(member, type) and issubclass(member, unittest.TestCase)
            if plain and not issubclass(member, LightkeeperTestCase) and member.__module__ == module.__name__:
                adopt_nested(member)
        if (others := _tests_for_pytest(module)) and not hasattr(module, "load_tests"):
            print(f"Only pytest runs these tests of {module.__name__}: {', '.join(others)}", file=sys.stderr)
        return super().loadTestsFromModule(module, *arguments, **options)


def _tests_for_pytest(module: ModuleType) -> list[str]:
    """The module's own test functions and plain test classes, which unittest passes over without a word."""
    own = {name: each for name, each in vars(module).items() if isinstance(each, FunctionType | type)}
    own = {name: each for name, each in own.items() if each.__module__ == module.__name__}
    cases = [each for each in own.values() if isinstance(each, type) and issubclass(each, unittest.TestCase)]

    def is_test(name: str, member: object) -> bool:
        if not isinstance(member, type):
            return name.startswith("test_")
        is_run = any(issubclass(case, member) for case in cases)  # As a test case, or mixed into one.
        return name.startswith("Test") and not is_run and any(each.startswith("test") for each in vars(member))

    return [name for name, member in own.items() if is_test(name, member)]


def load(targets: Iterable[str], pattern: str) -> list[unittest.TestCase]:
    """The tests of each target, in unittest's order. Raises UsageError for a target that does not exist."""
    _make_importable(Path.cwd())
    return [test for target in targets or ["."] for test in _load_target(target, pattern)]


def _load_target(target: str, pattern: str) -> Iterable[unittest.TestCase]:
    place, _, member = target.partition("::")
    path = Path(place).resolve()
    if path.is_dir() and not member:
        return _discover(path, pattern)
    if path.is_file() and path.suffix == ".py":
        return _load_file(path, member.replace("::", "."))
    parts = target.split(".")
    if all(map(str.isidentifier, parts)) and parts[-1] != "py" and (parts[0] in sys.modules or find_spec(parts[0])):
        try:
            return _flat(_Loader().loadTestsFromName(target))
        except Exception as error:
            return [Unloaded(target, error)]
    raise UsageError(f"{target!r} is not a folder, a Python file or a module here. To match names, use --filter.")


def _discover(folder: Path, pattern: str) -> Iterator[unittest.TestCase]:
    # unittest passes over a folder with no __init__.py, which is how many projects keep their tests.
    loose = [folder / name for name in _USUAL_FOLDERS if (folder / name).is_dir() and not _is_package(folder / name)]
    for each in (folder, *loose):
        try:
            yield from _flat(_Loader().discover(str(each), pattern, str(import_root(each))))
        except ImportError as error:
            raise UsageError(f"{error} If two test files share a name, put an __init__.py in their folders.") from None


def _load_file(file: Path, member: str) -> list[unittest.TestCase]:
    _make_importable(import_root(file.parent))
    name = module_name(file)
    try:
        module = import_module(name)
    except (Exception, SystemExit) as error:
        return [Unloaded(name, error)]
    if Path(module.__file__ or "").resolve() != file:
        raise UsageError(
            f"{file} cannot be imported, because {module!r} has its name. Rename it, or add an __init__.py."
        )
    tests = list(_flat(_Loader().loadTestsFromModule(module)))
    chosen = [test for test in tests if not member or f"{name_in_module(test)}.".startswith(f"{member}.")]
    if member and not chosen:
        raise UsageError(f"{file} has no test or class {member!r}. To see its tests, add --list to the file's name.")
    return chosen


def name_in_module(test: unittest.TestCase) -> str:
    return f"{type(test).__qualname__}.{test._testMethodName}"


def import_root(folder: Path) -> Path:
    """The folder that must be on `sys.path` for the modules in `folder`."""
    return next((each for each in (folder, *folder.parents) if not _is_package(each)), folder)


def module_name(file: Path) -> str:
    return ".".join(file.with_suffix("").relative_to(import_root(file.parent)).parts)


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


def _make_importable(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def _flat(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for member in suite:
        if isinstance(member, unittest.TestSuite):
            yield from _flat(member)
        else:
            yield member
