package lightkeeper.agent.instrument;

import java.lang.reflect.Method;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Remembers when the user's classes scheduled each task, so that its errors can name the test that was running then.
 * A task that another task schedules inherits that one's time. Times are microseconds since the epoch.
 */
public final class TaskOrigins {
    private static final int MAX_CAUSES = 20;

    private static final ThreadLocal<Origin> RUNNING = new ThreadLocal<>();
    private static final Map<Throwable, Origin> THROWN = weakMap();
    private static final Map<Object, Origin> UNWRAPPED = weakMap();
    private static final Set<Class<?>> INTERCEPTED = Collections.newSetFromMap(weakMap());
    private static final Set<Origin> PENDING = Collections.newSetFromMap(weakMap());
    private static volatile long bootEnd = Long.MAX_VALUE;

    private TaskOrigins() {}

    /** Tasks that are scheduled from now on belong to tests. */
    public static void endBoot() {
        bootEnd = now();
    }

    /** Whether a task of a test has yet to run for the first time. One that was cancelled may count too. */
    public static boolean hasPending() {
        return !PENDING.isEmpty();
    }

    /** When the task was scheduled that threw {@code thrown}, or else that this thread is running. Either may be null. */
    public static Long timeOf(Throwable thrown) {
        Origin origin = null;
        for (int depth = 0; origin == null && thrown != null && depth < MAX_CAUSES; depth++) {
            origin = THROWN.get(thrown);
            thrown = thrown.getCause();
        }
        if (origin == null) origin = RUNNING.get();
        return origin == null ? null : origin.micros;
    }

    /** Called by rewritten code, like the three below, with a task that it is about to schedule. */
    public static Runnable wrap(Runnable task) {
        if (task == null) return null;
        Origin origin = new Origin();
        return () -> origin.run(() -> {
            task.run();
            return null;
        });
    }

    public static <T> Consumer<T> wrap(Consumer<T> task) {
        if (task == null) return null;
        Origin origin = new Origin();
        return value -> origin.run(() -> {
            task.accept(value);
            return null;
        });
    }

    public static <T> Supplier<T> wrap(Supplier<T> task) {
        if (task == null) return null;
        Origin origin = new Origin();
        return () -> origin.run(task::get);
    }

    public static <T> Callable<T> wrap(Callable<T> task) {
        if (task == null) return null;
        Origin origin = new Origin();
        return () -> origin.run(task::call);
    }

    /** Called by rewritten code for a BukkitRunnable or a TimerTask, which its scheduler must get unwrapped. */
    public static void follow(Object task) {
        if (!(task instanceof Runnable)) return;
        try {
            intercept(task.getClass().getMethod("run"));
        } catch (NoSuchMethodException | IllegalArgumentException | LinkageError unreadable) {
            return; // As when a method's signature names an absent plugin. Its errors still count, but name no test.
        }
        UNWRAPPED.put(task, new Origin());
    }

    private static void intercept(Method run) {
        if (!INTERCEPTED.add(run.getDeclaringClass())) return;
        Interceptors.add(run, call -> {
            Origin origin = UNWRAPPED.get(call.receiver());
            return origin == null ? call.proceed() : origin.run(call::proceed);
        });
    }

    private static long now() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    private static <K, V> Map<K, V> weakMap() {
        return Collections.synchronizedMap(new WeakHashMap<>());
    }

    private interface Body<T, E extends Throwable> {
        T run() throws E;
    }

    private static final class Origin {
        final long micros = RUNNING.get() == null ? now() : RUNNING.get().micros;

        Origin() {
            if (micros > bootEnd) PENDING.add(this);
        }

        <T, E extends Throwable> T run(Body<T, E> body) throws E {
            Origin outer = RUNNING.get();
            RUNNING.set(this);
            try {
                return body.run();
            } catch (Throwable thrown) {
                THROWN.put(thrown, this);
                throw thrown;
            } finally {
                RUNNING.set(outer);
                PENDING.remove(this);
            }
        }
    }
}
