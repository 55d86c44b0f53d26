package lightkeeper.agent.core;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** Builds replies. The core keeps to the part of Gson that 1.12.2's version has. */
public final class Json {
    private Json() {}

    /** An object from alternating keys and values. */
    public static JsonObject object(Object... keysAndValues) {
        JsonObject object = new JsonObject();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.add((String) keysAndValues[i], of(keysAndValues[i + 1]));
        }
        return object;
    }

    public static JsonElement array(Object... values) {
        return of(Arrays.asList(values));
    }

    /** Maps and iterables keep their shape, an enum is its name in lower case, and any other object is its text. */
    public static JsonElement of(Object value) {
        if (value == null) return JsonNull.INSTANCE;
        if (value instanceof JsonElement element) return element;
        if (value instanceof Boolean flag) return new JsonPrimitive(flag);
        if (value instanceof Number number) return new JsonPrimitive(number);
        if (value instanceof Enum<?> constant)
            return new JsonPrimitive(constant.name().toLowerCase(Locale.ROOT));
        if (value instanceof Map<?, ?> map) {
            JsonObject object = new JsonObject();
            map.forEach((key, entry) -> object.add(of(key).getAsString(), of(entry)));
            return object;
        }
        if (value instanceof Iterable<?> elements) {
            JsonArray array = new JsonArray();
            elements.forEach(element -> array.add(of(element)));
            return array;
        }
        return new JsonPrimitive(value.toString());
    }
}
