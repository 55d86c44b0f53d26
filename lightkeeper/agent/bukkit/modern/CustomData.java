package lightkeeper.agent.bukkit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lightkeeper.agent.core.Refusal;
import org.bukkit.NamespacedKey;
import org.bukkit.persistence.PersistentDataContainer;
import org.bukkit.persistence.PersistentDataHolder;
import org.bukkit.persistence.PersistentDataType;

/** The persistent data of items and entities. */
final class CustomData {
    private static final List<PersistentDataType<?, ?>> TYPES = List.of(
            PersistentDataType.STRING,
            PersistentDataType.INTEGER,
            PersistentDataType.LONG,
            PersistentDataType.DOUBLE,
            PersistentDataType.FLOAT,
            PersistentDataType.SHORT,
            PersistentDataType.BYTE,
            PersistentDataType.BYTE_ARRAY,
            PersistentDataType.INTEGER_ARRAY,
            PersistentDataType.LONG_ARRAY,
            PersistentDataType.TAG_CONTAINER,
            PersistentDataType.LIST.strings(),
            PersistentDataType.LIST.integers(),
            PersistentDataType.LIST.longs(),
            PersistentDataType.LIST.doubles(),
            PersistentDataType.LIST.dataContainers());

    private CustomData() {}

    static Map<String, Object> read(PersistentDataHolder holder) {
        return read(holder.getPersistentDataContainer());
    }

    static void write(PersistentDataHolder holder, Map<String, Object> values) {
        PersistentDataContainer data = holder.getPersistentDataContainer();
        values.forEach((name, value) -> {
            NamespacedKey key = name.contains(":") ? NamespacedKey.fromString(name) : null;
            if (key == null)
                throw Refusal.invalid(
                        "'" + name + "' is not a data key. Expected one in lower case, such as myplugin:owner.");
            if (value instanceof Integer number) data.set(key, PersistentDataType.INTEGER, number);
            else if (value instanceof Long number) data.set(key, PersistentDataType.LONG, number);
            else if (value instanceof Double number) data.set(key, PersistentDataType.DOUBLE, number);
            else data.set(key, PersistentDataType.STRING, value.toString());
        });
    }

    private static Map<String, Object> read(PersistentDataContainer data) {
        Map<String, Object> values = new TreeMap<>();
        for (NamespacedKey key : data.getKeys()) {
            // The API has no way to ask what type a value has, other than to try each.
            Object value = TYPES.stream()
                    .filter(type -> data.has(key, type))
                    .findFirst()
                    .<Object>map(type -> data.get(key, type))
                    .orElse("<list>");
            values.put(key.toString(), value instanceof Number ? value : text(value));
        }
        return values;
    }

    private static String text(Object value) {
        if (value instanceof byte[] bytes) return Arrays.toString(bytes);
        if (value instanceof int[] numbers) return Arrays.toString(numbers);
        if (value instanceof long[] numbers) return Arrays.toString(numbers);
        if (value instanceof List<?> elements)
            return elements.stream().map(CustomData::text).toList().toString();
        return (value instanceof PersistentDataContainer nested ? read(nested) : value).toString();
    }
}
