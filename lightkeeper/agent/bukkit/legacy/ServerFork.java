package lightkeeper.agent.bukkit;

import com.destroystokyo.paper.profile.PlayerProfile;
import com.google.gson.JsonElement;
import java.util.Locale;
import lightkeeper.agent.core.Roster;
import lightkeeper.agent.core.ValueEncoder;
import org.bukkit.Bukkit;

/** What Glowstone does in its own way. */
final class ServerFork {
    /** A chunk is not kept loaded after a player has left it. */
    static final int PLAYER_TICKET_TICKS = 0;

    private ServerFork() {}

    static String kind() {
        return Bukkit.getName().toLowerCase(Locale.ROOT);
    }

    static String minecraftVersion() {
        return "1.12.2";
    }

    /** A command becomes a task, which waits for the scheduler. */
    static int catchUpTicks() {
        return 1;
    }

    /** Its tasks are those of Bukkit's scheduler, which a sprint does not put off. */
    static int sprintTaskDelay() {
        return 0;
    }

    /** Nothing needs following: chat is handled as it is read, and tab completion in order with the marker. */
    static void listen(Listeners listeners, OffThreadWork offThread, Roster roster) {}

    /** Glowstone answers a mistyped command instead of throwing. */
    static boolean isSyntaxError(Throwable cause) {
        return false;
    }

    /** Encodes a captured event's value, or returns null for an unknown type. A profile's getters would ask Mojang. */
    static JsonElement encoded(Object value) {
        return value instanceof PlayerProfile profile ? ValueEncoder.reference(profile, profile.getId()) : null;
    }
}
