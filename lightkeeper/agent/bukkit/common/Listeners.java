package lightkeeper.agent.bukkit;

import java.util.Arrays;
import java.util.function.Consumer;
import org.bukkit.Bukkit;
import org.bukkit.event.Event;
import org.bukkit.event.EventPriority;
import org.bukkit.event.HandlerList;
import org.bukkit.event.Listener;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.RegisteredListener;

/** Registers the agent's event handlers. They see cancelled events too. */
record Listeners(Plugin plugin) {
    /** First of all, because the agent is enabled before the plugins. */
    <E extends Event> Listener first(Class<E> type, Consumer<E> handler) {
        return register(type, EventPriority.LOWEST, handler);
    }

    /** After the plugins' handlers, while the event may still be changed. */
    <E extends Event> Listener late(Class<E> type, Consumer<E> handler) {
        return register(type, EventPriority.HIGHEST, handler);
    }

    /** After every handler that may change the event. */
    <E extends Event> Listener last(Class<E> type, Consumer<E> handler) {
        return register(type, EventPriority.MONITOR, handler);
    }

    /** First of all, even once the plugins have registered theirs. */
    <E extends Event> Listener inFront(Class<E> type, Consumer<E> handler) {
        Listener ours = first(type, handler);
        for (HandlerList list : HandlerList.getHandlerLists()) {
            RegisteredListener[] all = list.getRegisteredListeners();
            if (Arrays.stream(all).noneMatch(each -> each.getListener() == ours)) continue;
            for (RegisteredListener each : all) {
                if (each.getPriority() != EventPriority.LOWEST || each.getPlugin() == plugin) continue;
                list.unregister(each);
                list.register(each);
            }
        }
        return ours;
    }

    private <E extends Event> Listener register(Class<E> type, EventPriority priority, Consumer<E> handler) {
        Listener listener = new Listener() {};
        // Related classes can share one list of handlers.
        Bukkit.getPluginManager()
                .registerEvent(
                        type,
                        listener,
                        priority,
                        (unused, event) -> {
                            if (type.isInstance(event)) handler.accept(type.cast(event));
                        },
                        plugin,
                        false);
        return listener;
    }
}
