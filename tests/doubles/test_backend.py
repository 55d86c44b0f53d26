"""The fake backend, through the handles that tests hold."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from lightkeeper import assert_that, eventually
from lightkeeper.plugin import BlockBroken, BlockPlaced, Menu, MenuClicked, PlayerJoined, PlayerQuit
from lightkeeper.settings.model import PathPlugin, Settings, WorldEntry
from lightkeeper.values.errors import (
    InvalidArgumentError,
    PlayerUnavailableError,
    ServerUnavailableError,
    SettingsError,
    UnsupportedError,
    WaitTimeoutError,
)
from lightkeeper.values.geometry import BlockPos
from lightkeeper.values.items import Item
from lightkeeper_doubles.backend import FakeBackend
from tests.handles.sessions import session_on


class BackendTest(unittest.TestCase):
    def setUp(self):
        self.open()
        self.seen = []

    def open(self, *overlays, **settings):
        self.gateway = FakeBackend(Settings(server="fake", **settings)).open(overlays)
        self.addCleanup(self.gateway.close, keep_folder=False)
        session = session_on(self.gateway, self.addCleanup)
        self.server, self.bots, self.worlds, self.events = session.server, session.bots, session.worlds, session.events

    def command(self, run):
        """Load a plugin whose /go calls `run(platform, sender)`."""
        return self.gateway.load_plugin(lambda host: host.register_command("go", lambda sender, _: run(host, sender)))

    def errors(self):
        return [error.to_display_string() for error in self.gateway.server.take_errors()]


class PluginTest(BackendTest):
    def test_a_handler_that_raises_is_logged_with_its_own_traceback(self):
        def broken(host, sender):
            return {}["price"]

        self.command(broken)
        self.bots.join().execute_command("go")
        (error,) = self.errors()
        self.assertRegex(error, r'(?s)the command /go raised KeyError.*in broken\n.*\{\}\["price"\]')
        self.assertNotIn("guard.py", error)

    def test_a_swallowed_refusal_is_logged_once_with_its_place(self):
        def careless(sender):
            with contextlib.suppress(Exception):
                sender.send_message("Hi")

        self.command(lambda host, sender: host.run_async(lambda: careless(sender)))
        bot = self.bots.join().execute_command("go")
        self.server.wait_ticks(1)
        (error,) = self.errors()
        self.assertRegex(error, "(?s)WrongThreadError.*in careless")
        self.assertEqual(bot.received_messages(), [])

    def test_the_log(self):
        def greeter(host):
            host.logger.info("Ready")
            host.logger.warning("Low on %s", "coins")

        self.gateway.load_plugin(greeter)
        self.assertRegex(self.server.output()[-2], r"INFO\] \[greeter\]: Ready$")
        self.assertEqual(
            [(e.message, e.fails_test) for e in self.gateway.server.take_errors()], [("Low on coins", False)]
        )

    def test_a_handler_that_hangs_times_out_and_the_server_goes_on(self):
        self.open(request_timeout=1)
        release = threading.Event()
        self.addCleanup(release.set)
        self.command(lambda host, sender: release.wait())
        bot = self.bots.join("Alex")
        self.assertRaisesRegex(WaitTimeoutError, r"release.wait\(\)", bot.execute_command, "go")
        assert_that(bot.chat("Still here")).received_message("Still here")

    def test_a_workers_result_never_beats_the_action_that_started_it(self):
        def start(host, sender):
            done = threading.Event()
            host.run_async(done.set, lambda _: sender.send_message("Loaded"))
            done.wait()

        self.command(start)
        bot = self.bots.join().execute_command("go")
        self.assertEqual(bot.received_messages(), [])
        eventually(lambda: assert_that(bot).received_message("Loaded"))

    def test_unloading_waits_for_workers(self):
        release = threading.Event()
        unload = self.command(lambda host, sender: host.run_async(lambda: release.wait() / 0))
        self.server.execute_command("go")
        release.set()
        unload()
        self.assertRegex(self.errors()[0], "the worker .* ZeroDivisionError")

    def test_the_tests_thread_is_not_the_main_one_and_a_handler_cannot_use_bots(self):
        bot = self.bots.join()
        self.command(lambda host, sender: self.seen.append(host) or bot.chat("Boo"))
        self.server.execute_command("go")
        self.assertFalse(self.seen[0].is_main_thread())
        self.assertIn("cannot use the test's bots", self.errors()[0])

    def test_plugins_share_a_host_and_unload_one_by_one(self):
        plugins = [lambda host: self.seen.append(host), lambda host: self.seen.append(host)]
        unload_first, _ = map(self.gateway.load_plugin, plugins)
        second = self.seen[1]
        self.assertEqual([plugin.name for plugin in self.server.plugins()], ["lambda", "lambda-2"])
        self.assertEqual(second.identify(plugins[1]).data_folder, self.server.plugin_data_directory("lambda-2"))
        unload_first()
        unload_first()
        self.assertEqual([second.is_plugin_loaded(name) for name in ("lambda", "lambda-2")], [False, True])

    def test_a_plugin_that_fails_to_load_leaves_nothing(self):
        self.assertRaises(KeyError, self.gateway.load_plugin, lambda host: (host.register_command("go", print), {}[0]))
        result = self.server.execute_command("go")
        self.assertEqual((result.success, result.output, self.server.plugins()), (False, ("Unknown command: go",), []))

    def test_completion_of_names_follows_permissions(self):
        self.gateway.load_plugin(lambda host: host.register_command("ban", print, permission="ban"))
        self.gateway.load_plugin(lambda host: host.register_command("bank", print, complete=lambda *_: ["pay"]))
        bot = self.bots.join()
        self.assertEqual((bot.tab_complete("/ba"), bot.tab_complete("/bank ")), (["/bank"], ["pay"]))
        bot.permissions.grant("ban")
        self.assertEqual(bot.tab_complete("/ba"), ["/ban", "/bank"])

    def test_together_is_one_tick(self):
        self.command(lambda host, sender: self.seen.append(host.now()))
        bots = self.bots.join_many(3)
        with self.bots.together():
            for bot in bots:
                bot.execute_command("go")
            self.assertRaisesRegex(InvalidArgumentError, "inside together", bots[0].tab_complete, "/g")
        self.assertEqual((len(self.seen), len(set(self.seen))), (3, 1))

    def test_what_the_bots_were_shown_is_taken_once(self):
        self.command(lambda host, sender: sender.send_message("Done") or host.action_bar(sender, "Bar"))
        self.bots.join("Alex").execute_command("go")
        shown = [(entry.bot, entry.kind, entry.text.text) for entry in self.gateway.take_received()]
        self.assertEqual(shown, [("Alex", "message", "Done"), ("Alex", "action bar", "Bar")])
        self.assertEqual(self.gateway.take_received(), [])


class LifeTest(BackendTest):
    def load_diary(self):
        def diary(host):
            self.seen.append("load")
            host.on(PlayerQuit, lambda event: self.seen.append("quit"))
            host.on_unload(lambda: self.seen.append("unload"))

        return self.gateway.load_plugin(diary)

    def test_a_stop_lets_plugins_save_and_a_crash_does_not(self):
        unload, bot, world = self.load_diary(), self.bots.join(), self.worlds.create()
        self.server.wait_ticks(100).restart()
        self.assertLess(self.server.current_tick(), 100)
        self.assertRaisesRegex(PlayerUnavailableError, "disconnected", bot.chat, "Hello")
        bot.rejoin()
        self.server.crash()
        self.assertRaises(ServerUnavailableError, self.server.current_tick)
        self.server.start()
        unload()
        self.assertEqual(self.seen, ["load", "quit", "unload", "load", "load", "unload"])
        self.assertIn(world.name, self.gateway.worlds.names())

    def test_a_plugin_can_stop_the_server(self):
        self.command(lambda host, sender: host.shutdown("No database"))
        self.server.execute_command("go")
        self.assertFalse(self.server.is_running())
        self.assertIn("No database", self.gateway.server.failure())

    def test_a_java_plugin_is_refused(self):
        with self.assertRaisesRegex(SettingsError, "runs no Java.*shop.jar"):
            self.open(plugins=(PathPlugin("shop.jar"),))

    def test_overlays_are_copied_in_order_and_the_folder_goes(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in "ab":
            (root / name).mkdir()
            (root / name / "shared.txt").write_text(name)
        self.open(root / "b", overlay=root / "a")
        self.assertEqual((self.server.directory / "shared.txt").read_text(), "b")
        self.gateway.close(keep_folder=True)
        self.assertTrue(self.server.directory.exists())
        self.gateway.close(keep_folder=False)
        self.assertFalse(self.server.directory.exists())
        self.assertRaisesRegex(SettingsError, "missing", self.open, root / "missing")

    def test_what_is_not_modelled_is_refused(self):
        self.open(worlds=(WorldEntry("arena", Path("arena.zip")),))
        bot = self.bots.join()
        refused = [
            lambda: self.bots.join(world="arena"),
            lambda: self.worlds.from_template("arena"),
            lambda: self.events.capture("some.Event"),
            lambda: self.worlds.main().load_chunk(0, 0),
            lambda: self.gateway.bots.set_health(bot.name, 0),
            bot.use_item,
        ]
        for number, call in enumerate(refused):
            with self.subTest(number), self.assertRaisesRegex(UnsupportedError, "the fake backend does not support"):
                call()

    def test_a_test_class_runs_with_no_java(self):
        source = """
