package lightkeeper.agent.core;

import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Serves requests on a server that runs its own loop: all in each tick, and reads between ticks, as they arrive. */
public final class RequestPump {
    /** So that a flood of requests cannot stop the ticks. */
    private static final long BUDGET_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

    private final Agent agent;
    private final Executor betweenTicks;
    private final BooleanSupplier isInApiCall;
    private final AtomicBoolean isQueued = new AtomicBoolean();
    /** The thread that ticks, from the first tick on. */
    private volatile Thread main;

    private boolean isServing;

    /**
     * @param betweenTicks the server's own task queue. With null, a request waits for the next tick.
     * @param isInApiCall whether the current thread is inside a call of the server's API
     */
    public RequestPump(Agent agent, Executor betweenTicks, BooleanSupplier isInApiCall) {
        this.isInApiCall = isInApiCall;
        this.agent = agent;
        this.betweenTicks = betweenTicks;
        if (betweenTicks != null) agent.onSubmit = this::wake;
    }

    /** Runs the agent's part of a tick, which must serve what is waiting. */
    void inTick(Runnable part) {
        main = Thread.currentThread();
        exclusively(part);
    }

    void serveWaiting() {
        serveWhile(() -> true);
    }

    private void serveWhile(BooleanSupplier allowed) {
        long deadline = System.nanoTime() + BUDGET_NANOS;
        while (System.nanoTime() - deadline < 0 && allowed.getAsBoolean()) {
            if (!agent.serve(0)) return;
        }
    }

    /** The game runs a task from its main thread on the spot, which would be in the middle of a plugin's code. */
    private void wake() {
        if (main != null && Thread.currentThread() != main && !isQueued.getAndSet(true))
            betweenTicks.execute(this::serveBetweenTicks);
    }

    /** A server that has stopped runs a task on the caller's thread. One that loads a world runs tasks meanwhile. */
    private void serveBetweenTicks() {
        isQueued.set(false);
        if (Thread.currentThread() == main && !isServing && !isInApiCall.getAsBoolean())
            exclusively(() -> serveWhile(agent::canServeBetweenTicks));
    }

    private void exclusively(Runnable serving) {
        isServing = true;
        try {
            serving.run();
        } finally {
            isServing = false;
        }
    }
}
