package lightkeeper.agent.bukkit;

import static lightkeeper.agent.core.ValueEncoder.record;
import static lightkeeper.agent.core.ValueEncoder.reference;
import static lightkeeper.agent.core.ValueEncoder.vector;

import com.google.gson.JsonElement;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import lightkeeper.agent.core.Json;
import org.bukkit.Chunk;
import org.bukkit.Location;
import org.bukkit.NamespacedKey;
import org.bukkit.OfflinePlayer;
import org.bukkit.Server;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;
import org.bukkit.command.CommandSender;
import org.bukkit.entity.Entity;
import org.bukkit.inventory.Inventory;
import org.bukkit.inventory.InventoryView;
import org.bukkit.inventory.ItemStack;
import org.bukkit.plugin.Plugin;
import org.bukkit.util.Vector;

/** Bukkit's own types as values in a captured event. Their getters would walk the server, load chunks or go online. */
final class ValueEncoders {
    private ValueEncoders() {}

    /** Null for any other type. */
    static JsonElement encode(Object value) {
        if (value instanceof Entity entity) return reference(entity, entity.getUniqueId());
        if (value instanceof OfflinePlayer player) return reference(player, player.getUniqueId());
        if (value instanceof CommandSender sender) return reference(sender, sender.getName());
        if (value instanceof World world) return reference(world, world.getName());
        if (value instanceof Plugin plugin) return reference(plugin, plugin.getName());
        if (value instanceof Server server) return reference(server, server.getName());
        if (value instanceof Vector point) return vector(point.getX(), point.getY(), point.getZ());
        if (value instanceof Location place)
            return record("world", encode(place.getWorld()), "position", encode(place.toVector()));
        if (value instanceof Block block) return block(block.getLocation(), Materials.spec(block));
        if (value instanceof BlockState state) return block(state.getLocation(), Materials.spec(state));
        if (value instanceof Chunk chunk) return record("x", chunk.getX(), "z", chunk.getZ());
        if (value instanceof ItemStack item)
            return record("material", Materials.key(item), "amount", item.getAmount(), "name", Items.name(item));
        if (value instanceof Inventory inventory) return record("size", inventory.getSize());
        if (value instanceof InventoryView view)
            return record("size", view.getTopInventory().getSize(), "title", Inventories.title(view));
        if (value instanceof InetAddress address) return Json.of(address.getHostAddress());
        if (value instanceof InetSocketAddress address)
            return Json.of(address.getHostString() + ":" + address.getPort());
        if (value instanceof NamespacedKey key) return Json.of(key);
        JsonElement own = ServerFork.encoded(value);
        return own == null ? ApiVersion.encoded(value) : own;
    }

    private static JsonElement block(Location place, String spec) {
        return record("world", encode(place.getWorld()), "position", encode(place.toVector()), "block", spec);
    }
}
