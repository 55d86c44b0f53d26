package lightkeeper.agent.core;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The arguments of a request, or an object among them. Ask {@link #has} before reading one that may be null. */
public record Args(JsonObject json) {
    public boolean has(String name) {
        return json.has(name) && !json.get(name).isJsonNull();
    }

    public String text(String name) {
        return json.get(name).getAsString();
    }

    public int whole(String name) {
        return json.get(name).getAsInt();
    }

    public long wide(String name) {
        return json.get(name).getAsLong();
    }

    public double number(String name) {
        return json.get(name).getAsDouble();
    }

    public boolean flag(String name) {
        return json.get(name).getAsBoolean();
    }

    public <E extends Enum<E>> E constant(String name, Class<E> type) {
        return Enum.valueOf(type, text(name).toUpperCase(Locale.ROOT));
    }

    /** A position: x, y and z. */
    public double[] numbers(String name) {
        return list(name, JsonElement::getAsDouble).stream().mapToDouble(Double::doubleValue).toArray();
    }

    public List<String> texts(String name) {
        return list(name, JsonElement::getAsString);
    }

    public Args object(String name) {
        return new Args(json.getAsJsonObject(name));
    }

    public List<Args> objects(String name) {
        return list(name, element -> new Args(element.getAsJsonObject()));
    }

    /** An object of plain values, each a String, an Integer, a Long if it needs one, or a Double. */
    public Map<String, Object> values(String name) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Map.Entry<String, JsonElement> entry : json.getAsJsonObject(name).entrySet()) {
            values.put(entry.getKey(), plain(entry.getValue().getAsJsonPrimitive()));
        }
        return values;
    }

    private static Object plain(JsonPrimitive value) {
        if (value.isString()) return value.getAsString();
        if (!value.getAsString().matches("-?\\d+")) return value.getAsDouble();
        long whole = value.getAsLong();
        if (whole == (int) whole) return (int) whole;
        return whole;
    }

    private <T> List<T> list(String name, Function<JsonElement, T> read) {
        List<T> values = new ArrayList<>();
        json.getAsJsonArray(name).forEach(element -> values.add(read.apply(element)));
        return values;
    }
}
