"""Menus: each kind of click, what it moves, and the waits."""

from lightkeeper import Capability, InvalidArgumentError, Item, WaitTimeoutError, assert_that, requires

from .scenario import FixtureScenario

FIRST_HOTBAR_SLOT = 9 + 27


@requires(Capability.MENUS)
class MenuScenario(FixtureScenario):
    def setUp(self):
        self.player = self.bots.join(permissions="fixture.menu")

    def open(self, command):
        return self.player.execute_command(command).clear_messages().wait_for_menu()


class GuardedMenuTest(MenuScenario):
    def test_without_the_permission_there_is_no_menu(self):
        self.player.permissions.revoke("fixture.menu")

        assert_that(self.player.execute_command("menu")).received_message("You may not").does_not_have_open_menu()
        self.assertRaises(WaitTimeoutError, self.player.wait_for_menu, 0.1)

    def test_a_menu_has_its_title_and_items_as_plain_text(self):
        menu = assert_that(self.open("menu")).has_title("Main Menu").has_occupied_slot_count(2).has_empty_slot(1)

        menu.has_item_at(2, Item("diamond_sword", display_name="Sword", lore=["Sharp"]))

    def test_a_handle_follows_its_player_from_menu_to_menu(self):
        menu = self.open("menu")

        assert_that(menu.click_item("Button 1")).has_title("Sub Menu")
        assert_that(menu.click_item("Back")).has_title("Main Menu")
        assert_that(menu.click_slot(0).click_item("Close")).is_closed()

    def test_the_plugin_sees_each_kind_of_click_and_keeps_its_item(self):
        menu = self.open("menu")
        clicks = {
            "LEFT": {},
            "RIGHT": {"button": "right"},
            "SHIFT_LEFT": {"shift": True},
            "SHIFT_RIGHT": {"button": "right", "shift": True},
            "NUMBER_KEY": {"hotbar_slot": 3},
            "DROP": {"button": "drop"},
            "CONTROL_DROP": {"button": "drop", "shift": True},
        }

        for options in clicks.values():
            menu.click_slot(2, **options)

        self.assertEqual(self.player.received_messages(), [f"{kind} on slot 2 of Main Menu" for kind in clicks])
        assert_that(menu).has_item_at(2, "diamond_sword")
        assert_that(self.player).inventory().is_empty()

    def test_a_click_waits_for_a_menu_that_opens_late(self):
        menu = self.open("menu").close()

        self.player.execute_command("fixture slow-menu")

        assert_that(menu.click_item("Button 1")).has_title("Sub Menu")

    def test_a_menu_that_closes_late_is_waited_for(self):
        menu = self.open("menu")

        self.player.execute_command("fixture slow-close")
        menu.wait_for_close()

        self.assertIsNone(self.player.menu())

    def test_a_slot_or_name_that_is_not_there_is_refused(self):
        menu = self.open("menu")

        self.assertRaisesRegex(InvalidArgumentError, "45", menu.click_slot, 45)
        self.assertRaisesRegex(Exception, "(?s)Shield.*Button 1", menu.click_item, "Shield")
        self.assertEqual(self.player.received_messages(), [])


class LeakyMenuTest(MenuScenario):
    """It cancels plain clicks and forgets the rest, as many real ones do."""

    def test_a_plain_click_takes_nothing(self):
        menu = self.open("fixture leaky").click_item("Gem")

        assert_that(menu).has_item("diamond", 16)
        self.assertIsNone(menu.snapshot().cursor)

    def test_a_shift_click_steals(self):
        self.open("fixture leaky").click_item("Gem", shift=True)

        assert_that(self.player).has_item_in_inventory("diamond", 16)

    def test_a_number_key_steals(self):
        self.open("fixture leaky").click_slot(0, hotbar_slot=5)

        assert_that(self.player).inventory().has_item_at(5, Item("diamond", 16))


class ChestTest(MenuScenario):
    def test_a_stack_is_picked_up_split_and_put_down(self):
        menu = self.open("fixture chest").click_slot(0, button="right")
        self.assertEqual(menu.snapshot().cursor.amount, 8)

        menu.click_slot(FIRST_HOTBAR_SLOT)

        assert_that(menu).has_item("diamond", 8)
        assert_that(self.player).inventory().has_item_at(0, Item("diamond", 8, display_name="Gem"))

    def test_a_left_drag_spreads_evenly_and_a_right_drag_by_ones(self):
        menu = self.open("fixture chest").click_slot(0).drag([1, 2], button="right").drag([4, FIRST_HOTBAR_SLOT])

        self.assertEqual({item.slot: item.amount for item in menu.snapshot().own_items}, {1: 1, 2: 1, 4: 7})
        assert_that(self.player).has_item_in_inventory("diamond", 7)

    def test_the_plugin_sees_the_close(self):
        self.open("fixture chest").close()

        assert_that(self.player).received_message("Closed the chest").does_not_have_open_menu()


@requires(Capability.MENUS, Capability.BLOCK_ACTIONS)
class WorkstationTest(FixtureScenario):
    def use(self, block):
        self.player = self.enter_arena()
        pos = self.spot.offset(2, 0, 0)
        self.arena.set_block_at(pos, block)
        self.player.right_click_block(pos)
        return self.player.wait_for_menu()

    @requires(Capability.TEXT_INPUT)
    def test_text_is_typed_into_an_anvil(self):
        anvil = self.use("anvil")
        self.player.give("iron_sword")

        anvil.click_slot(3 + 27).click_slot(0).type_text("Oath")

        assert_that(anvil).has_item_at(2, Item("iron_sword", display_name="Oath"))

    @requires(Capability.VANILLA)
    def test_an_item_is_crafted(self):
        table = self.use("crafting_table")
        self.player.give("diamond_block")

        table.click_slot(10 + 27).click_slot(1).click_slot(0, shift=True)

        assert_that(self.player).has_item_in_inventory("diamond", 9).does_not_have_item_in_inventory("diamond_block")

    @requires(Capability.TRADING)
    def test_an_offer_is_traded(self):
        player = self.bots.join().give("emerald")

        player.execute_command("fixture trade").wait_for_menu().select_trade(1).click_slot(2, shift=True)

        assert_that(player).has_item_in_inventory("diamond", 1).does_not_have_item_in_inventory("emerald")
