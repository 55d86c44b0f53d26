package lightkeeper.agent.instrument;

/** Runs in place of a method. It may call the method itself, with {@link Invocation#proceed}. */
@FunctionalInterface
public interface Interceptor {
    /** Returns the method's result, boxed. What it throws reaches the method's caller unchanged. */
    Object intercept(Invocation call) throws Throwable;
}
