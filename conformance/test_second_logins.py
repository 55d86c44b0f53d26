"""Logins under a name that is online, from another address, as an operator, and with a UUID of the server's choice."""

import sys
import unittest
from uuid import UUID

from lightkeeper import BotJoinDeniedError, Capability, InvalidArgumentError, assert_that, requires

from .scenario import FixtureScenario, Scenario


class OperatorTest(Scenario):
    def test_a_bot_joins_as_an_operator_until_that_is_taken_away(self):
        player = self.bots.join(op=True)

        assert_that(player).is_op()
        assert_that(player.rejoin()).is_op()
        assert_that(player.set_op(False).rejoin()).no.is_op()


class SecondLoginTest(FixtureScenario):
    def test_plugins_see_an_operator_at_the_join(self):
        assert_that(self.bots.join(op=True, permissions=["fixture.greeted"])).received_message("You are an operator")

    def test_a_plugin_turns_a_second_login_away_in_either_letter_case(self):
        first = self.bots.join("Solitary", permissions=["fixture.menu"])

        for name in ("Solitary", "sOLITARY"):
            self.assertRaisesRegex(InvalidArgumentError, "second_login=True", self.bots.join, name)
            with self.assertRaisesRegex(BotJoinDeniedError, "Already playing"):
                self.bots.join(name, second_login=True)

        assert_that(first).is_online().has_permission("fixture.menu")
        self.assertEqual(self.replies(first, "fixture echo Still here"), ["Still here"])

    def test_a_second_login_that_is_admitted_is_a_bot_of_its_own(self):
        first = self.bots.join("Twin", permissions=["fixture.menu"])

        # Minestom logs an error for two players of one UUID in one world.
        second = self.bots.join("Twin", second_login=True, world=self.worlds.create()).give("stone")

        assert_that(second).has_name("Twin").has_item_in_inventory("stone").no.has_permission("fixture.menu")
        if self.server.kind == "minestom":  # It has no rule against two players of one name.
            assert_that(first).has_permission("fixture.menu").does_not_have_item_in_inventory("stone")
        else:
            assert_that(first).is_offline()
        first.remove()
        self.assertEqual(self.replies(second, "fixture echo Still here"), ["Still here"])

    @unittest.skipIf(sys.platform == "darwin", "macOS has only 127.0.0.1 until an alias is added")
    def test_a_bot_connects_from_a_chosen_address(self):
        self.assertEqual(self.replies(self.bots.join(address="127.0.0.2"), "fixture address"), ["127.0.0.2"])

    @requires(Capability.MINESTOM)
    def test_a_uuid_that_is_changed_at_pre_login_is_the_bots(self):
        player, other = self.bots.join("Renumbered"), self.bots.join()

        self.assertEqual(player.unique_id, UUID(int=7))
        assert_that(other).can_see(player)
        self.assertTrue(other.click_entity(player).event_fired)
