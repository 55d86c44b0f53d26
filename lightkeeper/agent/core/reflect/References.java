package lightkeeper.agent.core.reflect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import lightkeeper.agent.core.Refusal;

/** Numbers the objects and classes that the test process holds. An object is kept until its owner is released. */
final class References {
    /** A value with the type that it has in a call: its class, unless it was cast. */
    record Typed(Object value, Class<?> type) {}

    private static final class Owned {
        final Map<Object, Long> uncast = new IdentityHashMap<>();
        final List<Long> ids = new ArrayList<>();
    }

    private final Map<Long, Typed> objects = new HashMap<>();
    private final Map<Long, Owned> owners = new HashMap<>();
    private final List<Class<?>> classes = new ArrayList<>();
    private final Map<Class<?>, Integer> classIds = new HashMap<>();
    private long count;

    synchronized long add(Object value, long owner) {
        return owned(owner).uncast.computeIfAbsent(value, unused -> add(new Typed(value, value.getClass()), owner));
    }

    synchronized long add(Typed typed, long owner) {
        objects.put(++count, typed);
        owned(owner).ids.add(count);
        return count;
    }

    synchronized Typed get(long id) {
        Typed found = objects.get(id);
        if (found == null) throw Refusal.invalid("a Java reference was used after its scope had ended. Get it again.");
        return found;
    }

    synchronized void release(long owner) {
        Owned owned = owners.remove(owner);
        if (owned != null) owned.ids.forEach(objects::remove);
    }

    synchronized int idOf(Class<?> type) {
        return classIds.computeIfAbsent(type, unused -> {
            classes.add(type);
            return classes.size() - 1;
        });
    }

    synchronized Class<?> classOf(int id) {
        return classes.get(id);
    }

    private Owned owned(long owner) {
        return owners.computeIfAbsent(owner, unused -> new Owned());
    }
}
