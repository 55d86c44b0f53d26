package lightkeeper.agent.instrument;

import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.objectweb.asm.Type;

/**
 * Puts code in place of any method outside the JDK: static, final and private ones too.
 *
 * <p>The first interceptor of a method has its class retransformed, so that the method begins with
 * {@code if (isIntercepted(id)) return call(id, this, arguments);}. The check then stays.
 */
public final class Interceptors {
    /** By class loader, by internal class name, then by method name and descriptor. */
    private static final Map<ClassLoader, Map<String, Map<String, InterceptedMethod>>> KNOWN = new WeakHashMap<>();

    private static volatile InterceptedMethod[] byId = new InterceptedMethod[16];
    private static int count;

    private Interceptors() {}

    /**
     * Intercepts every later call of {@code method}, on any thread, until the result is run. The
     * interceptor that was added last runs first.
     */
    public static Runnable add(Method method, Interceptor interceptor) {
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        return add(method.getDeclaringClass(), method.getName(), type, isStatic, interceptor);
    }

    /** The same, for a class whose methods reflection cannot list. */
    public static Runnable add(
            Class<?> owner, String name, MethodType type, boolean isStatic, Interceptor interceptor) {
        String method = owner.getName() + "." + name;
        String signature = name.concat(type.toMethodDescriptorString());
        InterceptedMethod target = register(owner.getClassLoader(), Type.getInternalName(owner), signature);
        try {
            if (!target.rewritten) {
                JavaAgent.instrumentation().retransformClasses(owner);
            }
            if (!target.rewritten) {
                throw new IllegalArgumentException(method + " has no code that can be rewritten.");
            }
            target.add(original(owner, name, type, isStatic), interceptor);
        } catch (UnmodifiableClassException | ReflectiveOperationException e) {
            throw new IllegalArgumentException(method + " cannot be rewritten.", e);
        }
        return () -> target.remove(interceptor);
    }

    /** The methods of a class that may be absent, with that name and number of parameters. It is not initialized. */
    public static List<Method> find(ClassLoader loader, String className, String name, int parameterCount) {
        try {
            return Arrays.stream(Class.forName(className, false, loader).getDeclaredMethods())
                    .filter(method -> method.getName().equals(name)
                            && method.getParameterCount() == parameterCount
                            && !method.isBridge())
                    .toList();
        } catch (ClassNotFoundException | NoClassDefFoundError absent) {
            return List.of();
        }
    }

    /** Called by rewritten code. */
    public static boolean isIntercepted(int id) {
        return byId[id].isIntercepted();
    }

    /** Called by rewritten code. */
    public static Object call(int id, Object receiver, Object[] arguments) throws Throwable {
        return byId[id].call(receiver, arguments);
    }

    /** Takes a receiver and an array. It calls this very method, and never a subclass's override. */
    private static MethodHandle original(Class<?> owner, String name, MethodType type, boolean isStatic)
            throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        MethodHandle handle = isStatic
                ? MethodHandles.dropArguments(
                        lookup.findStatic(owner, name, type).asFixedArity(), 0, Object.class)
                : lookup.findSpecial(owner, name, type, owner).asFixedArity();
        return handle.asSpreader(Object[].class, type.parameterCount())
                .asType(MethodType.methodType(Object.class, Object.class, Object[].class));
    }

    static synchronized InterceptedMethod register(ClassLoader loader, String className, String signature) {
        KNOWN.putIfAbsent(loader, new HashMap<>());
        KNOWN.get(loader).putIfAbsent(className, new HashMap<>());
        Map<String, InterceptedMethod> methods = KNOWN.get(loader).get(className);
        if (!methods.containsKey(signature)) {
            InterceptedMethod[] all = count < byId.length ? byId : Arrays.copyOf(byId, count * 2);
            all[count] = new InterceptedMethod(count);
            methods.put(signature, all[count++]);
            byId = all;
        }
        return methods.get(signature);
    }

    /** The signatures of the methods of a class that were ever intercepted. */
    static synchronized Map<String, InterceptedMethod> of(ClassLoader loader, String className) {
        return Map.copyOf(KNOWN.getOrDefault(loader, Map.of()).getOrDefault(className, Map.of()));
    }
}
