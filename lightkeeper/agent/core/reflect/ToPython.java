package lightkeeper.agent.core.reflect;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import lightkeeper.agent.core.ErrorLog;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.instrument.UserCode;

/** Encodes the Java values of one message. docs/agent-protocol.md lists the forms. */
final class ToPython {
    /** What is past these limits, or contains itself, stays in Java as a reference. */
    private static final int MAX_ELEMENTS = 100_000;

    private static final int MAX_DEPTH = 32;
    private static final Pattern PLUMBING =
            Pattern.compile("[ /](lightkeeper\\.agent|jdk\\.internal\\.reflect|java\\.lang\\.reflect)\\.");

    private final References references;
    private final ServerTypes server;
    private final long owner;
    private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
    private int elementsLeft = MAX_ELEMENTS;

    ToPython(References references, ServerTypes server, long owner) {
        this.references = references;
        this.server = server;
        this.owner = owner;
    }

    /** What cannot be read, such as a list that another thread is changing, is a reference: a spy must not throw. */
    JsonElement encode(Object value) {
        try {
            return copy(value);
        } catch (RuntimeException unreadable) {
            return reference(value);
        }
    }

    private JsonElement copy(Object value) {
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Character)
            return Json.of(value);
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte)
            return Json.of(value);
        // As text, a float keeps its shortest digits, and NaN needs no special case.
        if (value instanceof Double || value instanceof Float) return Json.object("float", value.toString());
        if (value instanceof BigInteger integer) return Json.of(integer);
        if (value instanceof BigDecimal) return Json.object("decimal", value.toString());
        if (value instanceof UUID) return Json.object("uuid", value);
        if (value instanceof byte[] bytes)
            return Json.object("bytes", Base64.getEncoder().encodeToString(bytes));
        JsonObject form = value instanceof Enum<?> constant
                ? Json.object("enum", constant.getDeclaringClass().getName(), "name", constant.name())
                : server.encode(value);
        if (form == null) return container(value);
        if (!form.has("position")) form.add("object", reference(value));
        return form;
    }

    JsonElement encodeAll(Object... values) {
        JsonArray array = new JsonArray();
        for (Object value : values) array.add(encode(value));
        return array;
    }

    JsonElement reference(Object value) {
        return value == null ? Json.of(null) : reference(references.add(value, owner), value.getClass());
    }

    JsonElement reference(long id, Class<?> type) {
        return Json.object("ref", id, "class_id", references.idOf(type), "class_name", type.getTypeName());
    }

    /** An exception, then each of its causes. */
    JsonElement thrown(Throwable thrown) {
        List<JsonObject> chain = new ArrayList<>();
        for (Throwable each = thrown; each != null && chain.size() < MAX_DEPTH; each = each.getCause()) {
            chain.add(Json.object(
                    "class_name", each.getClass().getName(),
                    "message", each.getMessage(),
                    "stack_trace", withoutOurFrames(ErrorLog.trace(each)),
                    "object", reference(each)));
        }
        return Json.of(chain);
    }

    /** Below the frame of a call that a test made, there is only the agent. */
    private static List<String> withoutOurFrames(List<String> trace) {
        List<String> kept = new ArrayList<>();
        boolean belowCall = false;
        for (String line : trace) {
            boolean isFrame = line.strip().startsWith("at ");
            belowCall = isFrame && (belowCall || line.contains(Members.class.getName()));
            if (!belowCall && !(isFrame && PLUMBING.matcher(line).find())) kept.add(line);
        }
        return kept;
    }

    /** A plugin's own collection class has methods of its own, so it is a reference. */
    private JsonElement container(Object value) {
        int size = sizeOf(value);
        if (size < 0 || size > elementsLeft || enclosing.size() >= MAX_DEPTH || !enclosing.add(value))
            return reference(value);
        elementsLeft -= size;
        try {
            if (value instanceof Map<?, ?> map) {
                List<JsonElement> entries = new ArrayList<>();
                for (Map.Entry<?, ?> entry : new ArrayList<>(map.entrySet()))
                    entries.add(Json.array(key(entry.getKey()), encode(entry.getValue())));
                return Json.object("map", entries);
            }
            if (value instanceof Set<?> set)
                return Json.object(
                        "set", Arrays.stream(set.toArray()).map(this::key).toList());
            if (value instanceof Collection<?> elements) return encodeAll(elements.toArray());
            return encodeAll(IntStream.range(0, size)
                    .mapToObj(index -> Array.get(value, index))
                    .toArray());
        } finally {
            enclosing.remove(value);
        }
    }

    /** Python needs the hash of a key at once, and Java has just used it. */
    private JsonElement key(Object value) {
        JsonElement encoded = encode(value);
        if (encoded instanceof JsonObject form && form.has("ref")) form.addProperty("hash", value.hashCode());
        return encoded;
    }

    /** Whether it is a primitive or a string, to which a reference would add nothing. */
    static boolean isPlain(Object value) {
        return value == null
                || value instanceof String
                || Types.unboxed(value.getClass()).isPrimitive();
    }

    static boolean isContainer(Class<?> type) {
        return Map.class.isAssignableFrom(type) || Collection.class.isAssignableFrom(type);
    }

    /** Negative for what is not copied. */
    private static int sizeOf(Object value) {
        if (value.getClass().isArray()) return Array.getLength(value);
        if (!isContainer(value.getClass())) return -1;
        if (!value.getClass().isAnonymousClass() && UserCode.includes(value.getClass())) return -1;
        return value instanceof Map<?, ?> map ? map.size() : ((Collection<?>) value).size();
    }
}
