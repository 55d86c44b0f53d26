"""Runs on the default server, and with LIGHTKEEPER_SERVER=fake on no server at all."""

from kits import kits

from lightkeeper import LightkeeperTestCase, assert_that


class KitsTest(LightkeeperTestCase):
    plugins = [kits]

    def setUp(self):
        self.player = self.bots.join(permissions=["kits.use"])
        self.menu = self.player.execute_command("kit").wait_for_menu()

    def test_a_click_gives_the_kit(self):
        self.menu.click_item("Lunch")

        assert_that(self.player).received_message("Enjoy your Lunch kit").has_item_in_inventory("bread", 8)

    def test_a_shift_click_does_not_take_the_item_on_display(self):
        self.menu.click_item("Miner", shift=True)

        assert_that(self.menu).has_item_at(5, "iron_pickaxe")
        assert_that(self.player).has_item_in_inventory("iron_pickaxe", 1)

    def test_the_cooldown_ends_after_ten_minutes(self):
        self.menu.click_item("Lunch").click_item("Lunch")
        assert_that(self.player).received_message("Come back in 10 minutes").has_item_in_inventory("bread", 8)

        self.server.skip_time(600)
        self.menu.click_item("Lunch")

        assert_that(self.player).has_item_in_inventory("bread", 16)

    def test_the_count_outlasts_a_crash(self):
        self.menu.click_item("Miner")

        self.server.crash()
        self.server.start()
        self.player.rejoin().execute_command("kit count")

        assert_that(self.player).received_message("Kits claimed: 1")

    def test_the_command_needs_its_permission(self):
        visitor = self.bots.join().execute_command("kit")

        assert_that(visitor).received_message("permission").does_not_have_open_menu()
