"""Whole runs in their own process, on the fake backend, under each of the three runners."""

import json
import os
import shlex
from importlib.util import find_spec

from tests.optional import needs
from tests.runner.project import InProject

SUITE = """
from lightkeeper.plugin import PlayerJoined

def greeter(platform):
    platform.on(PlayerJoined, lambda event: event.player.send_message("Welcome"))

def broken(platform):
    platform.on(PlayerJoined, lambda event: {}["épée"])

class Greeter(LightkeeperTestCase):
    plugins = [greeter]

    @classmethod
    def setUpClass(cls):
        cls.resident = cls.bots.join()

    def setUp(self):
        self.visitor = self.bots.join()

    def test_greets(self):
        assert_that(self.visitor).received_message("Welcome")
        self.assertEqual([], self.resident.received_messages())

    class Later(LightkeeperTestCase):
        def test_time_moves(self):
            before = self.server.current_tick()
            self.server.skip_time(60).wait_ticks(5)
            self.assertEqual(1205, self.server.current_tick() - before)

        @requires(Capability.BUKKIT)
        def test_skips(self):
            self.fail()

class Broken(LightkeeperTestCase):
    plugins = [broken]

    def test_logs_an_error(self):
        self.bots.join()
"""

RAW_OUTPUT = """
import subprocess, sys, unittest

class Raw(unittest.TestCase):
    def test_it(self):
        sys.stdout.buffer.write(b"bytes\\n")
        subprocess.run([sys.executable, "-S", "-c", "print('child')"], stdout=sys.stdout, check=True)
        self.fail("at the end")
"""


class OfflineTest(InProject):
    def setUp(self):
        super().setUp()
        self.configure("server = 'fake'")
        self.write("test_suite.py", SUITE)

    def test_plain_unittest(self):
        outcome = self.python("-m", "unittest", "discover")
        self.assertRegex(outcome.err, r"Ran 4 tests .*\n\nFAILED \(failures=1, skipped=1\)")
        self.assertRegex(outcome.err, r"(?s)FAIL: test_logs_an_error.*KeyError.*diagnostics: ")

    def test_a_tests_stdout_is_a_file_whose_content_is_held_back(self):
        self.write("test_suite.py", RAW_OUTPUT)
        outcome = self.python("-m", "lightkeeper", "test")
        self.assertRegex(outcome.out, r"(?s)at the end.*stdout.*bytes\s+child")

    @needs(find_spec("pytest"), "pytest")
    def test_pytest(self):
        outcome = self.python("-m", "pytest", "-q")
        self.assertIn("1 failed, 2 passed, 1 skipped", outcome.out)
        self.assertRegex(outcome.out, r"(?s)KeyError.*diagnostics: ")

    @needs(find_spec("pytest"), "the package pytest")
    def test_pytest_shows_an_error_from_outside_any_test(self):
        self.write(
            "test_noisy.py",
            """
            class Noisy(LightkeeperTestCase):
                @classmethod
                def setUpClass(cls):
                    cls.server._gateway.load_plugin(lambda platform: platform.logger.error("no database"))

                def test_passes(self):
                    self.bots.join()
            """,
        )
        outcome = self.python("-m", "pytest", "-q", "-W", "error", "test_noisy.py")
        self.assertRegex(outcome.out, r"(?s)logged outside any test: .*no database.*1 passed")

    def test_our_runner_and_its_rerun_command_on_an_ascii_terminal(self):
        os.environ["PYTHONIOENCODING"] = "ascii"
        outcome = self.python("-m", "lightkeeper", "test", "--keep-going", "--output", "report.json")
        summary = json.loads((self.folder / "report.json").read_bytes())["results"]["summary"]
        self.assertEqual([1, 2, 1, 1], [outcome.status, summary["passed"], summary["failed"], summary["skipped"]])
        self.assertIn(r"\xe9p\xe9e", outcome.out)

        (command,) = outcome.reruns
        again = self.python(*shlex.split(command)[1:])
        self.assertEqual((1, ["test_suite.Broken.test_logs_an_error"]), (again.status, again.ran))
