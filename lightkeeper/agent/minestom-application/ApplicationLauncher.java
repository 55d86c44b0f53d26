package lightkeeper.agent.minestom;

import java.io.File;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import lightkeeper.agent.core.OrderlyExit;
import lightkeeper.agent.instrument.BootPause;
import lightkeeper.agent.instrument.Invocation;
import lightkeeper.agent.instrument.UserCode;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.EventListener;
import net.minestom.server.network.socket.Server;

/**
 * Runs an application's own main method, and attaches the agent to the Minestom that it starts.
 *
 * <p>The application runs on a new thread. When it initializes Minestom, the agent's listeners are added before its
 * own. When it starts the server, that binds our port, and the JVM's first thread ticks it in place of Minestom's.
 *
 * <p>The arguments are the port, the time in epoch milliseconds by which the server must have started, the main class,
 * and then the application's own.
 */
public final class ApplicationLauncher {
    private static final long POLL_MILLIS = 20;
    private static final long EXIT_MILLIS = 1000;

    private final MinestomBinding binding = new MinestomBinding();
    private final ApplicationLogs logs = new ApplicationLogs(binding.agent.errors);
    private final CountDownLatch started = new CountDownLatch(1);
    private final int port;
    private final MainThread main;
    private volatile Events events;
    private volatile Plugins plugins;
    private volatile boolean ready;

    private ApplicationLauncher(int port, String mainClass, String[] arguments) {
        this.port = port;
        this.main = new MainThread(mainClass, arguments, this::mainThrew);
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread.currentThread().setName(MinecraftServer.THREAD_NAME_TICK_SCHEDULER);
        markUserCode();
        String[] own = Arrays.copyOfRange(arguments, 3, arguments.length);
        new ApplicationLauncher(Integer.parseInt(arguments[0]), arguments[2], own).run(Long.parseLong(arguments[1]));
    }

    /** The test's clock and seed reach the application and its libraries, but not Minestom and those of Minestom. */
    private static void markUserCode() {
        for (String path : System.getProperty("java.class.path").split(File.pathSeparator)) {
            UserCode.addLocation(Path.of(path));
        }
        for (String name : System.getProperty("lightkeeper.server-packages").split(",")) UserCode.excludePackage(name);
    }

    private void run(long deadlineWithoutPause) throws InterruptedException {
        try {
            logs.watch();
            keepToLoopback();
            interceptStartup();
        } catch (RuntimeException | LinkageError failure) {
            binding.failStartup("LightKeeper cannot attach to this build of Minestom:", failure);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::explainExit));
        long deadline = deadlineWithoutPause + BootPause.await();
        main.start();
        while (!started.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            if (main.hasEndedWithAllItsThreads() && started.getCount() > 0) {
                binding.failStartup(main + " returned without starting a server. " + progress());
            }
            if (System.currentTimeMillis() > deadline) {
                binding.failStartup(main + " did not start a server within the start_timeout setting. " + progress()
                        + "\n" + main.stacks());
            }
        }
        Thread.ofPlatform().daemon().name("LightKeeper start-up").start(() -> {
            if (!main.awaitSetUp(deadline)) return;
            logs.checkAfterSetUp();
            ready = true;
            binding.ready();
        });
        binding.ticker.run();
        if (!ready) binding.failStartup(main + " stopped the server while it was starting.");
        main.join(EXIT_MILLIS);
        OrderlyExit.run(binding.agent);
    }

    private void keepToLoopback() {
        Hooks.add(Server.class, "init", 1, call -> {
            call.arguments()[0] = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
            try {
                return call.proceed();
            } catch (BindException taken) {
                // After an exit, the test process tries again on another port.
                System.out.println(taken);
                Runtime.getRuntime().halt(1);
                throw taken;
            }
        });
        // The first announces the server to the local network, and the second listens on every address.
        Hooks.addIfPresent("net.minestom.server.extras.lan.OpenToLAN", "open", 1, call -> true);
        Hooks.addIfPresent("net.minestom.server.extras.query.Query", "start", 1, call -> true);
        // Before Minestom had Auth, these switched on online mode and forwarding.
        for (String name : List.of("MojangAuth", "velocity.VelocityProxy", "bungee.BungeeCordProxy")) {
            Hooks.addIfPresent("net.minestom.server.extras." + name, "isEnabled", 0, call -> false);
        }
    }

    private void interceptStartup() {
        boolean hasAuth = Hooks.addIfPresent(MinecraftServer.class.getName(), "updateProcess", 1, call -> {
            call.arguments()[0] = Class.forName("net.minestom.server.Auth$Offline")
                    .getConstructor()
                    .newInstance();
            return initialize(call);
        });
        if (!hasAuth) Hooks.add(MinecraftServer.class, "updateProcess", 0, this::initialize);
        Hooks.add(MinecraftServer.class, "start", 1, this::start);
        Hooks.addIfPresent("net.minestom.server.event.EventNodeImpl", "addListener", 1, call -> {
            if (events != null) events.reserve(((EventListener<?>) call.arguments()[0]).eventType());
            return call.proceed();
        });
    }

    private Object initialize(Invocation call) throws Throwable {
        events = null;
        // From 26.2, this refuses a client that does not come through HAProxy.
        System.clearProperty("minestom.proxy-protocol.required");
        Object process = call.proceed();
        events = new Events();
        plugins = binding.attach(events, new ApplicationWorlds(binding.agent, events));
        return process;
    }

    private Object start(Invocation call) {
        if (started.getCount() > 0) runPlugins();
        MinecraftServer.process().start((SocketAddress) call.arguments()[0]);
        MinecraftServer.process().dispatcher().start();
        started.countDown();
        return null;
    }

    private void runPlugins() {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try {
            plugins.run();
        } catch (Plugins.LoadFailure failure) {
            binding.failStartup(failure.getMessage(), failure.getCause());
        }
        Thread.currentThread().setContextClassLoader(own);
    }

    /** What it has left undone, and why, if it caught an exception and logged that. */
    private String progress() {
        String error = binding.agent.errors.lastError();
        return "It has not called MinecraftServer." + (plugins == null ? "init()." : "start().")
                + (error == null ? "" : "\nIts last error was: " + error);
    }

    private void mainThrew(Throwable failure) {
        if (!ready) binding.failStartup(main + " threw an exception:", failure);
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), failure);
    }

    private void explainExit() {
        if (!ready) binding.failStartup(main + " ended the JVM while it was starting.\n" + MainThread.stackOfExit());
    }
}
