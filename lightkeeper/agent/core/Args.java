package lightkeeper.agent.core;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The arguments of a request, or an object among them. A getter throws a {@link Refusal} that names the operation and
 * the argument if that is missing, null or of another type. Ask {@link #has} before reading an optional one.
 *
 * @param source what an error calls these arguments, such as "bot.give" or "bot.give.item"
 */
public record Args(String source, JsonObject json) {
    /** A whole message of the test process. */
    public Args(JsonObject message) {
        this(message.get("op") instanceof JsonPrimitive op ? op.getAsString() : "a message", message);
    }

    public boolean has(String name) {
        return json.has(name) && !json.get(name).isJsonNull();
    }

    public String getString(String name) {
        return get(name, "a string", Args::asString);
    }

    public int getInt(String name) {
        return get(
                name,
                "a 32-bit integer",
                value -> asNumber(value).getAsBigDecimal().intValueExact());
    }

    public long getLong(String name) {
        return get(
                name,
                "a 64-bit integer",
                value -> asNumber(value).getAsBigDecimal().longValueExact());
    }

    public double getDouble(String name) {
        return get(name, "a number", value -> asNumber(value).getAsDouble());
    }

    public boolean getBoolean(String name) {
        return get(
                name,
                "a boolean",
                value -> primitive(value, JsonPrimitive::isBoolean).getAsBoolean());
    }

    /** The constant whose name, in lower case, is the argument. */
    public <E extends Enum<E>> E getEnum(String name, Class<E> type) {
        String constant = getString(name);
        try {
            return Enum.valueOf(type, constant.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw wrongType(
                    name, "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT));
        }
    }

    /** A list of numbers, such as a position's x, y and z. */
    public double[] getDoubles(String name) {
        return getList(name, "a list of numbers", Args::asNumber).stream()
                .mapToDouble(JsonPrimitive::getAsDouble)
                .toArray();
    }

    public List<String> getStrings(String name) {
        return getList(name, "a list of strings", Args::asString);
    }

    public Args getObject(String name) {
        return get(name, "an object", value -> nested(name, value));
    }

    public List<Args> getObjects(String name) {
        return getList(name, "a list of objects", value -> nested(name, value));
    }

    /** An object of plain values, each a String, an Integer, a Long if it needs one, or a Double. */
    public Map<String, Object> getMap(String name) {
        return get(name, "an object of strings and numbers", object -> {
            Map<String, Object> values = new LinkedHashMap<>();
            for (Map.Entry<String, JsonElement> entry : object.getAsJsonObject().entrySet()) {
                values.put(entry.getKey(), plain(entry.getValue().getAsJsonPrimitive()));
            }
            return values;
        });
    }

    private <T> List<T> getList(String name, String expected, Function<JsonElement, T> read) {
        return get(name, expected, array -> {
            List<T> values = new ArrayList<>();
            array.getAsJsonArray().forEach(element -> values.add(read.apply(element)));
            return values;
        });
    }

    private <T> T get(String name, String expected, Function<JsonElement, T> read) {
        if (!has(name)) throw Refusal.failed(source + " lacks the argument '" + name + "', which must be " + expected);
        try {
            return read.apply(json.get(name));
        } catch (IllegalStateException | NumberFormatException | ArithmeticException e) {
            throw wrongType(name, expected);
        }
    }

    private Refusal wrongType(String name, String expected) {
        return Refusal.failed(
                "the argument '" + name + "' of " + source + " must be " + expected + ", not " + json.get(name));
    }

    private Args nested(String name, JsonElement value) {
        return new Args(source + "." + name, value.getAsJsonObject());
    }

    private static String asString(JsonElement value) {
        return primitive(value, JsonPrimitive::isString).getAsString();
    }

    private static JsonPrimitive asNumber(JsonElement value) {
        return primitive(value, JsonPrimitive::isNumber);
    }

    /** Gson's own getters convert between strings, numbers and booleans, which would hide a mistake. */
    private static JsonPrimitive primitive(JsonElement value, Predicate<JsonPrimitive> hasType) {
        if (!hasType.test(value.getAsJsonPrimitive())) throw new IllegalStateException();
        return value.getAsJsonPrimitive();
    }

    private static Object plain(JsonPrimitive value) {
        if (value.isString()) return value.getAsString();
        if (!value.getAsString().matches("-?\\d+")) return value.getAsDouble();
        long integer = value.getAsLong();
        if (integer == (int) integer) return (int) integer;
        return integer;
    }
}
