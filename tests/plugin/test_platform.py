"""The part of a platform that every host shares, on the fake backend's host and on the fake platform."""

import threading
import unittest
from dataclasses import dataclass

from lightkeeper.plugin import (
    ClickType,
    Event,
    Feature,
    Menu,
    MenuClicked,
    MenuClosed,
    MenuOpened,
    PlayerChatted,
    PlayerJoined,
    PlayerQuit,
    Text,
    WrongThreadError,
)
from lightkeeper.plugin.main_thread import MainThread
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError, UnsupportedError, WaitTimeoutError
from lightkeeper.values.items import Item
from lightkeeper_doubles import Platforms, Senders


class PlatformTest(unittest.TestCase):
    def setUp(self):
        self.platform = Platforms.conforming().install()
        self.alex = self.platform.join(Senders.player("Alex"))
        self.seen = []


class SchedulerTest(PlatformTest):
    def test_tasks_run_by_tick_and_then_by_arrival(self):
        for label, delay in (("late", 0.15), ("first", 0), ("second", 0.01)):
            self.platform.schedule(lambda label=label: self.seen.append((label, self.platform.now())), delay=delay)
        self.platform.tick(10)
        self.assertEqual(self.seen, [("first", 0.05), ("second", 0.05), ("late", 0.15)])

    def test_skipped_time_expires_a_cooldown_to_the_tick(self):
        self.platform.schedule(lambda: self.seen.append("ready"), delay=3600)
        self.platform.skip_time(3599.95)
        self.assertEqual(self.seen, [])
        self.platform.tick()
        self.assertEqual((self.seen, self.platform.now()), (["ready"], 3600))

    def test_a_repeating_task_can_cancel_itself(self):
        def count():
            self.seen.append(self.platform.now())
            if len(self.seen) == 3:
                task.cancel()

        task = self.platform.schedule(count, delay=1, every=2)
        self.platform.skip_time(60)
        self.assertEqual(self.seen, [1, 3, 5])

    def test_a_task_that_schedules_itself_waits_for_the_next_tick(self):
        def again():
            self.seen.append(None)
            self.platform.schedule(again)

        self.platform.schedule(again)
        self.platform.tick(4)
        self.assertEqual(len(self.seen), 4)

    def test_a_failing_task_stops_no_other(self):
        self.platform.schedule(lambda: 1 / 0)
        self.platform.schedule(lambda: self.seen.append("ran"))
        with self.assertRaisesRegex(AssertionError, "the task .* raised ZeroDivisionError"):
            self.platform.tick()
        self.assertEqual(self.seen, ["ran"])

    def test_a_failing_worker_skips_then(self):
        self.platform.run_async(lambda: 1 / 0, self.seen.append)
        with self.assertRaisesRegex(AssertionError, "the worker .* raised ZeroDivisionError"):
            self.platform.tick()
        self.assertEqual(self.seen, [])

    def test_bad_times_are_refused(self):
        for options in ({"delay": -1}, {"delay": float("nan")}, {"every": float("inf")}, {"delay": "1"}):
            with self.subTest(options), self.assertRaisesRegex(InvalidArgumentError, "finite number"):
                self.platform.schedule(print, **options)

    def test_what_could_never_run_is_refused(self):
        async def never_awaited(event):
            pass

        with self.assertRaisesRegex(InvalidArgumentError, "async function"):
            self.platform.on(PlayerJoined, never_awaited)
        with self.assertRaisesRegex(InvalidArgumentError, "must be a function, not None"):
            self.platform.schedule(None)
        with self.assertRaisesRegex(InvalidArgumentError, "subclass of lightkeeper.plugin.Event"):
            self.platform.on("PlayerJoined", print)


