package lightkeeper.agent.core;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Counts ticks and lets work wait for them. Waits may begin on any thread, and end on the main one. */
public final class Clock {
    /** When the server runs ticks back to back. */
    public enum Sprint {
        OFF,
        WAITS,
        ALL
    }

    private record Wait(BooleanSupplier over, CompletableFuture<Void> future) {}

    private final Binding binding;
    private final List<Wait> waits = new ArrayList<>();
    private volatile long tick;
    volatile Sprint sprint = Sprint.OFF;
    /** Runs before a tick's waits end, so that a barrier covers it. May be null. */
    Runnable eachTick;
    /** Runs once a tick's waits have ended. */
    Runnable afterTick = () -> {};

    Clock(Binding binding) {
        this.binding = binding;
    }

    public long now() {
        return tick;
    }

    public boolean sprintsWaits() {
        return sprint != Sprint.OFF;
    }

    public boolean sprintsBarriers() {
        return sprint == Sprint.ALL;
    }

    /** The binding calls this once a tick, on the main thread. */
    public void advance() {
        tick++;
        if (eachTick != null) eachTick.run();
        List<Wait> ended = new ArrayList<>();
        synchronized (waits) {
            waits.removeIf(wait -> wait.over.getAsBoolean() && ended.add(wait));
        }
        for (Wait wait : ended) wait.future.complete(null);
        afterTick.run();
    }

    /** Completes in the first {@link #advance} that finds the condition true. */
    public CompletableFuture<Void> until(BooleanSupplier condition) {
        Wait wait = new Wait(condition, new CompletableFuture<>());
        synchronized (waits) {
            waits.add(wait);
        }
        return wait.future;
    }

    /** Completes after this many calls of {@link #advance}, at least one. */
    public CompletableFuture<Void> after(int ticks, boolean sprinting) {
        long end = tick + ticks;
        CompletableFuture<Void> over = until(() -> tick >= end);
        if (sprinting) binding.sprint(ticks);
        return over;
    }
}
