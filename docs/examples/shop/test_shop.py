from lightkeeper import LightkeeperTestCase, assert_that


class ShopTest(LightkeeperTestCase):
    def test_buying_a_sword(self):
        buyer = self.bots.join(permissions=["shop.use"])

        buyer.execute_command("shop")
        buyer.wait_for_menu().click_item("Sword")

        assert_that(buyer).received_message("Bought").has_item_in_inventory("diamond_sword")

    def test_the_shop_needs_a_permission(self):
        visitor = self.bots.join()

        visitor.execute_command("shop")

        assert_that(visitor).received_message("You may not use the shop")
        self.assertIsNone(visitor.menu())

    def test_a_second_sword_costs_too_much(self):
        buyer = self.bots.join(permissions=["shop.use"])

        buyer.execute_command("shop")
        buyer.wait_for_menu().click_item("Sword").click_item("Sword")

        assert_that(buyer).received_message("You need 20 more coins")
        self.assertEqual(buyer.inventory().count("diamond_sword"), 1)

    def test_a_shift_click_does_not_take_the_item_on_display(self):
        buyer = self.bots.join(permissions=["shop.use"])

        buyer.execute_command("shop")
        menu = buyer.wait_for_menu().click_item("Bread", shift=True)

        assert_that(menu).has_title("Shop").has_item_at(1, "bread")
        self.assertEqual(buyer.inventory().count("bread"), 1)
