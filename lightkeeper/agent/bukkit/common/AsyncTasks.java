package lightkeeper.agent.bukkit;

import java.util.concurrent.Future;
import lightkeeper.agent.core.Clock;
import lightkeeper.agent.instrument.AsyncWork;
import lightkeeper.agent.instrument.Work;
import org.bukkit.Bukkit;
import org.bukkit.scheduler.BukkitTask;
import org.bukkit.scheduler.BukkitWorker;

/** Has {@link AsyncWork} follow the asynchronous tasks of Bukkit's scheduler. */
final class AsyncTasks {
    private AsyncTasks() {}

    static void follow(Clock clock) {
        AsyncWork.follow(new Workers());
        // The scheduler lists a task as running only once its thread has begun, and does not say when one is due.
        AsyncWork.onServerTask((task, delay) -> {
            if (!(task instanceof BukkitTask own)) return;
            long dueTick = delay <= 1 ? 0 : clock.now() + delay;
            AsyncWork.follow(new Scheduled(own, dueTick, clock));
        });
    }

    /** A task that runs once. */
    private record Scheduled(BukkitTask task, long dueTick, Clock clock) implements Work {
        @Override
        public boolean isBusy() {
            return clock.now() >= dueTick && !isOver();
        }

        @Override
        public boolean isOver() {
            // Glowstone's tasks are futures, which its scheduler forgets while they are still running.
            if (task instanceof Future<?> future) return future.isDone();
            int id = task.getTaskId();
            return !Bukkit.getScheduler().isQueued(id) && !Bukkit.getScheduler().isCurrentlyRunning(id);
        }

        @Override
        public String describe() {
            return "the asynchronous task " + task.getTaskId() + " of "
                    + task.getOwner().getName();
        }

        @Override
        public Thread thread() {
            return task instanceof Future<?> future ? AsyncWork.runner(future) : null;
        }
    }

    /** All that is running, repeating tasks included. */
    private record Workers() implements Work {
        @Override
        public boolean isBusy() {
            return thread() != null;
        }

        @Override
        public boolean isOver() {
            return false;
        }

        @Override
        public String describe() {
            return "a worker of Bukkit's scheduler";
        }

        @Override
        public Thread thread() {
            for (BukkitWorker worker : Bukkit.getScheduler().getActiveWorkers()) {
                // Glowstone lists a task here for the tick in which it was started, however long it runs.
                if (!(worker instanceof Future)) return worker.getThread();
            }
            for (BukkitTask task : Bukkit.getScheduler().getPendingTasks()) {
                Thread thread = !task.isSync() && task instanceof Future<?> future ? AsyncWork.runner(future) : null;
                if (thread != null) return thread;
            }
            return null;
        }
    }
}
