package town;

import net.minestom.server.MinecraftServer;
import net.minestom.server.event.player.PlayerBlockBreakEvent;

/** Only players with town.build may break blocks near the origin. */
final class Spawn {
    private static final int RADIUS = 2;

    Spawn() {
        MinecraftServer.getGlobalEventHandler().addListener(PlayerBlockBreakEvent.class, event -> {
            int x = event.getBlockPosition().blockX();
            int z = event.getBlockPosition().blockZ();
            int distance = Bugs.on("spawn-edge-unprotected") ? RADIUS - 1 : RADIUS;
            if (Math.max(Math.abs(x), Math.abs(z)) > distance || Commands.allows(event.getPlayer(), "town.build"))
                return;
            event.setCancelled(true);
            event.getPlayer().sendMessage("The spawn is protected.");
        });
    }
}
