package lightkeeper.agent.core;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Sets the pace of a server that runs its own loop, and calls the agent once in each tick.
 *
 * <p>Such a server fixes a tick's deadline when the tick starts, so a sprint begins only after the current 50 ms. That
 * is good enough for long waits. If barriers sprint too, the agent keeps time instead: it asks for an endless sprint,
 * in which the server never sleeps, and holds each tick itself while it serves requests. A tick is held until the
 * first of these:
 *
 * <ul>
 *   <li>No time at all, in a barrier or a sprinted wait, and in a tick whose packets the bots are waiting for.
 *   <li>A pause that grows, while something is {@link #poll polled} for that only a tick can bring in.
 *   <li>50 ms after the previous one, so an idle server has its 20 ticks a second.
 * </ul>
 *
 * <p>A sprinting server has no spare time, and puts off what it does in that time, such as unloading chunks. So after a
 * second of idle ticks the sprint ends, until the next one is needed. All methods but {@link #resume} are for the main
 * thread.
 */
public final class Pacer {
    /** The server's side of sprinting. */
    public interface TickManager {
        /** Replaces the sprint under way, if any. */
        void sprint(int ticks);

        boolean isSprinting();

        void stopSprint();
    }

    static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    static final int IDLE_TICKS = 20;
    /** A server cuts a login off after 600 ticks, however fast they pass. */
    static final int MOST_POLLING_TICKS = 100;

    /** Two for each of three pieces of asynchronous work in a row. A plugin may begin more in every tick. */
    static final int MOST_UNCOUNTED_TICKS = 6;

    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

    private final Agent agent;
    private final Clock clock;
    private final RequestPump requests;
    private final TickManager manager;
    private final int taskDelay;
    private final RealTime time;
    private final AsyncGrace grace;

    private boolean ownsSprint;
    private long sprintEnd;
    private long settleEnd;
    private long latestSettleEnd;
    private boolean mustFlush;
    private Poll poll;
    private long due;
    private int idleTicks;

    /**
     * @param manager null if the server cannot sprint
     * @param taskDelay for how many ticks a sprint puts off the tasks in the server's own queue
     */
    public Pacer(Agent agent, RequestPump requests, TickManager manager, int taskDelay) {
        this(agent, requests, manager, taskDelay, RealTime.SYSTEM);
    }

    Pacer(Agent agent, RequestPump requests, TickManager manager, int taskDelay, RealTime time) {
        this.agent = agent;
        this.requests = requests;
        this.manager = manager;
        this.taskDelay = taskDelay;
        this.time = time;
        clock = agent.clock;
        grace = new AsyncGrace(time);
    }

    /** The binding calls this once a tick, before the plugins' tasks. */
    public void tick() {
        requests.inTick(() -> {
            if (clock.now() < settleEnd) awaitAsyncWork();
            clock.advance();
            long start = time.nanos();
            requests.serveWaiting();
            if (mayKeepTime() && isSprinted()) keepTime();
            if (keepsTime()) hold(start);
            mustFlush = false;
        });
    }

    /** See {@link Binding#sprint}. */
    public void sprint(int ticks) {
        // A new sprint replaces the one under way, so a shorter one must not.
        if (manager == null || clock.now() + ticks <= sprintEnd) return;
        sprintEnd = clock.now() + ticks;
        if (mayKeepTime()) keepTime();
        else manager.sprint(ticks);
    }

    /**
     * Completes after the ticks of a barrier. If those are sprinted, there are more of them, for what real time would
     * have let happen: the server's own tasks and the plugins' asynchronous work.
     */
    public CompletableFuture<Void> settle(int ticks) {
        int count = mayKeepTime() ? ticks + taskDelay : ticks;
        if (count == 0) return CompletableFuture.completedFuture(null);
        if (!mayKeepTime()) return clock.after(count, false);
        settleEnd = Math.max(settleEnd, clock.now() + count);
        latestSettleEnd = settleEnd + MOST_UNCOUNTED_TICKS;
        grace.beginBarrier();
        sprint(count);
        return clock.until(() -> clock.now() >= settleEnd).thenRun(grace::endBarrier);
    }

    /** Ends this tick at once, because a server sends the packets of a tick only at its end. */
    public void flush() {
        mustFlush = true;
    }

    /** Ticks early until the condition holds. The pauses grow from half a millisecond to a whole tick. */
    public void poll(BooleanSupplier done) {
        poll(done, 0);
    }

    /** See {@link Binding#hurry}. */
    public void hurry(String nonce) {
        poll(() -> agent.barrier.hasMarkers(nonce), 1 + taskDelay);
    }

    /** Says, from any thread, that what is polled for has made progress. The pauses start short again. */
    public void resume() {
        if (!mayKeepTime()) return;
        agent.submit(() -> {
            if (poll == null) return;
            poll.since = null;
            keepTime();
        });
    }

    private void poll(BooleanSupplier done, int immediateTicks) {
        if (!mayKeepTime() || done.getAsBoolean()) return;
        poll = new Poll(done, immediateTicks);
        keepTime();
    }

    private boolean mayKeepTime() {
        return manager != null && clock.sprintsBarriers();
    }

    /** A plugin or a command may have ended the sprint. Then the server sleeps by itself again. */
    private boolean keepsTime() {
        ownsSprint = ownsSprint && manager.isSprinting();
        return ownsSprint;
    }

    private void keepTime() {
        idleTicks = 0;
        if (keepsTime()) return;
        manager.sprint(Integer.MAX_VALUE);
        ownsSprint = true;
    }

    private void awaitAsyncWork() {
        // In real time it would have begun and ended between two ticks, so a tick in which it does either is not
        // counted.
        if (grace.await() && settleEnd < latestSettleEnd) sprintEnd = Math.max(sprintEnd, ++settleEnd);
    }

    private void hold(long start) {
        // Idle ticks follow a schedule, so that their own length does not add up. Lost time is not made up for.
        due = idleTicks > 0 && start - due < TICK_NANOS ? due + TICK_NANOS : start + TICK_NANOS;
        long left = pauseLeft(start);
        while (left > 0) {
            time.serve(agent, left);
            left = pauseLeft(start);
        }
        idleTicks = time.nanos() - due >= 0 && !isSprinted() ? idleTicks + 1 : 0;
        if (idleTicks < IDLE_TICKS) return;
        ownsSprint = false;
        manager.stopSprint();
    }

    private long pauseLeft(long start) {
        if (poll != null && poll.isOver()) poll = null;
        if (mustFlush || isSprinted()) return 0;
        long now = time.nanos();
        return poll == null ? due - now : Math.min(due - now, poll.nextTick(start) - now);
    }

    /** No tick runs free during a login, which has only so many. */
    private boolean isSprinted() {
        return clock.now() < sprintEnd && !agent.roster.hasArrivals();
    }

    private final class Poll {
        private final BooleanSupplier done;
        private final long firstTick = clock.now();
        private final int immediateTicks;
        /** Null until a tick is held for it. What is left of the server's own sleep is no reason to slow down. */
        private Long since;

        Poll(BooleanSupplier done, int immediateTicks) {
            this.done = done;
            this.immediateTicks = immediateTicks;
        }

        boolean isOver() {
            return clock.now() - firstTick >= MOST_POLLING_TICKS || done.getAsBoolean();
        }

        /** Each pause is half of the time that has been waited so far. */
        long nextTick(long tickStart) {
            if (since == null) since = time.nanos();
            if (clock.now() - firstTick < immediateTicks) return tickStart;
            long waited = Math.max(0, tickStart - since);
            return since + waited + Math.max(SHORTEST_PAUSE_NANOS, waited / 2);
        }
    }
}
