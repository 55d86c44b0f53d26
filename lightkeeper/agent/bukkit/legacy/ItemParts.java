package lightkeeper.agent.bukkit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.bukkit.enchantments.Enchantment;
import org.bukkit.inventory.ItemStack;
import org.bukkit.inventory.meta.ItemMeta;

/** The parts of an item that 1.12.2 keeps in another way, or not at all. */
@SuppressWarnings("deprecation") // An enchantment's number is the only name that the game and Bukkit share.
final class ItemParts {
    /** Runs of enchantments under today's keys, each after the number of its first. */
    private static final Map<Integer, String> RUNS = Map.of(
            0,
                    "protection fire_protection feather_falling blast_protection projectile_protection respiration aqua_affinity"
                            + " thorns depth_strider frost_walker binding_curse",
            16, "sharpness smite bane_of_arthropods knockback fire_aspect looting sweeping_edge",
            32, "efficiency silk_touch unbreaking fortune",
            48, "power punch flame infinity",
            61, "luck_of_the_sea lure",
            70, "mending vanishing_curse");

    private static final Map<Integer, String> KEYS = new HashMap<>();

    static {
        RUNS.forEach((first, run) -> {
            String[] names = run.split(" ");
            for (int i = 0; i < names.length; i++) KEYS.put(first + i, "minecraft:" + names[i]);
        });
    }

    private ItemParts() {}

    static String key(Enchantment enchantment) {
        return KEYS.getOrDefault(enchantment.getId(), "bukkit:" + enchantment.getId());
    }

    static Stream<Enchantment> enchantments() {
        return Arrays.stream(Enchantment.values());
    }

    /** Null if there is none of that key. */
    static Enchantment enchantment(String key) {
        return enchantments().filter(each -> key(each).equals(key)).findFirst().orElse(null);
    }

    /** Only a display name can rename an item. */
    static String itemName(ItemMeta meta) {
        return "";
    }

    static int maxDamage(ItemStack item) {
        return item.getType().getMaxDurability();
    }
}
