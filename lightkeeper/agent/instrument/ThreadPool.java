package lightkeeper.agent.instrument;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.Lock;

/**
 * All the tasks of a ThreadPoolExecutor. They are not wrapped, because a plugin can get them back: from the queue, from
 * {@code shutdownNow}, in a rejection handler or in a subclass.
 */
record ThreadPool(ThreadPoolExecutor pool) implements Work {
    /** Null unless the executor is such a pool, or one of the JDK's wrappers of one. A scheduled pool is not. */
    static ThreadPool of(Object executor) {
        boolean isWrapper = executor instanceof ExecutorService
                && executor.getClass().getName().startsWith("java.util.concurrent.Executors$");
        if (isWrapper) return of(JdkFields.get(executor, "e"));
        return executor instanceof ThreadPoolExecutor pool && !(pool instanceof ScheduledThreadPoolExecutor)
                ? new ThreadPool(pool)
                : null;
    }

    /** In the order in which a task passes. Between the queue and being counted as active, its thread is runnable. */
    @Override
    public boolean isBusy() {
        return !pool.getQueue().isEmpty()
                || threads().stream().anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE)
                || pool.getActiveCount() > 0;
    }

    @Override
    public boolean isOver() {
        return pool.isTerminated();
    }

    @Override
    public String describe() {
        return "a thread pool with " + pool.getActiveCount() + " running and "
                + pool.getQueue().size() + " waiting";
    }

    @Override
    public Thread thread() {
        return threads().stream()
                .filter(thread -> Arrays.stream(thread.getStackTrace())
                        .noneMatch(frame -> frame.getMethodName().equals("getTask")))
                .findFirst()
                .orElse(null);
    }

    private List<Thread> threads() {
        Lock lock = (Lock) JdkFields.get(pool, "mainLock");
        lock.lock();
        try {
            return ((Collection<?>) JdkFields.get(pool, "workers"))
                    .stream()
                            .map(worker -> (Thread) JdkFields.get(worker, "thread"))
                            .toList();
        } finally {
            lock.unlock();
        }
    }
}
