package lightkeeper.agent.instrument;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.security.ProtectionDomain;
import java.util.concurrent.TimeUnit;

/**
 * Pauses a server that boots ahead of its test, before any of the user's code has run.
 *
 * <p>A Bukkit server calls no code of ours before it loads the plugins, so the first plugin class to load pauses it.
 */
public final class BootPause implements ClassFileTransformer {
    private static final String ADDRESS = System.getenv("LIGHTKEEPER_AGENT_PAUSE");
    private static volatile boolean pending = ADDRESS != null;
    private static long pausedMillis;

    BootPause() {}

    /** Whether this server boots ahead, and no test has taken it yet. */
    public static boolean isPending() {
        return pending;
    }

    /** Returns once a test has taken this server, with the milliseconds for which it was paused. */
    public static synchronized long await() {
        if (!pending) return pausedMillis;
        long start = System.nanoTime();
        boolean taken;
        try (SocketChannel channel = TestProcess.connect(ADDRESS)) {
            taken = channel.read(ByteBuffer.allocate(1)) > 0;
        } catch (IOException e) {
            taken = false;
        }
        if (!taken) Runtime.getRuntime().halt(0);
        pausedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        pending = false;
        return pausedMillis;
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
        // The JDK's own classes come first, because this method needs them.
        if (loader == null || name == null || !pending) return null;
        if (name.startsWith("lightkeeper/agent/bukkit/") || UserCode.includes(loader, name, domain)) await();
        return null;
    }
}
