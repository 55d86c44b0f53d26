import math
from pathlib import Path

from lightkeeper import (
    BlockPos,
    BlockSpec,
    BlockStateSnapshot,
    CommandResult,
    Environment,
    LightkeeperError,
    ServerPluginSnapshot,
    Vec3,
    Weather,
    WorldType,
)
from lightkeeper.values.entities import EntityFilter
from lightkeeper.values.worlds import WorldSpec

from .recording import RecordingCase, in_turn


class ServerTest(RecordingCase):
    def test_a_console_command_loses_one_slash(self):
        self.answers["server.execute_command"] = lambda command: CommandResult(True, (command,))
        sent = [self.server.execute_command(line).message for line in (" /say §ahi\n", "//wand")]
        self.assertEqual(sent, ["say §ahi", "/wand"])

    def test_reads(self):
        shop = ServerPluginSnapshot("Shop", "1.0", True)
        self.answers.update({"server.plugins": [shop], "server.directory": Path("run"), "server.output": ["Done"]})
        self.answers["server.plugin_data_directory"] = lambda name: Path("plugins", name)
        self.assertEqual([self.server.plugin("Shop"), self.server.plugin("Bank")], [shop, None])
        self.assertEqual([self.server.directory, self.server.output()], [Path("run"), ["Done"]])
        self.assertEqual(self.server.plugin_data_directory("Shop"), Path("plugins/Shop"))
        self.assertEqual(repr(self.server), "<Server paper>")

    def test_time_is_skipped_in_whole_ticks(self):
        self.server.wait_ticks(0).wait_ticks(3).skip_time(0.15).skip_time(0.1 + 0.2).skip_time(0.01)
        self.assert_calls(*[("server.wait_ticks", count) for count in (3, 3, 6, 1)])
        self.assertEqual(self.server.current_tick(), 13)

    def test_restart_stops_only_a_running_server(self):
        self.assertRaisesRegex(LightkeeperError, "already running", self.server.start)
        self.server.restart().crash()
        self.answers["server.is_running"] = False
        self.server.restart().start()
        self.assert_calls(*[(f"server.{step}",) for step in ("stop", "start", "crash", "start", "start")])

    def test_bad_input(self):
        self.assert_refused(
            [
                (lambda: self.server.execute_command("say a\nstop"), "one line"),
                (lambda: self.server.execute_command("/"), "slash"),
                (lambda: self.server.plugin_data_directory(".."), "'..'"),
                (lambda: self.server.plugin_data_directory("a/b"), "'a/b'"),
                (lambda: self.server.plugin(" "), "not blank"),
                (lambda: self.server.wait_ticks(-1), "not -1"),
                (lambda: self.server.wait_ticks(True), "not True"),
                (lambda: self.server.skip_time(math.nan), "not nan"),
                (lambda: self.server.skip_time(10**400), "finite"),
            ]
        )


class WorldTest(RecordingCase):
    def test_creation(self):
        self.worlds.create("a")
        self.worlds.create("b", world_type="NORMAL", environment="nether", seed=-(2**63))
        copy = self.worlds.from_template("arena")
        self.assert_calls(
            ("worlds.create", WorldSpec("a")),
            ("worlds.create", WorldSpec("b", WorldType.NORMAL, Environment.NETHER, -(2**63))),
            ("worlds.copy_template", "arena", copy.name),
        )
        self.assertNotEqual(copy, self.worlds.from_template("arena"))

    def test_lookup(self):
        self.assertEqual({self.world}, {self.worlds.named("world")})
        self.assertRaisesRegex(ValueError, "'wrld' is loaded. Did you mean 'world'", self.worlds.named, "wrld")
        self.assertTrue(self.world.exists())
        self.answers["worlds.names"] = ["other"]
        self.assertFalse(self.world.exists())

    def test_changes_chain(self):
        self.world.set_block_at((1, 2, 3), "Oak_Stairs[half=top]").set_time(6000).set_weather("rain")
        self.world.load_chunk(1, -2).unload_chunk(1, -2)
        self.assert_calls(
            ("worlds.set_block_at", "world", BlockPos(1, 2, 3), BlockSpec("oak_stairs", {"half": "top"})),
            ("worlds.set_time", "world", 6000),
            ("worlds.set_weather", "world", Weather.RAIN),
            ("worlds.load_chunk", "world", 1, -2),
            ("worlds.unload_chunk", "world", 1, -2),
        )

    def test_a_block_is_read_on_each_use_and_not_before(self):
        block = self.world.block_at((1, 2, 3))
        self.assertEqual(repr(block), "<BlockRef (1, 2, 3) in world>")
        self.assert_calls()
        self.answers["worlds.block_at"] = in_turn(*map(BlockStateSnapshot, ["minecraft:air", "minecraft:stone"]))
        self.assertEqual([block.matches("stone"), block.matches("stone")], [False, True])
        self.assertEqual(self.world.block_type_at(block.pos), "minecraft:stone")

    def test_queries_are_immutable(self):
        self.answers.update({"worlds.count_entities": 2, "worlds.entities": [], "worlds.spawn": "spawned"})
        everything = self.world.entities()
        query = everything.of_type("pig").of_type("Zombie").named("Bob").within((0, 0, 0), (1, 1, 1))
        self.assertEqual(repr(query), '<EntityQuery zombie entities named "Bob" in world from (0, 0, 0) to (1, 1, 1)>')
        self.assertEqual([query.count(), everything.snapshot()], [2, []])
        self.assertEqual(self.world.spawn_entity("pig", (0.5, 1, 2), name="Bob"), "spawned")
        bounds = BlockPos(0, 0, 0), BlockPos(1, 1, 1)
        self.assert_calls(
            ("worlds.count_entities", EntityFilter("world", "minecraft:zombie", "Bob", bounds)),
            ("worlds.entities", EntityFilter("world")),
            ("worlds.spawn", "world", "minecraft:pig", Vec3(0.5, 1, 2), "Bob"),
        )

    def test_bad_input(self):
        self.assert_refused(
            [
                (lambda: self.worlds.create("../up"), "'../up'"),
                (lambda: self.worlds.from_template("arena", name=".."), "'..'"),
                (lambda: self.worlds.create(world_type="round"), "flat, normal, not 'round'"),
                (lambda: self.worlds.create(seed=2**63), "seed"),
                (lambda: self.world.set_time(24000), "not 24000"),
                (lambda: self.world.set_block_at((0, 0), "stone"), "not (0, 0)"),
                (lambda: self.world.set_block_at((0, 0.5, 0), "stone"), "not 0.5"),
                (lambda: self.world.set_block_at((0, 0, 0), "lever[on"), "not 'lever[on'"),
                (lambda: self.world.load_chunk(2_000_000, 0), "not 2000000"),
                (lambda: self.world.entities().within((0, 5, 0), (1, 4, 1)), "lowest to highest"),
                (lambda: self.world.spawn_entity("pig", (1e9, 0, 0)), "30000000"),
            ]
        )
