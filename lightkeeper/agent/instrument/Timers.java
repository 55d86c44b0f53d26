package lightkeeper.agent.instrument;

import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Makes the user's timers follow {@link PluginClock}. The JDK's timers wait in real time, so when the clock jumps,
 * their deadlines are brought forward by as much. The public methods with the JDK's names are called by rewritten code.
 */
public final class Timers {
    /** A task at a fixed rate makes up for the runs that a jump skipped, but for no more than these. */
    static final long MAX_MISSED_RUNS = 10_000;

    /** Work with a deadline. */
    interface Deadline extends Work {
        void shift(long elapsedNanos, long wallMillis);
    }

    private static final List<ScheduledExecutorService> SERVER_EXECUTORS = new CopyOnWriteArrayList<>();
    private static final Map<ScheduledExecutorService, ScheduledThreadPoolExecutor> POOLS = new ConcurrentHashMap<>();

    private Timers() {}

    /** Moves every task of one of the server's own executors too. It must have a single thread. */
    public static void followExecutor(ScheduledExecutorService executor) {
        SERVER_EXECUTORS.add(executor);
    }

    /** Has {@link AsyncWork} follow the tasks of the server's executors that are running or due now. */
    public static void followDueServerTasks() {
        SERVER_EXECUTORS.forEach(executor -> AsyncWork.add(new ScheduledTask(endOfDueTasks(executor))));
    }

    private static Future<?> endOfDueTasks(ScheduledExecutorService executor) {
        return executor.schedule(() -> {}, 0, TimeUnit.NANOSECONDS);
    }

    static void shift(long elapsedNanos, long wallMillis) {
        for (ScheduledExecutorService executor : SERVER_EXECUTORS) {
            // A task leads to the pool, which the executor may hide.
            POOLS.computeIfAbsent(executor, unused -> ScheduledTask.poolOf(endOfDueTasks(executor)))
                    .getQueue()
                    .forEach(task -> AsyncWork.add(new ScheduledTask(task)));
        }
        for (Work work : AsyncWork.all()) {
            if (work instanceof Deadline deadline) deadline.shift(elapsedNanos, wallMillis);
        }
    }

    public static void scheduled(Object future) {
        if (ScheduledTask.isOne(future)) AsyncWork.follow(new ScheduledTask(future));
    }

    public static void schedule(Timer timer, TimerTask task, long delay) {
        timer.schedule(task, delay);
        TimerQueue.follow(timer);
    }

    public static void schedule(Timer timer, TimerTask task, Date time) {
        timer.schedule(task, real(time));
        TimerQueue.follow(timer);
    }

    public static void schedule(Timer timer, TimerTask task, long delay, long period) {
        timer.schedule(task, delay, period);
        TimerQueue.follow(timer);
    }

    public static void schedule(Timer timer, TimerTask task, Date first, long period) {
        timer.schedule(task, real(first), period);
        TimerQueue.follow(timer);
    }

    public static void scheduleAtFixedRate(Timer timer, TimerTask task, long delay, long period) {
        timer.scheduleAtFixedRate(task, delay, period);
        TimerQueue.follow(timer);
    }

    public static void scheduleAtFixedRate(Timer timer, TimerTask task, Date first, long period) {
        timer.scheduleAtFixedRate(task, real(first), period);
        TimerQueue.follow(timer);
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit) {
        return delayedExecutor(delay, unit, AsyncWork.defaultExecutor());
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit, Executor executor) {
        Executor followed = AsyncWork.following(executor);
        return task -> after(delay, unit, () -> followed.execute(task));
    }

    public static <T> CompletableFuture<T> orTimeout(CompletableFuture<T> future, long timeout, TimeUnit unit) {
        return unlessDone(future, after(timeout, unit, () -> future.completeExceptionally(new TimeoutException())));
    }

    public static <T> CompletableFuture<T> completeOnTimeout(
            CompletableFuture<T> future, T value, long timeout, TimeUnit unit) {
        return unlessDone(future, after(timeout, unit, () -> future.complete(value)));
    }

    private static <T> CompletableFuture<T> unlessDone(CompletableFuture<T> future, Future<?> timeout) {
        // When the timeout itself completes the future, it is still running the stages that depend on it.
        future.whenComplete((value, failure) -> {
            if (AsyncWork.runner(timeout) == null) timeout.cancel(false);
        });
        return future;
    }

    private static Future<?> after(long delay, TimeUnit unit, Runnable task) {
        Future<?> future = Delays.EXECUTOR.schedule(task, delay, unit);
        scheduled(future);
        return future;
    }

    private static Date real(Date time) {
        return time.getTime() < 0 ? time : new Date(Math.max(0, time.getTime() - PluginClock.offsetMillis()));
    }

    /** Stands in for the JDK's own scheduler of CompletableFuture, which the server shares. */
    private static final class Delays {
        static final ScheduledThreadPoolExecutor EXECUTOR = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = new Thread(task, "CompletableFutureDelayScheduler");
            thread.setDaemon(true);
            return thread;
        });

        static {
            EXECUTOR.setRemoveOnCancelPolicy(true);
        }
    }
}
