package lightkeeper.agent.core;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import lightkeeper.agent.instrument.AsyncWork;
import lightkeeper.agent.instrument.Work;

/**
 * Gives the plugins' asynchronous work the time that it would have had, were the ticks of a barrier not sprinted. Work
 * that outlasts a whole barrier is not waited for again, so a task that never ends slows only one.
 */
final class AsyncGrace {
    private static final long LOOK_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    private final RealTime time;
    private final Set<Work> longRunning = new HashSet<>();
    /** What was busy when the previous tick went on. Newer work may not even start before this one does. */
    private List<Work> known = List.of();

    private List<Work> overdue = List.of();
    private long started;

    AsyncGrace(RealTime time) {
        this.time = time;
    }

    void beginBarrier() {
        started = AsyncWork.startedCount();
    }

    /** Waits up to a tick's length for the work that was busy a tick ago. Says whether any has begun or ended since. */
    boolean await() {
        long deadline = time.nanos() + Pacer.TICK_NANOS;
        while (known.stream().anyMatch(Work::isBusy) && time.nanos() - deadline < 0) time.sleep(LOOK_NANOS);
        overdue = known.stream().filter(Work::isBusy).toList();
        boolean ended = overdue.size() < known.size();
        long startedBefore = started;
        started = AsyncWork.startedCount();
        longRunning.removeIf(work -> !work.isBusy());
        known = AsyncWork.all().stream()
                .filter(work -> !longRunning.contains(work) && work.isBusy())
                .toList();
        return ended || started != startedBefore || !overdue.containsAll(known);
    }

    void endBarrier() {
        longRunning.addAll(overdue);
        known = overdue = List.of();
    }
}
