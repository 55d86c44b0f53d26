package lightkeeper.agent.bukkit;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lightkeeper.agent.core.Captures;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Bukkit;
import org.bukkit.event.Cancellable;
import org.bukkit.event.Event;
import org.bukkit.event.HandlerList;
import org.bukkit.event.Listener;
import org.bukkit.plugin.IllegalPluginAccessException;

/** Bukkit's events, for captures. As for any listener, a subclass with a handler list of its own is not included. */
record Events(Listeners listeners) implements Captures.Source {
    @Override
    public Class<?> find(String className) {
        // Only a loader that has the class is asked, because Spigot warns when a plugin's loader has to borrow one.
        String file = className.replace('.', '/') + ".class";
        ClassLoader owner = Stream.concat(
                        Stream.of(Bukkit.getServer()),
                        Arrays.stream(Bukkit.getPluginManager().getPlugins()))
                .map(each -> each.getClass().getClassLoader())
                .filter(loader -> loader.getResource(file) != null)
                .findFirst()
                .orElseThrow(() -> unknown(className));
        Class<?> type;
        try {
            type = Class.forName(className, false, owner);
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            throw unknown(className);
        }
        if (!Event.class.isAssignableFrom(type)) throw notAnEvent(className);
        return type;
    }

    @Override
    public boolean isCancellable(Class<?> type) {
        return Cancellable.class.isAssignableFrom(type);
    }

    @Override
    public Runnable listen(Class<?> type, Predicate<Object> cancel, Consumer<Object> record) {
        Class<? extends Event> events = type.asSubclass(Event.class);
        try {
            List<Listener> both = List.of(
                    listeners.inFront(events, event -> {
                        if (event instanceof Cancellable cancellable && cancel.test(event))
                            cancellable.setCancelled(true);
                    }),
                    listeners.last(events, record::accept));
            return () -> both.forEach(HandlerList::unregisterAll);
        } catch (IllegalPluginAccessException noHandlerList) {
            throw notAnEvent(type.getName());
        }
    }

    private static Refusal unknown(String className) {
        return Refusal.invalid("neither the server nor a plugin has the event class '" + className
                + "'. Give its full name, such as org.bukkit.event.player.PlayerJoinEvent.");
    }

    private static Refusal notAnEvent(String className) {
        return Refusal.invalid("'" + className + "' is not an event that Bukkit can fire. Name a subclass of"
                + " org.bukkit.event.Event that has or inherits getHandlerList().");
    }
}
