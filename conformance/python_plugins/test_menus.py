"""Menus and inventories."""

from lightkeeper import Item, assert_that
from lightkeeper.plugin import ClickType, Menu, MenuClicked, MenuClosed

from .case import PluginCase

FIRST = Menu("First", {0: Item("stone", 8, "Pebbles", ("Smooth",))})
SECOND = Menu("Second", {17: Item("diamond")}, rows=2)


class MenusTest(PluginCase):
    def setUp(self):
        self.unload = self.command("first", lambda platform, sender, words: platform.open_menu(sender, FIRST))
        self.player = self.bots.join().execute_command("first")
        self.menu = self.player.menu()

    def test_items_arrive_whole(self):
        assert_that(self.menu).has_title("First").has_item_at(0, FIRST.items[0])

    def test_each_click_has_its_type_and_the_slot_that_the_test_named(self):
        clicks = self.listen(MenuClicked)
        self.load(lambda platform: platform.on(MenuClicked, MenuClicked.cancel))
        self.menu.click_slot(0).click_slot(9, button="right").click_slot(44, shift=True)
        self.menu.click_slot(0, button="right", shift=True).click_slot(0, hotbar_slot=2).click_slot(0, button="drop")
        expected = [(0, "left"), (9, "right"), (44, "shift_left"), (0, "shift_right"), (0, "number_key"), (0, "drop")]
        self.assertEqual([(each.slot, each.click.value) for each in clicks], expected)
        assert_that(self.menu).has_item_at(0, FIRST.items[0])

    def test_a_drag_gives_its_lowest_slot(self):
        clicks = self.listen(MenuClicked)
        self.menu.click_slot(0).drag([40, 12])
        self.assertEqual((clicks[-1].slot, clicks[-1].click), (12, ClickType.DRAG))
        assert_that(self.menu).has_item_at(12, Item("stone", 4)).has_item_at(40, Item("stone", 4))

    def test_a_click_opens_the_next_menu_and_moves_nothing_in_either(self):
        closed = self.listen(MenuClosed)
        self.load(lambda platform: platform.on(MenuClicked, lambda event: platform.open_menu(event.player, SECOND)))
        self.menu.click_slot(0, shift=True)
        assert_that(self.menu).has_title("Second").has_item_at(17, "diamond")
        assert_that(self.player).inventory().is_empty()
        self.assertEqual([event.menu for event in closed], [FIRST])

    def test_a_close_handler_may_open_another_menu(self):
        def plugin(platform):
            platform.on(MenuClosed, lambda event: event.menu == FIRST and platform.open_menu(event.player, SECOND))

        self.load(plugin)
        assert_that(self.menu.close()).has_title("Second")

    def test_leaving_closes_the_menu_once(self):
        closed = self.listen(MenuClosed)
        self.player.remove()
        self.assertEqual([event.menu for event in closed], [FIRST])

    def test_unloading_closes_the_menu(self):
        self.unload()
        assert_that(self.player).does_not_have_open_menu()
