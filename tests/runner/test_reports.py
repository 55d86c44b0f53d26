"""CTRF and JUnit reports."""

import json
import signal
import sys
import unittest
from importlib.util import find_spec
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from lightkeeper.values import interrupt
from tests.optional import needs
from tests.runner.project import InProject

SCHEMA = Path(__file__).parents[2] / "tools/node_modules/ctrf/dist/ctrf-schema-0.0.json"

EVERY_OUTCOME = r"""
NOISE = "\x1b[31mred\x1b[0m \x1b]0;title\x07nul\x00 \ud800 \uffff <a>]]>&\r§a é"

class Broken(LightkeeperTestCase):
    @classmethod
    def setUpClass(cls):
        print("preparing")
        raise KeyError("arena")

    def test_never(self): pass

class Each(LightkeeperTestCase):
    def test_dies(self): self.server.execute_command("die now")
    def test_error(self): 1 / 0

    @unittest.expectedFailure
    def test_expected(self): self.fail()

    def test_noisy(self):
        print(NOISE)
        print(NOISE, file=sys.stderr)
        self.server._gateway.execute_command(f"error {NOISE}")
        with self.subTest(NOISE):
            self.fail(NOISE)

    @tags("quick")
    def test_passes(self): self.bots.join()

    def test_skips(self): self.skipTest(NOISE)

    def test_subtests(self):
        for n in range(4):
            with self.subTest(n=n):
                if n == 3:
                    self.skipTest("odd")
                self.assertEqual(0, n)

    def test_subtests_all_skip(self):
        with self.subTest(): self.skipTest("all")

    def test_subtests_some_skip(self):
        with self.subTest(1): self.skipTest("some")
        with self.subTest(2): pass

    @unittest.expectedFailure
    def test_unexpected(self): pass

class Skipped(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise unittest.SkipTest("whole class")
    def test_never(self): pass

def tearDownModule(): raise OSError("disk")
"""
CLEAN = r"red nul\x00 \ud800 \uffff <a>]]>&\r§a é"
OUTCOMES = {  # CTRF's status and raw status, and JUnit's element.
    "Broken.setUpClass": ("failed", "error", "error"),
    "Each.test_dies": ("failed", "error", "error"),
    "Each.test_error": ("failed", "error", "error"),
    "Each.test_expected": ("passed", "expected failure", None),
    "Each.test_noisy": ("failed", "failed", "failure"),
    "Each.test_passes": ("passed", "passed", None),
    "Each.test_skips": ("skipped", "skipped", "skipped"),
    "Each.test_subtests": ("failed", "failed", "failure"),
    "Each.test_subtests_all_skip": ("skipped", "skipped", "skipped"),
    "Each.test_subtests_some_skip": ("passed", "passed", None),
    "Each.test_unexpected": ("failed", "unexpected success", "failure"),
    "Skipped.setUpClass": ("skipped", "skipped", "skipped"),
    "tearDownModule": ("failed", "error", "error"),
}
BOTH = ("--output", "out/report.json", "--output", "out/report.XML")


class WithReports(InProject):
    def read(self):
        self.ctrf = json.loads((self.folder / "out/report.json").read_bytes())
        self.junit = ElementTree.parse(self.folder / "out/report.XML").getroot()
        self.tests = {test["name"].removeprefix("test_all."): test for test in self.ctrf["results"]["tests"]}
        self.cases = {
            f"{case.get('classname')}.{case.get('name')}".removeprefix("test_all."): case
            for case in self.junit.iter("testcase")
        }


