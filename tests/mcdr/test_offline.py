"""MCDReforged around the fake: failures, the server's life, and what one test leaves to the next."""

import asyncio
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from conformance.mcdr import test_commands, test_plugins
from conformance.mcdr.case import McdrCase
from lightkeeper import (
    InvalidArgumentError,
    LightkeeperError,
    ServerUnavailableError,
    WaitTimeoutError,
    assert_that,
    eventually,
)


class CommandsTest(test_commands.CommandsTest):
    """The scenarios again, with this folder's settings."""


class PlayersTest(test_plugins.PlayersTest):
    pass


class BackupTest(test_plugins.BackupTest):
    def test_a_reworded_reply_is_not_recognised(self):
        self.mcdr.reply_to("save-all flush", "游戏已保存")
        self.await_save()
        with self.assertRaisesRegex(WaitTimeoutError, r"(?s)'vault save'.*saved\.wait"):
            self.server.wait_until_idle(timeout=0.05)
        self.mcdr.print_line("Saved the game")
        self.server.wait_until_idle()
        assert_that(self.alex).received_message("Backup 7 is done")

    def test_a_reply_that_is_late_by_a_set_time(self):
        self.mcdr.delay_reply("save-all flush", 0.05)
        began = time.monotonic()
        self.alex.chat("!!vault save")
        eventually(lambda: assert_that(self.alex).received_message("Backup 7 is done"))
        self.assertGreaterEqual(time.monotonic() - began, 0.05)


def in_thread(function):
    from mcdreforged.api.all import new_thread

    return lambda server: new_thread("worker")(function)(server)


class FailuresTest(McdrCase):
    def test_an_exception_fails_the_test_wherever_it_is_raised(self):
        def divide(*arguments):
            return 1 / 0

        def slowly(server):
            time.sleep(0.02)
            divide()

        async def coroutine():
            await asyncio.sleep(0.02)
            divide()

        def listener(server):
            self.probe.lines = mock.Mock(append=divide)
            server.execute("list")

        places = {
            "command": divide,
            "task": lambda server: server.schedule_task(divide),
            "@new_thread": in_thread(slowly),
            "plain thread": lambda server: threading.Thread(target=slowly, args=[server]).start(),
            "coroutine": lambda server: server.schedule_task(coroutine()),
            "listener": listener,
        }
        for place, action in places.items():
            with self.subTest(place):
                self.do(action)
                self.server.wait_until_idle()
                failure = self.take_failure()
                self.assertEqual(failure.throwable_class, "ZeroDivisionError")
                self.assertIn("    return 1 / 0", failure.stack_trace)

    def test_a_traceback_names_the_users_own_file(self):
        self.server.execute_command("!!do nothing")
        self.assertIn(
            str(Path(test_plugins.__file__).with_name("plugins") / "probe.py"), self.take_failure().stack_trace[1]
        )

    def test_a_pools_idle_worker_is_not_waited_for_but_its_job_is(self):
        pool, done = self.enterContext(ThreadPoolExecutor(1)), []
        self.do(lambda server: pool.submit(lambda: done.append(time.sleep(0.05))))
        self.server.wait_until_idle(timeout=5)
        self.assertEqual(done, [None])

    def test_a_blocked_executor_shows_its_line_and_is_replaced(self):
        release = threading.Event()
        self.addCleanup(release.set)
        with (
            mock.patch.object(self.server._gateway.deployment, "_timeout", 0.1),
            self.assertRaisesRegex(WaitTimeoutError, r"(?s)blocked MCDReforged.*release\.wait"),
        ):
            self.do(lambda server: release.wait())
        self.assertEqual(self.do(lambda server: 42), 42)

    def test_a_command_that_exits_fails_at_once(self):
        self.assertRaisesRegex(LightkeeperError, r"sys\.exit", self.do, sys.exit)
        self.assertEqual(self.do(lambda server: 42), 42)

    def test_a_command_that_is_too_long_for_rcon(self):
        self.do(lambda server: server.rcon_query("say " + "x" * 1443))
        self.assertIn("1447 bytes over RCON", self.take_failure().message)

    def test_bad_arguments(self):
        for call, problem in [
            (lambda: self.mcdr.module("valut"), "Did you mean 'vault'"),
            (lambda: self.mcdr.set_permission_level("Alex", "admn"), "Did you mean 'admin'"),
            (lambda: self.mcdr.set_permission_level("Alex", 5), "permission level"),
            (lambda: self.mcdr.print_line("one\ntwo"), "line break"),
            (lambda: self.mcdr.reply_to("list", ["a line"]), "console line"),
            (lambda: self.mcdr.delay_reply("list", -1), "delay"),
        ]:
            with self.subTest(problem):
                self.assertRaisesRegex(InvalidArgumentError, problem, call)
        self.assertRaisesRegex(LightkeeperError, "no reply is being held", self.mcdr.release_replies)


