from catalogue import catches

from lightkeeper import LightkeeperTestCase, assert_that


class KitTest(LightkeeperTestCase):
    @catches("kit-without-permission", "expected .* netherite_sword")
    def test_the_knights_kit_needs_a_permission(self):
        alex = self.bots.join()

        alex.execute_command("kits").wait_for_menu().click_item("Knight")

        assert_that(alex).does_not_have_item_in_inventory("netherite_sword").received_message("You may not")

    @catches("kit-again-after-rejoin", "Here is your kit")
    def test_a_kit_is_given_once(self):
        alex = self.bots.join()
        alex.execute_command("kits").wait_for_menu().click_item("Starter")

        alex.rejoin()
        alex.execute_command("kits").wait_for_menu().click_item("Starter")

        assert_that(alex).received_message("You have had that kit")

    @catches("kit-preview-number-key-takes-icon", "netherite_sword")
    def test_a_preview_is_only_for_looking(self):
        alex = self.bots.join()
        preview = alex.execute_command("kits").wait_for_menu().click_item("Knight", button="right")

        preview.click_slot(0, hotbar_slot=3)

        assert_that(alex.inventory()).is_empty()


class VaultTest(LightkeeperTestCase):
    def setUp(self):
        self.owner = self.bots.join().give("diamond", 5)
        self.owner.execute_command("vault").wait_for_menu().click_slot(9 + 27, shift=True).close()

    @catches("vault-shared-by-all", "expected menu of .* empty(?s:.*)diamond")
    def test_a_vault_is_private(self):
        stranger = self.bots.join()

        assert_that(stranger.execute_command("vault").wait_for_menu()).is_empty()

    @catches("vault-opens-a-copy", "actual: .*10")
    def test_items_come_out_once(self):
        for _ in range(2):
            self.owner.execute_command("vault").wait_for_menu().click_slot(0, shift=True).close()

        assert_that(self.owner).has_item_in_inventory("diamond", 5)
