import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Prints its settings, and the savings that the previous version left. */
public final class Bank implements Runnable {
    @Override
    public void run() {
        Path file = Path.of("plugins/bank/bank.properties");
        Path savings = Path.of("savings.txt");
        try (InputStream in =
                Files.exists(file) ? Files.newInputStream(file) : Bank.class.getResourceAsStream("/bank.properties")) {
            Properties settings = new Properties();
            settings.load(in);
            System.out.println("bank 2 starts at " + settings.get("start") + " " + settings.get("currency"));
            if (Files.exists(savings)) System.out.println("bank 2 took over " + Files.readString(savings));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
