"""Test classes inside test classes, and tags."""

import sys
import textwrap
import unittest
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from unittest import mock

from lightkeeper import InvalidArgumentError, LightkeeperTestCase, tags
from lightkeeper.lifecycle.marks import tags_of
from tests.case.scripted import OnScriptedBackend

LEVELS = """
class Outer(LightkeeperTestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        calls.append("class outer")
        cls.arena = "arena"

    @classmethod
    def tearDownClass(cls):
        calls.append("/class outer")

    def setUp(self):
        super().setUp()
        calls.append("outer")
        self.player = self.bots.join("Alex")

    def tearDown(self):
        calls.append("/outer")

    def greeting(self):
        return f"{self.player.name} in {self.arena}"

    def test_outer(self):
        pass

    class Middle(unittest.TestCase):
        def setUp(self):
            calls.append("middle")

        class Inner(LightkeeperTestCase):
            @classmethod
            def setUpClass(cls):
                super().setUpClass()
                calls.append(f"class inner of {cls.arena}")

            def setUp(self):
                super().setUp()
                calls.append("inner")

            def tearDown(self):
                super().tearDown()
                calls.append("/inner")

            def test_inner(self):
                calls.append(self.greeting())
"""


class NestingTest(OnScriptedBackend):
    def load(self, source):
        module = module_from_spec(ModuleSpec("nested", None))
        self.enterContext(mock.patch.dict(sys.modules, nested=module))
        module.calls = self.calls = []
        exec(f"import unittest\nfrom lightkeeper import *\n{textwrap.dedent(source)}", vars(module))
        self.names = [test.id() for suite in unittest.TestLoader().loadTestsFromModule(module) for test in suite]
        return module

    def test_the_plain_loader_finds_each_test_once(self):
        self.load(LEVELS)
        self.assertEqual(["nested.Outer.test_outer", "nested.Outer.Middle.Inner.test_inner"], self.names)
        self.assertEqual(1, unittest.TestLoader().loadTestsFromName(self.names[1]).countTestCases())

    def test_fixtures_stack_from_the_outside_in(self):
        self.passes(self.load(LEVELS).Outer.Middle.Inner)
        set_up = ["class outer", "class inner of arena", "outer", "middle", "inner"]
        self.assertEqual([*set_up, "Alex in arena", "/inner", "/outer", "/class outer"], self.calls)

    def test_the_outer_is_torn_down_when_the_inner_set_up_fails(self):
        self.only_problem(self.load(LEVELS.replace('calls.append("inner")', "1 / 0")).Outer.Middle.Inner)
        self.assertEqual(["middle", "/outer", "/class outer"], self.calls[-3:])

    def test_a_base_of_both_is_set_up_once(self):
        module = self.load("""
            class Base(LightkeeperTestCase):
                def setUp(self):
                    calls.append("base")

            class Outer(Base):
                class Inner(Base):
                    def test_it(self):
                        pass
        """)
        self.passes(module.Outer.Inner)
        self.assertEqual(["base"], self.calls)

    def test_a_subclass_has_the_nested_classes_of_its_base(self):
        module = self.load(LEVELS + "class Other(Outer):\n    def greeting(self): return 'other'")
        self.assertIn("nested.Other.Middle.Inner.test_inner", self.names)
        self.passes(module.Other.Middle.Inner)
        self.assertIn("other", self.calls)

    def test_marks_and_plugins_reach_inward(self):
        module = self.load("""
            @fresh_server
            @tags("shop")
            class Outer(LightkeeperTestCase):
                plugins = [lambda platform: calls.append("outer")]

                class Inner(LightkeeperTestCase):
                    "#menu"
                    plugins = [lambda platform: calls.append("inner")]

                    def test_it(self):
                        pass

                class Plain(LightkeeperTestCase):
                    def test_it(self):
                        pass
        """)
        self.passes(module.Outer.Inner, module.Outer.Plain)
        self.assertEqual((["outer", "inner", "outer"], 2), (self.calls, self.backend.attempts))
        self.assertEqual({"shop", "menu"}, tags_of(module.Outer.Inner))

    def test_classes_hidden_in_a_plain_class_or_only_referred_to_are_not_added(self):
        self.load("""
            class Hidden:
                class Contract(LightkeeperTestCase):
                    def test_it(self):
                        pass

                    class Inner(LightkeeperTestCase):
                        def test_it(self):
                            pass

            class Other(LightkeeperTestCase):
                Reference = Hidden.Contract
        """)
        self.assertEqual([], self.names)


class TagTest(unittest.TestCase):
    def test_tags_come_from_the_decorator_and_the_docstring(self):
        @tags("#slow", "shop-menu")
        def method():
            """Buys. #economy (#v1.2). Neither page#part nor # this is one."""

        self.assertEqual({"slow", "shop-menu", "economy", "v1.2"}, tags_of(method))

    def test_a_subclass_adds_tags_without_giving_them_to_its_base(self):
        @tags("a")
        class Base(LightkeeperTestCase):
            pass

        @tags("b")
        class Derived(Base):
            pass

        self.assertEqual(({"a"}, {"a", "b"}), (tags_of(Base), tags_of(Derived)))

    def test_misuse_is_refused(self):
        for arguments in ((), (lambda: None,), ("two words",), (["a"],), ("",)):
            with self.subTest(arguments), self.assertRaisesRegex(InvalidArgumentError, "@tags"):
                tags(*arguments)
