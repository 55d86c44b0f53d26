package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.Locale;
import java.util.Objects;
import org.bukkit.GameMode;
import org.bukkit.Location;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.Player;

/** The parts of an entity that 1.12.2 keeps in another way, or not at all. */
final class EntityParts {
    private EntityParts() {}

    /** The key that 1.12.2 has for it, which for a few types is not today's. */
    @SuppressWarnings("deprecation")
    static String key(EntityType type) {
        return "minecraft:"
                + Objects.requireNonNullElse(type.getName(), type.name()).toLowerCase(Locale.ROOT);
    }

    static Entity spawn(Location at, EntityType type) {
        return at.getWorld().spawnEntity(at, type);
    }

    static double blockRange(Player player) {
        return player.getGameMode() == GameMode.CREATIVE ? 5 : 4.5;
    }

    static double entityRange(Player player) {
        return player.getGameMode() == GameMode.CREATIVE ? 5 : 3;
    }

    /** There are no display entities. */
    static void describeDisplay(Entity entity, JsonObject json) {}
}
