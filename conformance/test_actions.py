"""What a bot does to the world, by the packets of a real client."""

from lightkeeper import Capability, DropResult, InvalidArgumentError, assert_that, requires

from .scenario import FixtureScenario


@requires(Capability.BLOCK_ACTIONS)
class ActionsTest(FixtureScenario):
    def setUp(self):
        self.player = self.enter_arena(permissions="fixture.watched").clear_messages()
        self.block = self.arena.block_at(self.spot.offset(2, 0, 0))
        self.pos = self.block.pos

    def jail(self):
        self.player.permissions.grant("fixture.jailed")

    def test_a_placed_block_appears(self):
        assert_that(self.player.place_block("stone", self.pos)).is_not_cancelled()
        assert_that(self.block).of_type("stone")

    def test_a_cancelled_placing_leaves_air(self):
        self.jail()

        assert_that(self.player.place_block("stone", self.pos)).is_cancelled()
        assert_that(self.block).of_type("air")

    def test_a_block_is_dug_in_survival(self):
        self.arena.set_block_at(self.pos, "dirt")
        self.player.give("diamond_shovel")

        assert_that(self.player.break_block(self.pos)).is_not_cancelled()
        assert_that(self.block).of_type("air")

    def test_a_cancelled_breaking_leaves_the_block(self):
        self.arena.set_block_at(self.pos, "stone")
        self.player.set_game_mode("creative")
        self.jail()

        assert_that(self.player.break_block(self.pos)).is_cancelled()
        assert_that(self.block).of_type("stone")

    def test_clicks_carry_the_block_the_face_the_item_and_sneaking(self):
        self.arena.set_block_at(self.pos, "gold_block")
        self.player.give("stick", slot=3).select_hotbar_slot(3)

        left = self.player.left_click_block(self.pos, "west")
        right = self.player.sneak().right_click_block(self.pos, "north", hand="main_hand")

        assert_that(left).is_not_cancelled()
        assert_that(right).is_not_cancelled()
        self.assertEqual(
            self.player.received_messages(),
            [
                f"LEFT_CLICK_BLOCK {self.pos} WEST holding stick",
                f"RIGHT_CLICK_BLOCK {self.pos} NORTH holding stick, sneaking",
            ],
        )

    def test_an_item_is_used(self):
        assert_that(self.player.give("compass").use_item()).is_not_cancelled()
        self.assertEqual(self.player.received_messages(), ["RIGHT_CLICK_AIR holding compass"])

    def test_a_block_out_of_reach_gives_the_distance(self):
        with self.assertRaisesRegex(InvalidArgumentError, r"is 19\.5 blocks from"):
            self.player.right_click_block(self.spot.offset(20, 1, 0))

    def test_a_drop_tells_its_three_outcomes_apart(self):
        self.assertIs(self.player.drop_main_hand_item(), DropResult.EMPTY_HAND)
        self.assertIs(self.player.give("diamond", 3).drop_main_hand_item(), DropResult.DROPPED)
        self.jail()
        self.assertIs(self.player.drop_main_hand_item(whole_stack=True), DropResult.CANCELLED)
        assert_that(self.player).has_item_in_inventory("diamond", 2)

    def test_a_bot_walks(self):
        goal = (1.5, self.spot.y, -0.5)

        assert_that(self.player.walk_to(goal)).is_at(goal)

    def test_a_walk_ends_where_a_plugin_stops_it(self):
        self.jail()

        self.player.walk_to((3.5, self.spot.y, 0.5))

        self.assertEqual(self.player.position().block(), self.spot)

    @requires(Capability.ENTITIES)
    def test_an_entity_is_clicked_and_attacked(self):
        pig = self.arena.spawn_entity("pig", (2.0, self.spot.y, 0.5))

        assert_that(self.player.click_entity(pig, hand="main_hand")).is_not_cancelled()
        assert_that(self.player.attack(pig)).is_not_cancelled()
        self.assertEqual(
            self.player.received_messages(), [f"CLICK {pig.uuid} holding air", f"ATTACK {pig.uuid} holding air"]
        )

    @requires(Capability.ENTITIES)
    def test_an_entity_out_of_reach_gives_the_distance(self):
        stand = self.arena.spawn_entity("armor_stand", (10.5, self.spot.y, 0.5))

        self.assertRaisesRegex(InvalidArgumentError, r"is 9\.\d blocks from", self.player.attack, stand)

    @requires(Capability.TEXT_INPUT)
    def test_a_sign_is_written(self):
        self.player.execute_command("fixture sign").right_click_block(self.pos.offset(0, -1, 0))

        self.player.write_sign(["[Shop]", "Zoë"])

        assert_that(self.player).received_message("Sign: [Shop]|Zoë||")
