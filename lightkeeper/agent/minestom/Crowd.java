package lightkeeper.agent.minestom;

import java.util.Collection;
import net.minestom.server.ServerFlag;
import net.minestom.server.entity.Player;

/**
 * Minestom repeats each player's position to every other once a second, even if it has not changed. For 1,000 bots that
 * is two million packets a second, so in a crowd the repeats come less often. A move is still sent at once.
 */
final class Crowd {
    private static final int SIZE_FOR_USUAL_INTERVAL = 100;

    private volatile long interval = ServerFlag.ENTITY_SYNCHRONIZATION_TICKS;

    /** Keeps the repeats at the rate of 100 bots. An interval that a plugin has set stays. */
    void resize(Collection<Player> bots, int size) {
        double ratio = Math.max(1, (double) size / SIZE_FOR_USUAL_INTERVAL);
        long earlier = interval;
        interval = Math.round(ServerFlag.ENTITY_SYNCHRONIZATION_TICKS * ratio * ratio);
        if (interval == earlier) return;
        for (Player bot : bots) {
            if (bot.getSynchronizationTicks() == earlier) bot.setSynchronizationTicks(interval);
        }
    }

    void add(Player bot) {
        if (bot.getSynchronizationTicks() == ServerFlag.ENTITY_SYNCHRONIZATION_TICKS)
            bot.setSynchronizationTicks(interval);
    }
}
