package lightkeeper.agent.instrument;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One task of a ScheduledThreadPoolExecutor. Its field {@code time} is its deadline, by the real nanoTime. */
record ScheduledTask(RunnableScheduledFuture<?> future) implements Timers.Deadline {
    private static final String JDK_CLASS = "java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask";
    private static final long RUN_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(1);

    ScheduledTask(Object future) {
        this((RunnableScheduledFuture<?>) future);
    }

    static boolean isOne(Object future) {
        return future != null && future.getClass().getName().equals(JDK_CLASS);
    }

    static ScheduledThreadPoolExecutor poolOf(Object future) {
        return (ScheduledThreadPoolExecutor) JdkFields.get(future, "this$0");
    }

    /** The deadline of a repeating task stays in the past until its run has ended. */
    @Override
    public boolean isBusy() {
        return future.getDelay(TimeUnit.NANOSECONDS) <= 0 && !isOver();
    }

    @Override
    public boolean isOver() {
        return future.isDone()
                || (future.getDelay(TimeUnit.NANOSECONDS) <= 0 && poolOf(future).isTerminated());
    }

    @Override
    public String describe() {
        return future.isPeriodic() ? "a repeating task of a scheduled executor" : "a task of a scheduled executor";
    }

    @Override
    public Thread thread() {
        return AsyncWork.runner(future);
    }

    @Override
    public void shift(long elapsedNanos, long wallMillis) {
        if (elapsedNanos == 0) return;
        // The queue is ordered by deadline, so the task leaves it while that changes.
        BlockingQueue<Runnable> queue = poolOf(future).getQueue();
        long giveUp = System.nanoTime() + RUN_TIMEOUT_NANOS;
        while (!queue.remove(future)) {
            // It is running. One that repeats is about to come back, with a deadline that knows nothing of the jump.
            if (!future.isPeriodic() || isOver() || System.nanoTime() - giveUp > 0) return;
            LockSupport.parkNanos(100_000);
        }
        long now = System.nanoTime();
        long period = (Long) JdkFields.get(future, "period");
        long delay = (Long) JdkFields.get(future, "time") - now - elapsedNanos;
        if (period > 0 && -delay / period > Timers.MAX_MISSED_RUNS) delay = -period * (Timers.MAX_MISSED_RUNS - 1);
        JdkFields.set(future, "time", now + delay);
        queue.add(future);
    }
}
