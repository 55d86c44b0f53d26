package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.ChatColor;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.Item;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Player;
import org.bukkit.event.entity.EntityCombustEvent;
import org.bukkit.inventory.EntityEquipment;
import org.bukkit.util.Vector;

/** Spawns, finds and describes entities. */
final class Entities {
    private final Set<UUID> spawned = ConcurrentHashMap.newKeySet();
    private final ChunkHolds holds;

    Entities(Agent agent, Listeners listeners, ChunkHolds holds) {
        this.holds = holds;
        listeners.first(EntityCombustEvent.class, event -> {
            // It is always noon, so a test's zombie would burn. Fire from a block or an entity has a subclass.
            if (event.getClass() == EntityCombustEvent.class
                    && spawned.contains(event.getEntity().getUniqueId())) event.setCancelled(true);
        });
        agent.handle("entity.spawn", args -> describe(spawn(args), agent.clock.now()));
        agent.handle("entity.count", args -> select(args).count());
        agent.handle(
                "entity.list",
                args -> select(args)
                        .map(entity -> describe(entity, agent.clock.now()))
                        .toList());
    }

    static Vector low(Entity entity) {
        return entity.getLocation().toVector().subtract(new Vector(entity.getWidth() / 2, 0, entity.getWidth() / 2));
    }

    static Vector high(Entity entity) {
        return entity.getLocation()
                .toVector()
                .add(new Vector(entity.getWidth() / 2, entity.getHeight(), entity.getWidth() / 2));
    }

    private static EntityType type(Args args) {
        String key = args.getString("type");
        return Arrays.stream(EntityType.values())
                .filter(type ->
                        type != EntityType.UNKNOWN && EntityParts.key(type).equals(key))
                .findFirst()
                .orElseThrow(() ->
                        Refusal.invalid("'" + key + "' is not an entity type. Expected a key such as minecraft:pig."));
    }

    /** The entity stays where it is put, in a chunk that stays loaded. */
    @SuppressWarnings("deprecation") // Only Paper has names as components.
    private Entity spawn(Args args) {
        EntityType type = type(args);
        if (type == EntityType.PLAYER) throw Refusal.invalid("a player cannot be spawned. Use bots.join().");
        Location at = Worlds.location(Worlds.get(args), args, "at");
        holds.hold(at.getChunk());
        Entity entity;
        try {
            entity = EntityParts.spawn(at, type);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(args.getString("type") + " cannot be spawned there: " + e.getMessage());
        }
        if (entity == null || entity.isDead())
            throw Refusal.failed("a plugin refused to let " + args.getString("type") + " spawn");
        spawned.add(entity.getUniqueId());
        entity.setGravity(false);
        if (args.has("name")) entity.setCustomName(args.getString("name"));
        if (entity instanceof LivingEntity living) {
            living.setAI(false);
            living.setRemoveWhenFarAway(false);
        }
        return entity;
    }

    private static Stream<Entity> select(Args args) {
        World world = Worlds.get(args);
        Stream<Entity> entities = world.getEntities().stream();
        if (args.has("type")) {
            EntityType type = type(args);
            entities = entities.filter(entity -> entity.getType() == type);
        }
        if (args.has("name")) {
            String name = args.getString("name");
            entities = entities.filter(
                    entity -> name.equals(entity instanceof Player player ? player.getName() : name(entity)));
        }
        if (!args.has("low")) return entities;
        Location low = Worlds.location(world, args, "low");
        Location high = Worlds.location(world, args, "high");
        return entities.filter(entity -> {
            Vector start = low(entity);
            Vector end = high(entity);
            return overlaps(start.getX(), end.getX(), low.getX(), high.getX())
                    && overlaps(start.getY(), end.getY(), low.getY(), high.getY())
                    && overlaps(start.getZ(), end.getZ(), low.getZ(), high.getZ());
        });
    }

    /** A hitbox that only touches the box is outside it, but one with no size is inside the block that holds it. */
    private static boolean overlaps(double start, double end, double low, double high) {
        return start < high && (end > low || start >= low);
    }

    @SuppressWarnings("deprecation") // Only Paper has names as components.
    private static String name(Entity entity) {
        String name = entity.getCustomName();
        return name == null || name.isEmpty() ? null : ChatColor.stripColor(name);
    }

    private static JsonObject describe(Entity entity, long tick) {
        JsonObject json = Json.object(
                "uuid", entity.getUniqueId(),
                "type_key", EntityParts.key(entity.getType()),
                "position", Worlds.json(entity.getLocation().toVector()),
                "tick", tick,
                "custom_name", name(entity),
                "data", CustomData.read(entity),
                "equipment", equipment(entity instanceof LivingEntity living ? living.getEquipment() : null));
        if (entity instanceof LivingEntity living) json.addProperty("health", living.getHealth());
        if (entity instanceof Item item) json.add("item", Items.describe(item.getItemStack(), -1));
        EntityParts.describeDisplay(entity, json);
        return json;
    }

    private static JsonObject equipment(EntityEquipment worn) {
        if (worn == null) return new JsonObject();
        JsonObject slots = Json.object(
                "main_hand", Items.describe(worn.getItemInMainHand(), -1),
                "off_hand", Items.describe(worn.getItemInOffHand(), -1),
                "feet", Items.describe(worn.getBoots(), -1),
                "legs", Items.describe(worn.getLeggings(), -1),
                "chest", Items.describe(worn.getChestplate(), -1),
                "head", Items.describe(worn.getHelmet(), -1));
        slots.entrySet().removeIf(slot -> slot.getValue().isJsonNull());
        return slots;
    }
}
