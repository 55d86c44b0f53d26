"""The pytest plugin, in real pytest runs on the fake backend."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

from tests.optional import needs

SAMPLES = Path(__file__).with_name("pytest_samples")


def run_pytest(folder, *arguments, **options):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("LIGHTKEEPER_", "PYTEST_"))}
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-o", "python_files=sample_*.py", *arguments],
        cwd=folder,
        env=kept | {"LIGHTKEEPER_SERVER": "fake"},
        capture_output=True,
        text=True,
        timeout=300,
        **options,
    )


@needs(find_spec("pytest") and find_spec("hypothesis"), "pytest and Hypothesis")
class PytestTest(unittest.TestCase):
    """Each sample's name ends with its outcome, unless that is a pass."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SAMPLES, cls.folder, dirs_exist_ok=True)
        cls.output = run_pytest(cls.folder, "--junitxml=report.xml", "--ignore=sample_debugged.py").stdout
        cls.cases = {case.get("name"): case for case in ElementTree.parse(cls.folder / "report.xml").iter("testcase")}

    def failure(self, name):
        return self.cases[name].find("failure").text

    def test_each_sample_has_the_outcome_in_its_name(self):
        tags = {"fails": ["failure"], "skips": ["skipped"], "errs": ["error"]}
        self.assertGreater(len(self.cases), 25, self.output)
        for name, case in self.cases.items():
            with self.subTest(name):
                outcome = [each.tag for each in case if each.tag in ("failure", "skipped", "error")]
                self.assertEqual(tags.get(name.rpartition("_")[2], []), outcome, ElementTree.tostring(case).decode())

    def test_a_logged_error_is_named_whatever_the_fixture(self):
        for fixture in ("function", "class", "module", "own_function_fixture", "own_module_fixture", "quit"):
            with self.subTest(fixture):
                self.assertRegex(self.failure(f"test_error_in_{fixture}_fails"), r"(?s)logged an error.*ZeroDivision")

    def test_a_failure_has_a_seed_and_diagnostics_with_its_steps(self):
        for name in ("test_an_assertion_fails", "test_an_assertion_in_own_fixture_fails"):
            with self.subTest(name):
                (folder,) = re.findall(r"seed: \d+ .*\nE +diagnostics: (.+)", self.failure(name))
                self.assertIn("outcome: FAILED", Path(folder, "outcome.txt").read_text())
                self.assertIn("received_message('Nope') -> raised", Path(folder, "timeline.txt").read_text())

    def test_a_logged_error_is_shrunk(self):
        self.assertRegex(self.failure("test_examples_fails"), r"(?s)logged an error.*number=10,")

    def test_a_fresh_server_that_no_fixture_gives_is_refused(self):
        self.assertIn("Use the fixture `minecraft`", self.failure("test_fresh_on_a_wider_fixture_fails"))

    def test_the_debugger_opens_while_the_bots_are_online(self):
        typed = "p 'online', bot.is_online()\nc\n" * 2
        output = run_pytest(self.folder, "--pdb", "sample_debugged.py", input=typed).stdout
        self.assertEqual(["True"] * 2, re.findall(r"\('online', (\w+)\)", output), output)
        self.assertIn("2 failed, 1 passed", output)

    def test_a_run_that_does_not_use_it_imports_only_the_plugin(self):
        output = run_pytest(self.folder, "-s", "unrelated.py").stdout
        self.assertIn(
            "loaded: lightkeeper lightkeeper.pytest_plugin lightkeeper.values lightkeeper.values.lazy\n", output
        )
