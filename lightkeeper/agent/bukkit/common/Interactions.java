package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.UUID;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Roster;
import org.bukkit.GameMode;
import org.bukkit.entity.Player;
import org.bukkit.event.Event;
import org.bukkit.event.block.Action;
import org.bukkit.event.block.BlockBreakEvent;
import org.bukkit.event.block.BlockPlaceEvent;
import org.bukkit.event.entity.EntityDamageByEntityEvent;
import org.bukkit.event.player.PlayerDropItemEvent;
import org.bukkit.event.player.PlayerInteractAtEntityEvent;
import org.bukkit.event.player.PlayerInteractEntityEvent;
import org.bukkit.event.player.PlayerInteractEvent;

/** Tells a bot what it can reach, and notes how the server's event for each of its actions ended. */
final class Interactions {
    private Interactions() {}

    static void serve(Agent agent, Listeners listeners) {
        Roster roster = agent.roster;
        listeners.last(
                BlockPlaceEvent.class,
                event -> roster.record(event.getPlayer().getName(), "place", event.isCancelled() || !event.canBuild()));
        listeners.last(
                BlockBreakEvent.class,
                event -> roster.record(event.getPlayer().getName(), "break", event.isCancelled()));
        listeners.last(
                PlayerDropItemEvent.class,
                event -> roster.record(event.getPlayer().getName(), "drop", event.isCancelled()));
        listeners.last(PlayerInteractEvent.class, event -> interact(event, roster));
        listeners.last(
                PlayerInteractEntityEvent.class,
                event -> roster.record(event.getPlayer().getName(), "click_entity", event.isCancelled()));
        // Before 26.1 a click fires this event and then the plain one, and a plugin may cancel either.
        listeners.last(PlayerInteractAtEntityEvent.class, event -> {
            if (event.isCancelled()) roster.record(event.getPlayer().getName(), "click_entity", true);
        });
        listeners.last(EntityDamageByEntityEvent.class, event -> {
            if (event.getDamager() instanceof Player player)
                roster.record(player.getName(), "attack", event.isCancelled());
        });
        agent.handle("bot.reach", args -> reach(Players.get(args), args));
        agent.handle("bot.dig_ticks", args -> {
            Player player = Players.get(args);
            return player.getGameMode() == GameMode.CREATIVE
                    ? 0
                    : Materials.digTicks(Blocks.at(player.getWorld(), args), player);
        });
    }

    private static void interact(PlayerInteractEvent event, Roster roster) {
        String name = event.getPlayer().getName();
        Action action = event.getAction();
        // A click on air counts as cancelled from the start, since it has no block to use. So each half is read alone.
        boolean blockDenied = event.useInteractedBlock() == Event.Result.DENY;
        if (action == Action.LEFT_CLICK_BLOCK) roster.record(name, "left_click", blockDenied);
        if (action == Action.RIGHT_CLICK_BLOCK) roster.record(name, "right_click", blockDenied);
        if (action == Action.RIGHT_CLICK_BLOCK || action == Action.RIGHT_CLICK_AIR) {
            roster.record(name, "use", event.useItemInHand() == Event.Result.DENY);
        }
    }

    private static JsonObject reach(Player player, Args args) {
        JsonObject reach = Json.object(
                "world", player.getWorld().getName(),
                "eye", Worlds.json(player.getEyeLocation().toVector()),
                "block_range", EntityParts.blockRange(player),
                "entity_range", EntityParts.entityRange(player));
        if (!args.has("entity")) return reach;
        UUID id = UUID.fromString(args.getString("entity"));
        player.getWorld().getEntities().stream()
                .filter(entity -> entity.getUniqueId().equals(id))
                .forEach(entity -> {
                    reach.addProperty("entity_id", entity.getEntityId());
                    reach.addProperty("type_key", EntityParts.key(entity.getType()));
                    reach.add("low", Worlds.json(Entities.low(entity)));
                    reach.add("high", Worlds.json(Entities.high(entity)));
                });
        return reach;
    }
}
