package lightkeeper.agent.minestom;

import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import lightkeeper.agent.core.OrderlyExit;
import lightkeeper.agent.instrument.BootPause;
import net.minestom.server.MinecraftServer;
import net.minestom.server.ServerProcess;
import org.slf4j.LoggerFactory;

/** The default server: Minestom with a flat world, a console, the agent and the plugins. Its argument is the port. */
public final class Host {
    private Host() {}

    public static void main(String[] arguments) {
        MinestomBinding binding = new MinestomBinding();
        boolean training = arguments[0].equals("--train");
        try {
            start(binding, training ? 0 : Integer.parseInt(arguments[0]));
        } catch (Plugins.LoadFailure failure) {
            binding.failStartup(failure.getMessage(), failure.getCause());
        } catch (Throwable failure) {
            // After an exit, the test process tries again on another port.
            if (failure.getCause() instanceof BindException) System.exit(1);
            binding.failStartup("Minestom failed to start:", failure);
        }
        if (training) AotTraining.begin(binding.agent);
        binding.ready();
        binding.ticker.run();
        OrderlyExit.run(binding.agent);
    }

    private static void start(MinestomBinding binding, int port) throws Exception {
        ConsoleLog.install(binding.agent.errors);
        MinecraftServer.init();
        ExceptionWatch exceptions = new ExceptionWatch(binding.agent.errors);
        binding.ticker.beforeTick = exceptions::wrapPluginsHandler;
        MinecraftServer.getConnectionManager()
                .setPlayerProvider((connection, profile) -> new BotPlayer(connection, profile, binding.ticker));
        Plugins plugins = binding.attach(new Events(), new HostWorlds(binding.agent));
        Console.readStandardInput(binding.agent);
        if (BootPause.isPending()) prepareFirstTick();
        BootPause.await();
        plugins.run();
        exceptions.wrapPluginsHandler();
        // A plugin may have replaced the stream, or reset the logging.
        binding.agent.errors.watchStandardError();
        binding.agent.errors.watchJavaLogging();

        ServerProcess process = MinecraftServer.process();
        process.start(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        process.dispatcher().start();
        LoggerFactory.getLogger(Host.class)
                .info("Ready on port {}", process.server().getPort());
    }

    /** Setting up Minestom's flight recorder events is half of the boot that is left after the pause. */
    private static void prepareFirstTick() {
        try {
            Class<?> events = Class.forName("net.minestom.server.monitoring.EventsJFR");
            for (Class<?> event : events.getDeclaredClasses()) Class.forName(event.getName());
        } catch (ClassNotFoundException inThisVersion) {
            // Then it costs nothing later either.
        }
    }
}
