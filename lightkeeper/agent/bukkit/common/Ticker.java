package lightkeeper.agent.bukkit;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Barrier;
import lightkeeper.agent.core.Binding;
import org.bukkit.Bukkit;
import org.bukkit.entity.Player;
import org.bukkit.plugin.Plugin;

/** Runs the agent in the server's scheduler, and decides when the server has settled. */
final class Ticker implements Binding {
    /** One run for the plugins' next-tick tasks, and one more because the rest of that tick sends their changes. */
    private static final int SETTLING_TICKS = 2;
    /** A test's reads come one after another. Waiting a moment for the next spares it a whole tick. */
    private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(4);

    private static final long TICK_BUDGET_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

    final Agent agent;

    private final Plugin plugin;
    private final OffThreadWork offThread = new OffThreadWork();
    private long sprintEnd;
    private long settleEnd;

    Ticker(Plugin plugin) {
        this.plugin = plugin;
        agent = new Agent(this);
    }

    void start(Listeners listeners) {
        ServerFork.listen(listeners, offThread, agent.roster);
        Bukkit.getMessenger().registerOutgoingPluginChannel(plugin, Barrier.CHANNEL);
        Bukkit.getMessenger()
                .registerIncomingPluginChannel(
                        plugin,
                        Barrier.CHANNEL,
                        (channel, player, payload) -> agent.barrier.receive(player.getName(), payload));
        Bukkit.getScheduler().runTaskTimer(plugin, this::tick, 1, 1);
    }

    private void tick() {
        agent.clock.advance();
        long deadline = System.nanoTime() + TICK_BUDGET_NANOS;
        long timeout = 0;
        while (agent.serve(timeout) && System.nanoTime() - deadline < 0) {
            timeout = agent.clock.now() < Math.max(sprintEnd, settleEnd) ? 0 : LINGER_NANOS;
        }
    }

    @Override
    public void sprint(int ticks) {
        // A new sprint replaces the one under way, so a shorter one must not.
        if (agent.clock.now() + ticks <= sprintEnd) return;
        if (ApiVersion.sprint(ticks)) sprintEnd = agent.clock.now() + ticks;
    }

    @Override
    public CompletableFuture<?> settle(List<Barrier.Marker> markers) {
        if (markers.isEmpty()) return pass(SETTLING_TICKS, agent.clock.sprintsBarriers());
        // A marker can overtake a command, because from 1.21.9 the two wait in different queues.
        int ticks = ServerFork.catchUpTicks() + SETTLING_TICKS;
        List<Barrier.Marker> awaited =
                markers.stream().filter(offThread::precedes).toList();
        CompletableFuture<?> settled = awaited.isEmpty()
                ? pass(ticks, agent.clock.sprintsBarriers())
                // The other thread still has to deliver after its event, which a sprint would outrun.
                : agent.clock.until(offThread.ended(awaited)).thenCompose(ended -> pass(ticks, false));
        return settled.thenRun(() -> markers.forEach(offThread::forget));
    }

    private CompletableFuture<?> pass(int ticks, boolean sprinting) {
        settleEnd = Math.max(settleEnd, agent.clock.now() + ticks);
        return agent.clock.after(ticks, sprinting);
    }

    @Override
    public void echo(byte[] payload) {
        for (Player player : Bukkit.getOnlinePlayers()) player.sendPluginMessage(plugin, Barrier.CHANNEL, payload);
    }
}
