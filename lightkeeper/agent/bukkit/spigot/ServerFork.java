package lightkeeper.agent.bukkit;

import com.google.gson.JsonElement;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import lightkeeper.agent.core.Roster;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.bukkit.Bukkit;
import org.bukkit.entity.Player;
import org.bukkit.event.player.AsyncPlayerChatEvent;

/** What Spigot does in its own way. */
final class ServerFork {
    /** A chunk is not kept loaded after a player has left it. */
    static final int PLAYER_TICKET_TICKS = 0;

    /** Up to 1.21.8, commands and markers wait in one queue. */
    private static final Pattern ONE_QUEUE = Pattern.compile("1\\.21\\.[4-8]");

    private ServerFork() {}

    /** Spigot calls itself CraftBukkit. A fork goes by its own name. */
    static String kind() {
        return Bukkit.getName().equals("CraftBukkit")
                ? "spigot"
                : Bukkit.getName().toLowerCase(Locale.ROOT);
    }

    static String minecraftVersion() {
        return Bukkit.getBukkitVersion().split("-")[0];
    }

    static int catchUpTicks() {
        return ONE_QUEUE.matcher(minecraftVersion()).matches() ? 1 : 1 + sprintTaskDelay();
    }

    /** Short of time, as in a sprint, the game runs a task only once it is over three ticks old. */
    static int sprintTaskDelay() {
        return 4;
    }

    /** Tab completion needs no following, because it runs on the main thread in order with the marker. */
    static void listen(Listeners listeners, OffThreadWork offThread, Roster roster) {
        ((Logger) LogManager.getRootLogger()).addFilter(new SprintReportFilter());
        Consumer<Player> chatEnded = offThread.follow(OffThreadWork.CHAT);
        listeners.last(AsyncPlayerChatEvent.class, event -> {
            if (event.isAsynchronous()) chatEnded.accept(event.getPlayer());
        });
    }

    /** Spigot answers a mistyped command instead of throwing. */
    static boolean isSyntaxError(Throwable cause) {
        return false;
    }

    /** Its events hold only Bukkit's types. */
    static JsonElement encoded(Object value) {
        return null;
    }

    /** Drops the line that Spigot logs after each sprint, which would end up in a test's output. */
    private static final class SprintReportFilter extends AbstractFilter {
        @Override
        public Result filter(LogEvent event) {
            String text = event.getMessage().getFormattedMessage();
            return text != null && text.startsWith("Sprint completed with ") ? Result.DENY : Result.NEUTRAL;
        }
    }
}
