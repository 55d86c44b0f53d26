package lightkeeper.agent.bukkit;

import java.util.Random;
import org.bukkit.Location;
import org.bukkit.Material;
import org.bukkit.World;
import org.bukkit.WorldCreator;
import org.bukkit.WorldType;
import org.bukkit.generator.ChunkGenerator;

/** Bedrock, two layers of dirt and grass, at the bottom of the world. */
final class FlatGround extends ChunkGenerator {
    static final int DEPTH = 4;

    /** Without them, Spigot logs an error and falls back on the same layers. */
    private static final String SETTINGS = """
        {"biome": "minecraft:plains", "structure_overrides": [], "layers": [{"block": "minecraft:bedrock", "height": 1},
        {"block": "minecraft:dirt", "height": 2}, {"block": "minecraft:grass_block", "height": 1}]}""";

    private FlatGround() {}

    /** The game's own flat type only shapes an overworld, so the other environments get this generator. */
    static void choose(WorldCreator creator) {
        if (creator.environment() == World.Environment.NORMAL)
            creator.type(WorldType.FLAT).generatorSettings(SETTINGS);
        else creator.generator(new FlatGround());
    }

    @Override
    @SuppressWarnings("deprecation") // The one way that 1.12.2 has too.
    public ChunkData generateChunkData(World world, Random random, int x, int z, BiomeGrid biomes) {
        ChunkData chunk = createChunkData(world);
        chunk.setRegion(0, 0, 0, 16, 1, 16, Material.BEDROCK);
        chunk.setRegion(0, 1, 0, 16, DEPTH - 1, 16, Material.DIRT);
        chunk.setRegion(
                0,
                DEPTH - 1,
                0,
                16,
                DEPTH,
                16,
                Materials.item("minecraft:grass_block").getType());
        return chunk;
    }

    @Override
    public Location getFixedSpawnLocation(World world, Random random) {
        return new Location(world, 0, DEPTH, 0);
    }
}
