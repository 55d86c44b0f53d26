package lightkeeper.agent.minestom;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import lightkeeper.agent.core.Captures;
import lightkeeper.agent.core.Refusal;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventListener;
import net.minestom.server.event.EventNode;
import net.minestom.server.event.trait.CancellableEvent;

/**
 * Listens before and after the plugins. Minestom calls the root's listeners in the order they came, then its children.
 */
final class Events {
    private final EventNode<Event> root = MinecraftServer.getGlobalEventHandler();
    private final EventNode<Event> end = EventNode.all("lightkeeper").setPriority(Integer.MAX_VALUE);
    private final Map<Class<?>, List<Predicate<Object>>> cancellers = new ConcurrentHashMap<>();

    Events() {
        root.addChild(end);
    }

    /** Only first if called before the plugins run. */
    <E extends Event> void first(Class<E> type, Consumer<E> handler) {
        root.addListener(listener(type, handler));
    }

    /** Sees cancelled events too. Returns what removes the listener. */
    <E extends Event> Runnable last(Class<E> type, Consumer<E> handler) {
        EventListener<E> listener = listener(type, handler);
        end.addListener(listener);
        return () -> end.removeListener(listener);
    }

    /**
     * Takes the first place among the listeners of a cancellable class, for captures to come. No listener can be put in
     * front later, so the plugins' class loader calls this before they get hold of the class.
     */
    void reserve(Class<?> type) {
        if (!CancellableEvent.class.isAssignableFrom(type) || type.isInterface()) return;
        List<Predicate<Object>> asked = new CopyOnWriteArrayList<>();
        if (cancellers.putIfAbsent(type, asked) != null) return;
        first(type.asSubclass(CancellableEvent.class), event -> {
            for (Predicate<Object> cancel : asked) {
                if (cancel.test(event)) event.setCancelled(true);
            }
        });
    }

    Captures.Source source(ClassLoader loader) {
        return new Captures.Source() {
            @Override
            public Class<?> find(String className) {
                Class<?> type;
                try {
                    type = loader.loadClass(className);
                } catch (ClassNotFoundException | NoClassDefFoundError e) {
                    throw Refusal.invalid("neither the server nor a plugin has the event class '" + className
                            + "'. Give its full name, such as net.minestom.server.event.player.PlayerChatEvent.");
                }
                if (!Event.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
                    throw Refusal.invalid(
                            "'" + className + "' is not an event that Minestom can fire. Name a concrete class"
                                    + " that implements net.minestom.server.event.Event.");
                }
                return type;
            }

            @Override
            public boolean isCancellable(Class<?> type) {
                return cancellers.containsKey(type);
            }

            @Override
            public Runnable listen(Class<?> type, Predicate<Object> cancel, Consumer<Object> record) {
                List<Predicate<Object>> asked = cancellers.getOrDefault(type, new CopyOnWriteArrayList<>());
                asked.add(cancel);
                Runnable stopRecording = last(type.asSubclass(Event.class), record::accept);
                return () -> {
                    asked.remove(cancel);
                    stopRecording.run();
                };
            }
        };
    }

    private static <E extends Event> EventListener<E> listener(Class<E> type, Consumer<E> handler) {
        return EventListener.builder(type)
                .ignoreCancelled(false)
                .handler(handler)
                .build();
    }
}