class LifeTest(McdrCase):
    def test_the_test_restarts_the_server_and_the_plugins_stay(self):
        self.bots.join("Alex")
        self.server.restart()
        self.assertEqual(self.probe.events, ["load", "startup", "join Alex", "quit Alex", "stop 0", "startup"])
        self.assertTrue(self.do(lambda server: server.is_rcon_running()))

    def test_a_command_restarts_the_server(self):
        self.assertTrue(self.do(lambda server: server.restart()))
        self.assertEqual((self.probe.events[-2:], self.server.is_running()), (["stop 0", "startup"], True))

    def test_the_console_starts_a_stopped_server(self):
        self.server.stop().execute_command("!!MCDR server start")
        self.server.wait_until_idle()
        self.assertTrue(self.server.is_running())

    def test_mcdr_exits_with_a_server_that_ends_by_itself_and_comes_back_with_its_files(self):
        for end, code in (self.server.crash, -9), (lambda: self.do(lambda server: server.execute("stop")), 0):
            with self.subTest(code):
                events = self.probe.events
                Path("kept").touch()
                end()
                self.assertEqual(events[-2:], [f"stop {code}", "exit"])
                self.assertRaisesRegex(ServerUnavailableError, "exited", self.server.execute_command, "!!help")
                self.server.start()
                self.assertEqual((self.probe.events, Path("kept").exists()), (["load", "startup"], True))

    def test_a_deployed_plugin_hears_of_the_players_that_a_crash_took(self):
        from lightkeeper.plugin import PlayerQuit

        quits, (platform,) = [], self.mcdr.module("deployed").platforms
        self.do(lambda server: platform.on(PlayerQuit, lambda event: quits.append(event.player.name)))
        self.bots.join("Alex")
        self.server.crash()
        self.assertEqual(quits, ["Alex"])

    def test_rcon_can_be_turned_off(self):
        self.mcdr.set_rcon(False)
        self.server.restart()
        self.assertIsNone(self.do(lambda server: server.rcon_query("list")))
        self.mcdr.set_rcon(True)
        self.assertIn("There are 0", self.do(lambda server: server.rcon_query("list")))

    def test_nothing_is_sent_to_the_internet(self):
        config = self.mcdr.interface.get_mcdr_config()
        self.assertEqual((config["telemetry"], config["check_update"]), (False, False))
        self.assertEqual(
            [each.name for each in threading.enumerate() if each.name.startswith(("Telem", "Update", "Catalogue"))], []
        )


class IsolationTest(McdrCase):
    def next_test(self):
        facet = self.server._gateway.mcdr
        facet.end()
        self.between = Path.cwd()
        facet.begin()

    def test_files_and_state_end_with_the_test(self):
        server_folder = self.server.directory
        (server_folder / "whitelist.json").write_text("before")

        def litter(server):
            Path("config/vault/config.json").write_text("{}")
            Path("notes").mkdir()
            Path("server/whitelist.json").write_text("after")
            Path("server/world/data/mine").mkdir(parents=True)
            server.modify_mcdr_config({"language": "zh_cn"})

        self.do(litter)
        self.mcdr.set_permission_level("Alex", 4).set_rcon(False).reply_to("list", "Scripted")
        self.probe.events.append("changed")
        self.next_test()

        self.assertEqual((self.probe.events, self.mcdr.module("vault").config.copies), (["load", "startup"], 7))
        self.assertEqual((server_folder / "whitelist.json").read_text(), "before")
        self.assertFalse(Path("notes").exists() or (server_folder / "world" / "data").exists())
        interface = self.mcdr.interface
        self.assertEqual((interface.get_permission_level("Alex"), interface.get_mcdr_language()), (1, "en_us"))
        self.assertIn("There are 0", interface.rcon_query("list"))
        self.assertNotEqual(self.between, self.mcdr.directory)

    def test_an_exception_after_the_tests_last_line_is_still_its_own(self):
        self.do(in_thread(lambda server: time.sleep(0.05) or 1 / 0))
        self.next_test()
        self.assertEqual(self.take_failure().throwable_class, "ZeroDivisionError")

    def test_a_thread_that_outlives_its_test_reaches_nothing(self):
        release = threading.Event()
        reaches = (lambda server: server.execute("say Boo"), lambda server: Path("late").write_text("Boo"))
        threads = [
            self.do(in_thread(lambda server, reach=reach: release.wait() and reach(server))) for reach in reaches
        ]
        with (
            mock.patch("lightkeeper.mcdr.deployment._GRACE_BEFORE_UNLOAD", 0),
            mock.patch.object(self.server._gateway.deployment, "_grace", 0),
        ):
            self.next_test()
        release.set()
        for thread in threads:
            thread.join()
        self.assertEqual((self.mcdr.commands(), Path("late").exists()), ([], False))
        warnings = [entry.message for entry in self.server.errors.captured()]
        self.assertEqual([("'worker'" in text and "release.wait" in text) for text in warnings], [True, True])
