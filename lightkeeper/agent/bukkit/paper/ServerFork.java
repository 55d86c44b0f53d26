package lightkeeper.agent.bukkit;

import com.destroystokyo.paper.event.brigadier.AsyncPlayerSendSuggestionsEvent;
import com.destroystokyo.paper.event.server.AsyncTabCompleteEvent;
import com.google.gson.JsonElement;
import com.mojang.brigadier.exceptions.CommandSyntaxException;
import io.papermc.paper.event.player.AsyncChatEvent;
import io.papermc.paper.event.player.PrePlayerAttackEntityEvent;
import java.util.Locale;
import java.util.function.Consumer;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Roster;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import org.bukkit.Bukkit;
import org.bukkit.entity.Player;

/** What Paper does in its own way. */
final class ServerFork {
    /** How long a chunk stays loaded after a player has left it: the default of delay-chunk-unloads-by. */
    static final int PLAYER_TICKET_TICKS = 200;

    private ServerFork() {}

    /** A fork goes by its own name. */
    static String kind() {
        return Bukkit.getName().toLowerCase(Locale.ROOT);
    }

    static String minecraftVersion() {
        return Bukkit.getMinecraftVersion();
    }

    /**
     * Up to 1.21.8, commands and markers wait in one queue. Later a command can fall behind, in a sprint and while the
     * server catches up after a slow tick.
     */
    static int catchUpTicks() {
        return hasOneQueue() ? 1 : 1 + sprintTaskDelay();
    }

    /** A tick with no time to spare runs only the tasks of this age. From 26.1, it runs all from before it. */
    static int sprintTaskDelay() {
        if (hasOneQueue()) return 4;
        return minecraftVersion().startsWith("1.21.") ? 2 : 0;
    }

    private static boolean hasOneQueue() {
        return minecraftVersion().matches("1\\.21\\.[4-8]");
    }

    static void listen(Listeners listeners, OffThreadWork offThread, Roster roster) {
        PaperAsyncTask.followAll();

        Consumer<Player> chatEnded = offThread.follow(OffThreadWork.CHAT);
        listeners.last(AsyncChatEvent.class, event -> {
            if (event.isAsynchronous()) chatEnded.accept(event.getPlayer());
        });

        // Paper sends nothing when it has no suggestions, so only these events tell that it has finished.
        Consumer<Player> tabEnded = offThread.follow(OffThreadWork.TAB);
        listeners.last(AsyncPlayerSendSuggestionsEvent.class, event -> tabEnded.accept(event.getPlayer()));
        listeners.last(AsyncTabCompleteEvent.class, event -> {
            boolean endsHere = event.isCancelled()
                    || event.isHandled() && event.completions().isEmpty();
            if (endsHere && event.getSender() instanceof Player player) tabEnded.accept(player);
        });

        // Cancelled here, an attack fires no damage event.
        listeners.last(PrePlayerAttackEntityEvent.class, event -> {
            if (event.willAttack() && event.isCancelled())
                roster.record(event.getPlayer().getName(), "attack", true);
        });
    }

    /** Whether a command threw this only because it was mistyped. */
    static boolean isSyntaxError(Throwable cause) {
        return cause instanceof CommandSyntaxException;
    }

    /** Encodes a captured event's value, or returns null for an unknown type. */
    static JsonElement encoded(Object value) {
        return value instanceof Component text
                ? Json.of(PlainTextComponentSerializer.plainText().serialize(text))
                : null;
    }
}
