package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.LoggingLibraries;

/** Runs each Runnable service of the jars in the plugins folder. They share a class loader, so one can call another. */
final class Plugins {
    /** Its cause is what the plugin threw. */
    static final class LoadFailure extends Exception {
        private static final long serialVersionUID = 1L;

        LoadFailure(String plugin, Throwable cause) {
            super(
                    plugin + " failed to load:",
                    cause instanceof ServiceConfigurationError && cause.getCause() != null ? cause.getCause() : cause);
        }
    }

    private static final class Loader extends URLClassLoader {
        static {
            registerAsParallelCapable();
        }

        private final Events events;

        Loader(URL[] jars, Events events) {
            super("plugins", jars, Plugins.class.getClassLoader());
            this.events = events;
        }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            Class<?> type = super.loadClass(name);
            events.reserve(type);
            return type;
        }
    }

    private final Loader loader;
    private final Map<String, JsonObject> loaded = new LinkedHashMap<>();
    private final Map<String, Object> instances = new LinkedHashMap<>();

    Plugins(Agent agent, Events events) throws IOException {
        File[] jars = Objects.requireNonNullElse(
                new File("plugins").listFiles((folder, name) -> name.endsWith(".jar")), new File[0]);
        Arrays.sort(jars);
        List<URL> urls = new ArrayList<>();
        for (File jar : jars) urls.add(jar.toURI().toURL());
        loader = new Loader(urls.toArray(URL[]::new), events);
        if (jars.length > 0) LoggingLibraries.watch(agent.errors, loader);
        agent.handle("server.plugins", args -> loaded.values());
    }

    ClassLoader loader() {
        return loader;
    }

    Map<String, Object> instances() {
        return instances;
    }

    void run() throws LoadFailure {
        Thread.currentThread().setContextClassLoader(loader);
        String current = "A plugin";
        try {
            for (ServiceLoader.Provider<Runnable> provider :
                    ServiceLoader.load(Runnable.class, loader).stream().toList()) {
                if (provider.type().getClassLoader() != loader) continue; // An application's own service.
                Package origin = provider.type().getPackage();
                String name = Objects.requireNonNullElse(origin.getImplementationTitle(), jarName(provider.type()));
                current = "The plugin " + name;
                Runnable instance = provider.get();
                instances.put(name, instance);
                instance.run();
                loaded.put(
                        name,
                        Json.object(
                                "name",
                                name,
                                "version",
                                Objects.requireNonNullElse(origin.getImplementationVersion(), ""),
                                "is_enabled",
                                true,
                                "description",
                                "",
                                "authors",
                                origin.getImplementationVendor() == null
                                        ? List.of()
                                        : List.of(origin.getImplementationVendor())));
            }
        } catch (Throwable failure) {
            throw new LoadFailure(current, failure);
        }
    }

    private static String jarName(Class<?> type) throws URISyntaxException {
        return new File(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .getName()
                .replaceFirst("\\.jar$", "");
    }
}
