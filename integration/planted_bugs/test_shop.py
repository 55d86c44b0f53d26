from catalogue import catches

from lightkeeper import Item, LightkeeperTestCase, assert_that


class ShopTest(LightkeeperTestCase):
    def setUp(self):
        self.alex = self.bots.join()

    def open_shop(self):
        return self.alex.execute_command("shop").wait_for_menu()

    @catches("shop-shift-click-takes-icon", "slot 0 is empty")
    def test_a_shift_click_leaves_the_icon(self):
        menu = self.open_shop().click_item("Sword", shift=True)

        assert_that(menu).has_item_at(0, "diamond_sword")

    @catches("shop-refusal-takes-icon", "slot 1 is empty")
    def test_what_costs_too_much_stays_in_the_shop(self):
        menu = self.open_shop().click_item("Turn the page").click_item("Elytra")

        assert_that(self.alex).received_message("You cannot afford that")
        assert_that(menu).has_item_at(1, "elytra")

    @catches("shop-empty-slot", r"IndexOutOfBoundsException(?s:.*)town\.Shop\.click")
    def test_an_empty_slot_sells_nothing(self):
        self.open_shop().click_slot(4)

        assert_that(self.alex.inventory()).is_empty()

    @catches("shop-stale-balance", r"You have \$100")
    def test_the_balance_icon_follows_a_purchase(self):
        menu = self.open_shop().click_item("Bread")

        assert_that(menu).has_item(Item("gold_nugget", display_name="You have $95"))

    @catches("shop-refuses-exact-price", "expected .* saddle")
    def test_the_last_coin_can_be_spent(self):
        self.open_shop().click_item("Turn the page").click_item("Saddle")

        assert_that(self.alex).has_item_in_inventory("saddle")

    @catches("shop-charges-when-full", r"Balance: \$40")
    def test_a_full_inventory_is_not_charged(self):
        self.alex.give("dirt", 36 * 64)

        self.open_shop().click_item("Sword").close()

        assert_that(self.alex.execute_command("balance")).received_message("Balance: $100")

    @catches("sell-keeps-items", "expected .* wheat")
    def test_what_is_sold_is_gone(self):
        self.alex.give("wheat", 7).execute_command("sell")

        assert_that(self.alex).received_message("Sold for $7").does_not_have_item_in_inventory("wheat")
