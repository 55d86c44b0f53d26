package lightkeeper.agent.core;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The bots that the test process has announced, by name. Any thread may read it. */
public final class Roster {
    /** How a bot is to join, and what has been done to it since. */
    public static final class Bot {
        /** Has "name", "login", "op" and "vulnerable", and may have "world", "at" and "health". */
        public final Args spec;

        public final Map<String, Boolean> permissions = new ConcurrentHashMap<>();
        private Map<String, Boolean> outcomes = new HashMap<>();

        private Bot(Args spec) {
            this.spec = spec;
            spec.getStrings("permissions").forEach(node -> permissions.put(node, true));
        }

        /** What requests call it. Two bots may have one login, and never one name. */
        public String name() {
            return spec.getString("name");
        }

        private synchronized void record(String kind, boolean cancelled) {
            outcomes.putIfAbsent(kind, cancelled);
        }

        private synchronized Map<String, Boolean> takeOutcomes() {
            Map<String, Boolean> taken = outcomes;
            outcomes = new HashMap<>();
            return taken;
        }
    }

    private final Map<String, Bot> bots = Collections.synchronizedMap(new LinkedHashMap<>());

    private final Map<String, Bot> arriving = new ConcurrentHashMap<>();
    private final Map<Object, Bot> admitted = new ConcurrentHashMap<>();

    Roster(Agent agent) {
        agent.handle("bot.outcomes", args -> get(args.getString("name")).takeOutcomes());
    }

    public void expect(Args spec) {
        Bot bot = new Bot(spec);
        forget(bot.name());
        bots.put(bot.name(), bot);
        arriving.put(spec.getString("login"), bot);
    }

    /** The bot that was announced under this login and has not been admitted yet, or null. */
    public Bot arriving(String login) {
        return arriving.get(login);
    }

    /** Whether a bot has been announced, and is neither admitted nor forgotten. */
    public boolean hasArrivals() {
        return !arriving.isEmpty();
    }

    /**
     * Notes that the bot which is arriving under {@code login} is {@code player}, and returns it. Null if there is none.
     *
     * @param player whatever tells this player from the others online: its object, or its name where those are unique
     */
    public Bot admit(String login, Object player) {
        Bot bot = arriving.remove(login);
        if (bot != null) admitted.put(player, bot);
        return bot;
    }

    /** The bot that was admitted as {@code player}. Null for a player who is no bot of ours. */
    public Bot of(Object player) {
        return admitted.get(player);
    }

    public Bot get(String name) {
        Bot bot = bots.get(name);
        if (bot == null) throw Refusal.offline(name);
        return bot;
    }

    /** Up to {@code count} bots, those that were announced first. */
    List<Bot> first(int count) {
        synchronized (bots) {
            return bots.values().stream().limit(count).toList();
        }
    }

    public void forget(String name) {
        Bot bot = bots.remove(name);
        if (bot == null) return;
        arriving.values().remove(bot);
        admitted.values().remove(bot);
    }

    /** Notes how the server's event for a player's action ended. The first of each kind counts. */
    public void record(Object player, String kind, boolean cancelled) {
        Bot bot = of(player);
        if (bot != null) bot.record(kind, cancelled);
    }
}
