package lightkeeper.agent.bukkit;

import io.papermc.paper.event.player.AsyncPlayerSpawnLocationEvent;
import java.util.function.Function;
import org.bukkit.Location;

/** Chooses where a bot appears, on Paper from 1.21.9. There the older event would create the player too early. */
final class SpawnPlace {
    private SpawnPlace() {}

    /** {@code place} gives the location for a player's name, or null. */
    static void listen(Listeners listeners, Function<String, Location> place) {
        listeners.first(AsyncPlayerSpawnLocationEvent.class, event -> {
            Location asked = place.apply(event.getConnection().getProfile().getName());
            if (asked != null) event.setSpawnLocation(asked);
        });
    }
}
