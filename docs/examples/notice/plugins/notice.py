"""An MCDReforged plugin: with `!!notice <text>`, an admin tells every player."""

from mcdreforged.api.all import GreedyText, Literal

PLUGIN_METADATA = {"id": "notice", "version": "1.0.0"}


def on_load(server, previous):
    command = Literal("!!notice").requires(lambda source: source.has_permission(3), lambda: "Admins only")
    text = GreedyText("text").runs(lambda source, context: server.say(f"[Notice] {context['text']}"))
    server.register_command(command.then(text))
