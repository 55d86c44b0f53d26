"""Setting up and reading a player's state, signs, containers and the details of items."""

from lightkeeper import Capability, Effect, InvalidArgumentError, Item, SignText, assert_that, requires

from .scenario import Scenario


class PlayerStateTest(Scenario):
    def test_food_experience_and_flight(self):
        player = self.bots.join()
        assert_that(player).has_food_level(20).has_level(0).no.can_fly()

        player.set_food_level(7, saturation=2).set_level(30, progress=0.5).set_flight(flying=True)

        state = player.snapshot()
        assert_that(state).has_food_level(7).has_level(30).can_fly().is_flying()
        self.assertEqual((state.saturation, state.level_progress), (2, 0.5))
        assert_that(player.set_flight(False)).no.can_fly().no.is_flying()

    @requires(Capability.JAVA_PLUGINS)
    def test_effects_are_given_replaced_and_removed(self):
        player = self.bots.join().add_effect("speed", amplifier=2, ticks=600).add_effect("jump_boost")

        effects = player.snapshot().effects
        self.assertEqual(effects["minecraft:jump_boost"], Effect(0, None))
        self.assertTrue(400 < effects["minecraft:speed"].ticks <= 600, effects)
        assert_that(player.add_effect("speed").remove_effect("jump_boost")).has_effect("speed", 0).no.has_effect(
            "jump_boost"
        )
        self.assertRaisesRegex(InvalidArgumentError, "is not an effect", player.add_effect, "sped")
        self.assertRaisesRegex(InvalidArgumentError, "Did you mean", assert_that(player).no.has_effect, "sped")

    @requires(Capability.JAVA_PLUGINS)
    def test_a_velocity_is_set_and_sent(self):
        player = self.bots.join().set_velocity((0.5, 1, 0))

        assert_that(player.received_velocity()).is_close_to((0.5, 1, 0), 0.01)
        self.assertGreater(player.snapshot().velocity.y, 0)


class ItemDetailsTest(Scenario):
    def given(self, item):
        return assert_that(self.bots.join().give(item, slot=0).inventory().item_at(0))

    def test_a_skull_has_an_owner(self):
        self.given(Item("player_head", skull_owner="Robin")).has_skull_owner("Robin").no.has_skull_owner("Sam")

    def test_an_enchantment_or_the_material_gives_a_glint(self):
        self.given(Item("iron_sword", enchantments={"sharpness": 1})).has_glint()
        self.given(Item("nether_star")).has_glint()
        self.given(Item("iron_sword")).no.has_glint()

    @requires(Capability.JAVA_PLUGINS)
    def test_a_potion(self):
        potion = (
            self.given(Item("potion", potion="long_swiftness")).has_potion("long_swiftness").no.has_potion("healing")
        )

        self.assertRaisesRegex(InvalidArgumentError, "is not a potion", potion.no.has_potion, "haeling")

    @requires(Capability.CUSTOM_DATA)
    def test_model_data_and_a_chosen_glint(self):
        self.given(Item("stick", custom_model_data=1001, glint=True)).has_custom_model_data(1001).has_glint()
        self.given(Item("nether_star", custom_model_data="wand", glint=False)).has_custom_model_data(
            "wand"
        ).no.has_glint()


@requires(Capability.JAVA_PLUGINS)
class BlockEntityTest(Scenario):
    def setUp(self):
        self.player = self.enter_arena()
        self.pos = self.spot.offset(z=2)
        self.block = self.arena.block_at(self.pos)

    def test_a_sign_is_written_read_and_shown(self):
        self.arena.set_block_at(self.pos, "oak_sign")
        self.assertEqual(self.block.sign(), SignText())

        self.block.set_sign(["[Buy]", "§a5 é"])

        self.assertEqual(
            [self.block.sign(), self.player.visible_sign(self.pos)], [SignText(("[Buy]", "5 é", "", ""))] * 2
        )

    def test_a_container_is_filled_read_and_emptied(self):
        self.arena.set_block_at(self.pos, "chest")

        self.block.set_item(26, Item("diamond", 3, "Prize")).set_item(0, "stone").set_item(0, None)

        assert_that(self.block.contents()).has_item_at(26, Item("diamond", 3, "Prize")).has_free_slots(26)
        self.assertRaisesRegex(InvalidArgumentError, "slots 0 to 26", self.block.set_item, 27, "stone")

    def test_any_other_block_is_refused(self):
        self.arena.set_block_at(self.pos, "stone")

        self.assertRaisesRegex(InvalidArgumentError, "stone, which is no sign", self.block.sign)
        self.assertRaisesRegex(InvalidArgumentError, "stone at .* no sign", self.player.visible_sign, self.pos)
        self.assertRaisesRegex(InvalidArgumentError, "stone, which is no container", self.block.contents)
