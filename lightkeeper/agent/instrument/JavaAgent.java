package lightkeeper.agent.instrument;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;

/**
 * The entry point of {@code -javaagent}.
 *
 * <p>This package is on the boot class path, so that classes of every class loader can call it. It uses only the JDK
 * and ASM. With the setting {@code instrument = false} it is still there, but {@link #premain} is not called.
 */
public final class JavaAgent {
    private static volatile Instrumentation instrumentation;

    private JavaAgent() {}

    /** Called by the JVM. {@code option} is "debug" if a debugger may attach. */
    public static void premain(String option, Instrumentation given) {
        instrumentation = given;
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

    /** A private field of a JDK class, made accessible to this package and to no other code. */
    static Field openField(Class<?> owner, String name) {
        Map<String, Set<Module>> opens = Map.of(owner.getPackageName(), Set.of(JavaAgent.class.getModule()));
        instrumentation().redefineModule(owner.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("This JDK has no field " + owner.getName() + "." + name, e);
        }
    }
}
