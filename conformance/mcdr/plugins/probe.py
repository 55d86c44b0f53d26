"""A single-file plugin that records what it hears, and runs whatever function a test gives it."""

from mcdreforged.api.all import GreedyText, Literal

PLUGIN_METADATA = {"id": "probe", "version": "1.0.0"}

events, lines, actions = [], [], {}


def on_load(server, previous):
    def act(source, context):
        return actions[context["name"]](server)

    events.append("reload" if previous else "load")
    server.register_command(Literal("!!do").then(GreedyText("name").runs(act)))


def on_info(server, info):
    if info.is_from_server:
        lines.append(f"<{info.player}> {info.content}" if info.player else info.content)


def on_player_joined(server, player, info):
    events.append(f"join {player}")


def on_player_left(server, player):
    events.append(f"quit {player}")


def on_server_startup(server):
    events.append("startup")


def on_server_stop(server, code):
    events.append(f"stop {code}")


def on_mcdr_stop(server):
    events.append("exit")
