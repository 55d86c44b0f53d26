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
        agent.answer("material.exists", args -> Materials.exists(args.text("material")));
        agent.answer("block.read", args -> Materials.spec(at(Worlds.get(args), args)));
        agent.act("block.set", args -> {
            if (!Materials.set(at(Worlds.get(args), args), args.text("material"), args.values("properties"))) {
                throw Refusal.invalid("'" + args.text("material") + "' is not a block. Expected a key such as minecraft:stone.");
            }
        });
        agent.act("chunk.load", args -> holds.hold(Worlds.get(args).getChunkAt(args.whole("x"), args.whole("z"))));
        agent.answer("chunk.is_loaded", args -> Worlds.get(args).isChunkLoaded(args.whole("x"), args.whole("z")));
        agent.answer("chunk.unload", args -> unload(Worlds.get(args), args.whole("x"), args.whole("z"), holds, agent.clock));
    }

    static Block at(World world, Args args) {
        Location pos = Worlds.location(world, args, "pos");
        if (pos.getBlockY() < Era.minHeight(world) || pos.getBlockY() >= world.getMaxHeight()) {
            throw Refusal.invalid("y must be from " + Era.minHeight(world) + " to " + (world.getMaxHeight() - 1) + " in this world, not " + pos.getBlockY());
        }
        return pos.getBlock();
    }

    private static CompletableFuture<?> unload(World world, int x, int z, ChunkHolds holds, Clock clock) {
        holds.release(world, x, z);
        world.unloadChunk(x, z, true);
        long end = clock.now() + UNLOADING_TICKS;
        return clock.until(() -> !world.isChunkLoaded(x, z) || clock.now() >= end).thenRun(() -> {
            if (!world.isChunkLoaded(x, z)) return;
            throw Refusal.failed("chunk " + x + ", " + z + " cannot be unloaded while a player is near it, or a plugin or a held neighbour keeps it");
        });
    }
}
