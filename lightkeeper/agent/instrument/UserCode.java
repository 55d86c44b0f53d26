package lightkeeper.agent.instrument;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Says which classes are the user's. Only those follow the test's clock and seed.
 *
 * <p>They are the classes under the server's plugins folder, those under a path given to {@link
 * #addLocation}, and those that a class loader of the user's defines, as for a jar inside a jar.
 */
public final class UserCode {
    private static final List<Path> LOCATIONS =
            new CopyOnWriteArrayList<>(List.of(Path.of("plugins").toAbsolutePath()));
    private static final List<String> EXCLUDED = new CopyOnWriteArrayList<>(List.of("lightkeeper/agent/"));

    private UserCode() {}

    /** Counts a jar, or all below a folder, as the user's. Call it before its classes load. */
    public static void addLocation(Path jarOrFolder) {
        LOCATIONS.add(jarOrFolder.toAbsolutePath().normalize());
    }

    /** Leaves out a package and those below it, such as the server's own inside a fat jar. */
    public static void excludePackage(String name) {
        EXCLUDED.add(name.replace('.', '/').concat("/"));
    }

    /** Whether a loaded class is the user's. */
    public static boolean includes(Class<?> type) {
        return includes(type.getClassLoader(), type.getName().replace('.', '/'), type.getProtectionDomain());
    }

    static boolean includes(ClassLoader loader, String internalName, ProtectionDomain domain) {
        if (loader == null || internalName == null || domain == null) {
            return false;
        }
        for (String prefix : EXCLUDED) {
            if (internalName.startsWith(prefix)) {
                return false;
            }
        }
        return isListed(domain.getCodeSource()) || includes(loader.getClass());
    }

    private static boolean isListed(CodeSource source) {
        URL location = source == null ? null : source.getLocation();
        if (location == null || !location.getProtocol().equals("file")) {
            return false;
        }
        Path file = pathOf(location).toAbsolutePath().normalize();
        for (Path listed : LOCATIONS) {
            if (file.startsWith(listed)) {
                return true;
            }
        }
        return false;
    }

    private static Path pathOf(URL location) {
        try {
            return Path.of(location.toURI());
        } catch (URISyntaxException | IllegalArgumentException notEscaped) {
            // File.toURL, which old class loaders use, leaves spaces as they are.
            return new File(location.getPath()).toPath();
        }
    }
}
