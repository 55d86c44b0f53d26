"""Runs each marked test of this folder with its bug on. Discovery itself runs them with every bug off."""

import re
import unittest
from pathlib import Path

from catalogue import switched_on

FOLDER = Path(__file__).parent


def flatten(suite):
    for entry in suite:
        yield from flatten(entry) if isinstance(entry, unittest.TestSuite) else [entry]


def marked_tests():
    """The tests of the other modules, by the name of their bug, each with its reason."""
    modules = sorted(path.stem for path in FOLDER.glob("test_*.py") if path.stem != Path(__file__).stem)
    found = {}
    for test in flatten(unittest.TestLoader().loadTestsFromNames(modules)):
        if mark := getattr(getattr(test, test._testMethodName), "catches", None):
            bug, reason = mark
            if found.setdefault(bug, (test, reason))[0] is not test:
                raise ValueError(f"two tests are marked as catching {bug}")
    return found


MARKED = marked_tests()


class CatalogueTest(unittest.TestCase):
    def test_each_switch_in_the_plugin_has_a_test(self):
        sources = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("plugin/**/*.java"))

        self.assertEqual(set(re.findall(r'Bugs\.on\("([^"]+)"\)', sources)), set(MARKED))


def red_with(bug, test, reason):
    def check(self):
        result = unittest.TestResult()
        with switched_on(bug):
            unittest.TestSuite([test]).run(result)

        reports = [report for _, report in result.failures + result.errors]
        self.assertEqual(len(reports), 1, f"{test.id()} should fail once with {bug} on: {reports}")
        # A traceback quotes the test's source, which must not stand in for the reason.
        self.assertRegex(re.sub(r'(?m)^  File ".*\n(    .*\n)*', "", reports[0]), reason)

    return check


for _bug, _entry in MARKED.items():
    setattr(CatalogueTest, f"test_red_with_{_bug.replace('-', '_')}", red_with(_bug, *_entry))
