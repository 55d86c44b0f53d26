package lightkeeper.agent.bukkit;

import java.util.function.Function;
import org.bukkit.Location;
import org.bukkit.event.player.PlayerJoinEvent;

/** Moves a bot to its place before any plugin sees it join. Glowstone fires no event for choosing a spawn. */
final class SpawnPlace {
    private SpawnPlace() {}

    /** {@code place} gives the location for a player's name, or null. */
    static void listen(Listeners listeners, Function<String, Location> place) {
        listeners.first(PlayerJoinEvent.class, event -> {
            Location asked = place.apply(event.getPlayer().getName());
            if (asked != null) event.getPlayer().teleport(asked);
        });
    }
}
