package lightkeeper.agent.core.reflect;

import com.google.gson.JsonObject;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Refusal;

/** What calls into a plugin need from a server: its plugins, its services, and its players, worlds and positions. */
public interface ServerTypes {
    /** The loaders through which plugins see classes. */
    Collection<ClassLoader> classLoaders();

    /** Each plugin's instance, by its name. */
    Map<String, Object> plugins();

    /** The form of a player, a world or a position, or null for any other object. */
    JsonObject encode(Object value);

    /** What such a form can stand for: the server's usual type first, then those that it may be converted to. */
    List<Object> decode(Args form);

    /** The provider of a service, or null if none is registered. */
    default Object service(Class<?> type) {
        throw noServices();
    }

    /** Registers a provider above all others. The result unregisters it. */
    default <T> Runnable registerService(Class<T> type, T provider) {
        throw noServices();
    }

    private static Refusal noServices() {
        return Refusal.unsupported("Bukkit's services");
    }
}
