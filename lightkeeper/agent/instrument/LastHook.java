package lightkeeper.agent.instrument;

import java.util.Map;
import java.util.Set;

/** Runs code when a JVM that is exiting has nothing left to do: after the shutdown hooks and {@code deleteOnExit}. */
public final class LastHook {
    private static final String ACCESS = "jdk.internal.access";
    private static final int LAST_SLOT = 9;

    private LastHook() {}

    /** The hook runs on the thread that exits. It never does with instrument = false, or in a JDK that differs. */
    public static void set(Runnable hook) {
        if (!JavaAgent.isInstalled()) return;
        try {
            Map<String, Set<Module>> exports = Map.of(ACCESS, Set.of(LastHook.class.getModule()));
            JavaAgent.instrumentation()
                    .redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
            Object access = Class.forName(ACCESS + ".SharedSecrets")
                    .getMethod("getJavaLangAccess")
                    .invoke(null);
            Class.forName(ACCESS + ".JavaLangAccess")
                    .getMethod("registerShutdownHook", int.class, boolean.class, Runnable.class)
                    .invoke(access, LAST_SLOT, false, hook);
        } catch (ReflectiveOperationException unavailable) {
            // The exit then takes its usual time.
        }
    }
}
