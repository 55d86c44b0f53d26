package lightkeeper.agent.minestom;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Captures;
import lightkeeper.agent.core.ErrorLog;
import lightkeeper.agent.core.PythonPlugins;
import lightkeeper.agent.core.ValueEncoder;
import lightkeeper.agent.core.reflect.JavaCalls;
import net.minestom.server.MinecraftServer;

/** Attaches the agent to Minestom, whether {@link Host} or an application's own main method starts it. */
final class MinestomBinding {
    private static final List<String> CAPABILITIES = List.of(
            "java_plugins",
            "minestom",
            "restart",
            "sprint",
            "event_capture",
            "packets",
            "blocks",
            "block_states",
            "block_actions",
            "chunks",
            "entities",
            "display_entities",
            "custom_data",
            "world_templates",
            "inventories",
            "menus",
            "text_input");

    /** Minestom reads its flags once, from system properties. A user's own JVM arguments win over these. */
    private static final Map<String, String> FLAGS = Map.of(
            "minestom.chunk-view-distance", "1",
            // Without it, a connection's writer sleeps half a tick whenever it has nothing to send.
            "minestom.new-socket-write-lock", "true",
            // The size of a player's queue, so that actions sent together are handled in one tick.
            "minestom.packet-per-tick", "1000");

    final Ticker ticker;
    final Agent agent;

    /** Connects to the test process. Call it before any class of Minestom is used, on the thread that will tick. */
    MinestomBinding() {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8));
        FLAGS.forEach(System.getProperties()::putIfAbsent);
        ticker = new Ticker();
        agent = ticker.agent;
        agent.errors.watchStandardError();
        agent.errors.watchJavaLogging();
    }

    /**
     * Registers the agent's listeners and operations. Call it right after {@code MinecraftServer.init}, so that they
     * come first. The plugins that it returns have yet to be run.
     */
    Plugins attach(Events events, Worlds worlds) throws IOException {
        MinecraftServer.setCompressionThreshold(0);
        Plugins plugins = new Plugins(agent, events);
        Logins logins = new Logins(ticker, events, worlds);
        new Captures(agent, events.source(plugins.loader()), new ValueEncoder(ValueEncoders.of(worlds)));
        Blocks.serve(agent, worlds);
        Entities.serve(agent, worlds);
        Players.serve(agent, logins, worlds);
        PlayerState.serve(agent, logins);
        BlockEntities.serve(agent, worlds);
        Inventories.serve(agent, logins);
        Interactions.serve(agent, logins, events, worlds);
        new Registries(agent, events);
        Console.serve(agent);
        GameCommands.serve(agent, logins, worlds);
        MinestomTypes.followScheduler();
        JavaCalls.serve(agent, new MinestomTypes(plugins, worlds));
        agent.handleVoid("platform.attach", args -> PythonPlugins.attach(agent, new MinestomGame(worlds), args));
        return plugins;
    }

    /** Tells the test process that bots may join, once the first ticks have run what plugins put off until then. */
    void ready() {
        agent.submit(() -> agent.clock
                .after(2, true)
                .thenRun(() -> agent.ready("minestom", MinecraftServer.VERSION_NAME, CAPABILITIES)));
    }

    /** Tells the test process why the server will not start, and waits for it to end this one. It never returns. */
    void failStartup(String reason) {
        System.out.println(reason);
        if (!agent.isConnected()) Runtime.getRuntime().halt(1);
        agent.fail(reason);
        while (true) agent.serve(Long.MAX_VALUE);
    }

    /** The same, for an exception. {@code what} is the line before its stack trace. */
    void failStartup(String what, Throwable failure) {
        failStartup(what + "\n" + String.join("\n", ErrorLog.trace(failure)));
    }
}
