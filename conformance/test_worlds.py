"""Worlds, their blocks and their chunks."""

import dataclasses
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from lightkeeper import (
    BlockSpec,
    Capability,
    InvalidArgumentError,
    LightkeeperError,
    assert_that,
    consistently,
    requires,
)
from lightkeeper.provision import worlds as templates

from .scenario import FixtureScenario, Scenario

POS = (3, 70, -5)


class WorldsTest(Scenario):
    def test_a_test_starts_with_no_world_of_an_earlier_one(self):
        self.assertEqual(set(self.worlds.names()) - {"lobby"}, {self.worlds.main().name})

    def test_a_created_world_is_apart_from_the_main_one(self):
        world = self.worlds.create("quarry").set_block_at(POS, "STONE")

        assert_that(world).exists().has_name_equal_to("quarry").has_world_type("flat").has_environment("normal")
        self.assertEqual(world.block_type_at(POS), "minecraft:stone")
        self.assertEqual(self.worlds.main().block_type_at(POS), "minecraft:air")

    def test_a_name_is_not_given_twice(self):
        self.worlds.create("twin")

        self.assertRaisesRegex(InvalidArgumentError, "twin", self.worlds.create, "twin")

    def test_the_environment_and_seed_are_read_back(self):
        assert_that(self.worlds.create(environment="nether", seed=-42)).has_environment("nether").has_seed(-42)

    @requires(Capability.TERRAIN)
    def test_normal_terrain_follows_from_the_seed(self):
        worlds = [self.worlds.create(world_type="normal", seed=7) for _ in range(2)]

        first, second = (
            [world.block_type_at((0, y, 0)) == "minecraft:air" for y in range(40, 100)] for world in worlds
        )

        assert_that(worlds[0]).has_world_type("normal")
        self.assertEqual(first, second)
        self.assertIn(False, first)

    def test_time_and_weather_stay_as_they_are_set(self):
        world = self.worlds.create().set_time(18_000).set_weather("rain")

        consistently(lambda: assert_that(world).has_time(18_000).has_weather("rain"), ticks=3)

    def test_an_advancement_is_not_announced(self):
        player = self.enter_arena().clear_messages()

        player.give("diamond")
        self.server.wait_ticks(2)

        self.assertEqual(player.received_messages(), [])


class BlocksTest(Scenario):
    def test_a_made_up_block_is_refused(self):
        with self.assertRaisesRegex(InvalidArgumentError, "cheese_block"):
            self.worlds.main().set_block_at(POS, "cheese_block")

    def test_a_made_up_block_is_not_an_absent_one(self):
        with self.assertRaisesRegex(InvalidArgumentError, "cheese_block"):
            assert_that(self.worlds.main()).no.has_block_at(POS).of_type("cheese_block")

    def test_a_block_above_the_world_is_refused(self):
        with self.assertRaisesRegex(InvalidArgumentError, "5000"):
            self.worlds.main().set_block_at((0, 5000, 0), "stone")

    @requires(Capability.BLOCK_STATES)
    def test_a_state_matches_on_the_properties_that_are_named(self):
        world = self.worlds.create().set_block_at((0, 69, 0), "stone")
        lever = world.block_at((0, 70, 0))

        world.set_block_at(lever.pos, BlockSpec.parse("lever[face=floor]").with_property("powered", "true"))

        assert_that(lever).of_type("lever").with_state("lever[powered=true]").no.with_state("lever[powered=false]")
        self.assertEqual(lever.state().property("face"), "floor")
        self.assertEqual(str(lever.state()), "minecraft:lever[face=floor,facing=north,powered=true]")

    @requires(Capability.BLOCK_STATES)
    def test_a_property_that_the_block_lacks_is_refused(self):
        with self.assertRaisesRegex(InvalidArgumentError, "flavour"):
            self.worlds.main().set_block_at(POS, "lever[flavour=mint]")

    @requires(Capability.CHUNKS)
    def test_a_chunk_stays_loaded_until_it_is_unloaded_and_keeps_its_blocks(self):
        world = self.worlds.create()
        assert_that(world).does_not_have_loaded_chunk_at(24, 24)

        world.load_chunk(24, 24).set_block_at((384, 70, 384), "gold_block")
        consistently(lambda: assert_that(world).has_loaded_chunk_at(24, 24), ticks=3)
        world.unload_chunk(24, 24)

        assert_that(world).does_not_have_loaded_chunk_at(24, 24).has_block_at((384, 70, 384)).of_type("gold_block")

    @requires(Capability.CHUNKS)
    def test_a_chunk_is_unloaded_where_a_bot_has_just_been(self):
        player = self.enter_arena().teleport((392.5, self.spot.y, 392.5))
        self.assertRaisesRegex(LightkeeperError, "player", self.arena.unload_chunk, 24, 24)

        player.teleport((0.5, self.spot.y, 0.5), world=self.worlds.main())
        self.arena.unload_chunk(24, 24)

        assert_that(self.arena).does_not_have_loaded_chunk_at(24, 24)


@requires(Capability.WORLD_TEMPLATES)
class TemplatesTest(FixtureScenario):
    def test_each_copy_is_new_and_has_the_templates_files(self):
        first = self.worlds.from_template("arena").set_block_at(POS, "stone")
        second = self.worlds.from_template("arena")

        assert_that(second).has_block_at(POS).of_type("air")
        self.assertNotEqual(first.name, second.name)
        copies = {file.parent.name for file in self.server.directory.rglob("template.txt")}
        self.assertLessEqual({first.name, second.name}, copies)

    @requires(Capability.RESTART)
    def test_a_template_made_from_a_saved_world_has_its_blocks(self):
        built = self.worlds.create().set_block_at(POS, "gold_block")
        self.server.stop()
        (folder,) = self.server.directory.rglob(built.name)
        saved = shutil.copytree(folder, Path(self.enterContext(tempfile.TemporaryDirectory()), "saved"))
        self.server.start()

        # A settings file cannot name a folder that a test has yet to make, so this one takes the arena's place.
        def copy_saved(entry, target, copy=templates.copy):
            copy(dataclasses.replace(entry, path=saved), target)

        with mock.patch.object(templates, "copy", copy_saved):
            copies = [self.worlds.from_template("arena") for _ in range(2)]

        self.assertEqual([world.block_type_at(POS) for world in copies], ["minecraft:gold_block"] * 2)

    def test_a_zipped_world_is_loaded_at_the_start(self):
        assert_that(self.bots.join(world="lobby")).is_in_world("lobby")

    def test_a_misspelt_template_lists_the_known_ones(self):
        self.assertRaisesRegex(InvalidArgumentError, "areena.*arena", self.worlds.from_template, "areena")
