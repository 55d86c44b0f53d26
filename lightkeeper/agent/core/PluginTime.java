package lightkeeper.agent.core;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import lightkeeper.agent.instrument.AsyncWork;
import lightkeeper.agent.instrument.JavaAgent;
import lightkeeper.agent.instrument.PluginClock;
import lightkeeper.agent.instrument.Seeds;
import lightkeeper.agent.instrument.Timers;
import lightkeeper.agent.instrument.Work;

/** Serves what the rewritten classes make possible: the plugins' clock, their seed, and the state of their threads. */
public final class PluginTime {
    private static final long TICK_MICROS = 50_000;
    private static final long SHORT_WORK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int MAX_FRAMES = 12;

    private final Agent agent;
    /** Work that was under way before the clock moved. Moving the clock does not wait for it. */
    private final Set<Work> longRunning = new HashSet<>();

    static void serve(Agent agent) {
        new PluginTime(agent);
    }

    private PluginTime(Agent agent) {
        this.agent = agent;
        agent.handle("clock.offset", args -> PluginClock.offset());
        agent.handleVoid("clock.set_offset", args -> {
            requireRewriting();
            awaitShortWork();
            PluginClock.setOffset(args.getLong("micros"));
        });
        agent.handle("clock.skip", args -> skip(args.getInt("count")));
        agent.handleVoid("seed", args -> Seeds.set(args.getLong("seed")));
        agent.handle("work.status", this::status);
    }

    /** Runs ticks, and before each moves the clock to where it would be had the ticks not been sprinted. */
    private CompletableFuture<?> skip(int count) {
        requireRewriting();
        awaitShortWork();
        long firstTick = agent.clock.now();
        long startOffset = PluginClock.offset();
        long startNanos = System.nanoTime();
        Runnable catchUp = () -> {
            long ticks = Math.min(count, agent.clock.now() - firstTick + 1);
            long offset = startOffset + ticks * TICK_MICROS - (System.nanoTime() - startNanos) / 1000;
            if (offset <= PluginClock.offset()) return;
            PluginClock.setOffset(offset);
            awaitShortWork();
        };
        catchUp.run();
        return eachTick(count, catchUp, agent.clock.after(count, agent.clock.sprint != Clock.Sprint.OFF));
    }

    private CompletableFuture<?> eachTick(int count, Runnable action, CompletableFuture<?> ticksPassed) {
        long end = agent.clock.now() + count;
        return agent.clock
                .until(() -> {
                    if (agent.clock.now() >= end) return true;
                    action.run();
                    return false;
                })
                .thenCompose(ended -> ticksPassed);
    }

    /** Holds the main thread for a moment, so that timers fire in their tick. What outlasts that is long-running. */
    private void awaitShortWork() {
        longRunning.removeIf(work -> !work.isBusy());
        long deadline = System.nanoTime() + SHORT_WORK_NANOS;
        for (List<Work> busy = busy(false); !busy.isEmpty(); busy = busy(false)) {
            if (System.nanoTime() - deadline > 0) longRunning.addAll(busy);
            else LockSupport.parkNanos(50_000);
        }
    }

    private List<Work> busy(boolean withLongRunning) {
        return AsyncWork.all().stream()
                .filter(work -> (withLongRunning || !longRunning.contains(work)) && work.isBusy())
                .toList();
    }

    private Object status(Args args) {
        requireRewriting();
        if (args.getBoolean("begin")) Timers.followDueServerTasks();
        long started = AsyncWork.startedCount();
        List<Work> busy = busy(args.getBoolean("long_running"));
        boolean describe = args.getBoolean("describe");
        return Json.object(
                "started",
                started,
                "busy",
                busy.size(),
                "descriptions",
                describe ? busy.stream().map(PluginTime::describe).toList() : List.of());
    }

    private static String describe(Work work) {
        Thread thread = work.thread();
        if (thread == null) return work.describe();
        List<String> lines = new ArrayList<>(List.of(work.describe() + ", on the thread \"" + thread.getName() + "\""));
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (lines.size() <= MAX_FRAMES) lines.add("  at " + frame);
        }
        return String.join("\n", lines);
    }

    /** Refuses if some of the user's code would not take part. */
    public static void requireRewriting() {
        if (!JavaAgent.isInstalled())
            throw Refusal.invalid("this needs the plugins' classes rewritten, and the settings have instrument = false."
                    + " Remove that setting.");
        if (!JavaAgent.failures().isEmpty()) throw Refusal.failed(String.join("\n", JavaAgent.failures()));
    }
}
