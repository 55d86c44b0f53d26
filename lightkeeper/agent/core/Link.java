package lightkeeper.agent.core;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import lightkeeper.agent.instrument.TestProcess;

/** The connection to the test process: one JSON object a line. When it ends, so do the JVM and its children. */
final class Link implements Transport {
    static final String ADDRESS_VARIABLE = "LIGHTKEEPER_AGENT_ADDRESS";
    private static final int PROTOCOL = 1;
    private static final long FLUSH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final SocketChannel channel;
    /** Written by a thread of its own, because a write by an interrupted thread would close the channel. */
    private final BlockingQueue<String> outgoing = new LinkedBlockingQueue<>();

    private final AtomicLong queued = new AtomicLong();
    private final AtomicLong written = new AtomicLong();

    private Link(SocketChannel channel) {
        this.channel = channel;
    }

    /** Connects to the address in the environment, and says hello. */
    static Link connect() {
        String address = System.getenv(ADDRESS_VARIABLE);
        SocketChannel channel = null;
        try {
            channel = TestProcess.connect(address);
        } catch (IOException e) {
            System.out.println("LightKeeper cannot reach the test process at " + address + ": " + e);
            halt();
        }
        Link link = new Link(channel);
        link.send(
                Json.object("event", "hello", "protocol", PROTOCOL, "token", System.getenv("LIGHTKEEPER_AGENT_TOKEN")));
        run("LightKeeper writer", link::write);
        return link;
    }

    @Override
    public void listen(Consumer<JsonObject> receiver) {
        run("LightKeeper reader", () -> read(receiver));
    }

    @Override
    public void send(JsonObject message) {
        String line = message.toString();
        queued.incrementAndGet();
        outgoing.add(line);
    }

    @Override
    public void flush() {
        long wanted = queued.get();
        long deadline = System.nanoTime() + FLUSH_NANOS;
        while (written.get() < wanted && System.nanoTime() - deadline < 0) LockSupport.parkNanos(20_000);
    }

    private void write() throws IOException, InterruptedException {
        while (true) {
            ByteBuffer line = ByteBuffer.wrap(outgoing.take().concat("\n").getBytes(StandardCharsets.UTF_8));
            while (line.hasRemaining()) channel.write(line);
            written.incrementAndGet();
        }
    }

    private void read(Consumer<JsonObject> receiver) throws IOException {
        // On Java 17, Channels.newInputStream holds a lock while it waits, which would block the writer.
        InputStream bytes = new InputStream() {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return channel.read(ByteBuffer.wrap(buffer, offset, length));
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }
        };
        BufferedReader lines = new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8));
        Gson gson = new Gson();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            receiver.accept(gson.fromJson(line, JsonObject.class));
        }
    }

    private interface IoLoop {
        void run() throws IOException, InterruptedException;
    }

    private static void run(String name, IoLoop loop) {
        Thread thread = new Thread(
                () -> {
                    try {
                        loop.run();
                    } catch (IOException | InterruptedException | RuntimeException e) {
                        System.out.println("LightKeeper lost the test process: " + e);
                    } finally {
                        halt();
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }

    private static void halt() {
        try {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            Probes.saveCoverage();
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
