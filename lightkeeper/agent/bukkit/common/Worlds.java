package lightkeeper.agent.bukkit;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.ErrorLog;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Bukkit;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.WorldCreator;
import org.bukkit.WorldType;
import org.bukkit.entity.Player;
import org.bukkit.event.world.WorldLoadEvent;
import org.bukkit.util.Vector;

/** Creates still worlds, reads them and unloads them. Worlds that plugins make are left as they are. */
final class Worlds {
    private static final int NOON = 6000;
    private static final String STARTUP_VARIABLE = "LIGHTKEEPER_AGENT_WORLDS";

    /** Each under its name up to 1.21.10, and under its name since. */
    private static final Map<List<String>, Object> STILL_RULES = Map.of(
            List.of("doDaylightCycle", "advance_time"), false,
            List.of("doWeatherCycle", "advance_weather"), false,
            List.of("doMobSpawning", "spawn_mobs"), false,
            List.of("naturalRegeneration", "natural_health_regeneration"), false,
            List.of("announceAdvancements", "show_advancement_messages"), false,
            List.of("randomTickSpeed", "random_tick_speed"), 0,
            List.of("spawnRadius", "respawn_radius"), 0,
            List.of("spawnChunkRadius"), 0);

    /** What each world was made as. A server can only tell that of its overworlds. */
    private final Map<String, WorldType> types = new HashMap<>();

    Worlds(Agent agent, Listeners listeners) {
        listeners.first(WorldLoadEvent.class, event -> {
            World world = event.getWorld();
            // After a restart it is as the test left it.
            if (world == main()) still(world, world.getFullTime() == 0);
        });
        // No world can be created before the main one, and the plugins are enabled right after it has loaded.
        listeners.last(WorldLoadEvent.class, event -> {
            if (event.getWorld() == main()) loadStartupWorlds(agent);
        });
        agent.handle("world.names", args -> names());
        agent.handle("world.create", this::create);
        agent.handleVoid("world.delete", args -> delete(Bukkit.getWorld(args.getString("world"))));
        agent.handle("world.read", args -> read(get(args)));
        agent.handleVoid("world.set_time", args -> {
            World world = get(args);
            if (world.getEnvironment() != World.Environment.NORMAL)
                throw Refusal.invalid("the world '" + world.getName() + "' has no time of day");
            world.setTime(args.getLong("time"));
            if (world.getTime() != args.getLong("time"))
                throw Refusal.failed("a plugin refused to change the time in " + world.getName());
        });
        agent.handleVoid("world.set_weather", args -> {
            World world = get(args);
            setWeather(world, args.getString("weather"));
            if (!weather(world).equals(args.getString("weather")))
                throw Refusal.failed("a plugin refused to change the weather in " + world.getName());
        });
    }

    static World main() {
        return Bukkit.getWorlds().get(0);
    }

    /** The world that a request names. */
    static World get(Args args) {
        World world = Bukkit.getWorld(args.getString("world"));
        if (world == null)
            throw Refusal.invalid("there is no world '" + args.getString("world") + "'. The worlds are: "
                    + String.join(", ", names()));
        return world;
    }

    static Location location(World world, Args args, String name) {
        double[] axes = args.getDoubles(name);
        return new Location(world, axes[0], axes[1], axes[2]);
    }

    /** The middle of the spawn block, where a player stands. */
    static Location spawn(World world) {
        Location block = world.getSpawnLocation();
        return new Location(
                world,
                block.getBlockX() + 0.5,
                block.getBlockY(),
                block.getBlockZ() + 0.5,
                block.getYaw(),
                block.getPitch());
    }

    static JsonElement json(Vector point) {
        return Json.array(point.getX(), point.getY(), point.getZ());
    }

    private static List<String> names() {
        return Bukkit.getWorlds().stream().map(World::getName).toList();
    }

    /** The settings' worlds, and after a restart those that tests have created. */
    private void loadStartupWorlds(Agent agent) {
        String json = Objects.requireNonNullElse(System.getenv(STARTUP_VARIABLE), "{\"worlds\": []}");
        for (Args spec : new Args(STARTUP_VARIABLE, new Gson().fromJson(json, JsonObject.class)).getObjects("worlds")) {
            String name = spec.getString("world");
            try {
                if (Bukkit.getWorld(name) == null) create(spec);
            } catch (RuntimeException e) {
                agent.fail("the world '" + name + "' did not load:\n" + String.join("\n", ErrorLog.trace(e)));
            }
        }
    }

    private String create(Args args) {
        String name = args.getString("world");
        if (Bukkit.getWorld(name) != null) throw Refusal.invalid("the world '" + name + "' exists already");
        WorldCreator creator = new WorldCreator(name)
                .environment(args.getEnum("environment", World.Environment.class))
                .seed(args.getLong("seed"))
                .generateStructures(false);
        WorldType type = args.getEnum("world_type", WorldType.class);
        if (type == WorldType.FLAT) FlatGround.choose(creator);
        World world = creator.createWorld();
        if (world == null) throw Refusal.failed("the server could not load the world '" + name + "'");
        types.put(name, type);
        still(world, args.getBoolean("is_new"));
        return world.getWorldFolder().toPath().toAbsolutePath().normalize().toString();
    }

    private void still(World world, boolean isNew) {
        STILL_RULES.forEach((names, value) -> names.forEach(name -> ApiVersion.setRuleIfKnown(world, name, value)));
        if (!isNew) return;
        if (world.getEnvironment() == World.Environment.NORMAL) world.setTime(NOON);
        setWeather(world, "clear");
        if (type(world) == WorldType.FLAT) world.setSpawnLocation(0, ApiVersion.minHeight(world) + FlatGround.DEPTH, 0);
    }

    private void delete(World world) {
        if (world == null) return;
        for (Player player : world.getPlayers()) {
            if (player.isDead()) player.spigot().respawn();
            if (player.getWorld() == world) player.teleport(spawn(main()));
        }
        if (!Bukkit.unloadWorld(world, false))
            throw Refusal.failed("the server or a plugin refused to unload the world '" + world.getName() + "'");
        types.remove(world.getName());
    }

    @SuppressWarnings("deprecation") // It has no successor.
    private WorldType type(World world) {
        return types.containsKey(world.getName()) ? types.get(world.getName()) : world.getWorldType();
    }

    private static String weather(World world) {
        return !world.hasStorm() ? "clear" : world.isThundering() ? "thunder" : "rain";
    }

    private static void setWeather(World world, String weather) {
        world.setStorm(!weather.equals("clear"));
        world.setThundering(weather.equals("thunder"));
    }

    private JsonObject read(World world) {
        World.Environment environment = world.getEnvironment();
        return Json.object(
                "world_type", type(world) == WorldType.FLAT ? "flat" : "normal",
                "environment",
                        environment == World.Environment.NETHER || environment == World.Environment.THE_END
                                ? environment
                                : "normal",
                "seed", world.getSeed(),
                "spawn", json(spawn(world).toVector()),
                "time", world.getTime(),
                "weather", weather(world));
    }
}
