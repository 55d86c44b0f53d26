"""Loading, unloading and restarting."""

from lightkeeper import Capability, assert_that, requires
from lightkeeper.plugin import PlayerChatted, PlayerQuit

from .case import PluginCase


class LifeTest(PluginCase):
    def test_an_unloaded_plugin_leaves_no_command_handler_or_task(self):
        calls = []

        def plugin(platform):
            platform.register_command("gone", lambda sender, words: calls.append("command"))
            platform.on(PlayerChatted, lambda event: calls.append("chat"))
            platform.schedule(lambda: calls.append("task"), every=0.05)
            platform.on_unload(calls.clear)

        player = self.bots.join()
        self.load(plugin)()
        player.execute_command("gone", allow_unknown=True).chat("Anyone?")
        self.assertEqual((calls, player.tab_complete("/gon")), ([], []))
        assert_that(player).received_message("Anyone?")

    def test_a_plugin_that_raises_while_loading_leaves_nothing_and_spares_the_others(self):
        def broken(platform):
            platform.register_command("half", print)
            raise KeyError("config")

        self.command("whole", lambda platform, sender, words: None)
        with self.assertRaises(KeyError):
            self.load(broken)
        self.assertEqual([self.server.execute_command(name).success for name in ("half", "whole")], [False, True])

    def test_what_a_plugin_says_while_loading_and_unloading_has_arrived(self):
        def plugin(platform):
            platform.player("Alex").send_message("Hello")
            platform.on_unload(lambda: platform.player("Alex").send_message("Goodbye"))

        player = self.bots.join("Alex").clear_messages()
        unload = self.load(plugin)
        self.assertEqual(player.received_messages(), ["Hello"])
        unload()
        self.assertEqual(player.received_messages(), ["Hello", "Goodbye"])

    @requires(Capability.RESTART)
    def test_a_stop_lets_a_plugin_save_a_crash_does_not_and_a_start_loads_it_again(self):
        def diarist(platform):
            def note(line):
                with (platform.data_folder / "diary.txt").open("a") as diary:
                    print(line, file=diary)

            note("load")
            platform.on(PlayerQuit, lambda event: note("quit"))
            platform.on_unload(lambda: note("unload"))
            platform.register_command("diary", lambda sender, words: sender.send_message("Dear diary"))

        self.load(diarist)
        player = self.bots.join()
        self.server.restart()
        assert_that(player.rejoin().execute_command("diary")).received_message("Dear diary")
        self.server.crash()
        diary = self.server.plugin_data_directory("diarist") / "diary.txt"
        self.assertEqual(diary.read_text().split(), ["load", "quit", "unload", "load"])
