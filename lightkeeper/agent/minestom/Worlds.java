package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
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
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.Weather;
import net.minestom.server.instance.anvil.AnvilLoader;
import net.minestom.server.instance.block.Block;
import net.minestom.server.registry.RegistryKey;
import net.minestom.server.world.DimensionType;

/** Names instances, and makes flat and still ones. A subclass decides where players spawn. */
abstract class Worlds {
    private static final int NOON = 6000;
    private static final int DAY = 24_000;
    private static final Block[] LAYERS = {Block.BEDROCK, Block.DIRT, Block.DIRT, Block.GRASS_BLOCK};

    private final List<World> named = new CopyOnWriteArrayList<>();

    Worlds(Agent agent) {
        MinecraftServer.getSchedulerManager().buildShutdownTask(this::saveAll);
        agent.handle("world.names", args -> names());
        agent.handle("world.create", this::create);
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

    /** The world that players spawn in, or null while that is not known. */
    abstract World main();

    /** An instance that was not made here. */
    abstract World describe(Instance instance);

    /**
     * Called before the other listeners of a player's configuration. {@code spec} is how a test asked the player to
     * join, or null if it did not.
     */
    abstract void beforeConfiguration(AsyncPlayerConfigurationEvent event, Args spec);

    /** The same, after the other listeners. */
    abstract void afterConfiguration(AsyncPlayerConfigurationEvent event, Args spec);

    /** Sends a player to the world and the position that {@code spec}, which may be null, has. */
    void placeAsAsked(AsyncPlayerConfigurationEvent event, Args spec) {
        if (spec == null) return;
        if (spec.has("world")) {
            World world = get(spec);
            event.setSpawningInstance(world.instance());
            event.getPlayer().setRespawnPoint(world.spawn());
        }
        if (spec.has("at")) event.getPlayer().setRespawnPoint(World.point(spec, "at"));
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
                .orElseGet(() -> describe(instance));
    }

    /** Writes every world that was made here to its folder. */
    void saveAll() {
        named.forEach(world -> save(world, world.instance().getChunks()));
    }

    /** Writes chunks to their world's folder. A world gets one only now, so that most never touch the disk. */
    void save(World world, Collection<Chunk> chunks) {
        if (chunks.isEmpty() || !named.contains(world)) return;
        InstanceContainer instance = (InstanceContainer) world.instance();
        if (!(instance.getChunkLoader() instanceof AnvilLoader))
            instance.setChunkLoader(WorldApi.loader(Path.of(world.name()), instance.getDimensionType()));
        instance.getChunkLoader().saveChunks(chunks);
    }

    /** Whether an instance was made here. */
    boolean isOurs(Instance instance) {
        return named.stream().anyMatch(world -> world.instance() == instance);
    }

    /** The names of the worlds, the main one first. */
    List<String> names() {
        World main = main();
        return all().stream()
                .sorted(Comparator.comparing(world -> !world.equals(main)))
                .map(World::name)
                .toList();
    }

    private List<World> all() {
        List<World> all = new ArrayList<>(named);
        MinecraftServer.getInstanceManager().getInstances().stream()
                .filter(instance -> !isOurs(instance))
                .map(this::describe)
                .sorted(Comparator.comparing((World world) -> world.name().length())
                        .thenComparing(World::name))
                .forEach(all::add);
        return all;
    }

    private String create(Args args) {
        String name = args.getString("world");
        if (named.stream().anyMatch(world -> world.name().equals(name)))
            throw Refusal.invalid("the world '" + name + "' exists already");
        RegistryKey<DimensionType> dimension = switch (args.getString("environment")) {
            case "nether" -> DimensionType.THE_NETHER;
            case "the_end" -> DimensionType.THE_END;
            default -> DimensionType.OVERWORLD;
        };
        // A client keeps its chunks and entities unless the dimension's name changes, so each world has its own.
        Key key = Key.key("lightkeeper", UUID.randomUUID().toString());
        return create(name, args.getString("world_type"), dimension, key, args.getLong("seed"))
                .name();
    }

    World create(String name, String type, RegistryKey<DimensionType> dimension, Key key, long seed) {
        Path folder = Path.of(name);
        if (!Files.isDirectory(folder) && !type.equals("flat")) throw Refusal.unsupported("generating terrain");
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
        CompoundBinaryTag level = readNbt(folder.resolve("level.dat")).getCompound("Data");
        World world =
                new World(name, instance, spawn(level, bottom + LAYERS.length), type, savedSeed(folder, level, seed));
        named.add(world);
        MinecraftServer.getInstanceManager().registerInstance(instance);
        return world;
    }

    private static Pos spawn(CompoundBinaryTag level, int surface) {
        int[] before1219 = {level.getInt("SpawnX"), level.getInt("SpawnY", surface), level.getInt("SpawnZ")};
        int[] block = level.getCompound("spawn").getIntArray("pos", before1219);
        return new Pos(block[0] + 0.5, block[1], block[2] + 0.5);
    }

    /** The seed has moved twice: into a compound in 1.16, and into a file of its own in 26.1. */
    private static long savedSeed(Path folder, CompoundBinaryTag level, long otherwise) {
        long inLevel = level.getCompound("WorldGenSettings").getLong("seed", level.getLong("RandomSeed", otherwise));
        return readNbt(folder.resolve("data/minecraft/world_gen_settings.dat"))
                .getCompound("data")
                .getLong("seed", inLevel);
    }

    /** A file that does not exist holds nothing. */
    private static CompoundBinaryTag readNbt(Path file) {
        if (!Files.exists(file)) return CompoundBinaryTag.empty();
        try {
            return BinaryTagIO.unlimitedReader().read(file, BinaryTagIO.Compression.GZIP);
        } catch (IOException e) {
            throw new UncheckedIOException(file + " cannot be read", e);
        }
    }

    private void delete(World world) {
        World main = main();
        if (main != null) main.loadAround(main.spawn());
        for (Player player : List.copyOf(world.instance().getPlayers())) {
            if (main == null) player.kick("The world was deleted");
            else if (player.isOnline())
                player.setInstance(main.instance(), main.spawn()).join();
        }
        MinecraftServer.getInstanceManager().unregisterInstance(world.instance());
        named.remove(world);
    }

    static JsonObject read(World world) {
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
