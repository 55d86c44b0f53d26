package lightkeeper.agent.core.reflect;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import lightkeeper.agent.core.Refusal;

/** Finds the classes that plugins can see, by name. */
final class Classes {
    private static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class, char.class, byte.class, short.class, int.class, long.class, float.class, double.class);

    private final ServerTypes server;

    Classes(ServerTypes server) {
        this.server = server;
    }

    /** Null if there is none. A nested class may be written with a dot, and an array with brackets. */
    Class<?> find(String name) {
        if (name.endsWith("[]")) {
            Class<?> component = find(name.substring(0, name.length() - 2));
            return component == null ? null : component.arrayType();
        }
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) return primitive;
        }
        StringBuilder binary = new StringBuilder(name);
        for (int dot = name.length(); dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
            if (dot < name.length()) binary.setCharAt(dot, '$');
            Class<?> found = load(binary.toString());
            if (found != null) return found;
        }
        return null;
    }

    private Class<?> load(String name) {
        Set<Class<?>> found = new LinkedHashSet<>();
        for (ClassLoader loader : server.classLoaders()) {
            try {
                found.add(Class.forName(name, false, loader));
            } catch (ClassNotFoundException absent) {
                // Another plugin may have it.
            } catch (LinkageError broken) {
                // A file system that ignores case finds a class file under a wrong name.
                if (!String.valueOf(broken.getMessage()).contains("wrong name"))
                    throw Refusal.invalid("the class " + name + " cannot be loaded on this server: " + broken);
            }
        }
        if (found.size() > 1)
            throw Refusal.invalid(found.size() + " plugins each have their own class " + name
                    + ". Reach the one that you mean through server.java.plugin(name).");
        return found.stream().findFirst().orElse(null);
    }

    /** The names in the plugins, the server and java.base, from which the nearest to a wrong one is chosen. */
    Set<String> names() {
        List<String> files = new ArrayList<>();
        try (ModuleReader base =
                ModuleFinder.ofSystem().find("java.base").orElseThrow().open()) {
            base.list().filter(file -> file.startsWith("java/")).forEach(files::add);
            for (Path location : locations()) files.addAll(filesIn(location));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
        Set<String> names = new TreeSet<>();
        for (String file : files) {
            if (file.endsWith(".class") && !file.matches(".*(\\$\\d|-).*"))
                names.add(file.substring(0, file.lastIndexOf('.')).replaceAll("[/\\\\$]", "."));
        }
        return names;
    }

    private Set<Path> locations() throws URISyntaxException {
        Set<Path> locations = new LinkedHashSet<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator))
            locations.add(Path.of(entry));
        for (ClassLoader first : server.classLoaders()) {
            for (ClassLoader loader = first; loader != null; loader = loader.getParent()) {
                if (!(loader instanceof URLClassLoader withUrls)) continue;
                for (URL url : withUrls.getURLs()) {
                    if (url.getProtocol().equals("file")) locations.add(Path.of(url.toURI()));
                }
            }
        }
        return locations;
    }

    private static List<String> filesIn(Path location) throws IOException {
        if (Files.isDirectory(location)) {
            try (Stream<Path> files = Files.walk(location)) {
                return files.map(file -> location.relativize(file).toString()).toList();
            }
        }
        if (!Files.exists(location)) return List.of();
        try (ZipFile jar = new ZipFile(location.toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }
}