class EveryOutcomeTest(WithReports):
    def setUp(self):
        super().setUp()
        self.write("test_all.py", EVERY_OUTCOME)
        self.outcome = self.lightkeeper("--keep-going", *BOTH)
        self.read()

    @needs(SCHEMA.is_file() and find_spec("jsonschema"), "jsonschema, and the npm package ctrf under tools/")
    def test_ctrf_follows_the_published_schema(self):
        import jsonschema

        jsonschema.validate(self.ctrf, json.loads(SCHEMA.read_bytes()), format_checker=jsonschema.FormatChecker())

    def test_each_outcome_has_its_status(self):
        def element(case):
            return next((child.tag for child in case if child.tag in ("failure", "error", "skipped")), None)

        found = {
            name: (test["status"], test["rawStatus"], element(self.cases[name])) for name, test in self.tests.items()
        }
        self.assertEqual(OUTCOMES, found)

    def test_totals_agree(self):
        summary = self.ctrf["results"]["summary"]
        self.assertEqual([13, 3, 7, 3], [summary[key] for key in ("tests", "passed", "failed", "skipped")])
        self.assertEqual(
            ["13", "3", "4", "3"], [self.junit.get(key) for key in ("tests", "failures", "errors", "skipped")]
        )
        self.assertIn(
            "3 tests, with 1 expected failure.\n[  SKIPPED ] 3 tests.\n[  FAILED  ] 7 tests", self.outcome.out
        )

    def test_every_subtest_is_told(self):
        test = self.tests["Each.test_subtests"]
        steps = [(step["name"], step["status"]) for step in test["steps"]]
        self.assertEqual([("(n=0)", "passed"), ("(n=1)", "failed"), ("(n=2)", "failed"), ("(n=3)", "skipped")], steps)
        self.assertRegex(test["message"], r"^subtest \(n=1\): AssertionError: 0 != 1")
        for trace in (test["trace"], self.cases["Each.test_subtests"].findtext("failure")):
            self.assertRegex(trace, r"(?s)subtest \(n=1\).*0 != 1.*subtest \(n=2\).*0 != 2")

    def test_diagnostics_are_attached(self):
        for name in ("Broken.setUpClass", "Each.test_dies"):
            paths = [attachment["path"] for attachment in self.tests[name]["attachments"]]
            self.assertEqual(5, sum(Path(path).is_file() for path in paths))
            self.assertIn(f"[[ATTACHMENT|{paths[0]}]]", self.cases[name].findtext("system-out"))
        self.assertNotIn("attachments", self.tests["Each.test_passes"])

    def test_files_tags_and_a_fixtures_output_are_kept(self):
        self.assertEqual({"test_all.py"}, {test["filePath"] for test in self.tests.values()})
        self.assertEqual(["quick"], self.tests["Each.test_passes"]["tags"])
        self.assertEqual(["preparing"], self.tests["Broken.setUpClass"]["stdout"])

    def test_control_characters_and_colours_are_made_harmless(self):
        test = self.tests["Each.test_noisy"]
        self.assertEqual([[CLEAN]] * 3, [test["stdout"], test["stderr"], test["extra"]["console"][-1:]])
        self.assertEqual(CLEAN, self.cases["Each.test_skips"].find("skipped").get("message"))
        self.assertTrue(self.outcome.out.replace("\n", "").isprintable())


class CiServicesTest(WithReports):
    def setUp(self):
        super().setUp()
        self.write("test_all.py", "class A(LightkeeperTestCase):\n @tags('quick')\n def test_it(self): self.fail()")

    def test_on_gitlab_an_attachment_is_relative_to_the_checkout(self):
        with mock.patch.dict("os.environ", CI_PROJECT_DIR=str(self.folder)):
            self.lightkeeper(*BOTH)
        self.read()
        first = self.cases["A.test_it"].findtext("system-out").partition("[[ATTACHMENT|")[2].partition("]]")[0]
        self.assertFalse(Path(first).is_absolute())
        self.assertTrue((self.folder / first).is_file())

    def test_a_report_for_the_xunit_plugin_has_only_what_its_schema_allows(self):
        self.lightkeeper("--output", "report.xunit.xml")
        root = ElementTree.parse(self.folder / "report.xunit.xml").getroot()
        case = root.find("testsuite/testcase")
        self.assertEqual(set(root.attrib), {"name", "time", "tests", "failures", "errors"})
        self.assertEqual(set(case.attrib), {"name", "classname", "time"})
        self.assertEqual([child.tag for child in case], ["failure", "system-out"])


class InterruptTest(WithReports):
    def setUp(self):
        super().setUp()
        self.write(
            "test_all.py",
            """
            import os, signal

            class A(LightkeeperTestCase):
                def test_a(self): pass
                def test_b(self): signal.raise_signal(int(os.environ["SIGNAL"]))
                def test_c(self): pass
            """,
        )

    def interrupt(self, number):
        self.enterContext(mock.patch.dict("os.environ", SIGNAL=str(int(number))))
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        outcome = self.lightkeeper(*BOTH)
        self.read()
        self.assertEqual(130, outcome.status)
        self.assertTrue(interrupt.happened())
        self.assertIn("Interrupted. 1 test did not run.", outcome.out)
        self.assertEqual(["passed", "other"], [test["status"] for test in self.tests.values()])
        self.assertIn("interrupted", self.cases["A.test_b"].find("error").get("message"))

    def test_ctrl_c_still_writes_the_reports(self):
        self.interrupt(signal.SIGINT)

    @unittest.skipIf(sys.platform == "win32", "Windows ends a process without a signal")
    def test_so_does_a_cancelled_job(self):
        self.interrupt(signal.SIGTERM)

    def test_a_fixture_that_exits_is_not_success(self):
        self.write("test_exit.py", "class B(unittest.TestCase):\n setUpClass = sys.exit\n def test_it(self): pass")
        outcome = self.lightkeeper("--filter", "test_a$|test_it", *BOTH)
        self.read()
        self.assertEqual((130, ["A.test_a"]), (outcome.status, list(self.tests)))
        self.assertIn("SystemExit", outcome.err)

    def test_a_run_that_matches_nothing_replaces_the_last_report(self):
        self.lightkeeper("--filter", "test_a$", *BOTH)
        self.lightkeeper("--filter", "nothing", *BOTH)
        self.read()
        self.assertEqual(({}, {}), (self.tests, self.cases))
