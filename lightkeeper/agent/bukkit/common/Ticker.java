package lightkeeper.agent.bukkit;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Barrier;
import lightkeeper.agent.core.Binding;
import lightkeeper.agent.core.Pacer;
import lightkeeper.agent.core.RequestPump;
import org.bukkit.Bukkit;
import org.bukkit.entity.Player;
import org.bukkit.plugin.Plugin;

/** Runs the agent in the server's scheduler, and decides when the server has settled. */
final class Ticker implements Binding {
    /** One run for the plugins' next-tick tasks, and one more because the rest of that tick sends their changes. */
    private static final int SETTLING_TICKS = 2;

    final Agent agent;
    final Pacer pacer;
    final boolean canSprint;

    private final Plugin plugin;
    private final OffThreadWork offThread = new OffThreadWork();

    Ticker(Plugin plugin) {
        this.plugin = plugin;
        agent = new Agent(this);
        Pacer.TickManager manager = ApiVersion.tickManager();
        canSprint = manager != null;
        pacer = new Pacer(
                agent, new RequestPump(agent, taskQueue(), Ticker::isInApiCall), manager, ServerFork.sprintTaskDelay());
    }

    /** The game's own server object runs tasks between ticks. No API gives it, so this is null if a fork hides it. */
    private static Executor taskQueue() {
        try {
            Object game = Bukkit.getServer().getClass().getMethod("getServer").invoke(Bukkit.getServer());
            return game instanceof Executor queue ? queue : null;
        } catch (ReflectiveOperationException hidden) {
            return null;
        }
    }

    /** The game also runs its tasks while it loads a world for a plugin, which has not yet set that world up. */
    private static boolean isInApiCall() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith("org.bukkit.")));
    }

    void start(Listeners listeners) {
        ServerFork.listen(listeners, offThread, agent.roster);
        Bukkit.getMessenger().registerOutgoingPluginChannel(plugin, Barrier.CHANNEL);
        Bukkit.getMessenger()
                .registerIncomingPluginChannel(
                        plugin,
                        Barrier.CHANNEL,
                        (channel, player, payload) -> agent.barrier.receive(player.getName(), payload));
        Bukkit.getScheduler().runTaskTimer(plugin, pacer::tick, 1, 1);
    }

    @Override
    public void sprint(int ticks) {
        pacer.sprint(ticks);
    }

    @Override
    public void hurry(String nonce) {
        pacer.hurry(nonce);
    }

    @Override
    public CompletableFuture<?> settle(List<Barrier.Marker> markers) {
        if (markers.isEmpty()) return pacer.settle(SETTLING_TICKS);
        if (markers.stream().allMatch(marker -> marker.kind().equals("step"))) return agent.clock.after(1, true);
        // A marker can overtake a command, because from 1.21.9 the two wait in different queues.
        int ticks = ServerFork.catchUpTicks() + SETTLING_TICKS;
        List<Barrier.Marker> awaited =
                markers.stream().filter(offThread::precedes).toList();
        CompletableFuture<?> settled = awaited.isEmpty()
                ? pacer.settle(ticks)
                // The other thread still has to deliver after its event, which a sprint would outrun.
                : agent.clock
                        .until(offThread.ended(awaited))
                        .thenCompose(ended -> agent.clock.after(ticks, false))
                        .thenCompose(delivered -> pacer.settle(0));
        return settled.thenRun(() -> markers.forEach(offThread::forget));
    }

    @Override
    public void echo(byte[] payload) {
        for (Player player : Bukkit.getOnlinePlayers()) player.sendPluginMessage(plugin, Barrier.CHANNEL, payload);
        pacer.flush();
    }
}
