package lightkeeper.agent.bukkit;

import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Bukkit;
import org.bukkit.Material;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;
import org.bukkit.block.data.BlockData;
import org.bukkit.entity.Player;
import org.bukkit.inventory.ItemStack;

/** Blocks and items by their keys. */
final class Materials {
    private Materials() {}

    @SuppressWarnings("deprecation") // Spigot's successor to getKey() is not on Paper.
    static String key(ItemStack item) {
        return item.getType().getKey().toString();
    }

    @SuppressWarnings("deprecation") // Spigot's successor to getKey() is not on Paper.
    static Stream<String> keys(Predicate<Material> wanted) {
        return Registry.MATERIAL.stream()
                .filter(wanted)
                .map(material -> material.getKey().toString());
    }

    /** One of that item, or null if there is no such item. */
    static ItemStack item(String key) {
        Material material = find(key);
        return material != null && material.isItem() ? new ItemStack(material) : null;
    }

    static String spec(Block block) {
        return block.getBlockData().getAsString();
    }

    static String spec(BlockState state) {
        return state.getBlockData().getAsString();
    }

    /** False if there is no such block. Its neighbours are not updated, so it stays as it was set. */
    static boolean set(Block block, String key, Map<String, Object> properties) {
        Material material = find(key);
        if (material == null || !material.isBlock()) return false;
        block.setBlockData(data(material, key, properties), false);
        return true;
    }

    /** Refuses properties that the block cannot have. */
    static void check(String key, Map<String, Object> properties) {
        data(find(key), key, properties);
    }

    private static BlockData data(Material material, String key, Map<String, Object> properties) {
        String state = properties.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .collect(Collectors.joining(",", "[", "]"));
        try {
            return properties.isEmpty() ? material.createBlockData() : Bukkit.createBlockData(key + state);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(key + " has no state " + state + ". Its usual one is "
                    + material.createBlockData().getAsString());
        }
    }

    static int digTicks(Block block, Player player) {
        float progress = block.getBreakSpeed(player);
        return progress <= 0 ? -1 : progress >= 1 ? 0 : (int) Math.ceil(1 / progress);
    }

    private static Material find(String key) {
        NamespacedKey parsed = NamespacedKey.fromString(key);
        return parsed == null ? null : Registry.MATERIAL.get(parsed);
    }
}
