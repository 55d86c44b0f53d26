"""What a test does with MCDReforged plugins."""

import re

from lightkeeper import assert_that, consistently, eventually

from .case import McdrCase

SPOT = (3, 100, 3)


class PlayersTest(McdrCase):
    def test_an_action_returns_once_the_plugins_have_heard_of_it(self):
        alex = self.bots.join("Alex")
        self.assertEqual(self.probe.events, ["load", "startup", "join Alex"])
        alex.chat("Hello é世")
        self.assertIn("<Alex> Hello é世", self.probe.lines)
        alex.remove()
        self.assertEqual(self.probe.events[-1], "quit Alex")

    def test_lines_said_together_all_arrive(self):
        alex, steve = self.bots.join("Alex"), self.bots.join("Steve")
        with self.bots.together():
            alex.chat("One")
            steve.chat("Two")
        self.assertLessEqual({"<Alex> One", "<Steve> Two"}, set(self.probe.lines))

    def test_a_command_needs_its_permission_level(self):
        alex, steve = self.bots.join(), self.bots.join()
        self.mcdr.set_permission_level(steve, "admin")
        assert_that(alex.chat("!!MCDR plugin list")).no.received_message("vault")
        assert_that(steve.chat("!!MCDR plugin list")).received_message("vault")

    def test_a_reply_is_in_the_players_language(self):
        alex = self.bots.join().chat("!!MCDR preference language set zh_cn").chat("!!vault word")
        assert_that(alex).received_message("备份 0 已完成")

    def test_the_console_is_answered(self):
        self.assertEqual(self.server.execute_command("!!vault word").output, ("Backup 0 is done",))
        self.assertFalse(self.server.execute_command("!!vault nonsense").success)
        self.assertFalse(self.server.execute_command("!!nobody").success)

    def test_the_servers_log_outlasts_the_plugins_that_logged_to_it(self):
        self.do(lambda server: server.logger.info("Logged by a plugin"))
        self.server._gateway.mcdr.end()
        self.server.execute_command("nonsense")
        eventually(lambda: self.assertRegex("\n".join(self.server.output()[-8:]), "(?s)Logged by a plugin.*Unknown"))

    def test_a_reload_gives_a_new_module(self):
        before = self.probe
        self.mcdr.reload("probe")
        self.assertIsNot(self.probe, before)
        self.assertEqual((self.probe.events, self.server.plugin("vault").version), (["reload"], "1.2.0"))


class BackupTest(McdrCase):
    def setUp(self):
        self.alex = self.bots.join()

    def await_save(self):
        self.alex.chat("!!vault save")
        eventually(lambda: self.assertIn("save-all flush", self.mcdr.commands()))

    def test_the_reply_has_its_colour_and_click(self):
        self.mcdr.reply_to("save-all flush", "Saved the game")  # Not every Bukkit server words it so.
        self.alex.chat("!!vault save")
        self.server.wait_until_idle()
        assert_that(self.alex).received_message("Backup 7 is done", color="gold")
        assert_that(self.alex.chat_components()[-1]).suggests_command("Backup", "!!vault restore")

    def test_a_late_reply(self):
        self.mcdr.reply_to("save-all flush", "Saved the game").delay_reply(re.compile("^save-all"))
        self.await_save()
        consistently(lambda: assert_that(self.alex).no.received_message("Backup"), ticks=2)
        self.mcdr.release_replies()
        self.server.wait_until_idle()
        assert_that(self.alex).received_message("Backup 7 is done")

    def test_a_restore_restarts_the_server_and_the_test_carries_on(self):
        world = self.worlds.main()
        self.mcdr.reply_to("save-all flush", "Saved the game").set_permission_level(self.alex, 3)
        world.set_block_at(SPOT, "gold_block")
        self.alex.chat("!!vault save")
        self.server.wait_until_idle()
        world.set_block_at(SPOT, "dirt")

        self.alex.chat("!!vault restore")
        self.server.wait_until_idle()

        self.assertEqual(self.probe.events[-3:], [f"quit {self.alex.name}", "stop 0", "startup"])
        assert_that(world).has_block_at(SPOT).of_type("gold_block")
        assert_that(self.alex.rejoin().chat("!!vault word")).received_message("Backup 0")
