package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Reports each change of a bot's inventory or open menu, for the trace of a test. A report is pushed, and not kept
 * here, so that the trace is whole after a crash too.
 */
final class SlotWatcher {
    private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(40);

    private final Agent agent;
    private final Map<Roster.Bot, JsonObject> reported = new HashMap<>();
    private int limit;
    private long lastLook = System.nanoTime();

    SlotWatcher(Agent agent) {
        this.agent = agent;
    }

    /** Watches the first {@code count} bots, in the order of their joining. */
    void watch(int count) {
        limit = count;
    }

    /** Looks in each tick of real time, but in few of a sprint's. */
    void lookIfDue() {
        if (System.nanoTime() - lastLook >= INTERVAL) look();
    }

    /** Call on the main thread. */
    void look() {
        lastLook = System.nanoTime();
        List<Roster.Bot> bots = agent.roster.first(limit);
        reported.keySet().retainAll(bots);
        for (Roster.Bot bot : bots) {
            JsonObject slots = read(bot.name());
            if (slots != null && !slots.equals(reported.put(bot, slots))) {
                long micros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
                agent.push("slots", Json.object("name", bot.name(), "slots", slots, "micros", micros));
            }
        }
    }

    /** Null for a bot that is not in the world, or whose items cannot be read. A test's own read reports that. */
    private JsonObject read(String name) {
        JsonObject request = Json.object("name", name, "own_screen", false);
        try {
            return Json.object(
                    "inventory", agent.answer("bot.inventory", request), "menu", agent.answer("bot.menu", request));
        } catch (RuntimeException e) {
            return null;
        }
    }
}
