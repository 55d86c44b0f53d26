import asyncio
import importlib.util
import subprocess
import sys
import tempfile
import threading
import time
import types
import unittest
from pathlib import Path
from unittest import mock
from unittest.mock import ANY

from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper_doubles import spy, stub
from tests.optional import needs

QUOTE = f"{__name__}.quote"
TAX = 5


def quote(item, count=1):
    return {"sword": 10}[item] * count


async def fetch(item):
    return quote(item)


class Till:
    def charge(self, amount):
        return amount

    @classmethod
    def open(cls):
        return cls

    @staticmethod
    def round(amount):
        return int(amount)


class BigTill(Till):
    pass


REAL_QUOTE = quote


class SpyTest(unittest.TestCase):
    def test_each_call_has_its_arguments_and_result(self):
        watched = spy(QUOTE)
        self.assertEqual(quote("sword", count=2), 20)
        self.assertRaises(KeyError, quote, "cake")
        first, second = watched.calls
        self.assertEqual((first.args, first.kwargs, first.returned), (("sword",), {"count": 2}, 20))
        self.assertIsInstance(second.raised, KeyError)
        watched.called().called(2).called_with(item="sword", count=2).called_with("cake", 1).called_with(ANY, 2)

    def test_called_without_brackets_gives_the_true_answer(self):
        watcher = spy(QUOTE)
        self.assertFalse(watcher.called)
        quote("sword")
        self.assertTrue(watcher.called)

    def test_failures_list_the_calls(self):
        watched = spy(QUOTE).called(0)
        self.assertRaisesRegex(AssertionError, "quote to have been called\n  it was never called", watched.called)
        quote("sword")
        self.assertRaisesRegex(AssertionError, r"called 0 times\n  call 1: \('sword'\)", watched.called, 0)
        self.assertRaisesRegex(AssertionError, r"with \('sword', count=2\)", watched.called_with, "sword", count=2)

    def test_the_real_signature_holds_for_calls_and_for_assertions(self):
        stubbed = stub(QUOTE, lambda *anything, **more: 0)
        self.assertRaisesRegex(TypeError, r"quote\(item, count=1\) cannot take", quote, "sword", colour="red")
        self.assertRaises(TypeError, stubbed.called_with)
        stubbed.called(0)

    def test_answers(self):
        with stub(QUOTE, None):
            self.assertIsNone(quote("sword"))
        with stub(QUOTE, lambda item, count=1: count):
            self.assertEqual(quote("cake", 3), 3)
        effects = []
        stubbed = stub(QUOTE).side_effect(effects.append)
        self.assertEqual(quote("sword"), 10)
        stubbed.return_value(7)
        self.assertEqual((quote("cake"), effects), (7, ["sword", "cake"]))
        for error in (OSError, OSError("disk")):
            stubbed.side_effect(error)
            self.assertRaises(OSError, quote, "sword")

    def test_every_kind_of_function(self):
        charge, opened, rounded = (spy(f"{__name__}.BigTill.{name}") for name in ("charge", "open", "round"))
        till = BigTill()
        self.assertEqual((till.charge(5), till.open(), till.round(1.5)), (5, BigTill, 1))
        charge.called_with(till, 5)
        opened.called_with(BigTill)
        rounded.called_with(1.5)
        fetched = spy(f"{__name__}.fetch")
        self.assertEqual((asyncio.run(fetch("sword")), fetched.calls[0].returned), (10, 10))
        with stub("time.time", 12.0):
            self.assertEqual(time.time(), 12.0)

    def test_bad_paths(self):
        for path in ("quote", "no_such_module.quote", f"{__name__}.qoute", f"{__name__}.TAX", f"{__name__}.Till"):
            with self.subTest(path), self.assertRaisesRegex(InvalidArgumentError, path):
                spy(path)
        self.assertRaisesRegex(InvalidArgumentError, "as a string.*patch.object", stub, quote, 5)


class RevertingTest(unittest.TestCase):
    def run_suite(self, case):
        result = unittest.defaultTestLoader.loadTestsFromTestCase(case).run(unittest.TestResult())
        self.assertIs(quote, REAL_QUOTE)
        return result

    def test_a_failing_test_reverts_stacked_stubs_from_any_thread(self):
        class Case(unittest.TestCase):
            def setUp(self):
                stub(QUOTE, 1)

            def test(self):
                thread = threading.Thread(target=stub, args=(QUOTE, 2))
                thread.start()
                thread.join()
                self.fail(f"quote gave {quote('sword')}")

        self.assertIn("quote gave 2", self.run_suite(Case).failures[0][1])

    def test_reverting_out_of_order_leaves_nothing_behind(self):
        class Case(unittest.TestCase):
            def test(self):
                older = stub(QUOTE, 1)
                stub(QUOTE, 2)
                older.revert()

        self.assertTrue(self.run_suite(Case).wasSuccessful())

    def test_a_stub_from_set_up_class_lasts_for_the_class(self):
        class Case(unittest.IsolatedAsyncioTestCase):
            @classmethod
            def setUpClass(cls):
                stub(QUOTE, 1)

            async def test_a(self):
                stub(QUOTE, 2)

            def test_b(self):
                self.assertEqual(quote("sword"), 1)

        self.assertTrue(self.run_suite(Case).wasSuccessful())

    def test_a_stub_from_set_up_module_lasts_for_the_module(self):
        class Case(unittest.TestCase):
            __module__ = "stubbing_module"

            def test(self):
                self.assertEqual(quote("sword"), 1)

        sys.modules["stubbing_module"] = types.SimpleNamespace(setUpModule=lambda: stub(QUOTE, 1))
        self.addCleanup(sys.modules.pop, "stubbing_module")
        with mock.patch("unittest.case._module_cleanups", []):  # Or the inner suite would run this run's own.
            self.assertTrue(self.run_suite(Case).wasSuccessful())

    @needs(importlib.util.find_spec("pytest"), "pytest")
    def test_pytest_reverts_after_functions_fixtures_and_cases(self):
        source = """
import os, unittest, pytest
from lightkeeper_doubles import stub

@pytest.fixture
def stubbed():
    yield stub("os.getlogin", "fixture")

def test_function():
    stub("os.getppid", -1)
    assert os.getppid() == -1

def test_fixture(stubbed):
    assert os.getlogin() == "fixture"

class TestCase(unittest.TestCase):
    def test(self):
        stub("os.getppid", -1)

def test_all_is_back():
    assert os.getppid() > 0 and not hasattr(os.getlogin, "__wrapped__")
"""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "test_stubs.py").write_text(source)
            result = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True)
        self.assertIn("4 passed", result.stdout)
