package lightkeeper.agent.minestom;

import java.nio.file.Path;
import java.util.UUID;
import net.kyori.adventure.key.Key;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.anvil.AnvilLoader;
import net.minestom.server.registry.RegistryKey;
import net.minestom.server.world.DimensionType;

/** A world's storage and time before 26.1, where its regions are in its own folder and it always has a time. */
final class WorldApi {
    private WorldApi() {}

    /** An instance that reads its chunks from {@code folder}, if that exists. */
    static InstanceContainer newInstance(Path folder, RegistryKey<DimensionType> dimension, Key name) {
        return new InstanceContainer(UUID.randomUUID(), dimension, loader(folder, dimension), name);
    }

    static AnvilLoader loader(Path folder, RegistryKey<DimensionType> dimension) {
        return new AnvilLoader(folder);
    }

    /** Returns false if the instance has no time of day. */
    static boolean setTime(Instance instance, long time) {
        instance.setTime(time);
        return true;
    }

    static void stopTime(Instance instance) {
        instance.setTimeRate(0);
    }
}
