package lightkeeper.agent.core.reflect;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.reflect.Conversion.Fit;
import lightkeeper.agent.core.reflect.References.Typed;

/**
 * Converts Python values to Java types.
 *
 * <p>A value has the type that its literal would have in Java: 5 is an int, and 0.5 a double. It goes wherever that
 * type goes. It also has alternatives, such as a short or a BigDecimal for 5, which lose nothing of it.
 */
final class ToJava {
    private final References references;
    private final ServerTypes server;
    private final Classes classes;

    ToJava(References references, ServerTypes server, Classes classes) {
        this.classes = classes;
        this.references = references;
        this.server = server;
    }

    /** Null if the value cannot have that type. */
    Conversion convert(JsonElement value, Type target) {
        Class<?> type = Types.erasure(target);
        if (value.isJsonNull()) return type.isPrimitive() ? null : new Conversion(null, Fit.SUBTYPE);
        if (value instanceof JsonArray list) return collection(list, target, false);
        if (value instanceof JsonObject form && form.has("set"))
            return collection(form.getAsJsonArray("set"), target, true);
        if (value instanceof JsonObject form && form.has("map")) return map(form.getAsJsonArray("map"), target);

        List<Typed> meanings = meanings(value, type);
        Conversion natural = meanings.isEmpty() ? null : assign(meanings.get(0), type);
        if (natural != null) return natural;
        for (Typed other : meanings) {
            if (other.value() != null && Types.boxed(type).isInstance(other.value()))
                return new Conversion(other.value(), Fit.CONVERTED);
        }
        return null;
    }

    /** The name of a value's type, for a message. */
    String describe(JsonElement value) {
        if (value.isJsonNull()) return "null";
        if (value.isJsonArray()) return "List " + brief(value);
        if (value instanceof JsonObject form && (form.has("set") || form.has("map")))
            return form.has("set") ? "Set" : "Map";
        List<Typed> meanings = meanings(value, Object.class);
        String type =
                meanings.isEmpty() ? "an enum constant" : meanings.get(0).type().getSimpleName();
        return value.isJsonPrimitive() ? type + " " + brief(value) : type;
    }

    private static String brief(JsonElement value) {
        String text = value.toString();
        return text.length() <= 40 ? text : text.substring(0, 40) + "...";
    }

    private static Conversion assign(Typed typed, Class<?> to) {
        Class<?> from = typed.type();
        if (Types.isSubtype(from, to)) return new Conversion(Types.widen(typed.value(), to), Fit.SUBTYPE);
        boolean boxes = from.isPrimitive()
                ? to.isAssignableFrom(Types.boxed(from))
                : typed.value() != null && to.isPrimitive() && Types.isSubtype(Types.unboxed(from), to);
        return boxes ? new Conversion(Types.widen(typed.value(), to), Fit.BOXED) : null;
    }

    /** The value with its own type, then its alternatives. Only {@code wanted} can say which enum some text means. */
    private List<Typed> meanings(JsonElement value, Class<?> wanted) {
        if (value instanceof JsonPrimitive plain) {
            if (plain.isBoolean()) return typed(true, plain.getAsBoolean());
            return plain.isNumber() ? integer(new BigInteger(plain.getAsString())) : text(plain.getAsString(), wanted);
        }
        Args form = new Args("a Java value", value.getAsJsonObject());
        JsonObject fields = form.json();
        if (fields.has("ref")) return List.of(references.get(form.getLong("ref")));
        if (fields.has("class_id")) return typed(false, references.classOf(form.getInt("class_id")));
        if (fields.has("float")) return real(Double.parseDouble(form.getString("float")));
        if (fields.has("decimal")) {
            BigDecimal decimal = new BigDecimal(form.getString("decimal"));
            return typed(false, decimal, decimal.doubleValue(), decimal.floatValue());
        }
        if (fields.has("uuid")) return typed(false, UUID.fromString(form.getString("uuid")));
        if (fields.has("bytes"))
            return typed(false, (Object) Base64.getDecoder().decode(form.getString("bytes")));
        if (fields.has("duration")) return typed(false, Duration.parse(form.getString("duration")));
        if (fields.has("instant")) {
            Instant instant = Instant.parse(form.getString("instant"));
            return typed(false, instant, Date.from(instant));
        }
        if (fields.has("name")) {
            Class<?> type = fields.has("enum") ? classes.find(form.getString("enum")) : wanted;
            return typed(false, type == null ? null : constant(type, form.getString("name")));
        }
        return typed(false, server.decode(form).toArray());
    }

