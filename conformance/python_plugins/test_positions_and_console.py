"""`Feature.POSITIONS` and `Feature.CONSOLE`, against what the test's own handles see."""

from lightkeeper import assert_that, eventually
from lightkeeper.plugin import ConsoleLine, PlayerJoined

from .case import PluginCase


class PositionsTest(PluginCase):
    def test_a_plugin_reads_and_moves_a_player_between_worlds(self):
        other, seen = self.worlds.create(), []

        def leave(platform, sender, words):
            seen.append(platform.location(sender))
            platform.teleport(sender, (8.5, 100, 9.5), world=other.name)

        self.command("leave", leave)
        player = self.bots.join()
        before = player.teleport((1.5, 100, 2.5), yaw=45, pitch=10).snapshot()
        after = player.execute_command("leave").snapshot()

        self.assertEqual((seen[0].world, seen[0].position, seen[0].yaw), (before.world, before.position, 45))
        self.assertEqual((after.world, *after.position, after.yaw, after.pitch), (other.name, 8.5, 100, 9.5, 45, 10))

    def test_a_plugin_moves_a_player_who_is_joining(self):
        self.load(
            lambda platform: platform.on(PlayerJoined, lambda event: platform.teleport(event.player, (5.5, 99, 5.5)))
        )
        self.assertEqual(tuple(self.bots.join().snapshot().position), (5.5, 99, 5.5))


class ConsoleTest(PluginCase):
    def test_the_servers_own_reply_reaches_the_query_and_the_listeners(self):
        lines = self.listen(ConsoleLine)
        self.command(
            "ask",
            lambda platform, sender, words: platform.query_console(
                "nonsense", lambda reply: sender.send_message(f"Got {reply}")
            ),
        )
        player = self.bots.join().execute_command("ask")

        eventually(lambda: assert_that(player).received_message("Got ['Unknown"))
        eventually(lambda: self.assertTrue(any(line.text.startswith("Unknown") for line in lines)))

    def test_a_listener_that_comes_after_another_has_unloaded_hears_each_line_once(self):
        self.load(lambda platform: platform.on(ConsoleLine, print))()
        lines = self.listen(ConsoleLine)
        self.server.execute_command("nonsense")
        eventually(lambda: self.assertEqual(sum(line.text.startswith("Unknown") for line in lines), 1))
