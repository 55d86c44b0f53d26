"""Plugin code that goes wrong."""

import logging
import sys
import threading

from lightkeeper import InvalidArgumentError, assert_that
from lightkeeper.plugin import Menu, PlayerChatted

from .case import PluginCase


def divide(platform, sender, words):
    return 1 / len(words)


class FaultsTest(PluginCase):
    def test_a_raising_handler_is_logged_with_its_own_traceback(self):
        self.command("divide", divide)
        self.bots.join().execute_command("divide")
        failure = self.take_failure()
        self.assertEqual(failure.message, "the command /divide raised ZeroDivisionError")
        self.assertRegex("\n".join(failure.stack_trace), r'test_faults\.py", line \d+, in divide')
        self.assertIn("    return 1 / len(words)", self.server.output())

    def test_a_thread_that_a_plugin_starts_is_watched_and_so_are_its_children(self):
        def in_thread(work):
            thread = threading.Thread(target=work, name="saver")
            thread.start()
            thread.join()

        self.load(lambda platform: in_thread(lambda: in_thread(lambda: 1 / 0)))
        self.assertEqual(self.take_failure().message, "the thread saver raised ZeroDivisionError")

    def test_the_logging_module_is_watched_for_plugins_only(self):
        log = logging.getLogger("shop.storage")
        self.command("save", lambda platform, sender, words: log.error("Not saved"))
        with self.assertLogs(log) as handled:
            log.error("The test's own")
            self.server.execute_command("save")
        self.assertEqual((self.take_failure().message, len(handled.records)), ("Not saved", 2))

    def test_a_coroutine_from_a_lambda_is_a_failure(self):
        async def save():
            pass

        self.command("save", lambda platform, sender, words: save())
        self.load(lambda platform: platform.on(PlayerChatted, lambda event: save()))
        player = self.bots.join()
        for act in (
            lambda: player.execute_command("save"),
            lambda: player.chat("Hello"),
            lambda: self.load(lambda platform: platform.schedule(lambda: save())),
        ):
            act()
            self.assertIn("nothing would await", self.take_failure().throwable_message)

    def test_the_then_of_a_last_worker_runs_before_the_plugin_unloads(self):
        release = threading.Event()
        unload = self.load(lambda platform: platform.run_async(release.wait, then=lambda result: 1 / 0))
        release.set()
        unload()
        self.assertEqual(self.take_failure().throwable_class, "ZeroDivisionError")

    def test_a_class_allows_only_that_exception_and_its_subclasses(self):
        self.command("divide", divide)
        self.server.execute_command("divide")
        self.server.errors.allow(TimeoutError)
        assert_that(self.server).no.has_no_errors()
        self.assertRaisesRegex(InvalidArgumentError, "bool is no exception", self.server.errors.allow, bool)
        self.server.errors.allow(ArithmeticError)
        assert_that(self.server).has_no_errors()

    def test_later_handlers_and_the_deed_go_on(self):
        self.load(lambda platform: platform.on(PlayerChatted, lambda event: 1 / 0))
        heard = self.listen(PlayerChatted)
        assert_that(self.bots.join().chat("Hello")).received_message("Hello")
        self.assertEqual((len(heard), self.take_failure().throwable_class), (1, "ZeroDivisionError"))

    def test_a_handler_that_exits_is_a_failure_like_any_other(self):
        self.command("leave", lambda platform, sender, words: sys.exit(3))
        self.bots.join().execute_command("leave")
        self.assertEqual(self.take_failure().throwable_class, "SystemExit")

    def test_a_handler_cannot_use_the_tests_bots_or_wait(self):
        player = self.bots.join()
        uses = {
            "chat": lambda: player.chat("Echo"),
            "join": self.bots.join,
            "remove": player.remove,
            "wait": lambda: self.server.wait_ticks(1),
            "console": lambda: self.server.execute_command("try chat"),
            "stop": self.server.stop,
        }
        self.command("try", lambda platform, sender, words: uses[words[0]]())
        for name in uses:
            with self.subTest(name):
                player.execute_command(f"try {name}")
                self.assertIn("cannot use the test's bots or server", self.take_failure().throwable_message)
        assert_that(player).is_online()

    def test_a_write_from_a_worker_fails_the_test_even_if_it_is_caught(self):
        def careless(platform, sender, words):
            def work():
                try:
                    sender.send_message("From the wrong thread")
                except Exception:
                    return

            platform.run_async(work)

        self.command("careless", careless)
        player = self.bots.join().execute_command("careless").wait_ticks(1)
        assert_that(player).no.received_message("wrong thread")
        self.assertEqual(self.take_failure().throwable_class, "WrongThreadError")

    def test_the_servers_refusal_is_raised_in_the_handler(self):
        self.command("bad", lambda platform, sender, words: platform.open_menu(sender, Menu("Bad", {0: "no_such"})))
        assert_that(self.bots.join().execute_command("bad")).does_not_have_open_menu()
        self.assertIn("'minecraft:no_such' is not an item", self.take_failure().throwable_message)

    def test_the_logger_writes_to_the_console_and_an_error_fails_the_test(self):
        def noisy(platform):
            platform.logger.info("All is %s", "well")
            platform.logger.error("All is lost")

        self.load(noisy)
        self.assertTrue(any(line.endswith("[noisy]: All is well") for line in self.server.output()))
        self.assertEqual(self.take_failure().message, "All is lost")
