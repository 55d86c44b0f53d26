package lightkeeper.agent.bukkit;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Captures;
import lightkeeper.agent.core.ErrorLog;
import lightkeeper.agent.core.LoggingLibraries;
import lightkeeper.agent.core.PythonPlugins;
import lightkeeper.agent.core.ValueEncoder;
import lightkeeper.agent.core.reflect.JavaCalls;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.java.JavaPlugin;

/**
 * The agent as a Bukkit plugin, which loads before all others. What differs between servers is in classes that each
 * source set defines under the same name, so the compiler checks them against the server at hand.
 */
public final class AgentPlugin extends JavaPlugin {
    private static final List<String> CAPABILITIES = List.of(
            "java_plugins",
            "bukkit",
            "restart",
            "event_capture",
            "packets",
            "blocks",
            "block_actions",
            "chunks",
            "entities",
            "terrain",
            "world_templates",
            "inventories",
            "menus");

    private Ticker ticker;
    private ServerLog log;

    @Override
    public void onLoad() {
        // On Java 17, a first use of this class from a tick can deadlock with a server that is loading Netty's native
        // library.
        InetAddress.getLoopbackAddress();
        ticker = new Ticker(this);
        log = new ServerLog(ticker.agent);
        for (Plugin plugin : getServer().getPluginManager().getPlugins()) {
            if (plugin != this)
                LoggingLibraries.watch(ticker.agent.errors, plugin.getClass().getClassLoader());
        }
    }

    @Override
    public void onDisable() {
        if (StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("reload")))) {
            ticker.agent.fail("It was reloaded, which unloads LightKeeper's agent. Use server.restart() instead");
        }
    }

    @Override
    public void onEnable() {
        try {
            serve(ticker.agent);
        } catch (RuntimeException | LinkageError e) {
            failStartup(e);
        }
    }

    private void serve(Agent agent) {
        Listeners listeners = new Listeners(this);
        ChunkHolds holds = new ChunkHolds(listeners);
        Logins logins = new Logins(agent, ticker.pacer, listeners);
        Players.serve(agent, logins);
        PlayerState.serve(agent);
        BlockEntities.serve(agent);
        Inventories.serve(agent);
        new Worlds(agent, listeners);
        Blocks.serve(agent, holds);
        new Entities(agent, listeners, holds);
        Interactions.serve(agent, listeners);
        new Registries(agent, listeners);
        new Captures(agent, new Events(listeners), new ValueEncoder(ValueEncoders::encode));
        Console.serve(agent, log);
        AsyncTasks.follow(agent.clock);
        JavaCalls.serve(agent, new BukkitTypes(this));
        agent.handle("server.plugins", args -> Plugins.describe(this));
        agent.handleVoid("platform.attach", args -> PythonPlugins.attach(agent, new BukkitGame(listeners), args));
        ticker.start(listeners);

        // The first tick runs what plugins put off until the server has started.
        agent.clock
                .until(() -> agent.clock.now() > 1 && ApiVersion.isListening())
                .thenRun(this::announce)
                .exceptionally(this::failStartup);
    }

    private Void failStartup(Throwable cause) {
        ticker.agent.fail(
                "LightKeeper's agent does not work on this server:\n" + String.join("\n", ErrorLog.trace(cause)));
        return null;
    }

    private void announce() {
        List<String> problems = Plugins.problems(this);
        if (!problems.isEmpty()) {
            ticker.agent.fail(String.join("\n", problems));
            return;
        }
        List<String> capabilities = new ArrayList<>(CAPABILITIES);
        capabilities.addAll(ApiVersion.CAPABILITIES);
        if (ticker.canSprint) capabilities.add("sprint");
        ticker.agent.ready(ServerFork.kind(), ServerFork.minecraftVersion(), capabilities);
    }
}
