package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Calls Python plugin code. The calling thread serves that code's requests while it waits, because the main thread is
 * either the caller or waiting for it. One thread calls at a time, and a request may lead to a call within the call.
 */
final class Conversation {
    private final Agent agent;
    private final long timeoutNanos;
    private final Consumer<Args> onReturn;
    private final LongConsumer onWake;
    private final ReentrantLock lock = new ReentrantLock(true);
    private final BlockingQueue<Args> inbox = new LinkedBlockingQueue<>();
    private final Map<Long, Args> returns = new HashMap<>();
    private long calls;
    private long deadline;
    /** Calls up to this number were given up on. */
    private long abandoned;

    private volatile boolean paused;

    Conversation(Agent agent, long timeoutNanos, Consumer<Args> onReturn, LongConsumer onWake) {
        this.agent = agent;
        this.timeoutNanos = timeoutNanos;
        this.onReturn = onReturn;
        this.onWake = onWake;
    }

    /** Takes a message of plugin code, from any thread. Between calls the main thread serves it. */
    void receive(Args message) {
        inbox.add(message);
        if (!lock.isLocked()) agent.submit(this::drain);
    }

    /** The message with which Python returns. It has no "result" if calls are paused or the code hung. */
    Args call(JsonObject call) {
        lock.lock();
        try {
            if (paused) return new Args(new JsonObject());
            long number = ++calls;
            if (lock.getHoldCount() == 1) deadline = System.nanoTime() + timeoutNanos;
            call.addProperty("call", number);
            call.addProperty("tick", agent.clock.now());
            agent.push("call", call);
            while (number > abandoned && !returns.containsKey(number)) awaitMessage();
            return Objects.requireNonNullElse(returns.remove(number), new Args(new JsonObject()));
        } finally {
            release();
        }
    }

    /** A hang pauses the calls until the test resumes them. More hangs in a row would look like a dead server. */
    void pause(boolean paused) {
        this.paused = paused;
    }

    boolean isPaused() {
        return paused;
    }

    private void awaitMessage() {
        try {
            long left = deadline - System.nanoTime();
            Args message = left > 0 ? inbox.poll(left, TimeUnit.NANOSECONDS) : null;
            if (message != null) {
                take(message);
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        abandoned = calls;
        paused = true;
        agent.push("hung", new JsonObject());
    }

    private void take(Args message) {
        switch (message.getString("op")) {
            case "platform.resume" -> paused = false;
            case "platform.wake" -> onWake.accept(message.getLong("tick"));
            case "platform.return" -> {
                if (message.getLong("call") <= abandoned) return;
                returns.put(message.getLong("call"), message);
                onReturn.accept(message);
            }
            default -> agent.dispatch(message);
        }
    }

    private void drain() {
        if (!lock.tryLock()) return;
        try {
            deadline = System.nanoTime() + timeoutNanos;
            for (Args message = inbox.poll(); message != null; message = inbox.poll()) take(message);
        } finally {
            release();
        }
    }

    private void release() {
        lock.unlock();
        if (!lock.isHeldByCurrentThread() && !inbox.isEmpty()) agent.submit(this::drain);
    }
}
