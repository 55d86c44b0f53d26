package lightkeeper.agent.bukkit;

import java.util.stream.Stream;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.enchantments.Enchantment;
import org.bukkit.inventory.ItemStack;
import org.bukkit.inventory.meta.Damageable;
import org.bukkit.inventory.meta.ItemMeta;

/** The parts of an item that 1.12.2 keeps in another way, or not at all. */
@SuppressWarnings("deprecation") // Paper and Spigot each have a successor that the other lacks.
final class ItemParts {
    private ItemParts() {}

    static String key(Enchantment enchantment) {
        return enchantment.getKey().toString();
    }

    static Stream<Enchantment> enchantments() {
        return Registry.ENCHANTMENT.stream();
    }

    /** Null if there is none of that key. */
    static Enchantment enchantment(String key) {
        NamespacedKey parsed = NamespacedKey.fromString(key);
        return parsed == null ? null : Registry.ENCHANTMENT.get(parsed);
    }

    /** The name that a plugin gave the kind of item, which an anvil cannot remove; or "". */
    static String itemName(ItemMeta meta) {
        return meta.hasItemName() ? meta.getItemName() : "";
    }

    static int maxDamage(ItemStack item) {
        return item.getItemMeta() instanceof Damageable meta && meta.hasMaxDamage()
                ? meta.getMaxDamage()
                : item.getType().getMaxDurability();
    }
}
