package lightkeeper.agent.instrument;

import java.io.PrintStream;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Reports the exceptions of the user's classes that would reach no log. Rewritten code calls these methods. */
public final class HiddenFailures {
    /** Takes an exception, and then drops what this thread logs until the result is run. */
    public interface Listener {
        Runnable report(String message, Throwable thrown);
    }

    private static final String UNREAD = "Exception in a task whose future is discarded";

    private static volatile Listener listener = (message, thrown) -> () -> {};

    private HiddenFailures() {}

    public static void listen(Listener given) {
        listener = given;
    }

    /** Before {@code printStackTrace(stream)}. Standard error is watched already. */
    public static void printing(Object receiver, PrintStream stream) {
        if (stream == System.out && receiver instanceof Throwable thrown) report(thrown.toString(), thrown);
    }

    /** The handler that is set in place of the user's own. */
    public static Thread.UncaughtExceptionHandler wrap(Thread.UncaughtExceptionHandler own) {
        if (own == null) return null;
        return (thread, thrown) -> {
            Runnable unmute = listener.report("Uncaught exception in thread " + thread.getName(), thrown);
            try {
                own.uncaughtException(thread, thrown);
            } finally {
                unmute.run();
            }
        };
    }

    /** The task that an executor gets in place of one whose future is discarded. */
    public static Runnable unread(Object executor, Runnable task) {
        if (task == null || task instanceof Future || task instanceof Comparable || !isPlain(executor)) return task;
        Runnable followed = TaskOrigins.wrap(task);
        return () -> {
            try {
                followed.run();
            } catch (Throwable thrown) {
                reportUnlessShutDown(executor, thrown);
                throw thrown;
            }
        };
    }

    public static <T> Callable<T> unread(Object executor, Callable<T> task) {
        if (task == null || !isPlain(executor)) return task;
        Callable<T> followed = TaskOrigins.wrap(task);
        return () -> {
            try {
                return followed.call();
            } catch (Throwable thrown) {
                reportUnlessShutDown(executor, thrown);
                throw thrown;
            }
        };
    }

    /** After the last stage of a chain that is discarded. */
    public static void unread(CompletionStage<?> last) {
        last.whenComplete((result, failure) -> {
            boolean wrapped = failure instanceof CompletionException && failure.getCause() != null;
            Throwable thrown = wrapped ? failure.getCause() : failure;
            if (thrown != null && !(thrown instanceof CancellationException)) report(UNREAD, thrown);
        });
    }

    /** An executor that is not the JDK's may look at its tasks, or at their exceptions. */
    private static boolean isPlain(Object executor) {
        return executor instanceof ExecutorService && executor.getClass().getClassLoader() == null;
    }

    /** {@code shutdownNow} ends a task by interrupting it. */
    private static void reportUnlessShutDown(Object executor, Throwable thrown) {
        boolean interrupted =
                thrown instanceof InterruptedException || thrown.getCause() instanceof InterruptedException;
        if (!interrupted || !((ExecutorService) executor).isShutdown()) report(UNREAD, thrown);
    }

    private static void report(String message, Throwable thrown) {
        listener.report(message, thrown).run();
    }
}
