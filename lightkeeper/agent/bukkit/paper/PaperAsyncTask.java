package lightkeeper.agent.bukkit;

import io.papermc.paper.threadedregions.scheduler.ScheduledTask;
import lightkeeper.agent.instrument.AsyncWork;
import lightkeeper.agent.instrument.Work;

/** A task of Paper's AsyncScheduler. It does not tell when a delayed one is due, so that counts only while it runs. */
record PaperAsyncTask(ScheduledTask task, boolean isDue) implements Work {
    static void followAll() {
        AsyncWork.onServerTask((task, delay) -> {
            if (task instanceof ScheduledTask own) AsyncWork.follow(new PaperAsyncTask(own, delay == 0));
        });
    }

    @Override
    public boolean isBusy() {
        return (isDue || task.getExecutionState() != ScheduledTask.ExecutionState.IDLE) && !isOver();
    }

    @Override
    public boolean isOver() {
        ScheduledTask.ExecutionState state = task.getExecutionState();
        return state == ScheduledTask.ExecutionState.FINISHED || state == ScheduledTask.ExecutionState.CANCELLED;
    }

    @Override
    public String describe() {
        return "a task of " + task.getOwningPlugin().getName() + " on Paper's AsyncScheduler";
    }
}
