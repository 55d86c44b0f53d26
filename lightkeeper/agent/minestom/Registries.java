package lightkeeper.agent.minestom;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Refusal;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.EntityType;
import net.minestom.server.event.player.PlayerCommandEvent;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.Material;
import net.minestom.server.potion.PotionEffect;
import net.minestom.server.potion.PotionType;

/** The names that this server knows, so that a test's misspelt one does not pass as absent. */
final class Registries {
    /** The labels of typed commands that a plugin's listener cancelled or rewrote, as one does for an alias. */
    private final Set<String> intercepted = ConcurrentHashMap.newKeySet();

    private final ThreadLocal<String> typed = new ThreadLocal<>();

    Registries(Agent agent, Events events) {
        events.first(PlayerCommandEvent.class, event -> typed.set(label(event)));
        events.last(PlayerCommandEvent.class, event -> {
            if (event.isCancelled() || !label(event).equals(typed.get())) intercepted.add(typed.get());
        });
        agent.handle("registry.keys", args -> keys(args.getString("registry")));
        agent.handleVoid("registry.check_block", Blocks::parse);
    }

    private List<String> keys(String registry) {
        Stream<String> keys = switch (registry) {
            case "item" -> Material.values().stream().map(Material::name);
            case "block" -> Block.values().stream().map(Block::name);
            case "entity_type" -> EntityType.values().stream().map(EntityType::name);
            case "enchantment" ->
                MinecraftServer.getEnchantmentRegistry().keys().stream().map(key -> key.name());
            case "effect" -> PotionEffect.values().stream().map(PotionEffect::name);
            case "potion" -> PotionType.values().stream().map(PotionType::name);
            case "command" -> Stream.concat(commands(), intercepted.stream());
            default -> throw Refusal.invalid("there is no registry '" + registry + "'");
        };
        return keys.toList();
    }

    private static Stream<String> commands() {
        return MinecraftServer.getCommandManager().getCommands().stream()
                .flatMap(command -> Arrays.stream(command.getNames()));
    }

    private static String label(PlayerCommandEvent event) {
        return event.getCommand().split(" ", 2)[0];
    }
}
