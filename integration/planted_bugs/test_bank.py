from catalogue import catches

from lightkeeper import LightkeeperTestCase, assert_that


class BankTest(LightkeeperTestCase):
    @catches("balance-shown-tenfold", r"Balance: \$1000")
    def test_a_new_player_has_100_coins(self):
        alex = self.bots.join().execute_command("balance")

        assert_that(alex).received_message("Balance: $100", exact=True)

    @catches("pay-negative-amount", r"Balance: \$50")
    def test_a_negative_payment_takes_nothing(self):
        thief, victim = self.bots.join_many(2)

        thief.execute_command(f"pay {victim.name} -50")

        assert_that(victim.execute_command("balance")).received_message("Balance: $100")

    @catches("pay-offline-player", r"NullPointerException(?s:.*)town\.Bank\.pay")
    def test_paying_someone_who_is_offline_costs_nothing(self):
        alex = self.bots.join().execute_command("pay Nobody 5")

        assert_that(alex.execute_command("balance")).received_message("Balance: $100")

    @catches("pay-amount-not-a-number", r'NumberFormatException: For input string: "lots"')
    def test_an_amount_must_be_a_number(self):
        alex, sam = self.bots.join_many(2)

        alex.execute_command(f"pay {sam.name} lots")

        assert_that(sam).no.received_message("paid you")

    @catches("refusal-in-green", r"expected .* red(?s:.*)green")
    def test_a_refusal_is_red(self):
        alex, sam = self.bots.join_many(2)

        alex.execute_command(f"pay {sam.name} 101")

        assert_that(alex).received_message("You cannot afford that", color="red")

    @catches("top-page-out-of-range", r"IllegalArgumentException(?s:.*)town\.Bank\.showTop")
    def test_the_leaderboard_has_no_second_page(self):
        alex = self.bots.join().execute_command("top 2")

        assert_that(alex).received_message("There is no page 2")

    @catches("coins-not-saved-on-quit", r"Balance: \$100")
    def test_coins_outlast_a_rejoin(self):
        alex = self.bots.join().give("wheat", 7).execute_command("sell")

        alex.rejoin()

        assert_that(alex.execute_command("balance")).received_message("Balance: $107")

    @catches("coins-not-saved-at-shutdown", r"Balance: \$100")
    def test_coins_outlast_a_restart(self):
        alex = self.bots.join().give("wheat", 7).execute_command("sell")

        self.server.restart()
        alex.rejoin()

        assert_that(alex.execute_command("balance")).received_message("Balance: $107")
