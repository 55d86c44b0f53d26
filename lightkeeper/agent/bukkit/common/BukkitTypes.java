package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.reflect.ServerTypes;
import org.bukkit.Bukkit;
import org.bukkit.Location;
import org.bukkit.OfflinePlayer;
import org.bukkit.World;
import org.bukkit.entity.Player;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.ServicePriority;
import org.bukkit.util.Vector;

/** Bukkit, for calls into a plugin. */
final class BukkitTypes implements ServerTypes {
    private final Plugin agent;

    BukkitTypes(Plugin agent) {
        this.agent = agent;
    }

    @Override
    public Collection<ClassLoader> classLoaders() {
        return Arrays.stream(Bukkit.getPluginManager().getPlugins())
                .map(plugin -> plugin.getClass().getClassLoader())
                .distinct()
                .toList();
    }

    @Override
    public Map<String, Object> plugins() {
        Map<String, Object> plugins = new HashMap<>();
        for (Plugin plugin : Bukkit.getPluginManager().getPlugins()) plugins.put(plugin.getName(), plugin);
        return plugins;
    }

    @Override
    public JsonObject encode(Object value) {
        if (value instanceof OfflinePlayer player && isServers(player)) return Json.object("player", player.getName());
        if (value instanceof World world) return Json.object("world", world.getName());
        if (value instanceof Vector point) return Json.object("position", Worlds.json(point));
        if (!(value instanceof Location place)) return null;
        return Json.object(
                "position", Worlds.json(place.toVector()),
                "world", place.getWorld() == null ? null : place.getWorld().getName(),
                "yaw", place.getYaw(),
                "pitch", place.getPitch());
    }

    /** A plugin's own kind of player, such as an NPC, has methods of its own and may throw from any of Bukkit's. */
    private static boolean isServers(OfflinePlayer player) {
        return player.getClass().getClassLoader()
                == Bukkit.getServer().getClass().getClassLoader();
    }

    @Override
    public List<Object> decode(Args form) {
        JsonObject fields = form.json();
        if (fields.has("player")) {
            UUID id = UUID.fromString(form.getString("unique_id"));
            Player player = Bukkit.getPlayer(id);
            return List.of(player == null ? Bukkit.getOfflinePlayer(id) : player, id);
        }
        if (!fields.has("position")) return List.of(Worlds.get(form));
        Location place = Worlds.location(form.has("world") ? Worlds.get(form) : Worlds.main(), form, "position");
        if (fields.has("yaw")) {
            place.setYaw((float) form.getDouble("yaw"));
            place.setPitch((float) form.getDouble("pitch"));
        }
        return fields.has("is_block")
                ? List.of(place, place.toVector().toBlockVector(), place.getBlock())
                : List.of(place, place.toVector());
    }

    @Override
    public Object service(Class<?> type) {
        return Bukkit.getServicesManager().load(type);
    }

    @Override
    public <T> Runnable registerService(Class<T> type, T provider) {
        Bukkit.getServicesManager().register(type, provider, agent, ServicePriority.Highest);
        return () -> Bukkit.getServicesManager().unregister(type, provider);
    }
}
