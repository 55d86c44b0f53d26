package lightkeeper.agent.instrument;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Timer;
import java.util.TimerTask;

/**
 * The tasks of one java.util.Timer. It is reached through the timer's thread, which goes on after the plugin has
 * dropped the Timer itself. The queue is a binary heap that starts at index 1, ordered by real wall-clock deadlines.
 */
record TimerQueue(Thread thread) implements Timers.Deadline {
    private static final String DEADLINE = "nextExecutionTime";

    static void follow(Timer timer) {
        AsyncWork.follow(new TimerQueue((Thread) JdkFields.get(timer, "thread")));
    }

    @Override
    public boolean isBusy() {
        Object queue = JdkFields.get(thread, "queue");
        synchronized (queue) {
            TimerTask[] heap = (TimerTask[]) JdkFields.get(queue, "queue");
            boolean due = (Integer) JdkFields.get(queue, "size") > 0 && deadline(heap[1]) <= System.currentTimeMillis();
            return !isOver() && (due || !isWaitingForTasks());
        }
    }

    @Override
    public boolean isOver() {
        return !thread.isAlive();
    }

    @Override
    public String describe() {
        return "a task of a java.util.Timer";
    }

    @Override
    public void shift(long elapsedNanos, long wallMillis) {
        Object queue = JdkFields.get(thread, "queue");
        synchronized (queue) {
            TimerTask[] heap = (TimerTask[]) JdkFields.get(queue, "queue");
            int size = (Integer) JdkFields.get(queue, "size");
            long now = System.currentTimeMillis();
            for (int index = 1; index <= size; index++) {
                long period = (Long) JdkFields.get(heap[index], "period");
                long time = deadline(heap[index]) - wallMillis;
                if (period > 0 && (now - time) / period > Timers.MAX_MISSED_RUNS)
                    time = now - period * (Timers.MAX_MISSED_RUNS - 1);
                JdkFields.set(heap[index], DEADLINE, time);
            }
            // A sorted array is a heap.
            Arrays.sort(heap, 1, size + 1, Comparator.comparingLong(TimerQueue::deadline));
            queue.notify();
        }
    }

    private boolean isWaitingForTasks() {
        return Arrays.stream(thread.getStackTrace())
                        .filter(frame -> !frame.getClassName().equals("java.lang.Object"))
                        .limit(1)
                        .anyMatch(frame -> frame.getClassName().equals("java.util.TimerThread"))
                && thread.getState() != Thread.State.RUNNABLE;
    }

    private static long deadline(TimerTask task) {
        return (Long) JdkFields.get(task, DEADLINE);
    }
}
