package lightkeeper.agent.instrument;

import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The entry point of {@code -javaagent}.
 *
 * <p>This package is on the boot class path, so that classes of every class loader can call it. It uses only the JDK
 * and ASM. With the setting {@code instrument = false} it is still there, but {@link #premain} is not called.
 */
public final class JavaAgent {
    private static final List<String> FAILURES = new CopyOnWriteArrayList<>();
    private static volatile Instrumentation instrumentation;

    private JavaAgent() {}

    /** Called by the JVM. {@code option} is "debug" if a debugger may attach. */
    public static void premain(String option, Instrumentation given) {
        instrumentation = given;
        if (BootPause.isPending()) given.addTransformer(new BootPause(), false);
        // The JVM keeps what this one returns, so a later retransformation finds the synthetic methods still there.
        given.addTransformer(new CallSiteTransformer(), false);
        given.addTransformer(new EntryTransformer("debug".equals(option)), true);
    }

    /** Whether classes can be rewritten in this JVM. */
    public static boolean isInstalled() {
        return instrumentation != null;
    }

    /** The JVM's instrumentation, for a transformer that {@link Interceptors} cannot stand in for. */
    public static Instrumentation instrumentation() {
        if (instrumentation == null) {
            throw new IllegalStateException("Classes are not rewritten, because instrument = false.");
        }
        return instrumentation;
    }

    /** What has gone wrong. Each failure left some of the user's code on real time. */
    public static List<String> failures() {
        return List.copyOf(FAILURES);
    }

    /** Records that some of the user's code cannot follow the clock. */
    public static void noteFailure(String what) {
        FAILURES.add(what);
    }
}
