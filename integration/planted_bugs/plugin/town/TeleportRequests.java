package town;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.text.Component;
import net.minestom.server.entity.Player;

/** /tpa asks to visit a player, who answers with a button in the chat. */
final class TeleportRequests {
    /** The name of the last to ask each player. */
    private final Map<UUID, String> requests = new ConcurrentHashMap<>();

    TeleportRequests() {
        Commands.add("tpa", (player, context) -> ask(player, context.get("player")), Commands.playerName());
        Commands.add("tpaccept", (player, context) -> accept(player));
    }

    private void ask(Player visitor, String name) {
        Player host = Commands.online(name);
        if (host == null || host == visitor) {
            visitor.sendMessage("Name another player who is online.");
            return;
        }
        requests.put(host.getUuid(), visitor.getUsername());
        host.sendMessage(Component.text(visitor.getUsername() + " asks to visit.")
                .append(Commands.button("Accept", Bugs.on("tpa-button-runs-wrong-command") ? "tpa" : "tpaccept")));
    }

    private void accept(Player host) {
        String name = requests.remove(host.getUuid());
        if (name == null) {
            host.sendMessage("Nobody has asked.");
            return;
        }
        Player visitor = Commands.online(name);
        if (visitor == null && !Bugs.on("tpa-visitor-has-left")) host.sendMessage(name + " has left.");
        else if (Bugs.on("tpa-moves-the-host")) host.teleport(visitor.getPosition());
        else visitor.teleport(host.getPosition());
    }
}
