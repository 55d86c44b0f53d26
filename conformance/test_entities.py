"""Spawning, finding and reading entities."""

from lightkeeper import Capability, InvalidArgumentError, Rotation, assert_that, requires

from .scenario import FixtureScenario


@requires(Capability.ENTITIES)
class EntitiesTest(FixtureScenario):
    def setUp(self):
        self.player = self.enter_arena()
        self.beside = (2.5, self.spot.y, 0.5)

    def only(self, entity_type):
        (entity,) = self.arena.entities().of_type(entity_type).snapshot()
        return entity

    def test_a_spawned_entity_is_found_by_type_name_and_place(self):
        guide = self.arena.spawn_entity("armor_stand", self.beside, name="Guide")
        stands = self.arena.entities().of_type("armor_stand")

        self.assertEqual([entity.uuid for entity in self.arena.entities().named("Guide").snapshot()], [guide.uuid])
        assert_that(stands.within(self.spot.offset(2, 0, 0), self.spot.offset(2, 0, 0))).has_count(1)
        assert_that(stands.within(self.spot.offset(5, 0, 5), self.spot.offset(9, 3, 9))).is_empty()
        assert_that(stands.named("Guid")).is_empty()
        assert_that(self.arena.entities().of_type("pig")).is_empty()

    def test_a_snapshot_comes_from_one_tick(self):
        self.arena.spawn_entity("armor_stand", self.beside)

        first, second = self.arena.entities().snapshot()

        self.assertEqual(first.tick, second.tick)

    def test_a_player_is_an_entity_until_it_leaves(self):
        found = self.arena.entities().named(self.player.name)
        assert_that(found).has_count(1)

        self.player.remove()

        assert_that(found).is_empty()

    def test_an_unknown_type_is_refused_and_is_not_an_empty_result(self):
        self.assertRaisesRegex(InvalidArgumentError, "unicorn", self.arena.spawn_entity, "unicorn", self.beside)
        self.assertRaisesRegex(InvalidArgumentError, "unicorn", self.arena.entities().of_type("unicorn").count)

    def test_a_marker_has_health_and_equipment_but_no_name_or_transform(self):
        self.player.execute_command("fixture marker")

        marker = self.only("armor_stand")

        assert_that(marker).is_at(self.beside).has_health(1.5).has_equipped("head", "iron_helmet")
        self.assertEqual((marker.custom_name, marker.transform), (None, None))

    @requires(Capability.DISPLAY_ENTITIES, Capability.CUSTOM_DATA)
    def test_a_block_display_has_its_name_data_block_and_transform(self):
        self.player.execute_command("fixture block-display Statue")

        display = self.only("block_display")

        self.assertEqual((display.custom_name, display.pdc_keys), ("Statue", ("fixture:owner",)))
        assert_that(display).is_at(self.beside).has_data("fixture:owner", "Alex")
        assert_that(display).display_block().with_state("oak_stairs[half=top]")
        transform = assert_that(display).transform()
        transform.translation().is_close_to((0.5, 1, -0.25))
        transform.scale().has_components_close_to((2, 3, 4))
        transform.left_rotation().has_orientation(Rotation(0, -1, 0, -1))

    @requires(Capability.DISPLAY_ENTITIES)
    def test_a_text_display_has_its_text(self):
        self.player.execute_command("fixture text-display Welcome")

        assert_that(self.only("text_display")).has_display_text("Welcome")
