"""Holds the docstrings to the checks that exist."""

import importlib
import pkgutil
import unittest

import lightkeeper
from lightkeeper import assertions
from lightkeeper.assertions.base import Assert


def descendants(cls):
    return {cls}.union(*map(descendants, cls.__subclasses__()))


def checks():
    for module in pkgutil.iter_modules(assertions.__path__):
        importlib.import_module(f"{assertions.__name__}.{module.name}")
    classes = descendants(Assert) - {Assert}
    return [(name, member) for cls in classes for name, member in vars(cls).items() if not name.startswith("_")]


class ManualTest(unittest.TestCase):
    def test_every_check_has_a_docstring(self):
        self.assertEqual([name for name, member in checks() if not member.__doc__], [])


class ExportsTest(unittest.TestCase):
    def test_only_the_listed_names_are_offered(self):
        for name in lightkeeper.__all__:
            self.assertIsNotNone(getattr(lightkeeper, name))
        self.assertFalse(hasattr(lightkeeper, "Gateway"))
