package lightkeeper.agent.bukkit;

import java.util.List;
import lightkeeper.agent.core.Json;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import org.bukkit.block.Sign;
import org.bukkit.inventory.meta.ItemMeta;

/** Texts in the protocol's form. Paper translates no item for its viewer, so an item's own text is what is shown. */
final class Texts {
    private Texts() {}

    static Object name(ItemMeta meta) {
        return meta.hasDisplayName() ? of(meta.displayName()) : meta.hasItemName() ? of(meta.itemName()) : "";
    }

    static List<?> lore(ItemMeta meta) {
        return meta.hasLore() ? meta.lore().stream().map(Texts::of).toList() : List.of();
    }

    static List<?> lines(Sign sign, boolean back) {
        return BlockParts.side(sign, back).lines().stream().map(Texts::of).toList();
    }

    private static Object of(Component text) {
        return Json.object("json", GsonComponentSerializer.gson().serialize(text));
    }
}
