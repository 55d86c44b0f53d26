from catalogue import catches

from lightkeeper import BotJoinDeniedError, LightkeeperTestCase, assert_that


class StaffTest(LightkeeperTestCase):
    @catches("vanish-forgets-newcomers", "expected Newcomer not to see Moderator")
    def test_a_vanished_player_is_hidden_from_one_who_joins_later(self):
        moderator = self.bots.join("Moderator").execute_command("vanish")
        bystander, newcomer = self.bots.join(), self.bots.join("Newcomer")

        assert_that(newcomer).can_see(bystander).no.can_see(moderator)

    @catches("fly-off-in-mid-air", "expected .* not to be flying")
    def test_turning_flight_off_ends_a_flight(self):
        player = self.bots.join().set_flight(flying=True)

        assert_that(player.execute_command("fly")).no.can_fly().no.is_flying()

    @catches("second-login-in-other-case", "BotJoinDeniedError not raised")
    def test_a_name_is_online_once_however_it_is_spelt(self):
        self.bots.join("Robin")

        with self.assertRaisesRegex(BotJoinDeniedError, "already playing"):
            self.bots.join("robin", second_login=True)


class FairTest(LightkeeperTestCase):
    def setUp(self):
        world = self.worlds.create().set_block_at((1, -60, 0), "emerald_block")
        self.visitor = self.bots.join("Visitor", world=world)

    @catches("ticket-for-each-hand", "it has 2")
    def test_one_click_gives_one_ticket(self):
        self.visitor.right_click_block((1, -60, 0), hand="both")

        assert_that(self.visitor).has_item_in_inventory("paper", 1)

    @catches("ticket-without-fallback", r"actual: .*town\.ticket\[Visitor\]")
    def test_a_ticket_can_be_read_without_the_resource_pack(self):
        self.visitor.right_click_block((1, -60, 0))

        assert_that(self.visitor.inventory().find_item("paper")).has_display_name("Ticket for Visitor")
