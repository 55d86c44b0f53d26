"""The adapter that deploys a Python plugin on MCDReforged."""

import re

from lightkeeper import assert_that, eventually
from lightkeeper_doubles.conformance import GatewayDriver, summarize

from .case import McdrCase


class ChatDriver(GatewayDriver):
    def wait_tick(self):
        self._gateway.server.idle(0.02)

    def execute_command(self, name, line):
        self.chat(name, f"!!{line}")


class AdapterTest(McdrCase):
    def need_modern_commands(self):
        if self.server.version.startswith("1.12"):
            self.skipTest("needs the commands of Minecraft 1.16")

    def test_the_platform_keeps_every_clause_that_it_declares(self):
        self.need_modern_commands()
        self.mcdr.reply_to(re.compile(r"^lk_check_"))
        (platform,) = self.mcdr.module("deployed").platforms

        verdict, *notes = (report := summarize(platform, ChatDriver(self.server._gateway), timeout=15)).splitlines()

        self.assertEqual(verdict, "no violations", report)
        self.assertEqual([note for note in notes if "the platform does not declare" not in note], [])

    def test_a_reply_arrives_and_its_click_types_the_command(self):
        alex = self.bots.join("Alex").chat("!!about")

        assert_that(alex).received_message(f"Alex {alex.unique_id} en_us among ['Alex']")
        assert_that(alex.chat_components()[-1]).suggests_command("among", "!!about me")

    def test_a_uuid_that_the_server_announces_is_used(self):
        premium = self.bots.join("Premium")
        self.mcdr.print_line("UUID of player Premium is 00000000-0000-4000-8000-000000000007")

        assert_that(premium.chat("!!about")).received_message("00000000-0000-4000-8000-000000000007")

    def test_a_console_command_reaches_the_server(self):
        player = self.bots.join("Relay").chat('!!relay tellraw Relay ["Passed", " on"]')

        eventually(lambda: assert_that(player).received_message("Passed on"))

    def test_a_query_gets_every_line_of_its_reply(self):
        self.need_modern_commands()
        self.mcdr.reply_to("tps", "First", "Second")
        player = self.bots.join().chat("!!ask tps")

        eventually(lambda: assert_that(player).received_message("Reply: ['First', 'Second']"))

    def test_a_failure_fails_the_test_and_ends_nothing(self):
        assert_that(self.bots.join().chat("!!fail").chat("!!about")).received_message("among")
        self.assertEqual(self.take_failure().throwable_class, "ZeroDivisionError")

    def test_a_reload_unloads_the_plugin_and_forgets_no_player(self):
        self.bots.join("Quiet")
        self.mcdr.reload("deployed")

        assert_that(self.bots.join("Owner").chat("!!about")).received_message("among ['Owner', 'Quiet']")
        self.assertTrue((self.server.plugin_data_directory("deployed") / "unloaded").exists())
