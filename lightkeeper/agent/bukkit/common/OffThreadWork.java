package lightkeeper.agent.bukkit;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import lightkeeper.agent.core.Barrier;
import org.bukkit.Bukkit;
import org.bukkit.entity.Player;

/**
 * Follows chat and tab completion, which a server may still be handling on another thread when their marker arrives.
 */
final class OffThreadWork {
    static final String CHAT = "chat";
    static final String TAB = "tab";

    /** A plugin that intercepts packets can swallow a message before any event, so the wait needs an end. */
    private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Set<String> followed = new HashSet<>();
    private final Set<Barrier.Marker> ended = ConcurrentHashMap.newKeySet();

    /** Returns what a listener calls, on any thread, when a player's work of this kind has reached its last event. */
    Consumer<Player> follow(String kind) {
        followed.add(kind);
        return player -> ended.add(new Barrier.Marker(player.getName(), kind));
    }

    /** Whether such work comes before this marker. What is said in a conversation fires no chat event. */
    boolean precedes(Barrier.Marker marker) {
        Player player = Bukkit.getPlayerExact(marker.bot());
        return followed.contains(marker.kind())
                && player != null
                && !(marker.kind().equals(CHAT) && player.isConversing());
    }

    BooleanSupplier ended(List<Barrier.Marker> markers) {
        long deadline = System.nanoTime() + TIMEOUT_NANOS;
        return () -> System.nanoTime() - deadline > 0
                || markers.stream()
                        .allMatch(marker -> ended.contains(marker) || Bukkit.getPlayerExact(marker.bot()) == null);
    }

    /** Drops all that was noted of the marker's bot, so that it cannot end a later wait. */
    void forget(Barrier.Marker marker) {
        ended.removeIf(noted -> noted.bot().equals(marker.bot()));
    }
}
