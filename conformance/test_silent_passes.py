"""Checks that would be green without checking anything, and exact checks of text."""

import re
import threading

from lightkeeper import (
    BotJoinDeniedError,
    Capability,
    PlayerUnavailableError,
    assert_that,
    consistently,
    requires,
)
from lightkeeper.plugin import Text

from .scenario import FixtureScenario, Scenario


def bank(platform):
    def balance(sender, words):
        sender.send_message("Balance: ", Text("$1000", color="green"), " §cowed")

    platform.register_command("balance", balance)
    platform.register_command("audit", lambda sender, words: platform.logger.info("Audit %s", *words))


class TextTest(Scenario):
    plugins = [bank]

    def test_a_message(self):
        player = self.bots.join().execute_command("balance").execute_command("balance")
        subject = assert_that(player).received_message("Balance: $1000 owed", exact=True, count=2)
        subject.received_message(re.compile(r"\$\d+"), color="green").received_message("owed", color="red")
        subject.no.received_message("Balance: $100", exact=True).no.received_message("Balance", color="green")

    def test_a_commands_output_is_plain(self):
        assert_that(self.server.execute_command("balance", check=True)).has_output("Balance: $1000 owed", exact=True)

    def test_the_console_since_a_point(self):
        self.server.execute_command("audit early")
        mark = self.server.output_mark()
        self.server.execute_command(f"audit late{'x' * 20_000}end")

        assert_that(self.server).has_output("Audit early", exact=True, count=1).no.has_output("early", since=mark)
        assert_that(self.server).has_output(re.compile("latex+end$"), since=mark)
        self.assertEqual(len([line for line in self.server.output(since=mark) if "Audit" in line]), 1)

    def test_the_console_counts_from_the_start_of_the_test(self):
        assert_that(self.server).no.has_output(re.compile(".")).has_output(re.compile("."), since=0)


def alarm(platform):
    def arm(sender, words):
        threading.Timer(0.2, platform.schedule, [lambda: sender.send_message("Ring")]).start()

    platform.register_command("arm", arm)


class OwnTimerTest(Scenario):
    plugins = [alarm]

    def test_a_watch_in_seconds_gives_a_plugins_own_timer_its_time(self):
        player = self.bots.join().execute_command("arm")
        with self.assertRaisesRegex(AssertionError, "Ring"):
            consistently(lambda: assert_that(player).no.received_message("Ring"), seconds=30)


class TruthTest(Scenario):
    def test_a_question_without_brackets_gives_the_true_answer(self):
        player = self.bots.join()
        self.assertTrue(player.is_online and self.server.is_running and self.worlds.main().exists)
        self.assertFalse(player.remove().is_online)

    @requires(Capability.ENTITIES)
    def test_an_empty_query_is_false(self):
        self.enter_arena()
        self.assertTrue(self.arena.entities())
        self.assertFalse(self.arena.entities().of_type("zombie"))


class AbsentObserverTest(FixtureScenario):
    def kicked(self):
        return self.bots.join().execute_command("fixture kick Take a break")

    def test_a_kicked_bot_cannot_watch_for_a_message(self):
        player = self.kicked()
        with self.assertRaisesRegex(AssertionError, "disconnected .Take a break., so it cannot"):
            consistently(lambda: assert_that(player).no.received_message("SECRET"), ticks=2)

    def test_an_absence_after_an_unnoticed_kick_warns(self):
        for check in (
            lambda player: assert_that(player).no.received_message("SECRET"),
            lambda player: assert_that(player).received_title("SECRET", count=0),
            lambda player: self.assertEqual(player.action_bars(), []),
        ):
            with self.expect_warning("disconnected .Take a break."):
                check(self.kicked())

    def test_a_kick_that_the_test_looked_at_does_not(self):
        for look in (
            lambda player: assert_that(player).is_offline(),
            lambda player: self.assertRaises(PlayerUnavailableError, player.chat, "Why?"),
        ):
            with self.expect_warning(None):
                player = self.kicked()
                assert_that(player).no.received_message("SECRET")
                look(player)

    def test_a_kick_in_the_join_event_is_a_denial_with_its_reason(self):
        for _ in range(3):
            with self.assertRaisesRegex(BotJoinDeniedError, "Not today"):
                self.bots.join(permissions=["fixture.expelled"])
        with self.assertRaisesRegex(BotJoinDeniedError, "Not today"):
            self.bots.join_many(5, permissions=["fixture.expelled"])

    def test_a_kick_loses_neither_its_reason_nor_what_was_sent_before_it(self):
        for _ in range(5):
            player = self.bots.join().clear_messages().execute_command("fixture farewell 500")
            assert_that(player).is_offline().received_message("Goodbye", count=500)
            with self.assertRaisesRegex(PlayerUnavailableError, "Farewell"):
                player.chat("Why?")

    def test_an_attack_on_an_invulnerable_bot_warns(self):
        attacker = self.enter_arena()
        place = {"world": self.arena, "at": (1.5, self.spot.y, 0.5)}
        safe, exposed = self.bots.join(**place), self.bots.join(**place, vulnerable=True)
        for target in (safe, safe.unique_id):
            with self.expect_warning("invulnerable.*vulnerable=True"):
                attacker.attack(target)
        with self.expect_warning(None):
            attacker.attack(exposed)

    def test_the_barriers_packets_are_not_among_those_received(self):
        player = self.bots.join()
        player.packets.clear()
        player.execute_command("fixture echo Hello")
        self.assertEqual(player.packets.received("custom_payload"), [])