class CommandTest(PlatformTest):
    def test_a_name_matches_in_any_case_and_spaces_do_not_make_words(self):
        self.platform.register_command("pay", lambda sender, words: self.seen.append(words))
        self.assertTrue(self.platform.dispatch(self.alex, "/PAY  Steve   5 "))
        self.assertFalse(self.platform.dispatch(self.alex, "payday"))
        self.assertEqual(self.seen, [["Steve", "5"]])

    def test_a_sender_without_permission_is_told(self):
        self.platform.register_command("pay", lambda sender, words: self.seen.append(words), permission="pay")
        self.platform.dispatch(self.alex, "pay")
        self.assertEqual((self.seen, self.alex.messages), ([], ["You do not have permission to use this command."]))

    def test_a_trailing_space_asks_for_the_next_word(self):
        self.platform.register_command("pay", print, complete=lambda sender, words: [f"word{len(words)}"])
        offers = [self.platform.tab_complete(self.alex, line) for line in ("pay", "pay ", "pay W", "pay a ", "pay x")]
        self.assertEqual(offers, [[], ["word1"], ["word1"], ["word2"], []])

    def test_text_cannot_smuggle_in_a_second_command(self):
        for line in ("say hi\nop Alex", "say hi\rop Alex", " / "):
            with self.subTest(line), self.assertRaisesRegex(InvalidArgumentError, "one line"):
                self.platform.run_console_command(line)
        self.assertEqual(self.platform.console_commands, [])

    def test_a_command_for_a_player_who_left_meanwhile_is_dropped(self):
        self.platform.register_command("pay", lambda sender, words: self.seen.append(words))
        self.platform.run_player_command(self.alex, "pay")
        self.platform.quit(self.alex)
        self.platform.tick()
        self.assertEqual(self.seen, [])


class TextTest(PlatformTest):
    def test_bad_runs_are_refused(self):
        for make in (lambda: Text(5), lambda: Text("a", color="pink"), lambda: Text("a", click="spawn")):
            self.assertRaises(InvalidArgumentError, make)

    def test_an_empty_line_arrives(self):
        self.platform.player("alex").send_message()
        self.assertEqual(self.alex.messages, [""])

    def test_placeholders(self):
        self.assertEqual(self.platform.expand_placeholders("%who%"), "%who%")
        who = self.platform.register_placeholder("who", lambda player: player.name)
        self.assertEqual(self.platform.expand_placeholders("100%%who% 5%", self.alex), "100%Alex 5%")
        with self.assertRaisesRegex(InvalidArgumentError, "%who% is already registered"):
            self.platform.register_placeholder("who", str)
        who.cancel()
        who.cancel()
        self.assertEqual(self.platform.expand_placeholders("%who%"), "%who%")


class PlayerTest(PlatformTest):
    def test_a_wrapper_keeps_no_attributes_and_works_as_a_key(self):
        player = self.platform.player("Alex")
        with self.assertRaises(AttributeError):
            player.coins = 5
        self.assertEqual({player: 5}[self.platform.player("Alex")], 5)
        self.assertNotEqual(player, "Alex")
        self.assertEqual(repr(player), "<player Alex>")

    def test_only_an_online_player_has_an_inventory(self):
        self.platform.quit(self.alex)
        with self.assertRaisesRegex(InvalidArgumentError, "Alex is not online"):
            self.platform.give(self.alex, "stone")
        for stranger in (self.platform.console, "Alex"):
            with self.assertRaisesRegex(InvalidArgumentError, "expected a player"):
                self.platform.give(stranger, "stone")

    def test_cancelling_where_it_cannot_work_fails_the_test(self):
        platform = Platforms.strict().supporting(Feature.CANCELLING, False).build()
        platform.on(PlayerChatted, PlayerChatted.cancel)
        with self.assertRaisesRegex(UnsupportedError, "cancelling events"):
            platform.chat(Senders.player("Alex"), "hello")


