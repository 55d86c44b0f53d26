package lightkeeper.agent.bukkit;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Set;
import java.util.logging.Level;
import java.util.stream.Collectors;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Bukkit;
import org.bukkit.command.CommandException;
import org.bukkit.event.server.ServerCommandEvent;

/**
 * Runs commands as the server's own console, and reads the replies from the log. A stand-in sender would hear nothing,
 * because Paper hands every command the real one.
 */
final class Console {
    /** Long enough for a reply from a next-tick task. */
    private static final int LISTENING_TICKS = 2;

    private Console() {}

    static void serve(Agent agent, ServerLog log) {
        agent.handle("server.command", args -> run(args.getString("command"), agent, log));
        agent.handleVoid("server.stop", args -> Bukkit.shutdown());
        agent.handleVoid("console.show", args -> refuseStandIn());
        agent.handleVoid("console.kick", args -> refuseStandIn());
        agent.handleVoid("console.save", args -> refuseStandIn());
    }

    private static void refuseStandIn() {
        throw Refusal.unsupported("stand-ins for the game's commands, because it has the real ones");
    }

    /** The reply's list of lines stays live, so that it also holds what is sent before the barrier ends. */
    private static JsonObject run(String command, Agent agent, ServerLog log) {
        JsonArray output = new JsonArray();
        Set<String> pluginLoggers = Arrays.stream(Bukkit.getPluginManager().getPlugins())
                .map(plugin -> plugin.getLogger().getName())
                .collect(Collectors.toSet());
        Thread main = Thread.currentThread();
        agent.clock.after(LISTENING_TICKS, false).thenRun(log.read((logger, text) -> {
            if (Thread.currentThread() == main && !pluginLoggers.contains(logger))
                text.lines().forEach(output::add);
        }));
        return Json.object("success", dispatch(command, output), "output", output);
    }

    private static boolean dispatch(String command, JsonArray output) {
        ServerCommandEvent event = new ServerCommandEvent(Bukkit.getConsoleSender(), command);
        Bukkit.getPluginManager().callEvent(event);
        try {
            return !event.isCancelled() && Bukkit.dispatchCommand(event.getSender(), event.getCommand());
        } catch (CommandException e) {
            if (ServerFork.isSyntaxError(e.getCause())) output.add(e.getCause().getMessage());
            else Bukkit.getLogger().log(Level.SEVERE, e.getMessage(), e.getCause() == null ? e : e.getCause());
            return false;
        }
    }
}
