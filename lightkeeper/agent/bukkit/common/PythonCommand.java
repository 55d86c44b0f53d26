package lightkeeper.agent.bukkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lightkeeper.agent.core.PythonPlugins;
import lightkeeper.agent.core.Refusal;
import org.bukkit.command.Command;
import org.bukkit.command.CommandSender;
import org.bukkit.command.PluginIdentifiableCommand;
import org.bukkit.entity.Player;
import org.bukkit.event.HandlerList;
import org.bukkit.event.Listener;
import org.bukkit.event.player.PlayerCommandPreprocessEvent;

/** A Python plugin's command. As a Java plugin's does, it takes the place of one of the server's own. */
final class PythonCommand extends Command {
    private final PythonPlugins<Player> plugins;

    PythonCommand(String name, String permission, PythonPlugins<Player> plugins) {
        super(name);
        this.plugins = plugins;
        setPermission(permission);
    }

    /** Returns what removes it, and puts back the command that it replaced. */
    Runnable install(Listeners listeners) {
        Map<String, Command> known = CommandTable.known();
        Command replaced = known.get(getName());
        if (replaced instanceof PluginIdentifiableCommand) {
            throw Refusal.invalid("/" + getName() + " belongs to a Java plugin. Pick another name.");
        }
        known.put(getName(), this);
        CommandTable.publish();
        Listener refusals = listeners.late(PlayerCommandPreprocessEvent.class, this::refuse);
        return () -> {
            HandlerList.unregisterAll(refusals);
            if (replaced == null) known.remove(getName());
            else CommandTable.restore(getName(), replaced);
            CommandTable.publish();
        };
    }

    @Override
    public boolean execute(CommandSender sender, String label, String[] words) {
        plugins.command(sender instanceof Player player ? player : null, line(words));
        return true;
    }

    @Override
    public List<String> tabComplete(CommandSender sender, String label, String[] words) {
        return new ArrayList<>(plugins.complete(sender instanceof Player player ? player : null, line(words)));
    }

    private String line(String[] words) {
        return getName() + " " + String.join(" ", words);
    }

    /** Paper would call the command unknown, where the plugin has promised to tell the player what is wrong. */
    private void refuse(PlayerCommandPreprocessEvent event) {
        String line = event.getMessage().substring(1);
        if (event.isCancelled() || !line.split(" ", 2)[0].equals(getName()) || testPermissionSilent(event.getPlayer()))
            return;
        event.setCancelled(true);
        plugins.command(event.getPlayer(), line);
    }
}
