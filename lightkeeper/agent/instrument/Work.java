package lightkeeper.agent.instrument;

/** Something that runs off the main thread, now or later: a task, or a queue of them. */
public interface Work {
    /** Whether it is running, or is due and waits for a thread. */
    boolean isBusy();

    /** Whether it can never be busy again. */
    boolean isOver();

    /** What it is, for a timeout's message. */
    String describe();

    /** The thread that is running it, if that is known. */
    default Thread thread() {
        return null;
    }
}
