"""Holds the table in docs/assertions.md to the public API, in both directions."""

import dataclasses
import importlib
import pkgutil
import re
import unittest
from collections import defaultdict
from enum import Enum
from pathlib import Path

import lightkeeper
from lightkeeper import assertions
from lightkeeper.assertions.base import Assert
from tests.handles.recording import SHOP, RecordingCase

PAGE = (Path(__file__).parents[2] / "docs/assertions.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| `(\w+)` \| (.+?) \| (.+) \|$", PAGE.partition("## Every observation")[2], re.MULTILINE)


def public(names):
    return {name for name in names if not name.startswith("_")}


def descendants(cls):
    return {cls}.union(*map(descendants, cls.__subclasses__()))


class RegisterTest(RecordingCase):
    def test_every_public_member_has_a_row(self):
        self.answers.update({"menus.snapshot": SHOP, "events.capture": 1})
        alex, world, events = self.alex, self.world, self.session.events
        handles = [self.server, self.server.errors, self.worlds, self.bots, events, events.capture("a.B")]
        handles += [
            alex,
            alex.menu(),
            alex.packets,
            alex.permissions,
            world,
            world.entities(),
            world.block_at((0, 0, 0)),
        ]
        attributes = {type(handle): vars(handle) for handle in handles}
        actual = {}
        for name in lightkeeper.__all__:
            cls = getattr(lightkeeper, name)
            if not isinstance(cls, type) or issubclass(cls, Exception | Enum):
                continue
            if dataclasses.is_dataclass(cls):
                actual[name] = public([*dir(cls), *(field.name for field in dataclasses.fields(cls))])
            elif issubclass(cls, unittest.TestCase):
                actual[name] = public(vars(cls)) - set(dir(unittest.TestCase))
            else:
                actual[name] = public([*dir(cls), *attributes[cls]])
        listed = defaultdict(set)
        for subject, members, _ in ROWS:
            listed[subject].update(re.findall(r"`(\w+)`", members))
        self.assertEqual(dict(listed), actual)

    def test_every_check_is_listed_and_every_listed_check_exists(self):
        for module in pkgutil.iter_modules(assertions.__path__):
            importlib.import_module(f"{assertions.__name__}.{module.name}")
        checks = public(name for cls in descendants(Assert) for name in dir(cls)) - set(dir(Assert))
        self.assertEqual({name for *_, decision in ROWS for name in re.findall(r"`(\w+)\(", decision)}, checks)


class ExportsTest(unittest.TestCase):
    def test_only_the_listed_names_are_offered(self):
        for name in lightkeeper.__all__:
            self.assertIsNotNone(getattr(lightkeeper, name))
        self.assertFalse(hasattr(lightkeeper, "Gateway"))
