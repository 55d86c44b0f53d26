"""The adapter inside the real MCDReforged, which wraps the default server. The bots are real too."""

import dataclasses
import importlib.util
import json
import shutil
import sys
import unittest
from multiprocessing.connection import Listener
from pathlib import Path
from unittest import mock

from lightkeeper import assert_that, eventually, wait_until
from lightkeeper.live.backend import LiveBackend
from lightkeeper.plugin import PlayerQuit
from lightkeeper.provision import Runtime
from lightkeeper.settings import load
from lightkeeper_doubles.conformance import GatewayDriver
from tests.handles.sessions import session_on
from tests.optional import needs

HERE = Path(__file__).parent
PATIENCE = 20
server_command = Runtime.command


def wrapped_command(runtime, folder, port):
    """MCDReforged in the server's folder. The agent inherits its environment, and so still finds the tests."""
    config = {
        "working_directory": ".",
        "start_command": server_command(runtime, folder, port),
        "plugin_directories": ["mcdr-plugins"],
        "handler_detection": False,
        "advanced_console": False,
        "disable_console_color": True,
        "telemetry": False,
        "check_update": False,
    }
    (folder / "config.yml").write_text(json.dumps(config))
    (folder / "permission.yml").write_text(json.dumps({"default_level": "user", "owner": ["Owner"]}))
    (folder / "mcdr-plugins").mkdir(exist_ok=True)
    shutil.copy(HERE / "deployed.py", folder / "mcdr-plugins")
    return [sys.executable, "-m", "mcdreforged", "start"]


class ChatDriver(GatewayDriver):
    def wait_tick(self):
        self._gateway.server.idle(0.02)

    def execute_command(self, name, line):
        self.chat(name, f"!!{line}")


@needs(importlib.util.find_spec("mcdreforged"), "the package mcdreforged")
class McdrTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        settings = load(HERE)
        if settings.skip or settings.server != "minestom":
            raise unittest.SkipTest("runs on the default server only")
        with mock.patch.object(Runtime, "command", wrapped_command):
            cls.gateway = LiveBackend(dataclasses.replace(settings, request_timeout=PATIENCE)).open()
        cls.addClassCleanup(cls.gateway.close, keep_folder=False)

    def setUp(self):
        self.session = session_on(self.gateway, self.addCleanup)

    def join(self, name):
        player = self.session.bots.join(name)
        self.expect(player, "Welcome")
        return player

    def expect(self, player, text):
        eventually(lambda: assert_that(player).received_message(text), PATIENCE)

    def expect_in_log(self, text):
        wait_until(lambda: text in "\n".join(self.session.server.output()), PATIENCE)

    def test_the_platform_keeps_every_clause_that_it_declares(self):
        driver = ChatDriver(self.gateway)
        with Listener() as listener:
            self.join("Checker").chat(f"!!check {listener.address}")
            self.expect_in_log("checking")
            with listener.accept() as connection:
                while connection.poll(3 * PATIENCE) and (request := connection.recv())[0]:
                    connection.send(getattr(driver, request[0])(*request[1]))

        verdict, *notes = request[1].splitlines()
        self.assertEqual(verdict, "no violations", request[1])
        self.assertEqual([note for note in notes if "the platform does not declare" not in note], [])

    def test_a_bot_gets_the_plugins_reply(self):
        alex = self.join("Alex").chat("!!about")

        self.expect(alex, f"Alex {alex.unique_id} en_us among ['Alex']")

    def test_a_uuid_that_the_server_announces_is_used(self):
        self.expect(self.join("Premium").chat("!!about"), "00000000-0000-4000-8000-000000000007")

    def test_a_click_on_a_plugins_command_types_it(self):
        welcome = self.join("Clicker").chat_components()[0]

        assert_that(welcome).suggests_command("Welcome", "!!about me")

    def test_a_console_command_reaches_the_server(self):
        player = self.join("Relay").chat('!!relay title Relay actionbar "Passed on"')

        eventually(lambda: assert_that(player).received_action_bar("Passed on"), PATIENCE)

    def test_a_failure_is_logged_with_its_traceback_and_ends_nothing(self):
        player = self.join("Clumsy").chat("!!fail").chat("!!about")

        self.expect(player, "among")
        self.expect_in_log("ZeroDivisionError: division by zero")

    def test_a_reload_unloads_the_plugin_and_forgets_no_player(self):
        self.join("Quiet")
        owner = self.join("Owner").chat("!!MCDR plugin reload deployed")
        self.expect_in_log("Plugin deployed@1.0.0 reloaded")

        self.expect(owner.chat("!!about"), "among ['Owner', 'Quiet']")
        self.assertTrue((self.session.server.directory / "config" / "deployed" / "unloaded").exists())


@needs(importlib.util.find_spec("mcdreforged"), "the package mcdreforged")
class ServerStopTest(unittest.TestCase):
    """A stop would end the server above, so here the test itself calls the listeners, in MCDReforged's order."""

    def test_every_plugin_hears_of_the_players_that_a_crash_took(self):
        from mcdreforged.api.all import MCDRPluginEvents, PluginServerInterface

        from lightkeeper.adapters.mcdr import install

        server, quits = mock.create_autospec(PluginServerInterface, instance=True), []

        def fire(event, *arguments):
            for call in server.register_event_listener.call_args_list:
                if call.args[0] is event:
                    call.args[1](server, *arguments)

        def plugin(platform):
            platform.on(PlayerQuit, lambda event: quits.append(event.player.name))

        self.addCleanup(fire, MCDRPluginEvents.PLUGIN_UNLOADED)
        install(server, plugin)
        install(server, plugin)
        fire(MCDRPluginEvents.PLAYER_JOINED, "Alex", None)
        fire(MCDRPluginEvents.SERVER_STOP, 1)
        fire(MCDRPluginEvents.SERVER_STOP, 0)

        self.assertEqual(quits, ["Alex", "Alex"])