class MenuTest(PlatformTest):
    def setUp(self):
        super().setUp()
        self.shop, self.bank = Menu("Shop", {0: Item("stone")}), Menu("Bank")
        self.platform.on(Event, lambda event: self.seen.append((type(event), getattr(event, "menu", None))))

    def test_replacing_and_leaving_close_a_menu(self):
        self.platform.open_menu(self.alex, self.shop)
        self.platform.open_menu(self.alex, self.bank)
        self.platform.quit(self.alex)
        opened, closed = [[(kind, self.shop), (kind, self.bank)] for kind in (MenuOpened, MenuClosed)]
        self.assertEqual(self.seen, [*opened, *closed, (PlayerQuit, None)])

    def test_a_cancelled_opening_shows_nothing(self):
        self.platform.on(MenuOpened, MenuOpened.cancel)
        self.platform.open_menu(self.alex, self.shop)
        self.platform.close_menu(self.alex)
        self.assertIsNone(self.platform.menu_of(self.alex))
        self.assertEqual(self.seen, [(MenuOpened, self.shop)])

    def test_each_kind_of_click_is_told_apart(self):
        clicks = []
        self.platform.on(MenuClicked, lambda event: clicks.append(event.click))
        self.platform.open_menu(self.alex, self.bank)
        for button, shift in (("left", False), ("right", True), ("drop", False), ("off_hand", False)):
            self.platform.click_slot(self.alex, 0, button=button, shift=shift)
        self.platform.dismiss_menu(self.alex)
        self.assertEqual(clicks, [ClickType.LEFT, ClickType.SHIFT_RIGHT, ClickType.DROP, ClickType.OTHER])
        self.assertEqual(self.seen[-1], (MenuClosed, self.bank))

    def test_bad_menus_are_refused(self):
        for make in (lambda: Menu("A", rows=7), lambda: Menu("A", {9: Item("stone")}), lambda: Menu(None)):
            self.assertRaises(InvalidArgumentError, make)
        for menu in ("Shop", Menu("A", {0: Item("stoen")}), Menu("A", {0: Item("ender_pearl", 17)})):
            self.assertRaises(InvalidArgumentError, self.platform.open_menu, self.alex, menu)


class UnloadTest(PlatformTest):
    def test_unloading_undoes_everything(self):
        @dataclass(frozen=True)
        class Custom(Event):
            pass

        self.platform.register_command("pay", print)
        self.platform.events.subscribe(Custom, print)
        self.platform.open_menu(self.alex, Menu("Shop"))
        self.platform.on_unload(lambda: self.seen.append("older"))
        self.platform.on_unload(lambda: self.seen.append("cancelled")).cancel()
        self.platform.on_unload(lambda: self.seen.append("newer"))
        self.platform.schedule(lambda: self.seen.append("task"))
        self.platform.close()
        self.platform.schedule(lambda: self.seen.append("late task"))
        self.platform.tick()
        self.assertEqual((self.seen, self.platform.unregistered_labels), (["newer", "older"], ["pay"]))
        self.assertIsNone(self.platform.menu_of(self.alex))
        self.assertFalse(self.platform.events.has_listeners(Custom))
        with self.assertRaisesRegex(LightkeeperError, "after its plugin unloaded"):
            self.platform.register_command("pay", print)

    def test_a_worker_cannot_unregister_a_command(self):
        self.platform.run_async(self.platform.register_command("pay", print).cancel)
        self.assertRaises(WrongThreadError, self.platform.tick)
        self.assertIsNotNone(self.platform.captured("pay"))


class MainThreadTest(unittest.TestCase):
    def setUp(self):
        self.main = MainThread()
        self.addCleanup(self.main.close)

    def test_results_and_exceptions_come_back(self):
        self.assertFalse(self.main.is_current())
        self.assertTrue(self.main.call(lambda: self.main.call(self.main.is_current, None), None))
        self.assertRaises(ZeroDivisionError, self.main.call, lambda: 1 / 0, None)

    def test_a_timeout_shows_the_stuck_line_and_drops_the_job_that_waited(self):
        started, release, ran = threading.Event(), threading.Event(), []

        def stuck_in_here():
            started.set()
            release.wait()

        self.main.submit(stuck_in_here)
        started.wait()
        with self.assertRaisesRegex(WaitTimeoutError, "stuck_in_here"):
            self.main.call(lambda: ran.append(True), 0.01)
        release.set()
        self.assertEqual(self.main.call(lambda: ran, None), [])
