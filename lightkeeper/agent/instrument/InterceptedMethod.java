package lightkeeper.agent.instrument;

import java.lang.invoke.MethodHandle;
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

    synchronized void add(MethodHandle ownCode, Interceptor interceptor) {
        original = ownCode;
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
}
