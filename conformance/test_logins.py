"""Joining, being refused, leaving and coming back."""

import hashlib
from uuid import UUID

from lightkeeper import (
    BotJoinDeniedError,
    BotJoinTimeoutError,
    Capability,
    InvalidArgumentError,
    PlayerUnavailableError,
    Unavailable,
    assert_that,
    requires,
    wait_until,
)

from .scenario import FixtureScenario, Scenario


class JoinTest(Scenario):
    def test_the_uuid_is_the_one_that_an_offline_server_derives(self):
        player = self.bots.join("Notch")

        self.assertEqual(player.unique_id, UUID("b50ad385-829d-3141-a216-7e7d7539ba7f"))
        assert_that(player).has_name("Notch").is_in_world(self.worlds.main()).has_game_mode("survival").no.is_op()

    def test_many_bots_are_online_together(self):
        players = self.bots.join_many(5)

        self.assertEqual(len({player.name for player in players}), 5)
        for player in players:
            digest = hashlib.md5(f"OfflinePlayer:{player.name}".encode()).digest()
            self.assertEqual(player.unique_id, UUID(bytes=digest, version=3))
            assert_that(player).is_online()

    @requires(Capability.MINESTOM)
    def test_in_a_crowd_of_more_than_one_group_all_see_each_other_move(self):
        first, *_, last = players = self.bots.join_many(130)
        start = last.position()

        last.walk_to((start.x + 1, start.y, start.z))

        self.assertCountEqual([entry.name for entry in first.tab_list().entries], [each.name for each in players])
        seen = {entity.player_name: entity.position for entity in first.visible_entities().snapshot()}
        self.assertEqual(len(seen), 129)
        self.assertAlmostEqual(seen[last.name].x, start.x + 1, places=2)

    def test_a_name_that_is_online_is_refused_in_any_case(self):
        player = self.bots.join("Alex")

        self.assertRaisesRegex(InvalidArgumentError, "ALEX", self.bots.join, "ALEX")
        assert_that(player).is_online()

    def test_a_removed_bot_says_so_and_can_come_back(self):
        player = self.bots.join(permissions="fixture.menu")
        player.remove()

        with self.assertRaises(PlayerUnavailableError) as caught:
            player.chat("Hello?")

        self.assertIs(caught.exception.reason, Unavailable.REMOVED)
        assert_that(player.rejoin()).is_online().has_permission("fixture.menu")

    @requires(Capability.INVENTORIES)
    def test_a_name_starts_each_test_with_nothing(self):
        assert_that(self.bots.join("Hoarder").give("diamond")).has_item_in_inventory("diamond", 1)

    test_a_name_starts_each_test_with_nothing_again = test_a_name_starts_each_test_with_nothing


class PluginsAtLoginTest(FixtureScenario):
    def test_the_options_hold_before_a_plugin_sees_the_join(self):
        world = self.worlds.create()
        ground = world.snapshot().spawn.y

        player = self.bots.join(world=world, at=(40.5, ground, -7.5), health=9, permissions="fixture.greeted")

        assert_that(player).received_message("Welcome at 40 -8 with health 9").is_in_world(world)

    def test_a_plugin_sees_the_locale(self):
        player = self.bots.join(locale="de_de")

        self.assertEqual(self.replies(player, "fixture locale"), ["de_de"])
        assert_that(player).has_locale("de_de")

    def test_a_denial_has_its_reason(self):
        with self.assertRaises(BotJoinDeniedError) as caught:
            self.bots.join("Unwelcome")

        self.assertEqual(caught.exception.reason, "Members only")

    def test_a_login_that_is_held_up_times_out_and_harms_no_other(self):
        with self.assertRaisesRegex(BotJoinTimeoutError, "Held was still in the login phase"):
            self.bots.join("Held", timeout=0.3)

        self.server.execute_command("fixture open-gate")
        assert_that(self.bots.join()).is_online()

    def test_a_kicked_bot_has_the_reason_and_can_come_back(self):
        player = self.bots.join().execute_command("fixture kick Take a break")

        with self.assertRaises(PlayerUnavailableError) as caught:
            player.chat("Why?")

        self.assertEqual((caught.exception.reason, caught.exception.detail), (Unavailable.DISCONNECTED, "Take a break"))
        self.assertEqual(self.replies(player.rejoin(), "fixture echo Back"), ["Back"])

    def test_a_resource_pack_is_accepted_and_not_downloaded(self):
        player = self.bots.join().execute_command("fixture pack")

        wait_until(lambda: "Pack SUCCESSFULLY_LOADED" in player.received_messages())

        assert_that(player).is_online()

    @requires(Capability.MINESTOM)
    def test_a_bot_survives_a_return_to_configuration(self):
        player = self.bots.join().execute_command("fixture reconfigure")

        self.assertEqual(self.replies(player, "fixture echo Back"), ["Back"])

    @requires(Capability.MINESTOM)
    def test_an_idle_bot_answers_keep_alives(self):
        player = self.bots.join()

        # Minestom sends the next one only when the last was answered. The settings shorten its interval.
        wait_until(lambda: [packet.name for packet in player.packets.received()].count("keep_alive") >= 3)

        assert_that(player).is_online()


@requires(Capability.VANILLA)
class VanillaLoginTest(Scenario):
    def test_a_ban_denies_with_its_reason(self):
        self.bots.join("Griefer").remove()
        self.server.execute_command("ban Griefer Too much lava")
        self.addCleanup(self.server.execute_command, "pardon Griefer")

        self.assertRaisesRegex(BotJoinDeniedError, "Too much lava", self.bots.join, "Griefer")

    def test_a_whitelist_denies_until_the_name_is_on_it(self):
        guest = self.bots.join("Guest")
        guest.remove()
        self.server.execute_command("whitelist on")
        self.addCleanup(self.server.execute_command, "whitelist off")
        self.assertRaisesRegex(BotJoinDeniedError, "(?i)white-?list", guest.rejoin)

        self.server.execute_command("whitelist add Guest")
        self.addCleanup(self.server.execute_command, "whitelist remove Guest")

        assert_that(guest.rejoin()).is_online()

    def test_an_inventory_outlasts_a_rejoin(self):
        player = self.bots.join().give("diamond", 5)

        assert_that(player.rejoin()).has_item_in_inventory("diamond", 5)
