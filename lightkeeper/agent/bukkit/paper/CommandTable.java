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

    /** Makes a change known to the players. */
    static void publish() {
        Bukkit.getOnlinePlayers().forEach(Player::updateCommands);
    }
}
