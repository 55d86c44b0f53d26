package lightkeeper.agent.bukkit;

import java.util.List;
import org.bukkit.block.Sign;
import org.bukkit.inventory.meta.ItemMeta;

/** Texts in the protocol's form. On 1.12.2 they are strings with codes. */
final class Texts {
    private Texts() {}

    static Object name(ItemMeta meta) {
        return meta.hasDisplayName() ? meta.getDisplayName() : "";
    }

    static List<?> lore(ItemMeta meta) {
        return meta.hasLore() ? meta.getLore() : List.of();
    }

    static List<?> lines(Sign sign, boolean back) {
        return back ? List.of() : List.of(sign.getLines());
    }
}
