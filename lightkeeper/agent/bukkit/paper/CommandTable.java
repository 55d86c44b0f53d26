package lightkeeper.agent.bukkit;

import java.util.Map;
import org.bukkit.Bukkit;
import org.bukkit.command.Command;
import org.bukkit.entity.Player;

/** The server's commands, for adding one after the start. */
final class CommandTable {
    private CommandTable() {}

    /** A live view of the server's own command tree. */
    static Map<String, Command> known() {
        return Bukkit.getCommandMap().getKnownCommands();
    }

    /**
     * Puts back a command that was replaced. Paper 1.21.4 and 1.21.5 keep a vanilla command's wrapper in place of its
     * node, and the wrapper dispatches its own name without end. Its namespaced twin still has a node.
     */
    static void restore(String name, Command command) {
        Map<String, Command> known = known();
        known.put(name, command);
        boolean wrapperWasKept =
                command.getClass().getSimpleName().equals("VanillaCommandWrapper") && known.get(name) == command;
        Command twin = known.get("minecraft:" + name);
        if (wrapperWasKept && twin != null) known.put(name, twin);
    }

    /** Makes a change known to the players. */
    static void publish() {
        Bukkit.getOnlinePlayers().forEach(Player::updateCommands);
    }
}
