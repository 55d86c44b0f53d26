package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import net.minestom.server.MinecraftServer;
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
import net.minestom.server.network.packet.server.play.DeclareCommandsPacket;
import net.minestom.server.utils.block.BlockBreakCalculation;

/** What a bot must know before an action, and how the server's event for it ended. */
final class Interactions {
    private static final int LITERAL = 1;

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
        agent.handle("bot.literals", args -> literals(logins.player(args), args.getString("line")));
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
            for (String kind : kinds) agent.roster.record(player.getUsername(), kind, cancelled);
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

    /** Walks the tree that this player is sent. Minestom leaves command names and fixed words to the client. */
    private static List<String> literals(Player player, String line) {
        DeclareCommandsPacket tree = MinecraftServer.getCommandManager().createDeclareCommandsPacket(player);
        String[] words = line.substring(1).split(" ", -1);
        Stream<DeclareCommandsPacket.Node> nodes = children(tree, tree.nodes().get(tree.rootIndex()));
        for (String word : Arrays.asList(words).subList(0, words.length - 1)) {
            List<DeclareCommandsPacket.Node> level = nodes.toList();
            boolean fixed = level.stream().anyMatch(node -> isLiteral(node) && node.name.equals(word));
            nodes = level.stream()
                    .filter(node -> fixed ? isLiteral(node) && node.name.equals(word) : !isLiteral(node))
                    .flatMap(node -> children(tree, node));
        }
        String begun = words[words.length - 1];
        return nodes.filter(Interactions::isLiteral)
                .map(node -> node.name)
                .filter(name -> name.regionMatches(true, 0, begun, 0, begun.length()))
                .sorted()
                .toList();
    }

    private static boolean isLiteral(DeclareCommandsPacket.Node node) {
        return (node.flags & DeclareCommandsPacket.NODE_TYPE) == LITERAL;
    }

    private static Stream<DeclareCommandsPacket.Node> children(
            DeclareCommandsPacket tree, DeclareCommandsPacket.Node node) {
        boolean redirects = (node.flags & DeclareCommandsPacket.HAS_REDIRECT) != 0;
        return Arrays.stream((redirects ? tree.nodes().get(node.redirectedNode) : node).children)
                .mapToObj(tree.nodes()::get);
    }
}
