package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Bukkit;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.inventory.ItemStack;
import org.bukkit.inventory.meta.ItemMeta;
import org.bukkit.inventory.meta.PotionMeta;
import org.bukkit.inventory.meta.SkullMeta;
import org.bukkit.inventory.meta.components.CustomModelDataComponent;
import org.bukkit.potion.PotionType;

/** An item's model data, glint, skull owner and potion. */
@SuppressWarnings("deprecation") // Paper and Spigot each have successors that the other lacks.
final class ItemDetails {
    private static final Set<Material> GLINTING = Set.of(
            Material.ENCHANTED_BOOK,
            Material.ENCHANTED_GOLDEN_APPLE,
            Material.EXPERIENCE_BOTTLE,
            Material.NETHER_STAR,
            Material.WRITTEN_BOOK,
            Material.END_CRYSTAL,
            Material.DEBUG_STICK);

    private ItemDetails() {}

    static void describe(ItemStack item, ItemMeta meta, JsonObject json) {
        CustomModelDataComponent model = meta.getCustomModelDataComponent();
        List<?> values = model.getFloats().isEmpty() ? model.getStrings() : model.getFloats();
        PotionType potion = meta instanceof PotionMeta contents ? contents.getBasePotionType() : null;
        json.add("custom_model_data", Json.of(values.isEmpty() ? null : values.get(0)));
        json.addProperty(
                "glint",
                meta.hasEnchantmentGlintOverride()
                        ? meta.getEnchantmentGlintOverride()
                        : meta.hasEnchants() || GLINTING.contains(item.getType()));
        json.addProperty("skull_owner", meta instanceof SkullMeta skull ? skull.getOwner() : null);
        json.add("potion", Json.of(potion == null ? null : potion.getKey()));
    }

    static Stream<String> potions() {
        return Registry.POTION.stream().map(potion -> potion.getKey().toString());
    }

    static void apply(Args args, ItemStack item, ItemMeta meta) {
        if (args.has("custom_model_data")) {
            CustomModelDataComponent model = meta.getCustomModelDataComponent();
            if (args.json().getAsJsonPrimitive("custom_model_data").isString())
                model.setStrings(List.of(args.getString("custom_model_data")));
            else model.setFloats(List.of((float) args.getDouble("custom_model_data")));
            meta.setCustomModelDataComponent(model);
        }
        if (args.has("glint")) meta.setEnchantmentGlintOverride(args.getBoolean("glint"));
        if (args.has("skull_owner")) {
            String name = args.getString("skull_owner");
            // With a name alone, the server would take the id of the Mojang account of that name.
            Items.as(SkullMeta.class, item, meta, "an owner")
                    .setOwnerProfile(Bukkit.createPlayerProfile(Logins.offlineId(name), name));
        }
        if (args.has("potion")) {
            NamespacedKey key = NamespacedKey.fromString(args.getString("potion"));
            PotionType potion = key == null ? null : Registry.POTION.get(key);
            if (potion == null) throw Refusal.unknown(args.getString("potion"), "a potion", "healing");
            Items.as(PotionMeta.class, item, meta, "a potion").setBasePotionType(potion);
        }
    }
}
