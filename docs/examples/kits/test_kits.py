"""Runs on the default server, and with LIGHTKEEPER_SERVER=fake on no server at all."""

from kits import kits

from lightkeeper import LightkeeperTestCase, assert_that


class KitsTest(LightkeeperTestCase):
    plugins = [kits]

    def setUp(self):
        self.player = self.bots.join(permissions=["kits.use"])
        self.menu = self.player.execute_command("kit").wait_for_menu(title="Kits")

    def test_a_click_gives_the_kit(self):
        self.menu.click_item("Lunch")

        assert_that(self.player).has_item_in_inventory("bread", 8).received_message("Enjoy your Lunch kit")

    def test_a_shift_click_does_not_take_the_item_on_display(self):
        self.menu.click_item("Miner", shift=True)

        assert_that(self.menu).has_item_at(5, "iron_pickaxe")
        assert_that(self.player).has_item_in_inventory("iron_pickaxe", 1)

    def test_a_player_cannot_put_an_item_into_the_menu(self):
        self.player.give("dirt", name="Junk")

        self.menu.click_item("Junk", shift=True)

        assert_that(self.menu).no.has_item("dirt")
        assert_that(self.player).has_item_in_inventory("dirt")

    def test_the_command_needs_its_permission(self):
        visitor = self.bots.join().execute_command("kit")
        assert_that(visitor).does_not_have_open_menu().received_message("permission")

        visitor.permissions.grant("kits.use")
        assert_that(visitor.execute_command("kit")).has_open_menu()

    def test_an_open_menu_gives_nothing_once_the_permission_is_gone(self):
        self.player.permissions.revoke("kits.use")

        self.menu.click_item("Lunch")

        assert_that(self.player).does_not_have_item_in_inventory("bread").received_message("You may no longer")

    def test_the_cooldown_lasts_ten_minutes(self):
        self.menu.click_item("Lunch")

        self.server.skip_time(590)
        self.menu.click_item("Lunch")
        assert_that(self.player).has_item_in_inventory("bread", 8)

        self.server.skip_time(10)
        self.menu.click_item("Lunch")
        assert_that(self.player).has_item_in_inventory("bread", 16)

    def test_leaving_does_not_end_the_cooldown(self):
        self.menu.click_item("Lunch")

        self.player.rejoin().execute_command("kit").wait_for_menu().click_item("Miner")

        assert_that(self.player).does_not_have_item_in_inventory("iron_pickaxe").received_message("Come back in 10")

    def test_the_count_outlasts_a_crash(self):
        self.menu.click_item("Miner")

        self.server.crash()
        self.server.start()
        self.player.rejoin().execute_command("kit count")

        assert_that(self.player).received_message("Kits claimed: 1", exact=True)

    def test_each_player_has_a_cooldown_of_their_own(self):
        other = self.bots.join(permissions=["kits.use"])

        self.menu.click_item("Lunch")
        assert_that(other).no.received_message("Enjoy")

        other.execute_command("kit").wait_for_menu().click_item("Lunch")
        assert_that(other).has_item_in_inventory("bread", 8).received_message("Enjoy")

    def test_only_one_player_wins_the_prize(self):
        rivals = self.bots.join_many(2, permissions=["kits.use"])

        with self.bots.together():
            for rival in rivals:
                rival.execute_command("kit prize")
        self.server.wait_ticks(5)

        self.assertEqual(sum(rival.inventory().count("diamond") for rival in rivals), 1)
