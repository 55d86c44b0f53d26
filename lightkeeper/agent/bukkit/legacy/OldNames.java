package lightkeeper.agent.bukkit;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bukkit.Material;
import org.bukkit.material.MaterialData;

/** Today's keys for 1.12.2's materials. One that is not listed goes by its Bukkit name in lower case. */
@SuppressWarnings("deprecation") // Data values are how this API tells kinds of wool or wood apart.
final class OldNames {
    private static final String NAMESPACE = "minecraft:";
    private static final String COLOURS =
            "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black";
    private static final String WOODS = "oak spruce birch jungle acacia dark_oak";
    private static final String RENAMED = """
        GRASS=grass_block WORKBENCH=crafting_table WEB=cobweb MYCEL=mycelium BRICK=bricks SMOOTH_BRICK=stone_bricks
        WOOD_STAIRS=oak_stairs FENCE=oak_fence FENCE_GATE=oak_fence_gate TRAP_DOOR=oak_trapdoor WOOD_BUTTON=oak_button
        WOOD_PLATE=oak_pressure_plate STONE_PLATE=stone_pressure_plate WOODEN_DOOR=oak_door WOOD_DOOR=oak_door
        SIGN_POST=oak_sign SIGN=oak_sign WALL_SIGN=oak_wall_sign THIN_GLASS=glass_pane IRON_FENCE=iron_bars SOIL=farmland
        STATIONARY_WATER=water STATIONARY_LAVA=lava ENCHANTMENT_TABLE=enchanting_table MOB_SPAWNER=spawner RAILS=rail
        ENDER_STONE=end_stone HARD_CLAY=terracotta YELLOW_FLOWER=dandelion RED_ROSE=poppy CROPS=wheat SEEDS=wheat_seeds
        SULPHUR=gunpowder PORK=porkchop GRILLED_PORK=cooked_porkchop RAW_BEEF=beef RAW_CHICKEN=chicken RAW_FISH=cod
        CARROT_ITEM=carrot POTATO_ITEM=potato CARROT=carrots POTATO=potatoes WATCH=clock SNOW_BALL=snowball CLAY_BRICK=brick
        BOOK_AND_QUILL=writable_book EXP_BOTTLE=experience_bottle EYE_OF_ENDER=ender_eye FIREWORK=firework_rocket
        LEASH=lead TOTEM=totem_of_undying MUSHROOM_SOUP=mushroom_stew BOAT=oak_boat""";

    /** For a material whose data value chooses among several keys, those keys in order. */
    private static final Map<Material, List<String>> KEYS = new EnumMap<>(Material.class);

    static {
        for (Material material : Material.values()) {
            String name = material.name()
                    .toLowerCase(Locale.ROOT)
                    .replace("_spade", "_shovel")
                    .replaceFirst(
                            "^(wood|gold)_(?=sword|shovel|pickaxe|axe|hoe|helmet|chestplate|leggings|boots)", "$1en_");
            KEYS.put(material, List.of(name));
        }
        for (String pair : RENAMED.split("\\s+"))
            KEYS.put(Material.valueOf(pair.split("=")[0]), List.of(pair.split("=")[1]));
        KEYS.put(
                Material.STONE,
                List.of(
                        "stone",
                        "granite",
                        "polished_granite",
                        "diorite",
                        "polished_diorite",
                        "andesite",
                        "polished_andesite"));
        KEYS.put(
                Material.SKULL_ITEM,
                List.of(
                        "skeleton_skull",
                        "wither_skeleton_skull",
                        "zombie_head",
                        "player_head",
                        "creeper_head",
                        "dragon_head"));
        variants(Material.WOOL, COLOURS, "wool");
        variants(Material.CARPET, COLOURS, "carpet");
        variants(Material.CONCRETE, COLOURS, "concrete");
        variants(Material.STAINED_CLAY, COLOURS, "terracotta");
        variants(Material.STAINED_GLASS, COLOURS, "stained_glass");
        variants(Material.STAINED_GLASS_PANE, COLOURS, "stained_glass_pane");
        variants(Material.WOOD, WOODS, "planks");
        variants(Material.LOG, "oak spruce birch jungle", "log");
        variants(Material.LEAVES, "oak spruce birch jungle", "leaves");
    }

    private OldNames() {}

    static String key(Material material, int data) {
        List<String> keys = KEYS.get(material);
        // The higher bits of a log or of leaves are its state.
        return NAMESPACE + keys.get(Math.floorMod(data, keys.size()));
    }

    static Stream<String> keys(Material material) {
        return KEYS.get(material).stream().map(name -> NAMESPACE + name);
    }

    /** Each material with this key. A door or a sign is one as a block and another as an item. */
    static Stream<MaterialData> find(String key) {
        return KEYS.entrySet().stream()
                .flatMap(entry -> IntStream.range(0, entry.getValue().size())
                        .filter(data -> key(entry.getKey(), data).equals(key))
                        .mapToObj(data -> new MaterialData(entry.getKey(), (byte) data)));
    }

    private static void variants(Material material, String prefixes, String name) {
        KEYS.put(
                material,
                Arrays.stream(prefixes.split(" "))
                        .map(prefix -> prefix + "_" + name)
                        .toList());
    }
}
