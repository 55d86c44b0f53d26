"""What the scenarios share. README.md in this folder lists what the fixture plugin does."""

from lightkeeper import BlockPos, Capability, LightkeeperTestCase, requires

_EVENTS = {
    "chat": ("net.minestom.server.event.player.PlayerChatEvent", "org.bukkit.event.player.AsyncPlayerChatEvent"),
    "pre-login": (
        "net.minestom.server.event.player.AsyncPlayerPreLoginEvent",
        "org.bukkit.event.player.AsyncPlayerPreLoginEvent",
    ),
    "join": ("net.minestom.server.event.player.PlayerSpawnEvent", "org.bukkit.event.player.PlayerJoinEvent"),
    "quit": ("net.minestom.server.event.player.PlayerDisconnectEvent", "org.bukkit.event.player.PlayerQuitEvent"),
}


class Scenario(LightkeeperTestCase):
    def enter_arena(self, **options):
        """Make `self.arena`, and join a bot there. It stands in `self.spot`, on flat ground of any height."""
        self.arena = self.worlds.create()
        self.spot = BlockPos(0, self.arena.snapshot().spawn.block().y, 0)
        return self.bots.join(world=self.arena, at=(0.5, self.spot.y, 0.5), **options)


@requires(Capability.JAVA_PLUGINS)
class FixtureScenario(Scenario):
    def replies(self, player, command):
        """The chat that one command causes."""
        return player.clear_messages().execute_command(command).received_messages()

    def capture(self, event):
        """Capture an event that both kinds of server have, under this one's name."""
        minestom, bukkit = _EVENTS[event]
        return self.events.capture(minestom if self.server.kind == "minestom" else bukkit)
