package bank;

import java.util.List;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Hands slow work to other threads in every way that it can. */
public final class Jobs {
    private static final ExecutorService POOL = Executors.newCachedThreadPool();
    private static final ScheduledExecutorService SCHEDULER = Executors.newScheduledThreadPool(1);

    public final List<String> done = new CopyOnWriteArrayList<>();
    public final CountDownLatch gate = new CountDownLatch(1);

    public void start(String way) {
        Runnable job = () -> {
            pause();
            done.add(way);
        };
        switch (way) {
            case "execute" -> POOL.execute(job);
            case "submit" -> POOL.submit(job, "result");
            case "reference" -> List.of(job).forEach(POOL::execute);
            case "schedule" -> SCHEDULER.schedule(job, 0, TimeUnit.SECONDS);
            case "Timer" -> new Timer(true).schedule(Clocks.task(job), 0);
            case "common pool" -> ForkJoinPool.commonPool().execute(job);
            case "future" -> CompletableFuture.runAsync(job);
            case "stages" ->
                CompletableFuture.runAsync(Jobs::pause, POOL)
                        .thenRunAsync(Jobs::pause)
                        .thenRunAsync(job, POOL);
            case "handed on" ->
                POOL.execute(() -> {
                    pause();
                    SCHEDULER.execute(job);
                });
            case "subclass" ->
                new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {}.execute(job);
            default -> throw new IllegalArgumentException(way);
        }
    }

    /** None of this is running or due. */
    public void startWhatNeverRuns() {
        SCHEDULER.schedule(() -> done.add("later"), 1, TimeUnit.HOURS);
        new CompletableFuture<Void>().thenRunAsync(() -> done.add("never"));
        ExecutorService closing = Executors.newSingleThreadExecutor();
        closing.execute(this::waitAtTheGate);
        closing.execute(() -> done.add("dropped"));
        closing.submit(() -> done.add("dropped"));
        closing.shutdownNow();
    }

    /** Whether an executor gives back the very task that it was given. */
    public boolean getsItsTaskBack() {
        ExecutorService closing = Executors.newSingleThreadExecutor();
        Runnable task = () -> done.add("dropped");
        closing.execute(this::waitAtTheGate);
        closing.execute(task);
        return closing.shutdownNow().contains(task);
    }

    public void block() {
        POOL.submit(this::waitAtTheGate);
    }

    private void waitAtTheGate() {
        try {
            gate.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void pause() {
        try {
            Thread.sleep(120);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
