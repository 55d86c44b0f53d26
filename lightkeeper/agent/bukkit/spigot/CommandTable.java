package lightkeeper.agent.bukkit;

import java.util.Map;
import org.bukkit.Bukkit;
import org.bukkit.command.Command;

/**
 * The server's commands, for adding one after the start. Spigot's API has no way, and its classes' package has a
 * version.
 */
final class CommandTable {
    private CommandTable() {}

    @SuppressWarnings("unchecked")
    static Map<String, Command> known() {
        return (Map<String, Command>) invoke(invoke(Bukkit.getServer(), "getCommandMap"), "getKnownCommands");
    }

    /** Puts back a command that was replaced. */
    static void restore(String name, Command command) {
        known().put(name, command);
    }

    /** Rebuilds the server's command tree, and sends it to the players. */
    static void publish() {
        invoke(Bukkit.getServer(), "syncCommands");
    }

    private static Object invoke(Object target, String method) {
        try {
            return target.getClass().getMethod(method).invoke(target);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this server cannot take a Python plugin's command", e);
        }
    }
}
