package lightkeeper.agent.bukkit;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Pacer;
import org.bukkit.Bukkit;
import org.bukkit.Keyed;
import org.bukkit.World;
import org.bukkit.entity.Player;

/** What the API of 1.12.2 has, where the modern one differs. */
final class ApiVersion {
    static final List<String> CAPABILITIES = List.of("vanilla", "text_input");

    private ApiVersion() {}

    /** Glowstone starts to tick before it opens its port. */
    static boolean isListening() {
        try {
            new Socket(InetAddress.getByName(Bukkit.getIp()), Bukkit.getPort()).close();
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    /** Null unless the server has been patched to sprint. */
    static Pacer.TickManager tickManager() {
        return PatchedTickManager.find();
    }

    /** Clients have no command tree to refresh. */
    static void refreshCommands(Player player) {}

    /** Null, which is no colour, for "#rrggbb": these clients have only the named ones. */
    @SuppressWarnings("deprecation") // Its successor is newer than 1.12.2.
    static net.md_5.bungee.api.ChatColor color(String color) {
        return color.startsWith("#") ? null : net.md_5.bungee.api.ChatColor.valueOf(color.toUpperCase(Locale.ROOT));
    }

    static int minHeight(World world) {
        return 0;
    }

    static void setRuleIfKnown(World world, String name, Object value) {
        if (world.isGameRule(name)) world.setGameRuleValue(name, value.toString());
    }

    /** Encodes a value of a captured event, or returns null for a type that it does not know. */
    static JsonElement encoded(Object value) {
        return value instanceof Keyed keyed ? Json.of(keyed.getKey()) : null;
    }
}
