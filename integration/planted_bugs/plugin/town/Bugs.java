package town;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The switches of the planted bugs. The system property town.bugs lists names, with commas between them, or is "all".
 * The file that the environment variable TOWN_BUGS_FILE names holds such a list too, and may change at any time.
 */
final class Bugs {
    private Bugs() {}

    static boolean on(String name) {
        List<String> names = List.of((System.getProperty("town.bugs", "") + "," + fromFile()).split("[,\\s]+"));
        return names.contains(name) || names.contains("all");
    }

    private static String fromFile() {
        String file = System.getenv("TOWN_BUGS_FILE");
        try {
            return file == null ? "" : Files.readString(Path.of(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
