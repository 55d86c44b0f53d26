package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.Weather;
import net.minestom.server.instance.anvil.AnvilLoader;
import net.minestom.server.instance.block.Block;
import net.minestom.server.registry.RegistryKey;
import net.minestom.server.world.DimensionType;

/** Names instances, and makes flat and still ones. An instance that a plugin made goes by its UUID. */
final class Worlds {
    private static final int NOON = 6000;
    private static final int DAY = 24_000;
    private static final Block[] LAYERS = {Block.BEDROCK, Block.DIRT, Block.DIRT, Block.GRASS_BLOCK};

    private final List<World> named = new CopyOnWriteArrayList<>();

    Worlds(Agent agent) {
        create("world", "flat", "normal", 0);
        MinecraftServer.getSchedulerManager()
                .buildShutdownTask(() ->
                        named.forEach(world -> save(world, world.instance().getChunks())));
        agent.handle("world.names", args -> all().stream().map(World::name).toList());
        agent.handle(
                "world.create",
                args -> create(
                        args.getString("world"),
                        args.getString("world_type"),
                        args.getString("environment"),
                        args.getLong("seed")));
        agent.handleVoid(
                "world.delete",
                args -> all().stream()
                        .filter(world -> world.name().equals(args.getString("world")))
                        .forEach(this::delete));
        agent.handle("world.read", args -> read(get(args)));
        agent.handleVoid("world.set_time", args -> {
            if (!WorldApi.setTime(get(args).instance(), args.getLong("time"))) {
                throw Refusal.invalid("the world '" + args.getString("world") + "' has no time of day");
            }
        });
        agent.handleVoid(
                "world.set_weather",
                args -> get(args)
                        .instance()
                        .setWeather(
                                switch (args.getString("weather")) {
                                    case "thunder" -> Weather.THUNDER;
                                    case "rain" -> Weather.RAIN;
                                    default -> Weather.CLEAR;
                                },
                                1));
    }

    World main() {
        return named.getFirst();
    }

    /** The world that a request names. */
    World get(Args args) {
        String name = args.getString("world");
        List<World> all = all();
        return all.stream()
                .filter(world -> world.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("there is no world '" + name + "'. The worlds are: "
                        + String.join(", ", all.stream().map(World::name).toList())));
    }

    World of(Instance instance) {
        return named.stream()
                .filter(world -> world.instance() == instance)
                .findFirst()
                .orElseGet(() -> new World(instance.getUuid().toString(), instance, Pos.ZERO, "normal", 0));
    }

    /** Writes chunks to their world's folder. A world gets one only now, so that most never touch the disk. */
    void save(World world, Collection<Chunk> chunks) {
        if (chunks.isEmpty() || !named.contains(world)) return;
        InstanceContainer instance = (InstanceContainer) world.instance();
        if (!(instance.getChunkLoader() instanceof AnvilLoader))
            instance.setChunkLoader(WorldApi.loader(Path.of(world.name()), instance.getDimensionType()));
        instance.getChunkLoader().saveChunks(chunks);
    }

    private List<World> all() {
        List<World> all = new ArrayList<>(named);
        MinecraftServer.getInstanceManager().getInstances().stream()
                .map(this::of)
                .filter(world -> !named.contains(world))
                .forEach(all::add);
        return all;
    }

    private String create(String name, String type, String environment, long seed) {
        if (named.stream().anyMatch(world -> world.name().equals(name)))
            throw Refusal.invalid("the world '" + name + "' exists already");
        Path folder = Path.of(name);
        boolean saved = Files.isDirectory(folder);
        if (!saved && !type.equals("flat")) throw Refusal.unsupported("generating terrain");
        RegistryKey<DimensionType> dimension = switch (environment) {
            case "nether" -> DimensionType.THE_NETHER;
            case "the_end" -> DimensionType.THE_END;
            default -> DimensionType.OVERWORLD;
        };
        // A client keeps its chunks and entities unless the dimension's name changes, so each world has its own.
        Key key = named.isEmpty()
                ? dimension.key()
                : Key.key("lightkeeper", UUID.randomUUID().toString());
        InstanceContainer instance = WorldApi.newInstance(folder, dimension, key);
        int bottom = instance.getCachedDimensionType().minY();
        if (type.equals("flat")) {
            instance.setGenerator(unit -> {
                for (int layer = 0; layer < LAYERS.length; layer++)
                    unit.modifier().fillHeight(bottom + layer, bottom + layer + 1, LAYERS[layer]);
            });
        }
        WorldApi.setTime(instance, NOON);
        WorldApi.stopTime(instance);
        named.add(new World(name, instance, spawn(folder.resolve("level.dat"), bottom + LAYERS.length), type, seed));
        MinecraftServer.getInstanceManager().registerInstance(instance);
        return name;
    }

    private static Pos spawn(Path levelFile, int surface) {
        int[] block = {0, surface, 0};
        if (Files.exists(levelFile)) {
            CompoundBinaryTag level;
            try {
                level = BinaryTagIO.unlimitedReader()
                        .read(levelFile, BinaryTagIO.Compression.GZIP)
                        .getCompound("Data");
            } catch (IOException e) {
                throw new UncheckedIOException(levelFile + " cannot be read", e);
            }
            int[] before1219 = {level.getInt("SpawnX"), level.getInt("SpawnY", surface), level.getInt("SpawnZ")};
            block = level.getCompound("spawn").getIntArray("pos", before1219);
        }
        return new Pos(block[0] + 0.5, block[1], block[2] + 0.5);
    }

    private void delete(World world) {
        main().loadAround(main().spawn());
        for (Player player : List.copyOf(world.instance().getPlayers())) {
            if (player.isOnline())
                player.setInstance(main().instance(), main().spawn()).join();
        }
        MinecraftServer.getInstanceManager().unregisterInstance(world.instance());
        named.remove(world);
    }

    private static JsonObject read(World world) {
        Instance instance = world.instance();
        RegistryKey<DimensionType> dimension = instance.getDimensionType();
        Weather weather = instance.getWeather();
        return Json.object(
                "world_type",
                world.type(),
                "environment",
                dimension.equals(DimensionType.THE_NETHER)
                        ? "nether"
                        : dimension.equals(DimensionType.THE_END) ? "the_end" : "normal",
                "seed",
                world.seed(),
                "spawn",
                World.json(world.spawn()),
                "time",
                Math.max(0, instance.getTime()) % DAY,
                "weather",
                weather.thunderLevel() > 0 ? "thunder" : weather.isRaining() ? "rain" : "clear");
    }
}
