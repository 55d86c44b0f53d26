import contextlib
import subprocess
import sys
import tempfile
import threading
import unittest
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

from lightkeeper.plugin import (
    BlockBroken,
    BlockPlaced,
    Event,
    Feature,
    MemoryStorage,
    Menu,
    MenuClicked,
    MenuOpened,
    Platform,
    PlayerData,
    PlayerJoined,
    Section,
    WrongThreadError,
)
from lightkeeper.values.errors import InvalidArgumentError, UnsupportedError
from lightkeeper.values.items import Item
from lightkeeper_doubles import Platforms, Plugins, Senders, UnconfiguredError


class Ping(Event):
    pass


def _posted(p, steve, seen):
    p.events.post(Ping())
    return seen


def _ticked(p, steve, seen):
    p.tick()
    return seen


# Each member of the port: a use of it, the builder call that a strict double asks for, and the trace that it leaves.
QUESTION = None
PORT = {
    "name": (lambda p, steve, seen: p.name, None, QUESTION),
    "is_main_thread": (lambda p, steve, seen: p.is_main_thread(), None, QUESTION),
    "now": (lambda p, steve, seen: p.now(), None, QUESTION),
    "wall_clock": (lambda p, steve, seen: p.wall_clock(), None, QUESTION),
    "expand_placeholders": (lambda p, steve, seen: p.expand_placeholders("%a%"), None, QUESTION),
    "data_folder": (lambda p, steve, seen: p.data_folder, ".data_folder(", QUESTION),
    "supports": (lambda p, steve, seen: p.supports(Feature.MENUS), ".supporting(Feature.MENUS)", QUESTION),
    "online_players": (lambda p, steve, seen: p.online_players(), ".online_players(", QUESTION),
    "player": (lambda p, steve, seen: p.player("Steve"), ".online_players(", QUESTION),
    "is_plugin_loaded": (lambda p, steve, seen: p.is_plugin_loaded("Vault"), ".plugins_loaded(", QUESTION),
    "identify": (lambda p, steve, seen: p.identify(print), ".plugin_extractor(", QUESTION),
    "block_at": (lambda p, steve, seen: p.block_at("world", (0, 0, 0)), ".supporting(Feature.BLOCKS)", QUESTION),
    "inventory": (lambda p, steve, seen: p.inventory(steve), ".supporting(Feature.INVENTORIES)", QUESTION),
    "console": (lambda p, steve, seen: p.console.send_message("a"), None, lambda p, steve, seen: p.console_messages),
    "logger": (lambda p, steve, seen: p.logger.info("a"), None, lambda p, steve, seen: p.info_messages),
    "events": (lambda p, steve, seen: p.events.subscribe(Ping, seen.append), None, _posted),
    "on": (lambda p, steve, seen: p.on(Ping, seen.append), None, _posted),
    "on_unload": (
        lambda p, steve, seen: p.on_unload(lambda: seen.append(1)),
        None,
        lambda p, steve, seen: p.close() or seen,
    ),
    "schedule": (lambda p, steve, seen: p.schedule(lambda: seen.append(1)), None, _ticked),
    "run_async": (lambda p, steve, seen: p.run_async(int, seen.append), None, _ticked),
    "register_command": (
        lambda p, steve, seen: p.register_command("a", print),
        None,
        lambda p, steve, seen: p.registration_order,
    ),
    "register_placeholder": (
        lambda p, steve, seen: p.register_placeholder("a", str),
        None,
        lambda p, steve, seen: p.expand_placeholders("%a%") == "None",
    ),
    "action_bar": (
        lambda p, steve, seen: p.action_bar(steve, "a"),
        ".action_bar_supported(True)",
        lambda p, steve, seen: p.action_bars,
    ),
    "run_console_command": (
        lambda p, steve, seen: p.run_console_command("a"),
        ".capturing_commands()",
        lambda p, steve, seen: p.console_commands,
    ),
    "run_player_command": (
        lambda p, steve, seen: p.run_player_command(steve, "a"),
        ".capturing_commands()",
        lambda p, steve, seen: p.sender_commands,
    ),
    "shutdown": (
        lambda p, steve, seen: p.shutdown("a"),
        ".recording_shutdowns()",
        lambda p, steve, seen: p.shutdown_reasons,
    ),
    "set_block_at": (
        lambda p, steve, seen: p.set_block_at("world", (0, 0, 0), "stone"),
        ".supporting(Feature.BLOCKS)",
        lambda p, steve, seen: not p.block_at("world", (0, 0, 0)).is_air,
    ),
    "give": (
        lambda p, steve, seen: p.give(steve, "stone"),
        ".supporting(Feature.INVENTORIES)",
        lambda p, steve, seen: p.inventory(steve),
    ),
    "set_item": (
        lambda p, steve, seen: p.set_item(steve, 3, "stone"),
        ".supporting(Feature.INVENTORIES)",
        lambda p, steve, seen: p.inventory(steve),
    ),
    "location": (lambda p, steve, seen: p.location(steve), ".supporting(Feature.POSITIONS)", QUESTION),
    "teleport": (
        lambda p, steve, seen: p.teleport(steve, (7, 8, 9)),
        ".supporting(Feature.POSITIONS)",
        lambda p, steve, seen: p.location(steve).position.x == 7,
    ),
    "query_console": (
        lambda p, steve, seen: p.query_console("list", seen.append),
        ".supporting(Feature.CONSOLE)",
        _ticked,
    ),
    "open_menu": (
        lambda p, steve, seen: p.open_menu(steve, Menu("a")),
        ".supporting(Feature.MENUS)",
        lambda p, steve, seen: p.menu_of(steve),
    ),
    "close_menu": (
        lambda p, steve, seen: (
            p.close_menu(steve),
            p.open_menu(steve, Menu("a")),
            p.close_menu(steve),
            seen.append(1),
        ),
        ".supporting(Feature.MENUS)",
        lambda p, steve, seen: seen and not p.menu_of(steve),
    ),
}


