package lightkeeper.agent.minestom;

import java.lang.reflect.Method;
import java.util.List;
import lightkeeper.agent.instrument.Interceptor;
import lightkeeper.agent.instrument.Interceptors;

/** Intercepts methods of Minestom and of libraries, some of which only some versions have. */
final class Hooks {
    private Hooks() {}

    /** Intercepts a method that must exist. */
    static void add(Class<?> owner, String name, int parameterCount, Interceptor interceptor) {
        if (!addIfPresent(owner.getName(), name, parameterCount, interceptor)) {
            throw new IllegalStateException("This build of Minestom has no method " + owner.getName() + "." + name);
        }
    }

    /** Intercepts a method if the class path has it, and says whether it does. Its class is not initialized. */
    static boolean addIfPresent(String className, String name, int parameterCount, Interceptor interceptor) {
        List<Method> methods = Interceptors.find(Hooks.class.getClassLoader(), className, name, parameterCount);
        for (Method method : methods) Interceptors.add(method, interceptor);
        return !methods.isEmpty();
    }
}
