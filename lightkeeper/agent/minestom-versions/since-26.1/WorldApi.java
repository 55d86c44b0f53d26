package lightkeeper.agent.minestom;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import net.kyori.adventure.key.Key;
import net.minestom.server.instance.ChunkLoader;
import net.minestom.server.instance.Clock;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.anvil.AnvilLoader;
import net.minestom.server.registry.RegistryKey;
import net.minestom.server.world.DimensionType;

/** A world's storage and time from 26.1, where each dimension has a folder and may have a clock. */
final class WorldApi {
    private WorldApi() {}

    /** An instance that reads its chunks from {@code folder}, if that exists. */
    static InstanceContainer newInstance(Path folder, RegistryKey<DimensionType> dimension, Key name) {
        ChunkLoader loader = Files.isDirectory(folder) ? loader(folder, dimension) : ChunkLoader.noop();
        return new InstanceContainer(UUID.randomUUID(), dimension, loader, name);
    }

    @SuppressWarnings("removal") // The only way to read a world that was saved before 26.1.
    static AnvilLoader loader(Path folder, RegistryKey<DimensionType> dimension) {
        // An older world has a folder of that name too, if a data pack gave it a dimension.
        Path current = folder.resolve("dimensions/minecraft/" + dimension.key().value());
        boolean old = Files.isDirectory(folder.resolve("region")) && !Files.isDirectory(current);
        return old ? new AnvilLoader(folder) : new AnvilLoader(folder, dimension.key());
    }

    /** Returns false if the instance has no time of day. */
    static boolean setTime(Instance instance, long time) {
        Clock clock = instance.defaultClock();
        if (clock != null) clock.time(time);
        return clock != null;
    }

    static void stopTime(Instance instance) {
        Clock clock = instance.defaultClock();
        if (clock != null) clock.pause();
    }
}
