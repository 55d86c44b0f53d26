package lightkeeper.agent.bukkit;

import java.util.List;
import java.util.Map;
import lightkeeper.agent.core.Json;
import org.bukkit.block.Sign;
import org.bukkit.inventory.meta.ItemMeta;

/** Texts in the protocol's form. Spigot gives an item's components only when it serializes the item. */
final class Texts {
    private Texts() {}

    static Object name(ItemMeta meta) {
        if (!meta.hasDisplayName() && !meta.hasItemName()) return "";
        Map<String, Object> fields = meta.serialize();
        return of(fields.getOrDefault("display-name", fields.get("item-name")));
    }

    static List<?> lore(ItemMeta meta) {
        return meta.hasLore() && meta.serialize().get("lore") instanceof List<?> lines
                ? lines.stream().map(Texts::of).toList()
                : List.of();
    }

    /** These come only as text with codes, which Spigot has translated into English. */
    @SuppressWarnings("deprecation")
    static List<?> lines(Sign sign, boolean back) {
        return List.of(BlockParts.side(sign, back).getLines());
    }

    private static Object of(Object json) {
        return Json.object("json", json);
    }
}
