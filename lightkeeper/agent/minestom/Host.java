package lightkeeper.agent.minestom;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Captures;
import lightkeeper.agent.core.ErrorLog;
import lightkeeper.agent.core.PythonPlugins;
import lightkeeper.agent.core.ValueEncoder;
import net.minestom.server.MinecraftServer;
import net.minestom.server.ServerProcess;
import org.slf4j.LoggerFactory;

/** The default server: Minestom with a flat world, a console, the agent and the plugins. Its argument is the port. */
public final class Host {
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

    private Host() {}

    public static void main(String[] arguments) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8));
        FLAGS.forEach(System.getProperties()::putIfAbsent);
        Ticker ticker = new Ticker();
        Agent agent = ticker.agent;
        boolean training = arguments[0].equals("--train");
        try {
            start(ticker, training ? 0 : Integer.parseInt(arguments[0]));
        } catch (Throwable failure) {
            refuse(agent, failure);
            return;
        }
        if (training) AotTraining.begin(agent);
        agent.ready("minestom", MinecraftServer.VERSION_NAME, CAPABILITIES);
        ticker.run();
        System.exit(0);
    }

    private static void start(Ticker ticker, int port) throws Exception {
        Agent agent = ticker.agent;
        ConsoleLog.errors = agent.errors;
        agent.errors.watchStandardError();
        agent.errors.watchJavaLogging();
        MinecraftServer.init();
        MinecraftServer.setCompressionThreshold(0);
        MinecraftServer.getExceptionManager().setExceptionHandler(Host::log);

        Events events = new Events();
        Worlds worlds = new Worlds(agent);
        Plugins plugins = new Plugins(agent, events);
        Logins logins = new Logins(ticker, events, worlds);
        new Captures(agent, events.source(plugins.loader()), new ValueEncoder(ValueEncoders.of(worlds)));
        Blocks.serve(agent, worlds);
        Entities.serve(agent, worlds);
        Players.serve(agent, logins, worlds);
        Inventories.serve(agent, logins);
        Interactions.serve(agent, logins, events, worlds);
        Console.serve(agent);
        agent.handleVoid("platform.attach", args -> PythonPlugins.attach(agent, new MinestomGame(worlds), args));
        plugins.run();

        ServerProcess process = MinecraftServer.process();
        process.start(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        process.dispatcher().start();
        LoggerFactory.getLogger(Host.class)
                .info("Ready on port {}", process.server().getPort());
    }

    private static void log(Throwable failure) {
        boolean wrapped = "Exception in scheduled task".equals(failure.getMessage()) && failure.getCause() != null;
        String message = wrapped ? failure.getMessage() : "Unhandled exception";
        LoggerFactory.getLogger(MinecraftServer.class).error(message, wrapped ? failure.getCause() : failure);
    }

    /** A taken port is worth another start, which an exit asks for. Anything else would only fail again. */
    private static void refuse(Agent agent, Throwable failure) {
        String reason = String.join("\n", ErrorLog.trace(failure));
        if (failure instanceof Plugins.LoadFailure) {
            reason = failure.getMessage() + "\n" + String.join("\n", ErrorLog.trace(failure.getCause()));
        }
        System.out.println(reason);
        boolean portTaken = !(failure instanceof Plugins.LoadFailure) && failure.getCause() instanceof BindException;
        if (portTaken || !agent.isConnected()) System.exit(1);
        agent.fail(reason);
        while (true) agent.serve(Long.MAX_VALUE);
    }
}
