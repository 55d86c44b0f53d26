package lightkeeper.agent.instrument;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;

/** Follows the tasks that the user's classes hand to executors, so that a test can wait for them. */
public final class AsyncWork {
    private static final int FIRST_SWEEP = 256;

    private static final Set<Work> FOLLOWED = ConcurrentHashMap.newKeySet();
    private static final List<ObjLongConsumer<Object>> SERVER_TASK_LISTENERS = new CopyOnWriteArrayList<>();
    private static final AtomicLong STARTED = new AtomicLong();
    private static final Executor DEFAULT = new CompletableFuture<Void>().defaultExecutor();
    private static volatile int nextSweep = FIRST_SWEEP;

    private AsyncWork() {}

    /** Follows work until it is over. */
    public static void follow(Work work) {
        STARTED.incrementAndGet();
        add(work);
    }

    /** The same, for work that was handed over some time ago. */
    static void add(Work work) {
        FOLLOWED.add(work);
        if (FOLLOWED.size() > nextSweep) nextSweep = FIRST_SWEEP + 2 * all().size();
    }

    /** All that is followed and not over. */
    public static List<Work> all() {
        FOLLOWED.removeIf(Work::isOver);
        return List.copyOf(FOLLOWED);
    }

    /** Grows whenever work is handed over. A repeating task counts once. */
    public static long startedCount() {
        return STARTED.get();
    }

    /** The thread that is running a future, if that can be told. */
    public static Thread runner(Future<?> future) {
        return future instanceof FutureTask ? (Thread) JdkFields.get(future, "runner") : null;
    }

    /**
     * The binding's listener gets each asynchronous BukkitTask that runs once, with its delay in ticks. It also gets
     * each task of Paper's AsyncScheduler, with 0 if that is to run at once, and otherwise 1.
     */
    public static void onServerTask(ObjLongConsumer<Object> listener) {
        SERVER_TASK_LISTENERS.add(listener);
    }

    /** Called by rewritten code. */
    public static void scheduledOnServer(Object task, long delayTicks) {
        for (ObjLongConsumer<Object> listener : SERVER_TASK_LISTENERS) listener.accept(task, delayTicks);
    }

    /** Called by rewritten code before {@code execute}, which returns no future that could be asked. */
    public static Runnable wrap(Object executor, Runnable task) {
        boolean wraps = task != null && runsAtOnce(executor) && ThreadPool.of(executor) == null;
        return wraps ? new Wrapped(executor, task) : task;
    }

    /** Called by rewritten code with the future that {@code submit} returned, or the task that execute took. */
    public static void accepted(Object task, Object executor) {
        ThreadPool pool = ThreadPool.of(executor);
        if (pool != null) follow(pool);
        else if (task instanceof Wrapped wrapped) follow(wrapped);
        else if (task instanceof RunnableFuture || task instanceof ForkJoinTask)
            follow(new Submitted((Future<?>) task, executor));
    }

    /** Called by rewritten code, for a stage of a CompletableFuture. Its task arrives only once it can run. */
    public static Executor following(Executor given) {
        // CompletableFuture does the same, because the common pool may have a single thread.
        Executor executor = given == ForkJoinPool.commonPool() ? DEFAULT : given;
        return runsAtOnce(executor) ? new Following(executor) : executor;
    }

    /** Called by rewritten code. */
    public static Executor defaultExecutor() {
        return new Following(DEFAULT);
    }

    /** Another kind, or one of the plugin's own, passes its tasks on to an executor that is followed in its turn. */
    private static boolean runsAtOnce(Object executor) {
        if (executor == DEFAULT || executor instanceof ForkJoinPool || executor instanceof ThreadPoolExecutor)
            return true;
        return executor instanceof ExecutorService && !UserCode.includes(executor.getClass());
    }

    /** Whether the executor has ended, perhaps dropping tasks that it had not begun. */
    private static boolean isTerminated(Object executor) {
        return executor instanceof ExecutorService service && service.isTerminated();
    }

    private record Following(Executor executor) implements Executor {
        @Override
        public void execute(Runnable task) {
            Runnable wrapped = wrap(executor, task);
            executor.execute(wrapped);
            accepted(wrapped, executor);
        }
    }

    private static final class Wrapped implements Runnable, Work {
        private final Object executor;
        private final Runnable task;
        private volatile Thread thread;
        private volatile boolean ended;

        Wrapped(Object executor, Runnable task) {
            this.executor = executor;
            this.task = task;
        }

        @Override
        public void run() {
            thread = Thread.currentThread();
            try {
                task.run();
            } finally {
                ended = true;
            }
        }

        @Override
        public boolean isBusy() {
            return !isOver();
        }

        @Override
        public boolean isOver() {
            return ended || isTerminated(executor);
        }

        @Override
        public String describe() {
            return "a task of " + executor.getClass().getName() + (thread == null ? ", which waits for a thread" : "");
        }

        @Override
        public Thread thread() {
            return thread;
        }

        @Override
        public String toString() {
            return task.toString();
        }
    }

    private record Submitted(Future<?> future, Object executor) implements Work {
        @Override
        public boolean isBusy() {
            return !isOver();
        }

        @Override
        public boolean isOver() {
            return future.isDone() || isTerminated(executor);
        }

        @Override
        public String describe() {
            return "a task of " + executor.getClass().getName();
        }

        @Override
        public Thread thread() {
            return AsyncWork.runner(future);
        }
    }
}
