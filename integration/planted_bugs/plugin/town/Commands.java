package town;

import java.util.function.BiConsumer;
import net.kyori.adventure.permission.PermissionChecker;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.event.ClickEvent;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandContext;
import net.minestom.server.command.builder.arguments.Argument;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.command.builder.suggestion.SuggestionEntry;
import net.minestom.server.entity.Player;

/** What the commands have in common. */
final class Commands {
    private Commands() {}

    /** Registers a command for players. */
    static Command add(String name, BiConsumer<Player, CommandContext> action, Argument<?>... arguments) {
        Command command = new Command(name);
        command.setDefaultExecutor((sender, context) -> sender.sendMessage("That is not how /" + name + " is used."));
        command.addSyntax(
                (sender, context) -> {
                    if (sender instanceof Player player) action.accept(player, context);
                    else sender.sendMessage("Only players can do that.");
                },
                arguments);
        MinecraftServer.getCommandManager().register(command);
        return command;
    }

    /** An argument that completes to the names of those online. */
    static Argument<String> playerName() {
        return ArgumentType.Word("player").setSuggestionCallback((sender, context, suggestion) -> {
            for (Player player : MinecraftServer.getConnectionManager().getOnlinePlayers()) {
                suggestion.addEntry(new SuggestionEntry(player.getUsername()));
            }
        });
    }

    /** Null if nobody of that name is online. */
    static Player online(String name) {
        return MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(name);
    }

    static boolean allows(Player player, String node) {
        return player.get(PermissionChecker.POINTER)
                .map(checker -> checker.test(node))
                .orElse(false);
    }

    static Component button(String label, String command) {
        return Component.text(" [" + label + "]").clickEvent(ClickEvent.runCommand("/" + command));
    }
}
