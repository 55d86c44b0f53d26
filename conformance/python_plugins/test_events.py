"""Joins, quits, chat and blocks, and living beside a Java plugin."""

from lightkeeper import BlockPos, Capability, InvalidArgumentError, assert_that, requires
from lightkeeper.plugin import BlockBroken, BlockPlaced, MenuClosed, PlayerChatted, PlayerJoined, PlayerQuit
from lightkeeper.plugin import Menu as Chest

from .case import PluginCase


class EventsTest(PluginCase):
    def test_a_player_is_online_during_the_join_and_not_during_the_quit(self):
        seen = []

        def plugin(platform):
            for event_type in (PlayerJoined, PlayerQuit):
                platform.on(event_type, lambda event: seen.append([each.name for each in platform.online_players()]))

        self.bots.join("Early")
        self.load(plugin)
        self.bots.join("Late").remove()
        self.assertEqual(seen, [["Early", "Late"], ["Early"]])

    def test_a_change_of_world_is_no_join(self):
        joins = self.listen(PlayerJoined)
        self.bots.join().teleport((0, 100, 0), world=self.worlds.create())
        self.assertEqual(len(joins), 1)

    def test_a_chat_handler_may_change_the_game_whichever_thread_fires_it(self):
        def plugin(platform):
            def wish(event):
                event.cancel()
                platform.give(event.player, event.message)
                platform.open_menu(event.player, Chest("Granted"))

            platform.on(PlayerChatted, wish)

        self.load(plugin)
        player = self.bots.join().chat("diamond")
        assert_that(player).has_item_in_inventory("diamond").no.received_message("diamond").menu().has_title("Granted")

    def test_a_cancelled_handler_hears_no_more_and_a_new_one_hears_at_once(self):
        heard, listening = [], []

        def toggle(platform, sender, words):
            if listening:
                listening.pop().cancel()
            else:
                listening.append(platform.on(PlayerChatted, lambda event: heard.append(event.message)))

        self.command("toggle", toggle)
        self.bots.join().chat("one").execute_command("toggle").chat("two").execute_command("toggle").chat("three")
        self.assertEqual(heard, ["two"])

    def test_a_plugin_reads_and_sets_blocks(self):
        world = self.worlds.create().set_block_at((1, 100, 1), "gold_block")

        def copy(platform, sender, words):
            platform.set_block_at(world.name, (2, 100, 1), platform.block_at(world.name, (1, 100, 1)).block_data)

        self.command("copy", copy)
        self.server.execute_command("copy")
        self.assertEqual(world.block_type_at((2, 100, 1)), "minecraft:gold_block")


@requires(Capability.BLOCK_ACTIONS)
class BuildingTest(PluginCase):
    SPOT = BlockPos(2, 100, 0)

    def setUp(self):
        self.world = self.worlds.create().set_block_at((0, 99, 0), "stone").set_block_at((2, 99, 0), "stone")
        self.player = self.bots.join(world=self.world, at=(0.5, 100, 0.5)).set_game_mode("creative")

    def test_events_say_who_built_what_and_where(self):
        placed, broken = self.listen(BlockPlaced), self.listen(BlockBroken)
        self.player.place_block("gold_block", self.SPOT)
        self.player.break_block(self.SPOT)
        facts = [(each.player.name, each.world, each.position, each.block.material_key) for each in placed + broken]
        self.assertEqual(facts, [(self.player.name, self.world.name, self.SPOT, "minecraft:gold_block")] * 2)

    def test_cancelling_leaves_the_world_as_it_was(self):
        self.load(lambda platform: [platform.on(each, each.cancel) for each in (BlockPlaced, BlockBroken)])
        self.assertTrue(self.player.place_block("gold_block", self.SPOT).cancelled)
        self.assertTrue(self.player.break_block((2, 99, 0)).cancelled)
        found = [self.world.block_type_at(pos) for pos in (self.SPOT, (2, 99, 0))]
        self.assertEqual(found, ["minecraft:air", "minecraft:stone"])

    def test_what_a_java_plugin_has_cancelled_does_not_reach_python(self):
        placed = self.listen(BlockPlaced)
        self.player.permissions.grant("fixture.jailed")
        self.assertTrue(self.player.place_block("gold_block", self.SPOT).cancelled)
        self.assertEqual(placed, [])


@requires(Capability.JAVA_PLUGINS)
class BesideJavaTest(PluginCase):
    def test_python_finds_a_java_plugin_and_runs_its_command(self):
        def relay(platform, sender, words):
            platform.run_player_command(sender, f"fixture echo Loaded: {platform.is_plugin_loaded('Fixture')}")

        self.command("relay", relay)
        assert_that(self.bots.join().execute_command("relay")).received_message("Loaded: True")

    def test_a_java_plugins_command_cannot_be_taken(self):
        with self.assertRaisesRegex(InvalidArgumentError, "/fixture belongs to a Java plugin"):
            self.command("fixture", print)
        assert_that(self.bots.join().execute_command("fixture echo Still Java")).received_message("Still Java")

    def test_a_java_menu_closes_a_python_one_and_its_clicks_stay_with_java(self):
        closed = self.listen(MenuClosed)
        self.command("ours", lambda platform, sender, words: platform.open_menu(sender, Chest("Ours")))
        self.command("shut", lambda platform, sender, words: platform.close_menu(sender))
        player = self.bots.join().execute_command("ours").execute_command("fixture chest")
        self.assertEqual([event.menu.title for event in closed], ["Ours"])
        assert_that(player.execute_command("shut")).has_open_menu()

    def test_a_kick_inside_a_handlers_request_is_a_quit(self):
        quits = self.listen(PlayerQuit)
        self.command("bye", lambda platform, sender, words: platform.run_player_command(sender, "fixture kick Bye"))
        player = self.bots.join("Alex").execute_command("bye")
        self.server.wait_ticks(2)
        assert_that(player).is_offline()
        self.assertEqual([event.player.name for event in quits], ["Alex"])