from lightkeeper import LightkeeperTestCase, assert_that
from lightkeeper.plugin import PlayerJoined

def greeter(platform):
    platform.on(PlayerJoined, lambda event: event.player.send_message(f"Welcome, {event.player.name}"))
    platform.register_command("oops", lambda sender, words: 1 / 0)

class GreeterTest(LightkeeperTestCase):
    plugins = [greeter]

    def test_welcome(self):
        assert_that(self.bots.join("Alex")).received_message("Welcome, Alex")

    def test_oops(self):
        self.bots.join("Alex").execute_command("oops")
"""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "test_greeter.py").write_text(source)
            environment = {**os.environ, "LIGHTKEEPER_SERVER": "fake", "PATH": "", "JAVA_HOME": ""}
            run = [sys.executable, "-m", "unittest"]
            result = subprocess.run(run, cwd=folder, env=environment, capture_output=True, text=True)
        self.assertRegex(result.stderr, r"(?s)FAIL: test_oops.*words: 1 / 0.*Ran 2 tests.*FAILED \(failures=1\)")


class StateTest(BackendTest):
    def test_join_options_hold_before_the_join_event(self):
        def note(event):
            self.seen.append((event.player.has_permission("vip"), event.player.locale()))

        self.gateway.load_plugin(lambda host: host.on(PlayerJoined, note))
        self.bots.join("Alex", permissions=["vip"], locale="de_de", health=50, at=(1, 2, 3), vulnerable=True)
        state = self.gateway.bots.snapshot("Alex")
        self.assertEqual((self.seen, state.health, tuple(state.position)), ([(True, "de_de")], 20, (1, 2, 3)))
        self.assertRaisesRegex(InvalidArgumentError, "online already", self.bots.join, "alex")

    def test_what_a_test_sets_reads_back(self):
        bot = self.bots.join("Alex", vulnerable=True).sneak().select_hotbar_slot(4)
        bot.set_game_mode("creative").set_op(True).set_health(5)
        state = self.gateway.bots.snapshot("Alex")
        self.assertEqual((state.is_sneaking, state.is_invulnerable, state.is_op, state.health), (True, True, True, 5))
        self.assertEqual(bot.inventory().held_slot, 4)
        self.assertRaisesRegex(InvalidArgumentError, "not dead", bot.respawn)

    def test_blocks_have_the_games_properties(self):
        world = self.worlds.create()
        world.set_block_at((0, 0, 0), "oak_stairs[half=top]")
        stairs = self.gateway.worlds.block_at(world.name, BlockPos(0, 0, 0)).block_data
        self.assertEqual(stairs, "minecraft:oak_stairs[facing=north,half=top,shape=straight,waterlogged=false]")
        for position, block in (
            ((0, 0, 0), "oak_stairs[half=left]"),
            ((0, 0, 0), "stone[a=b]"),
            ((0, 320, 0), "stone"),
        ):
            self.assertRaises(InvalidArgumentError, world.set_block_at, position, block)

    def test_worlds(self):
        nether, world = self.worlds.create(environment="nether"), self.worlds.create()
        world.set_time(100).set_weather("rain")
        state = self.gateway.worlds.snapshot(world.name)
        self.assertEqual((state.time, state.weather), (100, "rain"))
        self.assertRaises(InvalidArgumentError, nether.set_time, 100)
        self.bots.join("Alex", world=nether)
        self.assertEqual(self.gateway.bots.snapshot("Alex").position.y, 4)
        self.gateway.worlds.delete(nether.name)
        self.assertEqual(self.gateway.bots.snapshot("Alex").world, "world")
        self.assertRaises(InvalidArgumentError, self.gateway.worlds.delete, "world")

    def test_items(self):
        bot = self.bots.join().give(Item("diamond_sword", 2, enchantments={"sharpness": 5})).give("stone", slot=39)
        found = [(item.slot, item.max_damage) for item in bot.inventory().items]
        self.assertEqual(found, [(0, 1561), (1, 1561), (39, 0)])
        for item in ("air", Item("stone", enchantments={"sharpest": 1})):
            self.assertRaises(InvalidArgumentError, bot.give, item)


class BuildingTest(BackendTest):
    def test_a_plugin_can_protect_blocks(self):
        def protect(host):
            for kind in (BlockBroken, BlockPlaced):
                host.on(kind, lambda event: event.position.x < 0 and event.cancel())

        self.gateway.load_plugin(protect)
        bot = self.bots.join().give(Item("stone", 2), slot=3)
        results = [bot.place_block("stone", (x, -60, 0)) for x in (2, -2)] + [
            bot.break_block((x, -61, 0)) for x in (2, -2)
        ]
        self.assertEqual([result.cancelled for result in results], [False, True, False, True])
        for x, above, ground in ((2, "stone", "air"), (-2, "air", "grass_block")):
            found = [self.gateway.worlds.block_at("world", BlockPos(x, y, 0)).material_key for y in (-60, -61)]
            self.assertEqual(found, [f"minecraft:{above}", f"minecraft:{ground}"])
        self.assertEqual((bot.inventory().count("stone"), bot.inventory().held_slot), (1, 3))

    def test_only_creative_mode_breaks_bedrock_and_keeps_what_it_places(self):
        bot = self.bots.join()
        self.worlds.main().set_block_at((2, -60, 0), "bedrock")
        self.assertEqual([bot.break_block((2, y, 0)).event_fired for y in (-60, -59)], [False, False])
        self.assertTrue(bot.set_game_mode("creative").break_block((2, -60, 0)).event_fired)
        bot.place_block("dirt", (2, -60, 0))
        self.assertEqual(bot.inventory().count("dirt"), 1)

    def test_refusals(self):
        bot = self.bots.join()
        self.assertRaisesRegex(InvalidArgumentError, "9.5 blocks from the eyes", bot.break_block, (10, -59, 0))
        for position in ((0, -60, 0), (2, -61, 0)):
            self.assertRaises(UnsupportedError, bot.place_block, "stone", position)
        bot.give(Item("dirt", 64 * 9))
        self.assertRaisesRegex(InvalidArgumentError, "no room", bot.place_block, "stone", (2, -60, 0))
        self.assertRaises(UnsupportedError, bot.set_game_mode("adventure").break_block, (2, -61, 0))


class ClickTest(BackendTest):
    def show(self, on_click=None):
        def plugin(host):
            items = {0: Item("stone", 5), 1: Item("stone", 62), 2: Item("dirt")}
            host.on(PlayerJoined, lambda event: host.open_menu(event.player, Menu("Chest", items)))
            host.on(MenuClicked, lambda event: on_click and on_click(host, event))

        self.open()
        self.gateway.load_plugin(plugin)
        self.bot = self.bots.join()
        return self.bot.wait_for_menu()

    def amounts(self, menu):
        state = menu.snapshot()
        return {item.slot: item.amount for item in (*state.items, state.cursor) if item}

    def test_items_move_as_on_the_default_server(self):
        cases = [
            (lambda m: m.click_slot(0), {-1: 5, 1: 62, 2: 1}),
            (lambda m: m.click_slot(0).click_slot(1), {-1: 3, 1: 64, 2: 1}),
            (lambda m: m.click_slot(0).click_slot(2), {-1: 1, 1: 62, 2: 5}),
            (lambda m: m.click_slot(0, button="right").click_slot(3, button="right"), {-1: 2, 0: 2, 1: 62, 2: 1, 3: 1}),
            (lambda m: m.click_slot(0, shift=True).click_slot(1, shift=True), {2: 1, 43: 3, 44: 64}),
            (lambda m: m.click_slot(0, shift=True).click_slot(44, shift=True), {0: 3, 1: 64, 2: 1}),
            (lambda m: m.click_slot(0, hotbar_slot=1), {1: 62, 2: 1, 37: 5}),
            (lambda m: m.click_slot(0, button="off_hand"), {1: 62, 2: 1}),
            (lambda m: m.click_slot(0, button="drop").click_slot(1, button="drop", shift=True), {0: 4, 2: 1}),
            (lambda m: m.click_slot(0).drag([3, 9]), {-1: 1, 1: 62, 2: 1, 3: 2, 9: 2}),
            (lambda m: m.click_slot(0).drag([1, 2, 3], button="right"), {-1: 3, 1: 63, 2: 1, 3: 1}),
            (lambda m: m.drag([3]).click_slot(3, shift=True).click_slot(3, button="drop"), {0: 5, 1: 62, 2: 1}),
        ]
        for number, (act, expected) in enumerate(cases):
            with self.subTest(number):
                self.assertEqual(self.amounts(act(self.show())), expected)

    def test_a_menu_that_guards_only_plain_clicks_can_be_robbed(self):
        menu = self.show(lambda host, event: event.click.value == "left" and event.cancel())
        menu.click_slot(2).click_slot(2, shift=True).click_slot(0, hotbar_slot=0)
        self.assertEqual([self.bot.inventory().count(name) for name in ("dirt", "stone")], [1, 5])

    def test_a_click_that_closes_the_menu_moves_nothing_and_later_ones_are_lost(self):
        menu = self.show(lambda host, event: self.seen.append(event.slot) or host.close_menu(event.player))
        with self.bots.together():
            menu.click_slot(0, shift=True).click_slot(1, shift=True)
        self.assertEqual((self.seen, self.bot.menu(), self.bot.inventory().items), ([0], None, ()))

    def test_closing_drops_what_is_on_the_pointer(self):
        menu = self.show()
        self.assertRaises(UnsupportedError, menu.click_slot, 0, button="double")
        menu.click_slot(0).close()
        self.assertEqual((self.bot.menu(), self.bot.inventory().items), (None, ()))
