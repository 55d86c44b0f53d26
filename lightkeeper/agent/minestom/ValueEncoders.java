package lightkeeper.agent.minestom;

import static lightkeeper.agent.core.ValueEncoder.record;
import static lightkeeper.agent.core.ValueEncoder.reference;
import static lightkeeper.agent.core.ValueEncoder.vector;

import com.google.gson.JsonElement;
import java.util.function.Function;
import lightkeeper.agent.core.Json;
import net.kyori.adventure.key.Keyed;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.player.PlayerConnection;

/** Minestom's own types as values in a captured event. */
final class ValueEncoders {
    private ValueEncoders() {}

    static String plain(Component text) {
        return PlainTextComponentSerializer.plainText().serialize(text);
    }

    static Function<Object, JsonElement> of(Worlds worlds) {
        return value -> switch (value) {
            case Entity entity -> reference(entity, entity.getUuid());
            case Instance instance -> reference(instance, worlds.of(instance).name());
            case PlayerConnection connection -> reference(connection, connection.getRemoteAddress());
            case Point point -> vector(point.x(), point.y(), point.z());
            case Component text -> Json.of(plain(text));
            case Block block -> Json.of(Blocks.spec(block));
            case Chunk chunk -> record("x", chunk.getChunkX(), "z", chunk.getChunkZ());
            case ItemStack item ->
                record("material", item.material().name(), "amount", item.amount(), "name", Items.name(item));
            case AbstractInventory inventory ->
                record(
                        "size",
                        inventory.getSize(),
                        "title",
                        inventory instanceof Inventory menu ? plain(menu.getTitle()) : null);
            case Keyed keyed -> Json.of(keyed.key().asString());
            default -> null;
        };
    }
}
