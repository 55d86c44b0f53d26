package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.NumberBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.kyori.adventure.nbt.TagStringIO;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Player;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.item.component.CustomData;
import net.minestom.server.item.component.EnchantmentList;
import net.minestom.server.item.enchant.Enchantment;
import net.minestom.server.registry.RegistryKey;

/** Item stacks to and from the protocol's form. */
final class Items {
    private Items() {}

    /** Null for air. */
    static JsonObject describe(ItemStack item, int slot) {
        return describe(item, slot, null);
    }

    /** With its name and lore as {@code viewer} is sent them. */
    static JsonObject describe(ItemStack item, int slot, Player viewer) {
        if (item.isAir()) return null;
        Map<String, Integer> enchantments = new HashMap<>();
        item.get(DataComponents.ENCHANTMENTS, EnchantmentList.EMPTY)
                .enchantments()
                .forEach((key, level) -> enchantments.put(key.name(), level));
        JsonObject json = Json.object(
                "slot", slot,
                "material_key", item.material().name(),
                "amount", item.amount(),
                "display_name", Texts.of(nameComponent(item), viewer),
                "lore",
                        item.get(DataComponents.LORE, List.of()).stream()
                                .map(line -> Texts.of(line, viewer))
                                .toList(),
                "damage", item.get(DataComponents.DAMAGE, 0),
                "max_damage", item.get(DataComponents.MAX_DAMAGE, 0),
                "enchantments", enchantments,
                "data",
                        data(item.get(DataComponents.CUSTOM_DATA, CustomData.EMPTY)
                                .nbt()));
        ItemDetails.describe(item, !enchantments.isEmpty(), json);
        return json;
    }

    static String name(ItemStack item) {
        return ValueEncoders.plain(nameComponent(item));
    }

    private static Component nameComponent(ItemStack item) {
        Component name = item.get(DataComponents.CUSTOM_NAME);
        // Every material has an item name. Only one that a plugin set is the stack's own.
        if (name == null) name = item.componentPatch().get(DataComponents.ITEM_NAME);
        return name == null ? Component.empty() : name;
    }

    static Map<String, Object> data(CompoundBinaryTag tags) {
        Map<String, Object> data = new HashMap<>();
        for (String key : tags.keySet()) data.put(key, value(tags.get(key)));
        return data;
    }

    private static Object value(BinaryTag tag) {
        if (tag instanceof StringBinaryTag text) return text.value();
        if (tag instanceof NumberBinaryTag number) return number.numberValue();
        try {
            return TagStringIO.tagStringIO().asString(tag);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ItemStack parse(Args args) {
        Material material = Material.fromKey(args.getString("material_key"));
        if (material == null || material == Material.AIR) {
            throw Refusal.invalid(
                    "'" + args.getString("material_key") + "' is not an item. Expected a key such as minecraft:stone.");
        }
        ItemStack.Builder item = ItemStack.builder(material).amount(args.getInt("amount"));
        if (args.has("display_name")) item.customName(Component.text(args.getString("display_name")));
        if (args.has("lore"))
            item.lore(args.getStrings("lore").stream()
                    .<Component>map(Component::text)
                    .toList());
        if (args.has("damage")) item.set(DataComponents.DAMAGE, args.getInt("damage"));
        if (args.has("enchantments")) item.set(DataComponents.ENCHANTMENTS, enchantments(args.getMap("enchantments")));
        if (args.has("data")) item.set(DataComponents.CUSTOM_DATA, new CustomData(tags(args.getMap("data"))));
        ItemDetails.apply(args, item);
        return item.build();
    }

    private static EnchantmentList enchantments(Map<String, Object> levels) {
        EnchantmentList list = EnchantmentList.EMPTY;
        for (Map.Entry<String, Object> level : levels.entrySet()) {
            RegistryKey<Enchantment> key =
                    MinecraftServer.getEnchantmentRegistry().getKey(Key.key(level.getKey()));
            if (key == null)
                throw Refusal.invalid(
                        "'" + level.getKey() + "' is not an enchantment. Expected a key such as minecraft:sharpness.");
            list = list.with(key, (Integer) level.getValue());
        }
        return list;
    }

    private static CompoundBinaryTag tags(Map<String, Object> data) {
        CompoundBinaryTag.Builder tags = CompoundBinaryTag.builder();
        data.forEach((key, value) -> {
            switch (value) {
                case Integer number -> tags.putInt(key, number);
                case Long number -> tags.putLong(key, number);
                case Double number -> tags.putDouble(key, number);
                default -> tags.putString(key, value.toString());
            }
        });
        return tags.build();
    }
}
