package lightkeeper.agent.bukkit;

import java.util.Map;
import org.bukkit.Bukkit;
import org.bukkit.command.Command;

/** The server's commands, for adding one after the start. */
final class CommandTable {
    private CommandTable() {}

    static Map<String, Command> known() {
        return Bukkit.getServer().getCommandMap().getKnownCommands();
    }

    /** Puts back a command that was replaced. */
    static void restore(String name, Command command) {
        known().put(name, command);
    }

    /** Clients have no command tree to refresh. */
    static void publish() {}
}