class WholePortTest(unittest.TestCase):
    def test_the_table_covers_the_port(self):
        self.assertEqual(set(PORT), {name for name in vars(Platform) if not name.startswith("_")})

    def test_a_strict_double_names_the_call_and_its_fix(self):
        for name, (use, fix, _) in PORT.items():
            with self.subTest(name):
                platform = Platforms.strict().build()
                if fix is None:
                    use(platform, Senders.player("Steve"), [])
                    platform.close()
                    continue
                with self.assertRaises(UnconfiguredError) as caught:
                    use(platform, Senders.player("Steve"), [])
                self.assertIn(f"platform.{name}", str(caught.exception))
                self.assertIn(f"Add {fix}", str(caught.exception))
                self.assertRaises(UnconfiguredError, platform.verify)

    def test_whatever_is_accepted_leaves_a_trace(self):
        for build in (Platforms.conforming, Platforms.lenient().build):
            for name, (use, _, trace) in PORT.items():
                if trace is not QUESTION:
                    with self.subTest(name), build() as unused, build() as used:
                        self.assertFalse(trace(unused, Senders.player("Steve"), []))
                        steve, seen = Senders.player("Steve"), []
                        use(used, steve, seen)
                        self.assertTrue(trace(used, steve, seen))

    def test_every_write_is_refused_off_the_main_thread(self):
        for name, (use, _, trace) in PORT.items():
            if trace is not QUESTION and name not in ("logger", "schedule", "run_async"):
                with self.subTest(name), Platforms.conforming() as platform:
                    steve, seen = Senders.player("Steve"), []
                    platform.run_async(lambda use=use, steve=steve, seen=seen: use(platform, steve, seen))
                    self.assertRaises(WrongThreadError, platform.tick)
                    self.assertFalse(trace(platform, steve, seen))


