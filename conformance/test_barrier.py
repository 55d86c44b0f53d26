"""When an action's effects have arrived."""

from lightkeeper import Capability, assert_that, eventually, requires

from .scenario import FixtureScenario

TRIES = 10


class BarrierTest(FixtureScenario):
    def test_a_reply_from_the_next_tick_has_arrived(self):
        player = self.bots.join()

        for number in range(TRIES):
            self.assertEqual(self.replies(player, f"fixture next-tick {number}"), [str(number)])

    def test_commands_and_chat_have_reached_a_bystander_in_order(self):
        actor, bystander = self.bots.join_many(2)

        for number in range(TRIES):
            actor.execute_command(f"fixture broadcast command {number}")
            self.assertEqual(bystander.received_messages()[-1], f"command {number}")
            actor.chat(f"chat {number}")
            self.assertIn(f"chat {number}", bystander.received_messages()[-1])

    def test_a_plugins_own_thread_needs_eventually(self):
        player = self.bots.join().execute_command("fixture off-thread Loaded")

        eventually(lambda: assert_that(player).received_message("Loaded"))

    def test_a_timeout_reports_the_time_and_the_ticks(self):
        player = self.bots.join()

        with self.assertRaisesRegex(AssertionError, r"\d s .*\d+ ticks?"):
            eventually(lambda: assert_that(player).received_message("Never"), timeout=0.1)

    @requires(Capability.EVENT_CAPTURE)
    def test_of_ten_claims_in_one_tick_exactly_one_wins(self):
        players = self.bots.join_many(10)
        deals = self.events.capture("fixture.DealEvent")

        with self.bots.together():
            for player in players:
                player.execute_command("fixture deal Rush").execute_command(f"fixture claim {players[0].name}")

        self.assertEqual(sorted(player.received_messages()[-1] for player in players), ["Too late"] * 9 + ["You won"])
        self.assertEqual(len({event.tick for event in deals.captured_events()}), 1)
