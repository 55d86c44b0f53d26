"""What the scenarios share. README.md in this folder lists what the fixture plugin does."""

import warnings
from contextlib import contextmanager

from lightkeeper import BlockPos, Capability, LightkeeperTestCase, requires
from lightkeeper.scope import current_scope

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
    @contextmanager
    def expect_warning(self, pattern):
        """The block gives one warning, which does not fail a strict test. With None, it gives none."""
        self.server.is_running()
        scope = current_scope()
        with warnings.catch_warnings(action="ignore"):
            yield
            scope.run_checks()
        given, scope.warnings[:] = "\n".join(scope.warnings), []
        self.assertRegex(given, rf"\A.*{pattern}.*\Z" if pattern else r"\A\Z")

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
