"""The setting `services`."""

import unittest
from pathlib import Path

from lightkeeper.settings import parse
from lightkeeper.settings.model import ServiceEntry
from lightkeeper.values.errors import SettingsError


def services(*entries):
    return parse({"services": list(entries)}, Path.cwd(), environment={}).services


class ServicesTest(unittest.TestCase):
    def test_an_interface_may_have_constant_answers(self):
        found = services({"interface": " a.B "}, {"interface": "a.B$C", "answers": {"on": True, "rate": 0.5}})
        self.assertEqual(found, (ServiceEntry("a.B"), ServiceEntry("a.B$C", (("on", True), ("rate", 0.5)))))

    def test_a_slip_is_named(self):
        for entry, problem in (
            ("a.B", r'Write \{ interface = "a.B" \}'),
            ({}, "has no interface"),
            ({"interface": "a/B"}, "an interface with its package"),
            ({"interface": "a.B", "answer": {}}, "Did you mean 'answers'"),
            ({"interface": "a.B", "answers": {"all": []}}, "answers.all must be text, a number"),
        ):
            with self.subTest(entry), self.assertRaisesRegex(SettingsError, problem):
                services(entry)