    private static List<Typed> integer(BigInteger value) {
        int bits = value.bitLength();
        return typed(
                bits < Long.SIZE,
                bits < Integer.SIZE ? (Object) value.intValue() : null,
                bits < Long.SIZE ? (Object) value.longValue() : null,
                value,
                bits < Short.SIZE ? (Object) value.shortValue() : null,
                bits < Byte.SIZE ? (Object) value.byteValue() : null,
                value.doubleValue(),
                value.floatValue(),
                new BigDecimal(value));
    }

    private static List<Typed> real(double value) {
        boolean finite = Double.isFinite(value);
        Object single = finite && Float.isInfinite((float) value) ? null : (Object) (float) value;
        return typed(true, value, single, finite ? BigDecimal.valueOf(value) : null);
    }

    private static List<Typed> text(String value, Class<?> wanted) {
        return typed(false, value, value.length() == 1 ? (Object) value.charAt(0) : null, constant(wanted, value));
    }

    private static Object constant(Class<?> type, String name) {
        if (!type.isEnum()) return null;
        return Stream.of(type.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** Leaves out the nulls. With {@code primitive}, the first value has a primitive type. */
    private static List<Typed> typed(boolean primitive, Object... values) {
        List<Typed> all = new ArrayList<>();
        for (Object value : values) {
            if (value == null) continue;
            all.add(new Typed(value, primitive && all.isEmpty() ? Types.unboxed(value.getClass()) : value.getClass()));
        }
        return all;
    }

    private Conversion collection(JsonArray values, Type target, boolean isSet) {
        Class<?> type = Types.erasure(target);
        List<Object> elements = new ArrayList<>();
        Fit fit = Fit.SUBTYPE;
        for (JsonElement value : values) {
            Conversion element = convert(value, Types.element(target, 0));
            if (element == null) return null;
            elements.add(element.value());
            if (element.fit() == Fit.CONVERTED) fit = Fit.CONVERTED;
        }
        if (type.isArray()) return new Conversion(array(type.componentType(), elements), Fit.CONVERTED);
        Collection<Object> natural = isSet ? new LinkedHashSet<>(elements) : elements;
        if (type.isInstance(natural)) return new Conversion(natural, fit);
        return firstOf(type, elements, new LinkedHashSet<>(elements), new LinkedList<>(elements));
    }

    static Object array(Class<?> component, List<Object> elements) {
        Object array = Array.newInstance(component, elements.size());
        for (int index = 0; index < elements.size(); index++) Array.set(array, index, elements.get(index));
        return array;
    }

    private Conversion map(JsonArray entries, Type target) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (JsonElement entry : entries) {
            Conversion key = convert(entry.getAsJsonArray().get(0), Types.element(target, 0));
            Conversion value = convert(entry.getAsJsonArray().get(1), Types.element(target, 1));
            if (key == null || value == null) return null;
            map.put(key.value(), value.value());
        }
        Class<?> type = Types.erasure(target);
        if (type.isInstance(map)) return new Conversion(map, Fit.SUBTYPE);
        return map.containsKey(null) || map.containsValue(null) ? null : firstOf(type, new ConcurrentHashMap<>(map));
    }

    private static Conversion firstOf(Class<?> type, Object... alternatives) {
        return Stream.of(alternatives)
                .filter(type::isInstance)
                .findFirst()
                .map(value -> new Conversion(value, Fit.CONVERTED))
                .orElse(null);
    }
}
