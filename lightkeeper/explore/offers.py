"""Reading which commands a bot is offered."""

from contextlib import suppress

from ..handles.player import Player
from ..handles.server import Server
from ..values.capability import Capability
from ..values.errors import LightkeeperError, UnsupportedError
from ..values.views import CommandNode


def offered_commands(player: Player) -> CommandNode:
    """The tree. A backend that has none completes the names, and takes free text after each."""
    with suppress(UnsupportedError):
        return player.commands()
    rest = CommandNode("args", "greedy_string", executable=True, asks_server=True)
    names = (offer.removeprefix("/") for offer in player.tab_complete("/"))
    return CommandNode("", children=tuple(CommandNode(name, executable=True, children=(rest,)) for name in names))


def command_aliases(server: Server) -> dict[str, str]:
    """Each alias, with its command. Bukkit and Minestom offer an alias as if it were a command of its own."""
    if Capability.MINESTOM in server.capabilities:
        commands = server.java.type("net.minestom.server.MinecraftServer").getCommandManager().getCommands()
        return {alias: command.getName() for command in commands for alias in command.getAliases() or ()}
    return _in_plugin_yml(server) if Capability.BUKKIT in server.capabilities else {}


def _in_plugin_yml(server: Server) -> dict[str, str]:
    aliases: dict[str, str] = {}
    for plugin in server.plugins():
        with suppress(LightkeeperError):  # A Python plugin, or a Paper plugin, has no such file.
            commands = server.java.plugin(plugin.name).getDescription().getCommands() or {}
            for name, entry in commands.items():
                listed = entry.get("aliases") or ()
                aliases |= {
                    str(each).lower(): name.lower() for each in ([listed] if isinstance(listed, str) else listed)
                }
            for name in commands:
                aliases.pop(name.lower(), None)
    return aliases
