package lightkeeper.agent.minestom;

import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Refusal;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import net.kyori.adventure.title.TitlePart;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;

/** The effects of the game's commands that MCDReforged plugins send. No command is added to the server. */
final class GameCommands {
    private GameCommands() {}

    static void serve(Agent agent, Logins logins, Worlds worlds) {
        agent.handleVoid("console.show", GameCommands::show);
        agent.handleVoid("console.kick", args -> logins.player(args).kick(args.getString("reason")));
        agent.handleVoid("console.save", args -> worlds.saveAll());
    }

    private static void show(Args args) {
        Component text;
        try {
            text = GsonComponentSerializer.gson().deserialize(args.getString("component"));
        } catch (RuntimeException e) {
            throw Refusal.invalid("the server cannot read this text component: " + e.getMessage());
        }
        for (String name : args.getStrings("names")) {
            Player player = MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(name);
            if (player == null) continue;
            switch (args.getString("place")) {
                case "actionbar" -> player.sendActionBar(text);
                case "title" -> player.sendTitlePart(TitlePart.TITLE, text);
                case "subtitle" -> player.sendTitlePart(TitlePart.SUBTITLE, text);
                default -> player.sendMessage(text);
            }
        }
    }
}
