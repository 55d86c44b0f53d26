"""What is known of a test before it runs."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from unittest import TestCase

from ..lifecycle.marks import tags_of
from ..lifecycle.origin import file_of
from .loading import is_stand_in, module_name, name_in_module


@dataclass(frozen=True)
class Entry:
    """`file` is relative to the working directory where it can be. `target` loads just this test, if any text does."""

    test: TestCase
    name: str
    suite: str
    file: str
    tags: frozenset[str]
    target: str | None


def catalog(tests: Iterable[TestCase]) -> list[Entry]:
    classes: dict[type, tuple[str, frozenset[str], bool]] = {}
    entries = []
    for test in tests:
        if is_stand_in(test):
            entries.append(_module_entry(test))
            continue
        cls = type(test)
        if cls not in classes:
            classes[cls] = _shown(file_of(cls)), tags_of(cls), _is_in_its_file(cls)
        file, tags, in_file = classes[cls]
        suite = f"{cls.__module__}.{cls.__qualname__}"
        name = test.id()
        target = f"{file}::{name_in_module(test)}" if in_file and name == f"{suite}.{test._testMethodName}" else None
        entries.append(Entry(test, name, suite, file, tags | tags_of(getattr(test, test._testMethodName)), target))
    return entries


def _module_entry(test: TestCase) -> Entry:
    module = test._testMethodName
    stems = (Path(root, *module.split(".")) for root in sys.path)
    files = (file for stem in stems for file in (Path(f"{stem}.py"), stem / "__init__.py"))
    file = _shown(next((str(file) for file in files if file.is_file()), None))
    return Entry(test, module, module, file, frozenset(), file or None)


def _is_in_its_file(cls: type) -> bool:
    """False for a class that `load_tests` makes, or whose module has another name when imported by its path."""
    file = file_of(cls)
    named = getattr(sys.modules.get(cls.__module__), cls.__qualname__, None) is cls
    return named and file is not None and module_name(Path(file).resolve()) == cls.__module__


def _shown(file: str | None) -> str:
    if file is None:
        return ""
    path = Path(file).absolute()
    with suppress(ValueError):
        path = path.relative_to(Path.cwd())
    return path.as_posix()
