package lightkeeper.agent.bukkit;

import java.util.concurrent.CompletableFuture;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Clock;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.block.Block;

/** Blocks and chunks. */
final class Blocks {
    /** A server unloads a chunk some ticks after the last thing has let go of it. */
    private static final int UNLOADING_TICKS = 60;

    private Blocks() {}

    static void serve(Agent agent, ChunkHolds holds) {
        agent.handle("material.exists", args -> Materials.exists(args.getString("material")));
        agent.handle("block.read", args -> Materials.spec(at(Worlds.get(args), args)));
        agent.handleVoid("block.set", args -> {
            if (!Materials.set(at(Worlds.get(args), args), args.getString("material"), args.getMap("properties"))) {
                throw Refusal.invalid(
                        "'" + args.getString("material") + "' is not a block. Expected a key such as minecraft:stone.");
            }
        });
        agent.handleVoid(
                "chunk.load", args -> holds.hold(Worlds.get(args).getChunkAt(args.getInt("x"), args.getInt("z"))));
        agent.handle("chunk.is_loaded", args -> Worlds.get(args).isChunkLoaded(args.getInt("x"), args.getInt("z")));
        agent.handle(
                "chunk.unload",
                args -> unload(Worlds.get(args), args.getInt("x"), args.getInt("z"), holds, agent.clock));
    }

    static Block at(World world, Args args) {
        Location pos = Worlds.location(world, args, "pos");
        if (pos.getBlockY() < ApiVersion.minHeight(world) || pos.getBlockY() >= world.getMaxHeight()) {
            throw Refusal.invalid("y must be from " + ApiVersion.minHeight(world) + " to " + (world.getMaxHeight() - 1)
                    + " in this world, not " + pos.getBlockY());
        }
        return pos.getBlock();
    }

    private static CompletableFuture<?> unload(World world, int x, int z, ChunkHolds holds, Clock clock) {
        holds.release(world, x, z);
        world.unloadChunk(x, z, true);
        long end = clock.now() + UNLOADING_TICKS;
        return clock.until(() -> !world.isChunkLoaded(x, z) || clock.now() >= end)
                .thenRun(() -> {
                    if (!world.isChunkLoaded(x, z)) return;
                    throw Refusal.failed(
                            "chunk " + x + ", " + z
                                    + " cannot be unloaded while a player is near it, or a plugin or a held neighbour keeps it");
                });
    }
}
