package lightkeeper.agent.instrument;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** A method that begins with a check for interceptors, and the interceptors that it has now. */
final class InterceptedMethod {
    /** The method whose next call on this thread runs its own code, because proceed() made it. */
    private static final ThreadLocal<InterceptedMethod> PROCEEDING = new ThreadLocal<>();

    /** The number that the rewritten code passes to {@link Interceptors}. */
    final int id;

    /** Whether the loaded class has the check. */
    volatile boolean rewritten;

    private volatile List<Interceptor> interceptors = List.of();
    private volatile MethodHandle original;

    InterceptedMethod(int id) {
        this.id = id;
    }

    synchronized void add(Method method, Interceptor interceptor) throws IllegalAccessException {
        if (original == null) {
            original = handleOf(method);
        }
        List<Interceptor> more = new ArrayList<>(interceptors);
        more.add(interceptor);
        interceptors = more;
    }

    synchronized void remove(Interceptor interceptor) {
        List<Interceptor> fewer = new ArrayList<>(interceptors);
        fewer.remove(interceptor);
        interceptors = fewer;
    }

    boolean isIntercepted() {
        if (original == null) {
            return false;
        }
        if (PROCEEDING.get() == this) {
            PROCEEDING.set(null);
            return false;
        }
        return !interceptors.isEmpty();
    }

    Object call(Object receiver, Object[] arguments) throws Throwable {
        return new Invocation(this, interceptors, receiver, arguments).proceed();
    }

    Object callOriginal(Object receiver, Object[] arguments) throws Throwable {
        PROCEEDING.set(this);
        try {
            return (Object) original.invokeExact(receiver, arguments);
        } finally {
            PROCEEDING.set(null);
        }
    }

    /** Takes a receiver and an array. It calls this very method, and never a subclass's override. */
    private static MethodHandle handleOf(Method method) throws IllegalAccessException {
        Class<?> owner = method.getDeclaringClass();
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        MethodHandle handle = Modifier.isStatic(method.getModifiers())
                ? MethodHandles.dropArguments(lookup.unreflect(method).asFixedArity(), 0, Object.class)
                : lookup.unreflectSpecial(method, owner).asFixedArity();
        return handle.asSpreader(Object[].class, method.getParameterCount())
                .asType(MethodType.methodType(Object.class, Object.class, Object[].class));
    }
}
