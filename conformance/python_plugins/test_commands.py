"""Commands, completion and messages."""

from lightkeeper import assert_that
from lightkeeper.plugin import Argument, Choice, Command, Integer, PlayerJoined, Text

from .case import PluginCase


def greeter(platform):
    platform.on(PlayerJoined, lambda event: event.player.send_message(f"Welcome, {event.player.name}"))


def kits(platform):
    def take(sender, kit, count=1):
        sender.send_message(f"{count} x {kit} for {sender.name}")

    arguments = [Argument("kit", Choice("archer", "axeman", "miner")), Argument("count", Integer(), optional=True)]
    reset = Command("reset", lambda sender: sender.send_message("Kits reset"), permission="kits.admin")
    Command("kits", children=[Command("take", take, arguments=arguments), reset], aliases=["k"]).register(platform)


class ListedPluginsTest(PluginCase):
    plugins = [greeter, kits]

    def test_a_join_handler_has_spoken_when_join_returns(self):
        assert_that(self.bots.join("Alex")).received_message("Welcome, Alex")

    def test_a_tree_parses_its_arguments_under_an_alias(self):
        assert_that(self.bots.join("Alex").execute_command("k take miner 3")).received_message("3 x miner for Alex")

    def test_the_console_gets_its_reply_in_the_result(self):
        result = self.server.execute_command("kits take archer")
        self.assertEqual((result.success, result.output), (True, ("1 x archer for CONSOLE",)))

    def test_completion_follows_the_tree_and_the_permissions(self):
        player = self.bots.join()
        self.assertEqual(player.tab_complete("/kits "), ["take"])
        self.assertEqual(player.tab_complete("/kits take a"), ["archer", "axeman"])
        player.permissions.grant("kits.admin")
        self.assertEqual(sorted(player.tab_complete("/kits ")), ["reset", "take"])

    def test_the_server_lists_them(self):
        self.assertLessEqual({"greeter", "kits"}, {plugin.name for plugin in self.server.plugins()})


class CommandsTest(PluginCase):
    def test_a_player_without_the_permission_is_told_and_offered_nothing(self):
        self.command("vault", lambda platform, sender, words: sender.send_message("Opened"), permission="vault.open")
        player = self.bots.join().execute_command("vault")
        assert_that(player).received_message("You do not have permission").no.received_message("Opened")
        self.assertEqual(player.tab_complete("/vau"), [])
        player.permissions.grant("vault.open")
        self.assertEqual(player.tab_complete("/vau"), ["/vault"])

    def test_a_command_may_have_the_name_of_one_of_the_servers_own(self):
        self.command("list", lambda platform, sender, words: sender.send_message("Our own list"))
        assert_that(self.bots.join().execute_command("list")).received_message("Our own list")

    def test_text_arrives_as_it_was_written(self):
        self.command("say-back", lambda platform, sender, words: sender.send_message(" ".join(words)))
        text = 'Grüße "世界" \\n %s {0} <b>'
        self.assertIn(text, self.bots.join().execute_command(f"say-back {text}").received_messages())

    def test_clicking_text_runs_its_command(self):
        def ask(platform, sender, words):
            yes = Text("[Yes]", color="#00ff00", hover="No way back", click="/ask yes")
            sender.send_message(*(["Done"] if words else [Text("Sure? ", color="gold"), yes]))

        self.command("ask", ask)
        player = self.bots.join().execute_command("ask")
        self.assertEqual(player.chat_components()[-1].hover_texts(), ("No way back",))
        assert_that(player.click_chat_component("[Yes]")).received_message("Done")

    def test_a_command_that_a_handler_runs_has_answered_when_the_action_returns(self):
        self.command("inner", lambda platform, sender, words: sender.send_message(f"Inner for {sender.name}"))

        def outer(platform, sender, words):
            platform.run_player_command(sender, "inner")
            platform.run_console_command("inner")
            sender.send_message("Outer")

        self.command("outer", outer)
        player = self.bots.join("Alex").clear_messages().execute_command("outer")
        self.assertEqual(player.received_messages(), ["Outer", "Inner for Alex"])

    def test_a_sender_has_its_clients_language(self):
        self.command("lang", lambda platform, sender, words: sender.send_message(f"[{sender.locale()}]"))
        assert_that(self.bots.join(locale="pt_br").execute_command("lang")).received_message("[pt_br]")

    def test_of_two_players_who_race_for_one_prize_one_wins(self):
        prizes = ["You won"]
        self.command("claim", lambda platform, sender, words: sender.send_message(prizes.pop() if prizes else "Late"))
        players = [player.clear_messages() for player in self.bots.join_many(2)]
        with self.bots.together():
            for player in players:
                player.execute_command("claim")
        self.assertCountEqual([player.received_messages() for player in players], [["You won"], ["Late"]])
