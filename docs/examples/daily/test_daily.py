from datetime import timedelta

from lightkeeper import JavaError, LightkeeperTestCase, assert_that


class DailyTest(LightkeeperTestCase):
    def test_a_new_player_has_nothing(self):
        alex = self.bots.join()
        daily = self.server.java.plugin("Daily")

        self.assertEqual(daily.balance(alex), 0)
        self.assertIn(self.server.java.type("daily.Loot").roll(6), range(1, 7))

    def test_the_die_is_rolled_once_a_day(self):
        roll = self.server.java.spy("daily.Loot.roll")

        self.bots.join().execute_command("daily").execute_command("daily")

        roll.called(1).called_with(6)

    def test_a_six_pays_600(self):
        self.server.java.stub("daily.Loot.roll", 6)
        alex = self.bots.join().execute_command("daily")

        self.assertEqual(self.server.java.plugin("Daily").balance(alex), 600)

    def test_a_broken_die_is_explained(self):
        self.server.java.stub("daily.Loot.roll", JavaError("java.lang.IllegalStateException", "no dice"))

        assert_that(self.bots.join().execute_command("daily")).received_message("No reward: no dice")

    def test_a_reward_is_announced(self):
        java = self.server.java
        announcer = java.double("daily.Announcer", announce=None)
        daily = java.private(java.plugin("Daily"))
        self.addCleanup(setattr, daily, "announcer", daily.announcer)
        daily.announcer = announcer

        alex = self.bots.join().execute_command("daily")

        announcer.announce.called_with(alex.name, daily.balance(alex))

    def test_it_can_be_claimed_again_tomorrow(self):
        self.server.java.stub("daily.Loot.roll", 1)
        alex = self.bots.join().execute_command("daily")

        self.server.clock.advance(timedelta(hours=23))
        assert_that(alex.execute_command("daily")).received_message("Come back tomorrow")

        self.server.clock.advance(timedelta(hours=1))
        alex.execute_command("daily")
        self.assertEqual(self.server.java.plugin("Daily").balance(alex), 200)

    def test_a_seed_repeats_the_rolls(self):
        loot = self.server.java.type("daily.Loot")
        self.set_seed(7)
        first = loot.roll(1_000_000)

        self.set_seed(7)
        self.assertEqual(loot.roll(1_000_000), first)

    def test_the_best_balance_is_looked_up(self):
        alex = self.bots.join().execute_command("top")

        self.server.wait_until_idle()

        assert_that(alex).received_message("Best: ")
