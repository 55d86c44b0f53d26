package lightkeeper.agent.instrument;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reads and writes private fields of the JDK's timers. Their packages are opened to this one and to no other code. */
final class JdkFields {
    private static final Map<Map.Entry<Class<?>, String>, Field> OPENED = new ConcurrentHashMap<>();

    private JdkFields() {}

    static Object get(Object target, String name) {
        try {
            return field(target.getClass(), name).get(target);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static void set(Object target, String name, long value) {
        try {
            field(target.getClass(), name).setLong(target, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Field field(Class<?> type, String name) {
        return OPENED.computeIfAbsent(Map.entry(type, name), key -> open(type, name));
    }

    private static Field open(Class<?> type, String name) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (owner.getClassLoader() != null) continue;
            for (Field field : owner.getDeclaredFields()) {
                if (!field.getName().equals(name)) continue;
                Map<String, Set<Module>> opens = Map.of(owner.getPackageName(), Set.of(JdkFields.class.getModule()));
                JavaAgent.instrumentation()
                        .redefineModule(owner.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
                field.setAccessible(true);
                return field;
            }
        }
        throw new IllegalStateException("In this JDK, " + type.getName() + " has no field " + name + ".");
    }
}
