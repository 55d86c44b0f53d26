package lightkeeper.agent.bukkit;

import java.util.Map;
import lightkeeper.agent.core.Refusal;

/** Items and entities have no persistent data before 1.14. */
final class CustomData {
    private CustomData() {}

    static Map<String, Object> read(Object holder) {
        return Map.of();
    }

    static void write(Object holder, Map<String, Object> values) {
        if (!values.isEmpty()) throw Refusal.unsupported("data keys on items");
    }
}
