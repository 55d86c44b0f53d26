"""The off hand, held items, falls, and clicks outside a menu's slots."""

from lightkeeper import Capability, InvalidArgumentError, assert_that, requires
from lightkeeper.scope import current_scope

from .scenario import FixtureScenario

OFF_HAND = 40


@requires(Capability.BLOCK_ACTIONS)
class HandsTest(FixtureScenario):
    def setUp(self):
        current_scope().strict = True
        self.player = self.enter_arena(permissions=["fixture.handed"], vulnerable=True)
        self.block = self.spot.offset(z=2)

    def told(self, action, *arguments, **options):
        self.player.clear_messages()
        action(*arguments, **options)
        return self.player.received_messages()

    def test_an_empty_hand_is_followed_by_the_off_hand_unless_the_block_takes_the_click(self):
        click = self.player.right_click_block
        self.arena.set_block_at(self.block, "iron_block")

        self.assertEqual(self.told(click, self.block), ["Block main", "Block off"])
        self.assertEqual(self.told(click, self.block, hand="off_hand"), ["Block off"])
        self.player.give("stick", slot=0)
        self.assertEqual(self.told(click, self.block), ["Block main"])
        self.assertEqual(self.told(click, self.block, hand="both"), ["Block main", "Block off"])
        self.player.select_hotbar_slot(1)
        self.arena.set_block_at(self.block, "crafting_table")
        self.assertEqual(self.told(click, self.block), ["Block main"])

    def test_without_strict_the_off_hand_is_used_only_on_request(self):
        current_scope().strict = False
        self.arena.set_block_at(self.block, "iron_block")

        self.assertEqual(self.told(self.player.right_click_block, self.block), ["Block main"])

    def test_both_hands_click_an_entity(self):
        pig = self.arena.spawn_entity("pig", self.block)

        self.assertEqual(self.told(self.player.click_entity, pig), ["Entity main", "Entity off"])
        self.assertEqual(self.told(self.player.click_entity, pig, hand="main_hand"), ["Entity main"])

    def test_an_item_is_swapped_into_the_off_hand_and_used(self):
        self.player.give("stick", slot=0).teleport(self.player.position(), pitch=-90).swap_hands()

        assert_that(self.player).has_equipped("off_hand", "stick")
        self.assertEqual(self.told(self.player.use_item, hand="off_hand"), ["Air off"])

    def test_a_bow_shoots_when_it_is_released(self):
        self.player.give("bow", slot=0).give("arrow").teleport(self.player.position(), pitch=-45)
        self.player.use_item()

        assert_that(self.player.wait_ticks(20)).no.received_message("Shot")
        assert_that(self.player.release_item()).received_message("Shot")

    def test_a_fall_is_one_to_the_server(self):
        self.assertRaisesRegex(InvalidArgumentError, "no air below", self.player.fall)

        self.player.teleport((0.5, self.spot.y + 10, 0.5)).fall()

        assert_that(self.player).is_at((0.5, self.spot.y, 0.5)).received_message("Fell for 7", exact=True)

    def test_a_click_beside_the_window_drops_what_is_on_the_pointer(self):
        menu = self.player.give("stone", 5, slot=9).execute_command("fixture chest").wait_for_menu()
        menu.click_slot(menu.snapshot().size)

        self.assertEqual(self.told(menu.click_outside, button="right"), ["Outside"])
        self.assertEqual(menu.snapshot().cursor.amount, 4)
        self.assertIsNone(menu.click_outside().snapshot().cursor)

    def test_clicks_in_the_players_own_screen(self):
        screen = self.player.give("iron_helmet", name="Cap", slot=0).give("stone", slot=OFF_HAND).open_inventory()
        assert_that(screen).has_type("inventory").has_item_at(36, "iron_helmet").has_item_at(45, "stone")

        screen.click_item("Cap").click_slot(5).click_slot(45).click_slot(1)

        assert_that(screen).has_item_at(5, "iron_helmet").has_item_at(1, "stone")
        assert_that(screen.close().player).has_equipped("head", "iron_helmet").does_not_have_open_menu()
