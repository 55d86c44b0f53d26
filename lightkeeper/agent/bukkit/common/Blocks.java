package lightkeeper.agent.bukkit;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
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

    /** A sprint cannot be cut short, so a long wait that may end early is sprinted in steps. */
    private static final int STEP_TICKS = 20;

    private Blocks() {}

    static void serve(Agent agent, ChunkHolds holds) {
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
        BooleanSupplier unloaded = () -> !world.isChunkLoaded(x, z);
        return waitUpTo(STEP_TICKS, unloaded, clock)
                .thenCompose(waited -> sprintUpTo(ServerFork.PLAYER_TICKET_TICKS, unloaded, clock))
                .thenCompose(sprinted -> waitUpTo(UNLOADING_TICKS - STEP_TICKS, unloaded, clock))
                .thenRun(() -> {
                    if (unloaded.getAsBoolean()) return;
                    throw Refusal.failed(
                            "chunk " + x + ", " + z
                                    + " cannot be unloaded while a player is near it, or a plugin or a held neighbour keeps it");
                });
    }

    private static CompletableFuture<Void> waitUpTo(int ticks, BooleanSupplier done, Clock clock) {
        if (done.getAsBoolean()) return CompletableFuture.completedFuture(null);
        long end = clock.now() + ticks;
        return clock.until(() -> done.getAsBoolean() || clock.now() >= end);
    }

    private static CompletableFuture<Void> sprintUpTo(int ticks, BooleanSupplier done, Clock clock) {
        if (ticks <= 0 || done.getAsBoolean()) return CompletableFuture.completedFuture(null);
        return clock.after(STEP_TICKS, clock.sprintsWaits())
                .thenCompose(passed -> sprintUpTo(ticks - STEP_TICKS, done, clock));
    }
}
