"""A plugin that is written against `Platform`, and deployed through the adapter."""

from lightkeeper.adapters.mcdr import install
from lightkeeper.plugin import Text
from lightkeeper_doubles.conformance.probe import GRANTED

PLUGIN_METADATA = {"id": "deployed", "version": "1.0.0"}

platforms = []


def plugin(platform):
    def about(sender, words):
        online = sorted(player.name for player in platform.online_players())
        sender.send_message(
            Text(f"{sender.name} {sender.unique_id} {sender.locale()} among {online}", click="/about me")
        )

    def ask(sender, words):
        platform.query_console(" ".join(words), lambda lines: sender.send_message(f"Reply: {lines}"))

    platforms.append(platform)
    platform.on_unload(lambda: (platform.data_folder / "unloaded").touch())
    platform.register_command("about", about)
    platform.register_command("ask", ask)
    platform.register_command("fail", lambda sender, words: 1 / 0)
    platform.register_command("relay", lambda sender, words: platform.run_console_command(" ".join(words)))


def on_load(server, previous):
    install(server, plugin, permissions={GRANTED: 1})
