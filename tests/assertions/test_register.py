"""Holds docs/assertions.md and the docstrings to the checks that exist."""

import importlib
import pkgutil
import re
import unittest
from pathlib import Path

import lightkeeper
from lightkeeper import assertions
from lightkeeper.assertions.base import Assert

PAGE = (Path(__file__).parents[2] / "docs/assertions.md").read_text(encoding="utf-8")
TABLES = "".join(re.findall(r"^\|.*\n", PAGE.partition("## All checks")[2], re.MULTILINE))


def descendants(cls):
    return {cls}.union(*map(descendants, cls.__subclasses__()))


def checks():
    for module in pkgutil.iter_modules(assertions.__path__):
        importlib.import_module(f"{assertions.__name__}.{module.name}")
    classes = descendants(Assert) - {Assert}
    return [(name, member) for cls in classes for name, member in vars(cls).items() if not name.startswith("_")]


class ManualTest(unittest.TestCase):
    def test_every_check_is_listed_and_every_listed_check_exists(self):
        self.assertEqual(set(re.findall(r"`(\w+)\(", TABLES)), {name for name, _ in checks()})

    def test_every_check_has_a_docstring(self):
        self.assertEqual([name for name, member in checks() if not member.__doc__], [])


class ExportsTest(unittest.TestCase):
    def test_only_the_listed_names_are_offered(self):
        for name in lightkeeper.__all__:
            self.assertIsNotNone(getattr(lightkeeper, name))
        self.assertFalse(hasattr(lightkeeper, "Gateway"))
