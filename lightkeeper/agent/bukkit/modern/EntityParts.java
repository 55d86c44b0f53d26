package lightkeeper.agent.bukkit;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Objects;
import lightkeeper.agent.core.Json;
import org.bukkit.Location;
import org.bukkit.attribute.Attribute;
import org.bukkit.entity.BlockDisplay;
import org.bukkit.entity.Display;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.ItemDisplay;
import org.bukkit.entity.Player;
import org.bukkit.entity.TextDisplay;
import org.bukkit.util.Transformation;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The parts of an entity that 1.12.2 keeps in another way, or not at all. */
final class EntityParts {
    private EntityParts() {}

    @SuppressWarnings("deprecation") // Spigot's successor to getKey() is not on Paper.
    static String key(EntityType type) {
        return type == EntityType.UNKNOWN ? "minecraft:unknown" : type.getKey().toString();
    }

    /** Without the game's random choices, which make some mobs babies or give them equipment, a rider or a mount. */
    static Entity spawn(Location at, EntityType type) {
        return at.getWorld().spawnEntity(at, type, false);
    }

    static double blockRange(Player player) {
        return player.getAttribute(Attribute.BLOCK_INTERACTION_RANGE).getValue();
    }

    static double entityRange(Player player) {
        return player.getAttribute(Attribute.ENTITY_INTERACTION_RANGE).getValue();
    }

    /** Adds what a display entity shows. */
    @SuppressWarnings("deprecation") // Only Paper has the text as a component.
    static void describeDisplay(Entity entity, JsonObject json) {
        if (!(entity instanceof Display display)) return;
        Transformation transform = display.getTransformation();
        json.add(
                "transform",
                Json.object(
                        "translation", json(transform.getTranslation()),
                        "scale", json(transform.getScale()),
                        "left_rotation", json(transform.getLeftRotation()),
                        "right_rotation", json(transform.getRightRotation())));
        if (display instanceof TextDisplay text) json.addProperty("display_text", Objects.toString(text.getText(), ""));
        if (display instanceof BlockDisplay block)
            json.addProperty("display_block", block.getBlock().getAsString());
        if (display instanceof ItemDisplay item) json.add("item", Items.describe(item.getItemStack(), -1));
    }

    private static JsonElement json(Vector3f vector) {
        return Json.array(vector.x, vector.y, vector.z);
    }

    private static JsonElement json(Quaternionf rotation) {
        return Json.array(rotation.x, rotation.y, rotation.z, rotation.w);
    }
}
