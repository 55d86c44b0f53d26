"""Checks that would pass without checking anything."""

import re
import sys
import warnings
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from lightkeeper import (
    CapturedEventSnapshot,
    CommandResult,
    ItemSnapshot,
    LightkeeperWarning,
    ServerPluginSnapshot,
    assert_that,
    consistently,
    eventually,
    wait_until,
)
from lightkeeper.scope import Scope
from tests.assertions.test_waits import WaitCase
from tests.handles.recording import ALEX, CLOSED, SHOP, in_turn


class SilentPassCase(WaitCase):
    def warnings_of(self, code, *, strict=False):
        scope = Scope(strict=strict)
        scope.open()
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", LightkeeperWarning)
                code()
                scope.run_checks()
        finally:
            scope.close()
        return scope.warnings


class UnfinishedChainTest(SilentPassCase):
    def setUp(self):
        super().setUp()
        self.answers.update({"bots.snapshot": ALEX, "menus.snapshot": SHOP})

    def test_a_chain_that_ends_before_a_check_is_warned_about_at_its_line(self):
        for chain in (
            lambda: assert_that(CommandResult(False)),
            lambda: assert_that(self.alex).described_as("why"),
            lambda: assert_that(self.world).has_block_at((0, 0, 0)),
            lambda: assert_that(self.world).no.has_block_at((0, 0, 0)),
            lambda: assert_that(self.server).plugin("Nope"),
            lambda: assert_that(self.alex).is_op,
            lambda: assert_that(self.alex).is_alive().is_op,
            lambda: assert_that(self.alex).is_alive().no,
            lambda: assert_that(self.alex).is_alive().menu(),
            lambda: assert_that(CLOSED),
            lambda: eventually(lambda: assert_that(self.alex).is_op),
        ):
            with self.subTest(line := chain.__code__.co_firstlineno):
                self.assertRegex(*self.warnings_of(chain), rf"checks nothing.*test_silent_passes.py:{line}\)$")

    def test_a_chain_that_checks_is_not(self):
        def finished():
            subject = assert_that(self.alex)
            menu = subject.no.is_op().described_as("why").menu()
            menu.no.is_closed().item_at(4)
            assert_that(self.alex.menu())
            eventually(assert_that(self.alex).has_open_menu)
            self.assertRaises(AssertionError, assert_that(self.alex).is_op)
            self.assertRaises(ValueError, assert_that(self.alex).no.has_health, -1)

        self.assertEqual(self.warnings_of(finished), [])


class InvulnerableFallTest(SilentPassCase):
    def test_it_is_warned_about_only_if_health_is_checked_afterwards(self):
        self.answers.update({"bots.snapshot": replace(ALEX, is_invulnerable=True), "actions.fall": None})
        self.assertEqual(self.warnings_of(lambda: (self.alex.health(), self.alex.fall())), [])
        for check in (lambda: self.alex.fall().health(), lambda: assert_that(self.alex.fall()).has_health(ALEX.health)):
            self.assertRegex(*self.warnings_of(check), "no fall can hurt it")

        self.answers["bots.snapshot"] = replace(ALEX, is_invulnerable=False)
        self.assertEqual(self.warnings_of(lambda: self.alex.fall().health()), [])


class FalseValuesTest(SilentPassCase):
    def waits(self, check):
        return lambda: eventually(check, timeout=0.1), lambda: consistently(check, ticks=2)

    def test_a_false_value_warns_and_under_strict_is_no_pass(self):
        self.answers["menus.snapshot"] = CLOSED
        state = SimpleNamespace(winner=None, scores={})

        def find():
            for name in state.scores:
                return name
            return None

        for number, check in enumerate(
            [
                lambda: 0,
                list,
                lambda: "",
                self.alex.menu,
                lambda: self.alex.menu(),
                lambda: re.search("a(?:b|c)+d", "x"),
                lambda: state.winner,
                lambda: state.scores.get("Alex"),
                lambda: SHOP.find_named("Axe"),
                find,
                lambda: find(),
            ]
        ):
            for wait in self.waits(check):
                with self.subTest(number):
                    self.assertRegex(*self.warnings_of(wait), "ran no assertion")
                    self.assertRaisesRegex(AssertionError, "the check returned", self.warnings_of, wait, strict=True)
                    self.assertIsNone(sys.getprofile())

    def test_any_method_of_a_handle_that_gives_none_warns(self):
        self.answers["screen.sidebar"] = None
        self.assertRegex(*self.warnings_of(lambda: eventually(self.alex.sidebar)), "ran no assertion")

    def test_under_strict_it_waits_for_the_value(self):
        self.answers["menus.snapshot"] = in_turn(CLOSED, CLOSED, SHOP)
        self.warnings_of(lambda: self.assertTrue(eventually(self.alex.menu).is_open()), strict=True)

    def test_a_value_that_becomes_none_is_noticed(self):
        self.answers["menus.snapshot"] = in_turn(SHOP, SHOP, CLOSED)
        with self.assertRaisesRegex(AssertionError, "stopped holding.*returned None"):
            self.warnings_of(lambda: consistently(self.alex.menu, ticks=5), strict=True)

    def test_a_function_of_assertions_passes_whatever_it_returns(self):
        seen = []

        def plain():
            assert len(seen) >= 0
            return []

        def raising():
            if seen is None:
                raise AssertionError

        def procedure():
            seen.append({}.get("a"))

        for number, check in enumerate(
            [
                plain,
                raising,
                procedure,
                lambda: plain(),
                lambda: raising(),
                lambda: procedure(),
                lambda: seen.append(1),
                lambda: self.assertEqual(1, 1),
                lambda: assert_that(SHOP).item_at(4).lore(),
            ]
        ):
            for wait in self.waits(check):
                with self.subTest(number):
                    self.assertEqual(self.warnings_of(wait, strict=True), [])

    def test_a_result_that_is_always_true_warns(self):
        for check, fragment in (
            (lambda: self.alex.health, "method health"),
            (lambda: (x for x in ()), "generator"),
        ):
            for wait in (*self.waits(check), lambda: wait_until(check)):  # noqa: B023
                self.assertRegex(*self.warnings_of(wait), fragment)

    def test_a_failed_command_is_false(self):
        self.assertEqual([bool(CommandResult(success)) for success in (True, False)], [True, False])


class NearMissTest(SilentPassCase):
    def test_an_absent_name_that_resembles_a_present_one_warns(self):
        item = ItemSnapshot(0, "minecraft:stone", data={"shop:price": 5})
        event = CapturedEventSnapshot("a.B", 1, {"getPlayer": None})
        self.answers["server.plugins"] = [ServerPluginSnapshot("Shop", "1", True)]
        for check, misspelt, meant in [
            (lambda name: assert_that(item).no.has_data(name), "shop:prise", "shop:price"),
            (lambda name: assert_that(event).does_not_have_field(name), "getPlayr", "getPlayer"),
            (lambda name: assert_that(self.server).plugin(name).is_absent(), "shop", "Shop"),
        ]:
            self.assertRegex(*self.warnings_of(partial(check, misspelt)), f"Did you mean '{meant}'")
            self.assertEqual(self.warnings_of(partial(check, "unlike")), [])
