package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Bukkit;
import org.bukkit.Material;
import org.bukkit.inventory.ItemStack;
import org.bukkit.inventory.meta.ItemMeta;
import org.bukkit.inventory.meta.PotionMeta;
import org.bukkit.inventory.meta.SkullMeta;
import org.bukkit.potion.PotionData;
import org.bukkit.potion.PotionType;

/** An item's glint, skull owner and potion. 1.12.2 has no model data, and an item's glint cannot be chosen. */
@SuppressWarnings("deprecation") // The successor of getOwner looks the player up.
final class ItemDetails {
    private static final Set<Material> GLINTING = Set.of(
            Material.ENCHANTED_BOOK,
            Material.EXP_BOTTLE,
            Material.NETHER_STAR,
            Material.WRITTEN_BOOK,
            Material.END_CRYSTAL);
    private static final Map<PotionType, String> RENAMED = Map.of(
            PotionType.JUMP,
            "leaping",
            PotionType.SPEED,
            "swiftness",
            PotionType.INSTANT_HEAL,
            "healing",
            PotionType.INSTANT_DAMAGE,
            "harming",
            PotionType.REGEN,
            "regeneration");

    private ItemDetails() {}

    static void describe(ItemStack item, ItemMeta meta, JsonObject json) {
        json.add("custom_model_data", Json.of(null));
        json.addProperty("glint", meta.hasEnchants() || GLINTING.contains(item.getType()));
        json.addProperty("skull_owner", meta instanceof SkullMeta skull ? skull.getOwner() : null);
        json.addProperty("potion", meta instanceof PotionMeta potion ? key(potion.getBasePotionData()) : null);
    }

    static void apply(Args args, ItemStack item, ItemMeta meta) {
        if (args.has("custom_model_data")) throw Refusal.unsupported("custom model data");
        if (args.has("glint")) throw Refusal.unsupported("choosing an item's glint");
        if (args.has("skull_owner")) {
            String name = args.getString("skull_owner");
            Items.as(SkullMeta.class, item, meta, "an owner")
                    .setPlayerProfile(Bukkit.createProfile(Logins.offlineId(name), name));
        }
        if (args.has("potion"))
            Items.as(PotionMeta.class, item, meta, "a potion").setBasePotionData(potion(args.getString("potion")));
    }

    private static String key(PotionData potion) {
        if (potion == null || potion.getType() == PotionType.UNCRAFTABLE) return null;
        String name =
                RENAMED.getOrDefault(potion.getType(), potion.getType().name().toLowerCase(Locale.ROOT));
        return "minecraft:" + (potion.isExtended() ? "long_" : potion.isUpgraded() ? "strong_" : "") + name;
    }

    static Stream<String> potions() {
        return allPotions().map(ItemDetails::key).filter(Objects::nonNull).distinct();
    }

    private static Stream<PotionData> allPotions() {
        return Arrays.stream(PotionType.values())
                .flatMap(type -> Stream.of(
                        new PotionData(type),
                        new PotionData(type, type.isExtendable(), false),
                        new PotionData(type, false, type.isUpgradeable())));
    }

    private static PotionData potion(String key) {
        return allPotions()
                .filter(potion -> key.equals(key(potion)))
                .findFirst()
                .orElseThrow(() -> Refusal.unknown(key, "a potion", "healing"));
    }
}
