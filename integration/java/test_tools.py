"""The rewriting together with JaCoCo and a debugger, turned off, and in the manual's example."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).parent
EXAMPLE = HERE.parents[1] / "docs" / "examples" / "daily"

SEEDED = """
from lightkeeper import LightkeeperTestCase

class SeededTest(LightkeeperTestCase):
    def test_roll(self):
        with open("rolls.txt", "a") as rolls:
            print(self.server.java.type("daily.Loot").roll(2**30), file=rolls)
"""

TURNED_OFF = """
from lightkeeper import InvalidArgumentError, LightkeeperTestCase

class OffTest(LightkeeperTestCase):
    def test_calls_and_doubles_work_and_the_rest_is_refused(self):
        server, java = self.server, self.server.java
        self.assertEqual(java.plugin("Daily").balance(self.bots.join()), 0)
        self.assertEqual(java.double("java.util.concurrent.Callable", call=7).call(), 7)
        server.skip_time(1)
        for refused in lambda: java.spy("daily.Loot.roll"), lambda: server.clock.advance(1), server.wait_until_idle:
            self.assertRaisesRegex(InvalidArgumentError, "instrument = false", refused)
"""


class ToolsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "daily"
        shutil.copytree(EXAMPLE, self.folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))

    def run_tests(self, *arguments, **settings):
        variables = os.environ | {f"LIGHTKEEPER_{name.upper()}": str(value) for name, value in settings.items()}
        command = [sys.executable, "-m", "lightkeeper", "test", *arguments]
        done = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_the_example_passes_with_a_debugger_and_its_coverage_is_that_of_the_original_classes(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.run_tests("--coverage", debug=True, debug_port=port)

        report = ElementTree.parse(next(self.folder.rglob("jacoco.xml")))
        covered = {
            method.get("name"): int(method.find("counter[@type='LINE']").get("covered"))
            for method in report.iterfind("package/class/method")
        }
        self.assertTrue(covered["claim"] and covered["roll"], covered)
        self.assertEqual([name for name in covered if "lightkeeper" in name], [])

    def test_a_tests_seed_repeats_in_another_process(self):
        (self.folder / "test_seeded.py").write_text(SEEDED)
        for _ in range(2):
            self.run_tests("test_seeded.py", seed=5)
        first, again = (self.folder / "rolls.txt").read_text().split()
        self.assertEqual(first, again)

    def test_it_can_be_turned_off(self):
        (self.folder / "test_off.py").write_text(TURNED_OFF)
        self.run_tests("test_off.py", instrument=False)
