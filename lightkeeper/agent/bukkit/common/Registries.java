package lightkeeper.agent.bukkit;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Material;
import org.bukkit.entity.EntityType;
import org.bukkit.event.player.PlayerCommandPreprocessEvent;

/** The names that this server knows, so that a test's misspelt one does not pass as absent. */
final class Registries {
    /** The labels of typed commands that a plugin's listener cancelled or rewrote, as one does for an alias. */
    private final Set<String> intercepted = new HashSet<>();

    private String typed = "";

    Registries(Agent agent, Listeners listeners) {
        listeners.first(PlayerCommandPreprocessEvent.class, event -> typed = label(event));
        listeners.last(PlayerCommandPreprocessEvent.class, event -> {
            if (event.isCancelled() || !label(event).equals(typed)) intercepted.add(typed);
        });
        agent.handle("registry.keys", args -> keys(args.getString("registry")));
        agent.handleVoid(
                "registry.check_block", args -> Materials.check(args.getString("material"), args.getMap("properties")));
    }

    private List<String> keys(String registry) {
        Stream<String> keys = switch (registry) {
            case "item" -> Materials.keys(Material::isItem);
            case "block" -> Materials.keys(Material::isBlock);
            case "entity_type" ->
                Arrays.stream(EntityType.values())
                        .filter(type -> type != EntityType.UNKNOWN)
                        .map(EntityParts::key);
            case "enchantment" -> ItemParts.enchantments().map(ItemParts::key);
            case "effect" -> Effects.keys();
            case "potion" -> ItemDetails.potions();
            case "command" -> Stream.concat(CommandTable.known().keySet().stream(), intercepted.stream());
            default -> throw Refusal.invalid("there is no registry '" + registry + "'");
        };
        return keys.toList();
    }

    private static String label(PlayerCommandPreprocessEvent event) {
        return event.getMessage().split(" ", 2)[0].replaceFirst("^/", "").toLowerCase(Locale.ROOT);
    }
}
