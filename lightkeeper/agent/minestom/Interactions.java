package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.util.UUID;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.item.ItemDropEvent;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.event.player.PlayerBlockPlaceEvent;
import net.minestom.server.event.player.PlayerEntityInteractEvent;
import net.minestom.server.event.player.PlayerStartDiggingEvent;
import net.minestom.server.event.player.PlayerUseItemEvent;
import net.minestom.server.event.trait.CancellableEvent;
import net.minestom.server.event.trait.EntityEvent;
import net.minestom.server.utils.block.BlockBreakCalculation;

/** What a bot must know before an action, and how the server's event for it ended. */
final class Interactions {

    private Interactions() {}

    static void serve(Agent agent, Logins logins, Events events, Worlds worlds) {
        record(agent, events, PlayerBlockPlaceEvent.class, "place");
        record(agent, events, PlayerStartDiggingEvent.class, "left_click");
        // A block that breaks at once has no event for the start of digging.
        record(agent, events, PlayerBlockBreakEvent.class, "left_click", "break");
        record(agent, events, PlayerBlockInteractEvent.class, "right_click");
        record(agent, events, PlayerUseItemEvent.class, "use");
        record(agent, events, PlayerEntityInteractEvent.class, "click_entity");
        record(agent, events, EntityAttackEvent.class, "attack");
        record(agent, events, ItemDropEvent.class, "drop");
        agent.handle("bot.reach", args -> reach(logins.player(args), args, worlds));

        agent.handle("bot.dig_ticks", args -> {
            Player player = logins.player(args);
            int ticks = BlockBreakCalculation.breakTicks(Blocks.at(player.getInstance(), args), player);
            // Minestom accepts the end of digging at any time.
            return ticks == BlockBreakCalculation.UNBREAKABLE ? -1 : 0;
        });
    }

    private static <E extends EntityEvent> void record(Agent agent, Events events, Class<E> type, String... kinds) {
        events.last(type, event -> {
            if (!(event.getEntity() instanceof Player player)) return;
            boolean cancelled = event instanceof CancellableEvent cancellable && cancellable.isCancelled();
            for (String kind : kinds) agent.roster.record(player, kind, cancelled);
        });
    }

    private static JsonObject reach(Player player, Args args, Worlds worlds) {
        JsonObject reach = Json.object(
                "world", worlds.of(player.getInstance()).name(),
                "eye", World.json(player.getPosition().add(0, player.getEyeHeight(), 0)),
                "block_range", player.getAttributeValue(Attribute.BLOCK_INTERACTION_RANGE),
                "entity_range", player.getAttributeValue(Attribute.ENTITY_INTERACTION_RANGE));
        Entity target = args.has("entity")
                ? player.getInstance().getEntityByUuid(UUID.fromString(args.getString("entity")))
                : null;
        if (target != null) {
            reach.addProperty("entity_id", target.getEntityId());
            reach.addProperty("type_key", target.getEntityType().name());
            reach.add("low", World.json(Entities.low(target)));
            reach.add("high", World.json(Entities.high(target)));
        }
        return reach;
    }
}