class SwallowingTest(unittest.TestCase):
    def test_the_message(self):
        with self.assertRaises(UnconfiguredError) as caught, Platforms.strict().install() as platform:
            platform.action_bar(Senders.player("Steve"), "Hello")
        self.assertEqual(
            str(caught.exception),
            "the plugin called platform.action_bar(), which this strict double was not told about.\n"
            "  Add .action_bar_supported(True) to the builder.",
        )

    def test_swallowed_calls_fail_on_exit_and_say_where_they_were_made(self):
        with self.assertRaises(UnconfiguredError) as caught, Platforms.strict().install() as platform:
            for call in (platform.online_players, lambda: platform.shutdown("Bye")):
                with contextlib.suppress(Exception):
                    call()
        notes = "\n".join(caught.exception.__notes__)
        self.assertIn("test_swallowed_calls_fail_on_exit", notes)
        self.assertIn("platform.shutdown()", notes)

    def test_a_skip_does_not_hide_one(self):
        with self.assertRaises(UnconfiguredError), Platforms.strict().install() as platform:
            try:
                platform.online_players()
            except Exception:
                self.skipTest("not modelled")

    def test_an_installed_platform_needs_no_with_block(self):
        class Forgetful(unittest.TestCase):
            def runTest(self):
                with contextlib.suppress(Exception):
                    Platforms.strict().install().online_players()

        result = Forgetful().run()
        self.assertIn("online_players()", result.failures[0][1])

    def test_another_error_passes_through(self):
        with self.assertRaises(KeyError), Platforms.strict().install():
            raise KeyError

    def test_a_handler_that_raises_fails_at_the_lever_with_its_own_traceback(self):
        platform = Platforms.strict().install()
        platform.on(PlayerJoined, lambda event: 1 / 0)
        with self.assertRaisesRegex(AssertionError, "the PlayerJoined handler .* raised ZeroDivisionError") as caught:
            platform.join(Senders.player("Steve"))
        self.assertIsNotNone(caught.exception.__cause__.__traceback__)

    def test_a_worker_that_hangs_fails_once(self):
        release = threading.Event()
        self.addCleanup(release.set)
        with Platforms.strict().install() as platform:
            platform.run_async(release.wait)
            with mock.patch("lightkeeper_doubles.fake_platform.WORKER_TIMEOUT", 0.01):
                self.assertRaisesRegex(AssertionError, "has not returned", platform.tick)


@dataclass
class Backpack(Section):
    materials: list = field(default_factory=list)


class ProductionDefectsTest(unittest.TestCase):
    """Two bugs that an agreeable double let into production."""

    def test_a_menu_that_is_recognised_by_identity_never_opens(self):
        def opens(is_ours):
            platform, steve, menu = Platforms.conforming().install(), Senders.player("Steve"), Menu("Shop")
            platform.on(MenuOpened, lambda event: is_ours(event.menu, menu) or event.cancel())
            platform.open_menu(steve, menu)
            return platform.menu_of(steve) is not None

        self.assertFalse(opens(lambda shown, ours: shown is ours))
        self.assertTrue(opens(lambda shown, ours: shown == ours))

    def test_an_inventory_that_is_restored_on_a_worker_comes_back_empty(self):
        def restore_with(start):
            platform, steve = Platforms.conforming(), Senders.player("Steve")
            data = PlayerData(self.enterContext(contextlib.closing(MemoryStorage())))
            with data.edit(Backpack, steve.unique_id) as backpack:
                backpack.materials = ["diamond"]

            def fill(saved):
                for material in saved.materials:
                    with contextlib.suppress(Exception):
                        platform.give(steve, Item(material))

            start(platform, lambda: data.get(Backpack, steve.unique_id), fill)
            return platform, steve

        platform, steve = restore_with(lambda platform, load, fill: platform.run_async(lambda: fill(load())))
        self.assertRaisesRegex(WrongThreadError, r"platform.give\(\) needs the main thread", platform.tick)
        self.assertEqual(platform.inventory(steve), [])

        platform, steve = restore_with(lambda platform, load, fill: platform.run_async(load, then=fill))
        platform.tick()
        self.assertEqual([stack.material_key for stack in platform.inventory(steve)], ["minecraft:diamond"])


