package census;

import org.bukkit.plugin.java.JavaPlugin;

/** Prints the worlds that are there when it is enabled. */
public final class Census extends JavaPlugin {
    @Override
    public void onEnable() {
        getServer().getWorlds().forEach(world -> getLogger().info("enabled with the world " + world.getName()));
    }
}
