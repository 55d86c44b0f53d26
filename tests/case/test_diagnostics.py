"""What a failure leaves behind, and how it is repeated."""

import os
import random
import re
from pathlib import Path

from lightkeeper import InvalidArgumentError, LightkeeperTestCase
from lightkeeper.lifecycle.run import current_run
from tests.case.scripted import OnScriptedBackend
from tests.case.test_verdicts import case_of


def joins_and_fails(case):
    case.bots.join("Alex")
    case.server._gateway.execute_command("warn héllo \ud800")
    case.fail("no sword")


def folder_in(trace):
    return Path(re.search(r"^diagnostics: (.+)$", trace, re.MULTILINE)[1])


class DiagnosticsTest(OnScriptedBackend):
    def test_a_failure_names_a_folder_with_five_files(self):
        self.passes(case_of(lambda case: case.bots.join("Earlier") and None))
        folder = folder_in(self.only_problem(case_of(joins_and_fails)))
        files = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}

        self.assertEqual(self.folder / ".lightkeeper/reports/Case", folder.parent)
        self.assertIn("no sword", files.pop("trace.html"))
        self.assertRegex(files.pop("outcome.txt"), r"(?s)^outcome: FAILED\ntest: Case.test_it\nseed: \d+.*no sword")
        self.assertRegex(
            files.pop("timeline.txt"),
            r"^[\d:.]{12} bots.join\('Alex'\) -> Alex .*\n.* Alex receives the message 'Welcome'\n",
        )
        self.assertEqual(
            {"server-errors.txt": "WARNING héllo \\ud800\n", "server-output.log": "Done\nhéllo \\ud800\n"}, files
        )
        current_run().close()
        self.assertTrue(self.gateway.kept)

    def test_a_passing_test_leaves_one_only_when_asked(self):
        case = case_of(lambda case: None)
        self.passes(case)
        self.assertFalse((self.folder / ".lightkeeper").exists())
        current_run().close()
        self.configure("diagnostics = 'always'\ndiagnostics_directory = 'out'")
        self.passes(case)
        (outcome,) = self.folder.glob("out/Case/test_it-*/outcome.txt")
        self.assertIn("outcome: PASSED", outcome.read_text())

    def test_off_leaves_none(self):
        self.configure("diagnostics = 'off'")
        self.assertNotIn("diagnostics: ", self.only_problem(case_of(joins_and_fails)))
        self.assertFalse((self.folder / ".lightkeeper").exists())

    def test_a_folder_that_cannot_be_made_does_not_hide_the_failure(self):
        (self.folder / ".lightkeeper").write_text("in the way")
        self.assertRegex(self.only_problem(case_of(joins_and_fails)), r"(?s)no sword.*diagnostics: not written: ")

    def test_a_section_that_cannot_be_read_holds_the_reason(self):
        def body(case):
            case.bots.join()
            self.gateway.console = None
            case.fail()

        folder = folder_in(self.only_problem(case_of(body)))
        self.assertIn("could not be read: TypeError", (folder / "server-output.log").read_text())
        self.assertIn("bots.join()", (folder / "timeline.txt").read_text())

    def test_a_name_stays_inside_the_reports_folder(self):
        case = type("..", (LightkeeperTestCase,), {"test/../" + "x" * 300: joins_and_fails})
        self.assertEqual(self.folder / ".lightkeeper/reports", folder_in(self.only_problem(case)).resolve().parents[1])


class SeedTest(OnScriptedBackend):
    def draws(self):
        """For each of two tests: its printed seed, and what it and its class drew."""
        drawn = []

        class Case(LightkeeperTestCase):
            @classmethod
            def setUpClass(cls):
                cls.drawn = random.random(), cls.bots.join().name

            def test_a(self):
                drawn.append((self.drawn, random.random(), self.bots.join().name))
                self.fail()

            test_b = test_a

        seeds = [re.search(r"^seed: (-?\d+)", trace, re.MULTILINE)[1] for _, trace in self.problems(Case)]
        current_run().close()
        return seeds, drawn

    def test_each_test_has_its_own_and_the_printed_one_repeats_it(self):
        seeds, drawn = self.draws()
        self.assertNotEqual(*seeds)
        os.environ["LIGHTKEEPER_SEED"] = seeds[1]
        seeds_again, again = self.draws()
        self.assertEqual([seeds[1]] * 2, seeds_again)
        self.assertEqual(drawn[1], again[1])
        self.assertNotEqual(drawn[0][1:], again[0][1:])
        self.assertNotEqual(again[0][1], again[1][1])

    def test_a_test_can_set_it_before_or_after_the_server_starts(self):
        drawn = []

        def body(case):
            case.set_seed(7)
            drawn.append((random.random(), case.bots.join().name))

        for set_up in (lambda case: None, lambda case: case.bots.join()):
            self.passes(case_of(body, setUp=set_up))
            current_run().close()
        self.assertEqual(drawn[0], drawn[1])
        self.assertEqual(random.Random(7).random(), drawn[0][0])

    def test_a_seed_is_a_whole_number(self):
        self.passes(case_of(lambda case: case.assertRaises(InvalidArgumentError, case.set_seed, "7")))
