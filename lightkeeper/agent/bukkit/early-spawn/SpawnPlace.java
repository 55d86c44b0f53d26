package lightkeeper.agent.bukkit;

import java.util.function.Function;
import org.bukkit.Location;
import org.spigotmc.event.player.PlayerSpawnLocationEvent;

/** Chooses where a bot appears, on Spigot and on Paper up to 1.21.8. A plugin can still choose otherwise. */
final class SpawnPlace {
    private SpawnPlace() {}

    /** {@code place} gives the location for a player's name, or null. */
    static void listen(Listeners listeners, Function<String, Location> place) {
        listeners.first(PlayerSpawnLocationEvent.class, event -> {
            Location asked = place.apply(event.getPlayer().getName());
            if (asked != null) event.setSpawnLocation(asked);
        });
    }
}
