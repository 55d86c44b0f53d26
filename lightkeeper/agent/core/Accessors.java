package lightkeeper.agent.core;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the methods of a class that only read a value: a record's components in order, then getters by name. */
final class Accessors {
    private static final Set<String> IGNORED = Set.of("getClass", "getHandlers", "getEventName");

    private static final ClassValue<Collection<Method>> FOUND = new ClassValue<>() {
        @Override
        protected Collection<Method> computeValue(Class<?> type) {
            return find(type);
        }
    };

    private Accessors() {}

    static Collection<Method> of(Class<?> type) {
        return FOUND.get(type);
    }

    private static Collection<Method> find(Class<?> type) {
        Map<String, Method> accessors = new LinkedHashMap<>();
        if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents())
                accessors.put(component.getName(), component.getAccessor());
        }
        // A method with no prefix, like Paper's message(), is taken to be a getter only if a field has its name.
        Set<String> fields = new HashSet<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) fields.add(field.getName());
        }
        Map<String, Method> getters = new TreeMap<>();
        for (Method method : type.getMethods()) {
            String name = method.getName();
            boolean reads = method.getParameterCount() == 0
                    && method.getReturnType() != void.class
                    && !Modifier.isStatic(method.getModifiers())
                    && !IGNORED.contains(name);
            if (reads && (name.matches("(get|is)[A-Z].*") || fields.contains(name))) getters.put(name, method);
        }
        getters.forEach(accessors::putIfAbsent);
        // A plugin's event class need not be public.
        accessors.values().forEach(Method::trySetAccessible);
        return accessors.values();
    }
}
