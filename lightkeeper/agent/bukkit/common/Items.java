package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.Map;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Material;
import org.bukkit.enchantments.Enchantment;
import org.bukkit.inventory.ItemStack;
import org.bukkit.inventory.meta.ItemMeta;

/** Item stacks to and from the protocol's form. */
@SuppressWarnings("deprecation") // Only Paper has names and lore as components.
final class Items {
    private Items() {}

    static boolean isEmpty(ItemStack item) {
        return item == null || item.getType() == Material.AIR || item.getAmount() <= 0;
    }

    /** Null for an empty slot. */
    static JsonObject describe(ItemStack item, int slot) {
        if (isEmpty(item)) return null;
        ItemMeta meta = item.getItemMeta();
        Map<String, Integer> enchantments = new HashMap<>();
        item.getEnchantments().forEach((enchantment, level) -> enchantments.put(ItemParts.key(enchantment), level));
        JsonObject json = Json.object(
                "slot", slot,
                "material_key", Materials.key(item),
                "amount", item.getAmount(),
                "display_name", Texts.name(meta),
                "lore", Texts.lore(meta),
                "damage", ItemParts.maxDamage(item) == 0 ? 0 : item.getDurability(),
                "max_damage", ItemParts.maxDamage(item),
                "enchantments", enchantments,
                "data", CustomData.read(meta));
        ItemDetails.describe(item, meta, json);
        return json;
    }

    static String name(ItemStack item) {
        if (!item.hasItemMeta()) return "";
        ItemMeta meta = item.getItemMeta();
        return meta.hasDisplayName() ? meta.getDisplayName() : ItemParts.itemName(meta);
    }

    static ItemStack parse(Args args) {
        String key = args.getString("material_key");
        ItemStack item = Materials.item(key);
        if (isEmpty(item))
            throw Refusal.invalid("'" + key + "' is not an item. Expected a key such as minecraft:stone.");
        item.setAmount(args.getInt("amount"));
        ItemMeta meta = item.getItemMeta();
        if (args.has("display_name")) meta.setDisplayName(args.getString("display_name"));
        if (args.has("lore")) meta.setLore(args.getStrings("lore"));
        if (args.has("data")) CustomData.write(meta, args.getMap("data"));
        if (args.has("enchantments"))
            args.getMap("enchantments")
                    .forEach((name, level) -> meta.addEnchant(enchantment(name), (Integer) level, true));
        ItemDetails.apply(args, item, meta);
        item.setItemMeta(meta);
        if (args.has("damage") && args.getInt("damage") != 0) {
            if (ItemParts.maxDamage(item) == 0)
                throw Refusal.invalid(key + " has no durability, so it cannot have damage");
            item.setDurability((short) Math.min(args.getInt("damage"), ItemParts.maxDamage(item)));
        }
        return item;
    }

    /** The meta as that of a kind of item which can have {@code what}. */
    static <M extends ItemMeta> M as(Class<M> kind, ItemStack item, ItemMeta meta, String what) {
        if (kind.isInstance(meta)) return kind.cast(meta);
        throw Refusal.invalid(Materials.key(item) + " cannot have " + what);
    }

    private static Enchantment enchantment(String key) {
        Enchantment enchantment = ItemParts.enchantment(key);
        if (enchantment == null)
            throw Refusal.invalid("'" + key + "' is not an enchantment. Expected a key such as minecraft:sharpness.");
        return enchantment;
    }
}
