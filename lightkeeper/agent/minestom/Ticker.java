package lightkeeper.agent.minestom;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Barrier;
import lightkeeper.agent.core.Binding;
import net.minestom.server.MinecraftServer;
import net.minestom.server.ServerFlag;
import net.minestom.server.ServerProcess;
import net.minestom.server.entity.Player;
import net.minestom.server.network.player.PlayerSocketConnection;

/** Ticks the server in place of Minestom's own loop, so that it can sprint, and serves requests between ticks. */
final class Ticker implements Binding {
    final Agent agent = new Agent(this);
    Runnable beforeTick = () -> {};

    private final AtomicLong sprintEnd = new AtomicLong();
    private final Set<PlayerSocketConnection> connections = ConcurrentHashMap.newKeySet();

    void run() {
        ServerProcess process = MinecraftServer.process();
        long period = TimeUnit.SECONDS.toNanos(1) / ServerFlag.SERVER_TICKS_PER_SECOND;
        long due = System.nanoTime();
        while (process.isAlive()) {
            boolean sprinting = isSprinting();
            long start = System.nanoTime();
            if (agent.serve(sprinting ? 0 : due - start)) continue;
            start = System.nanoTime();
            try {
                beforeTick.run();
                process.ticker().tick(start);
            } catch (Throwable failure) {
                process.exception().handleException(failure);
            }
            agent.clock.advance();
            if (!isSprinting()) wakeWriters();
            due = sprinting || start - due > period ? start + period : due + period;
        }
    }

    /**
     * Asks from any thread for the tick that reads what a bot has just sent, as if the bot had sent it just before that
     * tick was due. Unless barriers sprint, the next tick follows a whole period later.
     */
    void requestTick() {
        long asked = agent.clock.now();
        agent.submit(() -> {
            // A tick that has passed meanwhile may have been the one.
            if (agent.clock.sprintsBarriers() || (agent.clock.sprintsWaits() && agent.clock.now() == asked)) sprint(1);
        });
    }

    /** The same for a marker. A join's tick has passed already, so its marker's tick is the one that lets it settle. */
    void requestTickFor(byte[] marker) {
        if (agent.clock.sprintsBarriers() || !new String(marker, StandardCharsets.US_ASCII).endsWith("join"))
            requestTick();
    }

    void track(PlayerSocketConnection connection) {
        connections.add(connection);
    }

    @Override
    public void sprint(int ticks) {
        sprintEnd.accumulateAndGet(agent.clock.now() + ticks, Math::max);
    }

    /**
     * A marker is handled in its player's tick, and one more tick runs what the action scheduled. A join's marker, like
     * a change by the agent, already comes before that tick.
     */
    @Override
    public CompletableFuture<?> settle(List<Barrier.Marker> markers) {
        boolean acted = markers.stream().anyMatch(marker -> !marker.kind().equals("join"));
        return agent.clock.after(acted ? 2 : 1, agent.clock.sprintsBarriers());
    }

    @Override
    public void echo(byte[] payload) {
        for (Player player : MinecraftServer.getConnectionManager().getOnlinePlayers()) {
            player.sendPluginMessage(Barrier.CHANNEL, payload);
        }
    }

    private boolean isSprinting() {
        return agent.clock.now() < sprintEnd.get();
    }

    /** Minestom's writer can miss the wake-up for a packet that is queued just as it goes to sleep. */
    void wakeWriters() {
        connections.removeIf(connection -> !connection.isOnline());
        for (PlayerSocketConnection connection : connections) LockSupport.unpark(connection.writeThread());
    }
}
