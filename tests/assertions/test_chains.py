import importlib.util
import io
import os
import pkgutil
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from lightkeeper import BlockStateSnapshot, InventorySnapshot, assert_that, assertions, eventually
from tests.handles.recording import SHOP, SWORD, RecordingCase
from tests.optional import needs

ROOT = Path(__file__).parents[2]


class ChainTest(RecordingCase):
    def test_no_negates_one_check_and_leaves_its_origin_alone(self):
        subject = assert_that(SHOP)
        subject.no.is_closed().is_open().no.no.is_open()
        subject.is_open()
        self.assert_fails(
            lambda: subject.no.has_title("Shop"), 'expected the menu not to have the title "Shop"', 'actual: "Shop"'
        )

    def test_no_is_used_up_by_a_check_that_delegates(self):
        self.answers["bots.inventory"] = InventorySnapshot((SWORD,))
        assert_that(self.alex).no.has_item_in_inventory("dirt").no.has_equipped("head", "dirt").has_name("Alex")

    def test_no_passes_through_a_selection(self):
        self.answers["worlds.block_at"] = BlockStateSnapshot("minecraft:air")
        assert_that(self.world).no.has_block_at((0, 0, 0)).of_type("stone").of_type("air")

    def test_no_is_never_dropped_silently(self):
        self.assert_refused(
            [
                (lambda: assert_that(SHOP).no.item_at(4), "item_at() is not one"),
                (assert_that(self.alex).no.received_messages, "received_messages() is not one"),
            ]
        )

    def test_a_description_survives_navigation_and_stays_in_its_chain(self):
        subject = assert_that(SHOP)
        item = subject.described_as("the stock").is_open().snapshot().item_at(4)
        lines = "expected item in slot 4 of the menu to have the amount 2", "actual: 1"
        item.described_as("other")
        self.assert_fails(lambda: item.has_amount(2), f"[the stock] {lines[0]}", lines[1])
        self.assert_fails(lambda: subject.item_at(4).has_amount(2), *lines)

    def test_subjects_that_have_no_checks(self):
        self.assertRaisesRegex(AssertionError, "actual: None, as from a closed menu", assert_that, None)
        self.assert_refused([(lambda: assert_that("text"), "unittest's own assertions")])


class ToolsTest(unittest.TestCase):
    def run_tool(self, source, *command):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "test_sample.py")
            path.write_text(source)
            done = subprocess.run([sys.executable, "-m", *command, path], cwd=ROOT, capture_output=True, text=True)
        return done.stdout + done.stderr

    def test_unittest_ends_the_traceback_at_the_tests_line(self):
        def direct():
            assert_that(SHOP).has_item_at(2, "stone")

        def retried():
            eventually(assert_that(SHOP).is_closed, timeout=0)

        for test in (direct, retried):
            result = unittest.TextTestRunner(io.StringIO()).run(unittest.FunctionTestCase(test))
            self.assertEqual(re.findall(r'File ".*", line \d+, in (\w+)', result.failures[0][1]), [test.__name__])

    def test_every_module_hides_its_frames(self):
        for found in pkgutil.iter_modules(assertions.__path__):
            names = vars(importlib.import_module(f"{assertions.__name__}.{found.name}"))
            self.assertTrue(names.get("__unittest") and names.get("__tracebackhide__"), found.name)

    @needs(importlib.util.find_spec("pytest"), "pytest")
    def test_pytest_ends_the_traceback_at_the_tests_line(self):
        source = "from lightkeeper import *\ndef test_it():\n    assert_that(MenuSnapshot()).has_title('Shop')\n"
        report = self.run_tool(source, "pytest", "--tb=short", "-p", "no:cacheprovider")
        self.assertEqual(re.findall(r"(\w+\.py:\d+): in", report), ["test_sample.py:3"], report)

    @needs(importlib.util.find_spec("mypy"), "mypy")
    def test_mypy_knows_each_subjects_checks(self):
        source = (
            "from lightkeeper import LightkeeperTestCase, Player, assert_that\n"
            "def check(case: LightkeeperTestCase, player: Player) -> None:\n"
            "    assert_that(case).server().plugin('Shop').is_enabled()\n"
            "    assert_that(player.chat('a').sneak()).no.is_dead().described_as('a').received_message('a')\n"
            "    assert_that(player.menu()).item_at(0).has_amount(1)\n"
            "    assert_that(player.use_item()).is_cancelled()\n"
            "    assert_that(player).has_title('Shop')\n"
        )
        report = self.run_tool(
            source, "mypy", "--config-file=", "--strict", "--follow-imports=silent", "--cache-dir", os.devnull
        )
        self.assertEqual(
            re.findall(r":(\d+): error: (.*?)[;[]", report),
            [("7", '"PlayerAssert" has no attribute "has_title"  ')],
            report,
        )
