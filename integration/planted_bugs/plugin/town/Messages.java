package town;

import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerSpawnEvent;

/** The greeting, and /msg, which staff with town.spy can read along with. */
final class Messages {
    Messages() {
        Commands.add(
                "msg",
                (player, context) -> whisper(player, context.get("player"), context.get("text")),
                Commands.playerName(),
                ArgumentType.StringArray("text"));
        MinecraftServer.getGlobalEventHandler().addListener(PlayerSpawnEvent.class, event -> {
            if (!event.isFirstSpawn()) return;
            event.getPlayer().sendMessage("Welcome to town.");
            if (Bugs.on("greeting-twice")) event.getPlayer().sendMessage("Welcome to town.");
        });
    }

    private static void whisper(Player sender, String name, String[] words) {
        Player recipient = Commands.online(name);
        if (recipient == null) {
            sender.sendMessage(name + " is not online.");
            return;
        }
        for (Player player : MinecraftServer.getConnectionManager().getOnlinePlayers()) {
            boolean spies = Commands.allows(Bugs.on("spy-checks-the-sender") ? sender : player, "town.spy");
            if (player == recipient || player == sender || spies) {
                player.sendMessage(sender.getUsername() + " to " + name + ": " + String.join(" ", words));
            }
        }
    }
}
