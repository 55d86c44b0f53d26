package lightkeeper.agent.bukkit;

import com.google.gson.JsonElement;
import java.util.List;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Pacer;
import org.bukkit.Bukkit;
import org.bukkit.GameRule;
import org.bukkit.Keyed;
import org.bukkit.World;
import org.bukkit.block.data.BlockData;
import org.bukkit.entity.Player;

/** What the API has from 1.21.4 on, where that of 1.12.2 differs. */
final class ApiVersion {
    static final List<String> CAPABILITIES =
            List.of("vanilla", "trading", "block_states", "display_entities", "custom_data", "text_input");

    private ApiVersion() {}

    /** The port opens before the first tick. */
    static boolean isListening() {
        return true;
    }

    static Pacer.TickManager tickManager() {
        return new Pacer.TickManager() {
            @Override
            public void sprint(int ticks) {
                Bukkit.getServerTickManager().requestGameToSprint(ticks);
            }

            @Override
            public boolean isSprinting() {
                return Bukkit.getServerTickManager().isSprinting();
            }

            @Override
            public void stopSprint() {
                Bukkit.getServerTickManager().stopSprinting();
            }
        };
    }

    static void refreshCommands(Player player) {
        player.updateCommands();
    }

    /** {@code color} is a name, or "#rrggbb". */
    @SuppressWarnings("deprecation") // Only Paper has its successor.
    static net.md_5.bungee.api.ChatColor color(String color) {
        return net.md_5.bungee.api.ChatColor.of(color);
    }

    static int minHeight(World world) {
        return world.getMinHeight();
    }

    /** By name, because 1.21.11 renamed the rules, and Paper and Spigot put the new constants in different classes. */
    @SuppressWarnings({"deprecation", "removal", "unchecked"})
    static void setRuleIfKnown(World world, String name, Object value) {
        GameRule<?> rule = GameRule.getByName(name);
        if (rule != null) world.setGameRule((GameRule<Object>) rule, value);
    }

    /** Encodes a value of a captured event, or returns null for a type that it does not know. */
    @SuppressWarnings("deprecation") // Spigot's successor to getKey() is not on Paper.
    static JsonElement encoded(Object value) {
        if (value instanceof BlockData block) return Json.of(block.getAsString());
        return value instanceof Keyed keyed ? Json.of(keyed.getKey()) : null;
    }
}
