"""What a run prints, and how its options reach the server."""

import io
import os
import re
import shlex
import sys
from unittest import mock

from lightkeeper import ProvisionError, StartupError
from tests.runner.project import InProject

SHOP = """
class Shop(LightkeeperTestCase):
    def test_a(self):
        print("quiet print")
        self.server.execute_command("say quiet console")

    def test_b(self):
        print("loud print")
        print("loud warning", file=sys.stderr)
        self.server.execute_command("say loud console")
        self.fail(f"drew {random.random()} and {self.bots.join().name}")

    def test_c(self):
        pass
"""


class Terminal(io.StringIO):
    def isatty(self):
        return True


class ConsoleTest(InProject):
    def setUp(self):
        super().setUp()
        self.write("test_shop.py", SHOP)

    def test_the_run_stops_at_a_failure_and_shows_only_its_logs(self):
        outcome = self.lightkeeper("--seed", "7")
        text = re.sub(
            r"lk_bot_\w+|\d+ ms|[\d.]+ s\b|(?<=drew ).+|(?<=diagnostics: ).+|(?<=trace: ).+", "_", outcome.out
        )
        text = re.sub(r"(?s)  Traceback.*?(?=  AssertionError)", "", text)
        self.assertEqual(1, outcome.status)
        self.assertEqual(
            """\
[==========] Running 3 tests.
[ RUN      ] test_shop.Shop.test_a
[       OK ] test_shop.Shop.test_a (_)
[ RUN      ] test_shop.Shop.test_b
[  FAILED  ] test_shop.Shop.test_b (_)
  AssertionError: drew _
  last messages to _: 'Welcome'
  seed: 7 (repeat it with --seed, or LIGHTKEEPER_SEED=7)
  diagnostics: _
  trace: _
  stdout:
    loud print
  stderr:
    loud warning
  server console:
    loud console
  rerun: lightkeeper test test_shop.py::Shop.test_b --seed 7
[==========] 2 tests ran. (_ total)
[  PASSED  ] 1 test.
[  FAILED  ] 1 test, listed below:
[  FAILED  ] test_shop.Shop.test_b
[  STOPPED ] 1 test did not run. To go on after a failure, add --keep-going.
""",
            text,
        )
        self.assertNotIn("LIGHTKEEPER_SEED", os.environ)
        self.assertTrue(self.gateway.kept)

    def test_keep_going_and_verbose(self):
        outcome = self.lightkeeper("--keep-going", "--verbose")
        self.assertEqual((1, 3), (outcome.status, len(outcome.ran)))
        self.assertRegex(outcome.out, r"quiet print\n.*OK.*\n  server console:\n    quiet console")

    def test_colour_is_for_terminals(self):
        self.assertIn("\x1b[31m[  FAILED  ]\x1b[0m", self.lightkeeper(stdout=Terminal()).out)
        os.environ["NO_COLOR"] = "1"
        self.assertNotIn("\x1b", self.lightkeeper(stdout=Terminal()).out)

    def test_each_rerun_command_repeats_its_failure_alone(self):
        self.write(
            "odd folder/test_odd.py",
            """
            def fail(self=None):
                raise ValueError(f"drew {random.random()}")

            class Fixture(LightkeeperTestCase):
                setUpClass = classmethod(fail)
                def test_it(self): pass

            class Outer(LightkeeperTestCase):
                class Inner(LightkeeperTestCase):
                    test_it = fail

            class Plain(unittest.TestCase):
                test_it = fail

            def load_tests(loader, tests, pattern):
                tests.addTest(type("Made (here)", (LightkeeperTestCase,), {"test_it": fail})("test_it"))
                return tests
            """,
        )
        first = self.lightkeeper("--keep-going", "test_shop.py", "odd folder", "--server", "paper@1.21.11")
        draws = re.findall(r"Error: (drew .+)", first.out)
        self.assertEqual(5, len(set(draws)))
        for command, draw in zip(first.reruns, draws, strict=True):
            with self.subTest(command):
                self.assertIn("--server paper:1.21.11", command)
                self.assertEqual(
                    [draw], re.findall(r"Error: (drew .+)", self.lightkeeper(*shlex.split(command)[2:]).out)
                )

    def test_options_become_settings(self):
        for arguments, expected in {
            "--server fake": {"server": "fake", "debug": False},
            "--server paper:1.21.11 --debug": {"server": "paper", "version": "1.21.11", "debug": True},
            "--server my.jar": {"server": "jar", "jar": self.folder / "my.jar"},
        }.items():
            with self.subTest(arguments):
                self.lightkeeper(*arguments.split())
                self.assertEqual(expected, {name: getattr(self.settings, name) for name in expected})

    def test_notices_are_not_held_back_with_a_passing_tests_output(self):
        self.backend.at_boot = "error missing config"
        self.assertIn("missing config", self.lightkeeper("--filter", "test_a").err)

    def test_a_plugin_that_does_not_load_stops_the_run(self):
        self.backend.refusal = StartupError("Shop did not load")
        outcome = self.lightkeeper()
        self.assertEqual((1, 1, 1), (outcome.status, len(outcome.ran), outcome.out.count("Shop did not load")))

    def test_a_coverage_report_that_cannot_be_made_fails_the_run(self):
        self.configure("plugins = [{ path = 'shop.jar' }]")
        with mock.patch(
            "lightkeeper.provision.jacoco_report.report", side_effect=ProvisionError("nothing was recorded")
        ):
            outcome = self.lightkeeper("--coverage", "--filter", "test_a")
        self.assertEqual((1, "lightkeeper: no coverage report: nothing was recorded\n"), (outcome.status, outcome.err))

    def test_an_error_before_any_test_is_one_line(self):
        self.configure("sever = 'fake'")
        outcome = self.lightkeeper("--coverage")
        self.assertEqual(1, outcome.status)
        self.assertRegex(outcome.err, r"^lightkeeper: .*'sever'.*\n$")

    def test_a_breakpoint_gets_the_terminal(self):
        self.write("test_stop.py", "class A(unittest.TestCase):\n def test_it(self): breakpoint()")
        os.environ.pop("PYTHONBREAKPOINT", None)
        prompt = mock.patch("pdb.Pdb.set_trace", lambda _, frame: print(f"(Pdb) in {frame.f_code.co_name}"))
        with prompt, mock.patch.object(sys, "breakpointhook", sys.__breakpointhook__):
            self.assertIn("(Pdb) in test_it", self.lightkeeper("test_stop.py").out)
        with mock.patch.object(sys, "breakpointhook", lambda: print("(other)")):
            self.assertIn("(other)", self.lightkeeper("test_stop.py").out)
