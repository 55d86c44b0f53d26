"""The MCDReforged plugin that test_mcdr.py deploys."""

import threading
from multiprocessing.connection import Client

from lightkeeper.adapters.mcdr import install
from lightkeeper.plugin import PlayerJoined, PlayerQuit, Text
from lightkeeper_doubles.conformance import summarize
from lightkeeper_doubles.conformance.probe import GRANTED

PLUGIN_METADATA = {"id": "deployed", "version": "1.0.0"}


class RemoteDriver:
    """The bots are in the test process."""

    def __init__(self, connection):
        self._connection = connection

    def __getattr__(self, method):
        def call(*arguments):
            self._connection.send((method, arguments))
            return self._connection.recv()

        return call


def plugin(platform):
    def check(address):
        platform.logger.info("checking")
        with Client(address) as connection:
            connection.send((None, summarize(platform, RemoteDriver(connection), timeout=15)))

    def about(sender, words):
        online = sorted(player.name for player in platform.online_players())
        sender.send_message(f"{sender.name} {sender.unique_id} {sender.locale()} among {online}")

    platform.on(PlayerJoined, lambda event: event.player.send_message(Text("Welcome", click="/about me")))
    platform.on(PlayerQuit, lambda event: platform.logger.info("%s is gone", event.player.name))
    platform.on_unload(lambda: (platform.data_folder / "unloaded").touch())
    platform.register_command("about", about)
    platform.register_command("fail", lambda sender, words: 1 / 0)
    platform.register_command("relay", lambda sender, words: platform.run_console_command(" ".join(words)))
    platform.register_command("check", lambda sender, words: threading.Thread(target=check, args=words).start())


def on_load(server, previous):
    install(server, plugin, permissions={GRANTED: 1})
