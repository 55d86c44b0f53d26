package holder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/** Holds a fixed port, and notes what it found as it loaded. */
public final class Holder implements Runnable {
    private ServerSocket socket;

    @Override
    public void run() {
        try {
            socket = new ServerSocket(
                    Integer.parseInt(System.getenv("HOLDER_PORT")), 1, InetAddress.getLoopbackAddress());
            String mode = Files.readString(Path.of("mode.txt")).strip();
            String found = ProcessHandle.current().pid() + " " + mode + " " + System.getenv("HOLDER_WORD");
            Files.writeString(Path.of("loaded.txt"), found);
            if (mode.equals("error")) LoggerFactory.getLogger(Holder.class).error("No database");
            if (mode.equals("new")) Runtime.getRuntime().addShutdownHook(new Thread(Holder::failSlowly));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void failSlowly() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException e) {
            return;
        }
        Runtime.getRuntime().halt(9);
    }
}
