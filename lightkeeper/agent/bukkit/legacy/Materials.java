package lightkeeper.agent.bukkit;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Material;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;
import org.bukkit.entity.Player;
import org.bukkit.inventory.ItemStack;
import org.bukkit.material.MaterialData;

/** Blocks and items of 1.12.2 under today's keys, so that a test reads the same on every server. */
@SuppressWarnings("deprecation") // Data values are how this API tells kinds of wool or wood apart.
final class Materials {
    /** Blocks that hands dig at the full rate, and their hardness. */
    private static final Map<Material, Double> SOFT = Map.of(
            Material.DIRT,
            0.5,
            Material.GRASS,
            0.6,
            Material.SAND,
            0.5,
            Material.GRAVEL,
            0.6,
            Material.GLASS,
            0.3,
            Material.WOOL,
            0.8,
            Material.WOOD,
            2.0,
            Material.LOG,
            2.0,
            Material.CHEST,
            2.5,
            Material.WORKBENCH,
            2.5);
    /** Blocks that want a pickaxe, and their hardness. */
    private static final Map<Material, Double> HARD = Map.of(
            Material.STONE,
            1.5,
            Material.COBBLESTONE,
            2.0,
            Material.COAL_ORE,
            3.0,
            Material.IRON_ORE,
            3.0,
            Material.GOLD_ORE,
            3.0,
            Material.DIAMOND_ORE,
            3.0,
            Material.GOLD_BLOCK,
            3.0,
            Material.IRON_BLOCK,
            5.0,
            Material.DIAMOND_BLOCK,
            5.0);

    private static final int TICKS_PER_HARDNESS = 30;
    private static final int TICKS_WITHOUT_TOOL = 100;

    private Materials() {}

    static String key(ItemStack item) {
        return OldNames.key(item.getType(), item.getDurability());
    }

    static Stream<String> keys(Predicate<Material> wanted) {
        return Arrays.stream(Material.values()).filter(wanted).flatMap(OldNames::keys);
    }

    /** Refuses properties that the block cannot have, which here is all of them. */
    static void check(String key, Map<String, Object> properties) {
        if (!properties.isEmpty()) throw Refusal.unsupported("block states");
    }

    /** One of that item, or null if there is no such item. */
    static ItemStack item(String key) {
        return OldNames.find(key)
                .filter(found -> found.getItemType().isItem())
                .findFirst()
                .map(found -> found.toItemStack(1))
                .orElse(null);
    }

    static String spec(Block block) {
        return OldNames.key(block.getType(), block.getData());
    }

    static String spec(BlockState state) {
        return OldNames.key(state.getType(), state.getRawData());
    }

    /** False if there is no such block. Its neighbours are not updated, so it stays as it was set. */
    static boolean set(Block block, String key, Map<String, Object> properties) {
        check(key, properties);
        Optional<MaterialData> found =
                OldNames.find(key).filter(each -> each.getItemType().isBlock()).findFirst();
        found.ifPresent(each -> block.setTypeIdAndData(each.getItemTypeId(), each.getData(), false));
        return found.isPresent();
    }

    /** The time by hand, which no tool makes longer. This API does not tell a block's hardness. */
    static int digTicks(Block block, Player player) {
        Material type = block.getType();
        if (type == Material.BEDROCK || type == Material.BARRIER) return -1;
        if (SOFT.containsKey(type)) return (int) Math.ceil(SOFT.get(type) * TICKS_PER_HARDNESS) + 1;
        if (HARD.containsKey(type)) return (int) Math.ceil(HARD.get(type) * TICKS_WITHOUT_TOOL) + 1;
        throw Refusal.unsupported("digging " + spec(block) + " outside creative mode");
    }
}
