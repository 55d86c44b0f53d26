package lightkeeper.agent.minestom;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Runs an application's main method as the java launcher would, and says how far it has come. */
final class MainThread extends Thread {
    private static final long SAMPLE_MILLIS = 50;
    private static final int SAMPLES_UNTIL_IDLE = 10;
    private static final long MAX_SET_UP_MILLIS = 10_000;

    private final String className;
    private final String[] arguments;
    private final Consumer<Throwable> onException;
    private final Thread launcher = Thread.currentThread();
    private volatile boolean threw;

    MainThread(String className, String[] arguments, Consumer<Throwable> onException) {
        super("main");
        this.className = className;
        this.arguments = arguments;
        this.onException = onException;
    }

    @Override
    public void run() {
        try {
            Class<?> type = Class.forName(className);
            Method method = findMain(type);
            method.setAccessible(true);
            Object receiver = Modifier.isStatic(method.getModifiers()) ? null : newInstance(type);
            method.invoke(receiver, method.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
        } catch (Throwable failure) {
            threw = true;
            onException.accept(failure instanceof InvocationTargetException ? failure.getCause() : failure);
        }
    }

    /** Whether a JVM that ran only the application would now exit. */
    boolean hasEndedWithAllItsThreads() {
        return !isAlive() && runningThreads().isEmpty();
    }

    /**
     * Waits for what the method does after it has started the server, and says whether that went well. One that never
     * returns, such as a console's loop, counts as done once it has stayed in one place for half a second.
     */
    boolean awaitSetUp(long deadline) {
        long end = Math.min(deadline, System.currentTimeMillis() + MAX_SET_UP_MILLIS);
        StackTraceElement[] last = null;
        for (int idle = 0; isAlive() && idle < SAMPLES_UNTIL_IDLE && System.currentTimeMillis() < end; ) {
            try {
                join(SAMPLE_MILLIS);
            } catch (InterruptedException e) {
                break;
            }
            StackTraceElement[] now = getStackTrace();
            idle = Arrays.equals(now, last) ? idle + 1 : 0;
            last = now;
        }
        return !threw;
    }

    /** The stack of the main method or, once that has returned, those of the threads that keep the JVM alive. */
    String stacks() {
        return describe(isAlive() ? List.of(this) : runningThreads());
    }

    /** The stack of the thread that called {@code System.exit}. */
    static String stackOfExit() {
        return describe(allThreads().stream()
                .filter(thread -> Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown")))
                .toList());
    }

    @Override
    public String toString() {
        return "The application's main method, " + className + ".main,";
    }

    private List<Thread> runningThreads() {
        return allThreads().stream()
                .filter(thread -> !thread.isDaemon() && thread != launcher)
                .toList();
    }

    private static Set<Thread> allThreads() {
        return Thread.getAllStackTraces().keySet();
    }

    private static String describe(List<Thread> threads) {
        return threads.stream()
                .map(thread -> "The thread \"" + thread.getName() + "\" is " + thread.getState()
                        + Arrays.stream(thread.getStackTrace())
                                .map(frame -> "\n\tat " + frame)
                                .collect(Collectors.joining()))
                .collect(Collectors.joining("\n"));
    }

    /** From Java 25, it may take no arguments, and need not be public or static. */
    private static Method findMain(Class<?> type) throws NoSuchMethodException {
        for (List<Class<?>> parameters : List.<List<Class<?>>>of(List.of(String[].class), List.of())) {
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                for (Method method : owner.getDeclaredMethods()) {
                    if (method.getName().equals("main")
                            && List.of(method.getParameterTypes()).equals(parameters)) return method;
                }
            }
        }
        throw new NoSuchMethodException(type.getName() + " has no main method. Correct `main` in the settings.");
    }

    private static Object newInstance(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
