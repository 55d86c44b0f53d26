from datetime import timedelta

from catalogue import catches

from lightkeeper import LightkeeperTestCase, assert_that


class RewardsTest(LightkeeperTestCase):
    @catches("daily-cooldown-in-millis", r"Come back tomorrow(?s:.*)You won")
    def test_the_daily_prize_cannot_be_claimed_again_the_same_day(self):
        self.server.java.stub("town.Rewards.roll", 1)
        alex = self.bots.join().execute_command("daily").clear_messages()

        self.server.clock.advance(timedelta(hours=23))

        assert_that(alex.execute_command("daily")).received_message("Come back tomorrow")

    @catches("daily-best-roll-out-of-range", r"ArrayIndexOutOfBoundsException(?s:.*)town\.Rewards\.claim")
    def test_the_best_roll_wins_a_diamond(self):
        self.server.java.stub("town.Rewards.roll", 3)

        assert_that(self.bots.join().execute_command("daily")).received_message("You won diamond")

    @catches("daily-announces-every-prize", r"Website\.announce\(.*not told about")
    def test_the_website_does_not_hear_of_bread(self):
        java = self.server.java
        java.stub("town.Rewards.roll", 1)
        rewards = java.private(java.type("town.Rewards"))
        self.addCleanup(setattr, rewards, "website", rewards.website)
        rewards.website = java.double("town.Rewards.Website")

        assert_that(self.bots.join().execute_command("daily")).received_message("You won bread")

    @catches("boost-ended-by-earlier-timer", r"Your boost has ended")
    def test_a_renewed_boost_lasts_another_hour(self):
        alex = self.bots.join().execute_command("boost")
        self.server.clock.advance(timedelta(minutes=50))
        alex.execute_command("boost")

        self.server.clock.advance(timedelta(minutes=50))

        assert_that(alex).no.received_message("has ended")

    @catches("voucher-redeemed-twice", r"Voucher redeemed(?s:.*)Voucher redeemed\.(?s:.*)Voucher redeemed\.")
    def test_a_voucher_is_redeemed_once(self):
        alex = self.bots.join().execute_command("voucher").execute_command("voucher")

        self.server.wait_until_idle()

        assert_that(alex).received_message("Voucher redeemed", count=1)
