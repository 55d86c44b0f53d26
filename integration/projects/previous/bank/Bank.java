import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The version before, which only leaves data behind. */
public final class Bank implements Runnable {
    @Override
    public void run() {
        try {
            Files.writeString(Path.of("savings.txt"), "70 coins");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
