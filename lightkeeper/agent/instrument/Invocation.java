package lightkeeper.agent.instrument;

import java.util.List;

/** One call of an intercepted method. */
public final class Invocation {
    private final InterceptedMethod method;
    private final List<Interceptor> remaining;
    private final Object receiver;
    private final Object[] arguments;

    Invocation(InterceptedMethod method, List<Interceptor> remaining, Object receiver, Object[] arguments) {
        this.method = method;
        this.remaining = remaining;
        this.receiver = receiver;
        this.arguments = arguments;
    }

    /** The object that was called, or null for a static method. */
    public Object receiver() {
        return receiver;
    }

    /** The arguments, boxed. A change to this array is seen by {@link #proceed}. */
    public Object[] arguments() {
        return arguments;
    }

    /** Runs the interceptors that were added earlier, then the method's own code. */
    public Object proceed() throws Throwable {
        if (remaining.isEmpty()) {
            return method.callOriginal(receiver, arguments);
        }
        int last = remaining.size() - 1;
        Invocation next = new Invocation(method, remaining.subList(0, last), receiver, arguments);
        return remaining.get(last).intercept(next);
    }
}
