package lightkeeper.agent.bukkit;

import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.bukkit.Chunk;
import org.bukkit.World;
import org.bukkit.event.world.ChunkUnloadEvent;

/** Keeps chunks loaded, by cancelling their unloading. */
final class ChunkHolds {
    private record Place(UUID world, int x, int z) {
        static Place of(Chunk chunk) {
            return new Place(chunk.getWorld().getUID(), chunk.getX(), chunk.getZ());
        }
    }

    private final Set<Place> held = ConcurrentHashMap.newKeySet();

    ChunkHolds(Listeners listeners) {
        listeners.first(ChunkUnloadEvent.class, event -> {
            if (held.contains(Place.of(event.getChunk()))) event.setCancelled(true);
        });
    }

    void hold(Chunk chunk) {
        held.add(Place.of(chunk));
        chunk.load(true);
    }

    void release(World world, int x, int z) {
        held.remove(new Place(world.getUID(), x, z));
    }
}