class BuilderTest(unittest.TestCase):
    def setUp(self):
        self.steve, self.alex = Senders.player("Steve"), Senders.player("Alex")
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_it_answers_what_it_was_told_with_fresh_wrappers(self):
        builder = Platforms.strict().platform_provider_id("test").online_players([self.steve, self.alex])
        platform = builder.plugins_loaded("Vault").papi_present(True).data_folder(self.folder / "new").install()
        self.assertEqual(platform.online_players(), [self.steve, self.alex])
        self.assertIsNot(platform.online_players()[0], self.steve)
        self.alex.online(False)
        self.assertEqual((platform.name, platform.online_players()), ("test", [self.steve]))
        loaded = [platform.is_plugin_loaded(name) for name in ("Vault", "PlaceholderAPI", "Other")]
        self.assertEqual(loaded, [True, True, False])
        self.assertTrue(platform.data_folder.samefile(self.folder / "new"))

    def test_recordings_and_reset(self):
        platform = Platforms.lenient().install()
        platform.register_command("pay", print, permission="pay.use")
        platform.register_command("old", print).cancel()
        platform.run_console_command("/say hi")
        platform.run_player_command(self.steve, "spawn")
        platform.action_bar(self.steve, "§aGo")
        platform.logger.debug("hidden")
        platform.logger.info("%d coins", 5)
        platform.logger.warning("low")
        platform.shutdown("Bye")
        expected = {
            "registration_order": ["pay", "old"],
            "unregistered_labels": ["old"],
            "console_commands": ["say hi"],
            "sender_commands": [(self.steve, "spawn")],
            "action_bars": [(self.steve, "Go")],
            "info_messages": ["5 coins"],
            "logged_messages": ["5 coins", "low"],
            "shutdown_reasons": ["Bye"],
        }
        self.assertEqual({name: getattr(platform, name) for name in expected}, expected)
        platform.reset()
        self.assertEqual([name for name in expected if getattr(platform, name)], [])
        self.assertEqual(platform.captured("pay").permission, "pay.use")

    def test_an_unsupported_action_bar_is_refused_and_still_recorded(self):
        with self.assertRaises(UnsupportedError), Platforms.strict().action_bar_supported(False).install() as platform:
            self.assertFalse(platform.supports(Feature.ACTION_BARS))
            platform.action_bar(self.steve, "Go")
        self.assertEqual(platform.action_bars, [(self.steve, "Go")])

    def test_a_hop_to_the_main_thread_can_be_inline(self):
        platform, seen = Platforms.strict().main_thread_inline().install(), []
        platform.schedule(lambda: seen.append("later"), delay=1)
        platform.schedule(lambda: seen.append("now")).cancel()
        self.assertEqual(seen, ["now"])

    def test_an_inline_hop_from_a_worker_lands_on_the_main_thread(self):
        platform, seen = Platforms.strict().main_thread_inline().install(), []
        platform.run_async(lambda: platform.schedule(lambda: seen.append(platform.is_main_thread())))
        platform.tick()
        self.assertEqual(seen, [True])

    def test_fake_plugins(self):
        ours, stray = object(), object()
        anything = Platforms.strict().plugin_extractor(Plugins.fake("Shop", self.folder)).install()
        self.assertEqual((anything.identify(stray).name, anything.data_folder), ("Shop", self.folder))
        picky = Platforms.strict().plugin_extractor(Plugins.fake_recognising_only("Shop", self.folder, ours)).install()
        self.assertEqual(picky.identify(ours).data_folder, self.folder)
        self.assertRaisesRegex(InvalidArgumentError, "not a loaded plugin", picky.identify, stray)

    def test_blocks_can_be_protected(self):
        platform = Platforms.strict().supporting(Feature.BLOCKS).install()
        platform.on(BlockBroken, lambda event: event.block.matches("gold_block") and event.cancel())
        platform.on(BlockPlaced, lambda event: event.block.matches("tnt") and event.cancel())
        spot = (0, -61, 0)
        allowed = [platform.break_block(self.steve, spot), platform.place_block(self.steve, spot, "gold_block")]
        allowed += [platform.place_block(self.steve, spot, "tnt"), platform.break_block(self.steve, spot)]
        self.assertEqual(allowed, [True, True, False, False])
        self.assertTrue(platform.block_at("world", spot).matches("gold_block"))

    def test_bad_input(self):
        platform = Platforms.strict().build()
        self.assertRaises(InvalidArgumentError, Platforms.strict().online_players, ["Steve"])
        self.assertRaises(InvalidArgumentError, platform.dispatch, "Steve", "pay")
        self.assertRaisesRegex(InvalidArgumentError, "offline", platform.chat, self.steve.online(False), "Boo")
        self.assertRaisesRegex(UnconfiguredError, "Feature.MENUS", platform.on, MenuClicked, print)


class ImportTest(unittest.TestCase):
    def test_importing_the_package_loads_no_double_yet_and_every_export_exists(self):
        script = (
            "import sys, lightkeeper_doubles as d\n"
            "assert 'lightkeeper.plugin.hosted' not in sys.modules\n"
            "import lightkeeper.plugin as p\n"
            "[getattr(m, name) for m in (d, d.conformance, p) for name in m.__all__]\n"
            "assert not [m for m in sys.modules if m.startswith(('lightkeeper.live', 'lightkeeper.provision'))]"
        )
        result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
