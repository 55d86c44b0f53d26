"""Slips that would leave a test green while its plugin is broken, each beside the correct way to write it."""

import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import lightkeeper
from lightkeeper import (
    BlockPos,
    DropResult,
    InteractionResult,
    InvalidArgumentError,
    Item,
    LightkeeperTestCase,
    Vec3,
    assert_that,
    consistently,
    eventually,
    wait_until,
)
from lightkeeper.handles.java.objects import JavaMethod
from lightkeeper.scope import current_scope
from lightkeeper_doubles import stub

POSITION = (0, 70, 0)


def shop(platform):
    platform.register_command("gift", lambda sender, words: platform.give(sender, Item("diamond")))
    platform.register_command("fail", lambda sender, words: platform.logger.error("Disk full"))


def price():
    return 1


class SlipTest(LightkeeperTestCase):
    plugins = (shop,)

    def setUp(self):
        self.alex = self.bots.join("Alex")

    @contextmanager
    def assert_warns(self, pattern):
        scope = current_scope()
        scope.run_checks()
        self.assertEqual(scope.warnings, [])
        yield
        scope.run_checks()
        found, scope.warnings[:] = list(scope.warnings), []
        self.assertEqual(len(found), 1, found)
        self.assertRegex(found[0], rf"{pattern}.*test_slips.py:\d+\)$")

    def test_waiting_for_an_absence(self):
        eventually(lambda: assert_that(self.alex).is_online().no.received_message("Secret"))
        eventually(lambda: assert_that(self.alex.clear_messages()).no.received_message("Secret"))
        eventually(lambda: assert_that(self.alex).no.has_open_menu())
        with self.assert_warns("passes at once"):
            eventually(lambda: assert_that(self.alex).no.received_message("Secret"))

    def test_watching_a_snapshot(self):
        inventory, messages, seen = self.alex.inventory(), self.alex.received_messages(), []
        consistently(lambda: self.assertEqual(self.alex.inventory(), inventory), ticks=1)
        consistently(lambda: seen == messages, ticks=1)
        with self.assert_warns("`inventory` was read before"):
            consistently(lambda: assert_that(inventory).no.has_item("diamond"), ticks=1)
        with self.assert_warns("`messages` was read before"):
            consistently(lambda: self.assertNotIn("Secret", messages), ticks=1)

    def test_a_wait_for_what_is_always_true(self):
        self.assertEqual(eventually(lambda: [True, True]), [True, True])
        self.assertEqual(wait_until(lambda: ["text"]), ["text"])
        for result in ([True, False], (False, "a message"), price, self.alex.menu):
            with self.subTest(result), self.assert_warns("is (always )?true"):
                eventually(lambda result=result: result)

    def test_a_wait_that_checks_nothing(self):
        def unasserted():
            self.alex.health() == 1  # noqa: B015

        eventually(lambda: 0 < self.alex.health() < 21)
        with self.assert_warns("drops its result"):
            eventually(unasserted)
        with self.assert_warns("gave nothing"):
            eventually(lambda: assert_that(self.alex).received_messages())

    def test_a_fragment_in_a_list_of_messages(self):
        self.assertNotIn("Sec", ["Secret"])
        self.assertNotIn("Other", self.alex.chat("The Secret").received_messages())
        self.assertRaises(AssertionError, self.assertNotIn, "a", ["a"])
        with self.assert_warns("only a part of"):
            self.assertNotIn("Secret", self.alex.received_messages())

    def test_checking_inside_together(self):
        with self.assert_warns("cannot see them"), self.bots.together():
            assert_that(self.alex.execute_command("gift")).no.has_item_in_inventory("diamond")
        with self.assert_warns("outside a `with`"):
            self.bots.together()

    def test_a_method_taken_for_its_result(self):
        self.assertEqual(self.alex.health(), 20)
        with self.assert_warns("menu is always true"):
            self.assertTrue(self.alex.menu)
        with self.assert_warns("health is never equal to 20"):
            self.assertNotEqual(self.alex.health, 20)

    def test_a_java_method_taken_for_its_result(self):
        with self.assert_warns("never equal to 0"):
            self.assertNotEqual(JavaMethod(None, "balance"), 0)

    def test_comparing_different_types(self):
        world = self.worlds.create().set_block_at(POSITION, "stone")
        self.assertEqual({world.block_type_at(POSITION)}, {"minecraft:stone"})
        self.assertNotEqual(world.block_type_at(POSITION), "dirt")
        self.assertEqual({Vec3(*POSITION), world}, {Vec3(*POSITION), self.worlds.named(world.name)})
        for one, other in (
            (world.block_type_at(POSITION), "stone"),
            (world.block_at(POSITION), "stone"),
            (world.block_at(POSITION).state(), "stone"),
            (world, world.name),
            (Vec3(*POSITION), POSITION),
            (BlockPos(*POSITION), POSITION),
            (BlockPos(*POSITION), Vec3(*POSITION)),
        ):
            with self.subTest(one), self.assert_warns("equal to"):
                self.assertNotEqual(one, other)
        with self.assert_warns("never equal to 'diamond'"):
            self.assertNotIn("diamond", self.alex.execute_command("gift").inventory().items)

    def test_the_truth_of_an_action_that_did_nothing(self):
        self.assertTrue(InteractionResult(event_fired=True, cancelled=False) and DropResult.DROPPED)
        for result in (InteractionResult(True, True), InteractionResult(False, False), DropResult.CANCELLED):
            with self.subTest(result), self.assert_warns("as every result is"):
                self.assertTrue(result)

    def test_assigning_in_place_of_a_call(self):
        self.alex.team = "red"
        with self.assert_warns(r"Call set_op\(\)"):
            self.alex.is_op = True
        with self.assert_warns(r"Call set_time\(\)"):
            self.worlds.main().time = 0
        for name in ("return_value", "side_effect"):
            self.assertRaisesRegex(InvalidArgumentError, "no effect", setattr, stub(f"{__name__}.price"), name, 2)

    def test_a_value_that_is_thrown_away(self):
        self.assertEqual(assert_that(self.alex).received_messages(), [])
        with self.assert_warns("gives a value, and checks nothing"):
            assert_that(self.alex).received_messages()

    def test_a_failure_on_another_thread(self):
        self.assertRaises(AssertionError, assert_that(self.alex).is_op)
        with self.assert_warns("another thread.*expected Alex"), ThreadPoolExecutor() as pool:
            pool.submit(lambda: assert_that(self.alex).is_op())

    def test_a_predicate_that_allows_every_error(self):
        for predicate in (lambda entry: "Timeout" if entry else "", lambda entry: entry.message.find("Timeout")):
            with self.assertRaisesRegex(AssertionError, "Return a boolean"), lightkeeper.start() as session:
                session.server.errors.allow(predicate)
                session.server.execute_command("fail")

    def test_a_factory_in_place_of_a_plugin(self):
        block = lightkeeper.start(plugins=[lambda config: shop])
        with self.assertRaisesRegex(AssertionError, "returned the function shop"), block:
            pass


class MisnamedPluginsTest(unittest.TestCase):
    def test_it_is_warned_about(self):
        class Misnamed(LightkeeperTestCase):
            plugin = (shop,)

            def runTest(self):
                self.found, current_scope().warnings[:] = list(current_scope().warnings), []

        case = Misnamed()
        case.debug()
        self.assertRegex(*case.found, r"Misnamed.plugin loads nothing")
