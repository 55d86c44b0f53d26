package lightkeeper.agent.minestom;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Refusal;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.world.DimensionType;

/** Blocks and chunks. */
final class Blocks {
    private Blocks() {}

    static void serve(Agent agent, Worlds worlds) {
        agent.handle("block.read", args -> spec(at(worlds.get(args).instance(), args)));
        agent.handleVoid("block.set", args -> {
            Instance instance = worlds.get(args).instance();
            instance.setBlock(loaded(instance, args), parse(args));
        });
        agent.handleVoid(
                "chunk.load",
                args -> worlds.get(args)
                        .instance()
                        .loadChunk(args.getInt("x"), args.getInt("z"))
                        .join());
        agent.handle(
                "chunk.is_loaded",
                args -> worlds.get(args).instance().isChunkLoaded(args.getInt("x"), args.getInt("z")));
        agent.handleVoid("chunk.unload", args -> unload(worlds, worlds.get(args), args.getInt("x"), args.getInt("z")));
    }

    /** Sorted, as the game writes it. Minestom's own order of properties changes from one start to the next. */
    static String spec(Block block) {
        StringJoiner properties = new StringJoiner(",", "[", "]").setEmptyValue("");
        new TreeMap<>(block.properties()).forEach((name, value) -> properties.add(name + "=" + value));
        return block.name() + properties;
    }

    static Block at(Instance instance, Args args) {
        return instance.getBlock(loaded(instance, args));
    }

    private static Pos loaded(Instance instance, Args args) {
        Pos pos = World.point(args, "pos");
        DimensionType dimension = instance.getCachedDimensionType();
        if (pos.blockY() < dimension.minY() || pos.blockY() >= dimension.maxY()) {
            throw Refusal.invalid("y must be from " + dimension.minY() + " to " + (dimension.maxY() - 1)
                    + " in this world, not " + pos.blockY());
        }
        instance.loadChunk(pos).join();
        return pos;
    }

    static Block parse(Args args) {
        Block block = Block.fromKey(args.getString("material"));
        if (block == null)
            throw Refusal.invalid(
                    "'" + args.getString("material") + "' is not a block. Expected a key such as minecraft:stone.");
        for (Map.Entry<String, Object> property : args.getMap("properties").entrySet()) {
            String name = property.getKey();
            if (!block.properties().containsKey(name)) {
                throw Refusal.invalid(block.name() + " has no property '" + name + "'. It has: "
                        + new TreeSet<>(block.properties().keySet()));
            }
            TreeSet<String> allowed = new TreeSet<>(block.possibleStates().stream()
                    .map(state -> state.getProperty(name))
                    .toList());
            if (!allowed.contains(property.getValue())) {
                throw Refusal.invalid(name + " of " + block.name() + " must be one of " + allowed + ", not '"
                        + property.getValue() + "'");
            }
            block = block.withProperty(name, (String) property.getValue());
        }
        return block;
    }

    private static void unload(Worlds worlds, World world, int x, int z) {
        Chunk chunk = world.instance().getChunk(x, z);
        if (chunk == null) return;
        if (!chunk.getViewers().isEmpty())
            throw Refusal.failed("chunk " + x + ", " + z + " cannot be unloaded while a player is near it");
        worlds.save(world, List.of(chunk));
        world.instance().unloadChunk(chunk);
    }
}
