package lightkeeper.agent.core;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.AbstractList;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;

/** Turns an event into typed values. What it cannot read stays in place as a "dropped" marker. */
public final class ValueEncoder {
    private static final int MAX_DEPTH = 3;
    private static final int MAX_FIELDS = 32;
    private static final int MAX_ELEMENTS = 128;
    private static final String TRUNCATED = "<truncated>";

    private final Function<Object, JsonElement> serverTypes;

    /**
     * {@code serverTypes} encodes the server's own types, or returns null. It must cover each type whose getters would
     * walk the whole server or change it: entities, worlds, chunks, blocks, inventories.
     */
    public ValueEncoder(Function<Object, JsonElement> serverTypes) {
        this.serverTypes = serverTypes;
    }

    public static JsonElement reference(Object target, Object id) {
        return Json.object("ref", target.getClass().getName(), "id", id.toString());
    }

    public static JsonElement vector(double x, double y, double z) {
        return Json.object("vec", Json.array(x, y, z));
    }

    /** A record from alternating names and encoded values. */
    public static JsonElement record(Object... namesAndValues) {
        return Json.object("fields", Json.object(namesAndValues));
    }

    JsonObject fields(Object event) {
        return fields(event, name -> true);
    }

    /** Calls only the event's accessors whose names are {@code wanted}. */
    JsonObject fields(Object event, Predicate<String> wanted) {
        return fields(event, wanted, 0);
    }

    private JsonObject fields(Object target, Predicate<String> wanted, int depth) {
        JsonObject fields = new JsonObject();
        Collection<Method> accessors = Accessors.of(target.getClass());
        int count = 0;
        for (Method accessor : accessors) {
            if (depth > 0 && count++ == MAX_FIELDS) {
                fields.add(TRUNCATED, truncated(accessors.size() - MAX_FIELDS));
                break;
            }
            String name = accessor.getName();
            if (!wanted.test(name)) continue;
            try {
                fields.add(name, encode(name, accessor.invoke(target), depth + 1));
            } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
                Throwable cause = e.getCause() == null ? e : e.getCause();
                fields.add(
                        name,
                        dropped(name, "capture-failed: " + cause.getClass().getSimpleName()));
            }
        }
        return fields;
    }

    private JsonElement encode(String name, Object value, int depth) {
        if (value instanceof Optional<?> optional) return encode(name, optional.orElse(null), depth);
        if (value instanceof Enum<?> constant) {
            return Json.object("enum", constant.getDeclaringClass().getName(), "name", constant.name());
        }
        if (value instanceof Byte || value instanceof Short || value instanceof Integer || value instanceof Long)
            return Json.of(value);
        if (value instanceof Number number) return Json.of(number.doubleValue());
        if (value == null
                || value instanceof CharSequence
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof Locale) return Json.of(value);
        if (value instanceof UUID) return Json.object("uuid", value);
        JsonElement encoded = serverTypes.apply(value);
        if (encoded != null) return encoded;
        if (depth > MAX_DEPTH) return dropped(name, value.getClass().getName());
        if (value instanceof Collection<?> elements) return list(name, elements, depth);
        if (value.getClass().isArray()) return list(name, elementsOf(value), depth);
        if (value instanceof Map<?, ?> map) return map(map, depth);
        JsonObject fields = fields(value, any -> true, depth);
        return fields.entrySet().isEmpty() ? dropped(name, value.getClass().getName()) : Json.object("fields", fields);
    }

    private JsonElement list(String name, Collection<?> elements, int depth) {
        JsonArray list = new JsonArray();
        elements.stream().limit(MAX_ELEMENTS).forEach(element -> list.add(encode(name, element, depth + 1)));
        if (elements.size() > MAX_ELEMENTS) list.add(truncated(elements.size() - MAX_ELEMENTS));
        return list;
    }

    private JsonElement map(Map<?, ?> map, int depth) {
        JsonObject fields = new JsonObject();
        map.entrySet().stream().limit(MAX_ELEMENTS).forEach(entry -> {
            String key = String.valueOf(entry.getKey());
            fields.add(
                    key,
                    fields.has(key) ? dropped(key, "key-collision: " + key) : encode(key, entry.getValue(), depth + 1));
        });
        if (map.size() > MAX_ELEMENTS) fields.add(TRUNCATED, truncated(map.size() - MAX_ELEMENTS));
        return Json.object("fields", fields);
    }

    private static Collection<Object> elementsOf(Object array) {
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                return Array.get(array, index);
            }

            @Override
            public int size() {
                return Array.getLength(array);
            }
        };
    }

    private static JsonElement truncated(int count) {
        return dropped(TRUNCATED, "truncated: " + count);
    }

    private static JsonElement dropped(String accessor, String type) {
        return Json.object("dropped", type, "accessor", accessor);
    }
}
