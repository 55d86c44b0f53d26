package lightkeeper.agent.minestom;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.stream.Stream;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import net.kyori.adventure.text.Component;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.metadata.LivingEntityMeta;
import net.minestom.server.entity.metadata.display.AbstractDisplayMeta;
import net.minestom.server.entity.metadata.display.BlockDisplayMeta;
import net.minestom.server.entity.metadata.display.ItemDisplayMeta;
import net.minestom.server.entity.metadata.display.TextDisplayMeta;
import net.minestom.server.entity.metadata.item.ItemEntityMeta;
import net.minestom.server.instance.Instance;

/** Spawns, finds and describes entities. */
final class Entities {
    private Entities() {}

    static void serve(Agent agent, Worlds worlds) {
        agent.handle("entity.spawn", args -> describe(spawn(worlds.get(args).instance(), args), agent.clock.now()));
        agent.handle("entity.count", args -> select(worlds, args).count());
        agent.handle(
                "entity.list",
                args -> select(worlds, args)
                        .map(entity -> describe(entity, agent.clock.now()))
                        .toList());
    }

    static Point low(Entity entity) {
        return entity.getPosition().add(entity.getBoundingBox().relativeStart());
    }

    static Point high(Entity entity) {
        return entity.getPosition().add(entity.getBoundingBox().relativeEnd());
    }

    private static EntityType type(Args args) {
        EntityType type = EntityType.fromKey(args.getString("type"));
        if (type == null)
            throw Refusal.invalid(
                    "'" + args.getString("type") + "' is not an entity type. Expected a key such as minecraft:pig.");
        return type;
    }

    private static Entity spawn(Instance instance, Args args) {
        EntityType type = type(args);
        if (type == EntityType.PLAYER) throw Refusal.invalid("a player cannot be spawned. Use bots.join().");
        Entity entity = new Entity(type);
        if (entity.getEntityMeta() instanceof LivingEntityMeta) {
            entity.remove();
            LivingEntity living = new LivingEntity(type);
            living.heal();
            entity = living;
        }
        if (args.has("name")) entity.set(DataComponents.CUSTOM_NAME, Component.text(args.getString("name")));
        entity.setNoGravity(true);
        instance.loadChunk(World.point(args, "at")).join();
        entity.setInstance(instance, World.point(args, "at")).join();
        return entity;
    }

    private static Stream<Entity> select(Worlds worlds, Args args) {
        Stream<Entity> entities = worlds.get(args).instance().getEntities().stream();
        if (args.has("type")) {
            EntityType type = type(args);
            entities = entities.filter(entity -> entity.getEntityType() == type);
        }
        if (args.has("name")) {
            String name = args.getString("name");
            entities = entities.filter(
                    entity -> name.equals(entity instanceof Player player ? player.getUsername() : name(entity)));
        }
        if (!args.has("low")) return entities;
        Point low = World.point(args, "low");
        Point high = World.point(args, "high");
        return entities.filter(entity -> {
            Point start = low(entity);
            Point end = high(entity);
            return overlaps(start.x(), end.x(), low.x(), high.x())
                    && overlaps(start.y(), end.y(), low.y(), high.y())
                    && overlaps(start.z(), end.z(), low.z(), high.z());
        });
    }

    /** A hitbox that only touches the box is outside it, but one with no size is inside the block that holds it. */
    private static boolean overlaps(double start, double end, double low, double high) {
        return start < high && (end > low || start >= low);
    }

    private static String name(Entity entity) {
        Component name = entity.get(DataComponents.CUSTOM_NAME);
        return name == null ? null : ValueEncoders.plain(name);
    }

    private static JsonObject describe(Entity entity, long tick) {
        JsonObject equipment = new JsonObject();
        JsonObject json = Json.object(
                "uuid", entity.getUuid(),
                "type_key", entity.getEntityType().name(),
                "position", World.json(entity.getPosition()),
                "tick", tick,
                "custom_name", name(entity),
                "data", Items.data(entity.tagHandler().asCompound()),
                "equipment", equipment);
        if (entity instanceof LivingEntity living) {
            json.addProperty("health", living.getHealth());
            for (EquipmentSlot slot : EquipmentSlot.values()) {
                boolean worn = (slot.isHand() || slot.isArmor())
                        && !living.getEquipment(slot).isAir();
                if (worn)
                    equipment.add(
                            slot.nbtName().replace("hand", "_hand"), Items.describe(living.getEquipment(slot), -1));
            }
        }
        if (entity.getEntityMeta() instanceof AbstractDisplayMeta display) {
            json.add(
                    "transform",
                    Json.object(
                            "translation", World.json(display.getTranslation()),
                            "scale", World.json(display.getScale()),
                            "left_rotation", rotation(display.getLeftRotation()),
                            "right_rotation", rotation(display.getRightRotation())));
        }
        switch (entity.getEntityMeta()) {
            case TextDisplayMeta text -> json.add("display_text", Texts.of(text.getText()));
            case BlockDisplayMeta block -> json.addProperty("display_block", Blocks.spec(block.getBlockStateId()));
            case ItemDisplayMeta item -> json.add("item", Items.describe(item.getItemStack(), -1));
            case ItemEntityMeta item -> json.add("item", Items.describe(item.getItem(), -1));
            default -> {}
        }
        return json;
    }

    private static JsonElement rotation(float[] quaternion) {
        return Json.array(quaternion[0], quaternion[1], quaternion[2], quaternion[3]);
    }
}
