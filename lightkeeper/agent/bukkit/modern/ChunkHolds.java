package lightkeeper.agent.bukkit;

import org.bukkit.Chunk;
import org.bukkit.World;

/** Keeps chunks loaded, with the agent's tickets. */
record ChunkHolds(Listeners listeners) {
    void hold(Chunk chunk) {
        chunk.getWorld().addPluginChunkTicket(chunk.getX(), chunk.getZ(), listeners.plugin());
    }

    void release(World world, int x, int z) {
        world.removePluginChunkTicket(x, z, listeners.plugin());
    }
}
