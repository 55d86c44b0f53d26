package lightkeeper.agent.core;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The bots that the test process has announced, by name. Any thread may read it. */
public final class Roster {
    /** How a bot is to join, and what has been done to it since. */
    public static final class Bot {
        /** Has "name" and "vulnerable", and may have "world", "at" and "health". */
        public final Args spec;

        public final Map<String, Boolean> permissions = new ConcurrentHashMap<>();
        private Map<String, Boolean> outcomes = new HashMap<>();

        private Bot(Args spec) {
            this.spec = spec;
            spec.getStrings("permissions").forEach(node -> permissions.put(node, true));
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

    private final Map<String, Bot> bots = new ConcurrentHashMap<>();

    Roster(Agent agent) {
        agent.handle("bot.outcomes", args -> get(args.getString("name")).takeOutcomes());
    }

    public void expect(Args spec) {
        bots.put(spec.getString("name"), new Bot(spec));
    }

    /** Null for a player who is no bot of ours. */
    public Bot find(String name) {
        return bots.get(name);
    }

    public Bot get(String name) {
        Bot bot = find(name);
        if (bot == null) throw Refusal.offline(name);
        return bot;
    }

    public void forget(String name) {
        bots.remove(name);
    }

    /** Notes how the server's event for a player's action ended. The first of each kind counts. */
    public void record(String name, String kind, boolean cancelled) {
        Bot bot = find(name);
        if (bot != null) bot.record(kind, cancelled);
    }
}
