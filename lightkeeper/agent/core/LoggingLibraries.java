package lightkeeper.agent.core;

import java.lang.reflect.Method;
import lightkeeper.agent.instrument.Interceptor;
import lightkeeper.agent.instrument.Interceptors;
import lightkeeper.agent.instrument.Invocation;
import lightkeeper.agent.instrument.JavaAgent;

/**
 * Reports the errors and warnings of the logging libraries that a plugin or an application brings along.
 *
 * <p>Each is intercepted where an entry that passed its level is about to be written. The agent is not compiled against
 * them, so their entries are read by reflection.
 */
public final class LoggingLibraries {
    private static final String LOGBACK_EVENT = "ch.qos.logback.classic.spi.ILoggingEvent";
    private static final String TINYLOG_ENTRY = "org.tinylog.core.LogEntry";

    private final ErrorLog errors;
    private final ClassLoader loader;

    private LoggingLibraries(ErrorLog errors, ClassLoader loader) {
        this.errors = errors;
        this.loader = loader;
    }

    /** Watches the libraries that {@code loader} itself defines. It initializes none of them. */
    public static void watch(ErrorLog errors, ClassLoader loader) {
        if (JavaAgent.isInstalled()) new LoggingLibraries(errors, loader).interceptAll();
    }

    private void interceptAll() {
        intercept("ch.qos.logback.classic.Logger", "callAppenders", 1, this::logback);
        intercept("org.apache.logging.log4j.core.Logger", "log", 6, call -> log4j(call, 0));
        intercept("org.apache.logging.log4j.core.async.AsyncLogger", "log", 6, call -> log4j(call, 0));
        intercept("org.apache.logging.log4j.simple.SimpleLogger", "logMessage", 5, call -> log4j(call, 1));
        intercept("org.tinylog.core.TinylogLoggingProvider", "output", 2, this::tinylog);
        intercept("org.slf4j.simple.SimpleLogger", "innerHandleNormalizedLoggingCall", 5, this::simple);
    }

    private void intercept(String className, String name, int parameterCount, Interceptor interceptor) {
        for (Method method : Interceptors.find(loader, className, name, parameterCount)) {
            if (method.getDeclaringClass().getClassLoader() == loader) Interceptors.add(method, interceptor);
        }
    }

    private Object logback(Invocation call) throws Throwable {
        Object event = call.arguments()[0];
        Object proxy = get(event, LOGBACK_EVENT, "getThrowableProxy");
        String live = "ch.qos.logback.classic.spi.ThrowableProxy";
        Object thrown = loader.loadClass(live).isInstance(proxy) ? get(proxy, live, "getThrowable") : null;
        return report(
                call,
                get(event, LOGBACK_EVENT, "getLevel"),
                get(event, LOGBACK_EVENT, "getLoggerName"),
                get(event, LOGBACK_EVENT, "getFormattedMessage"),
                thrown);
    }

    /** The message and the exception are the last two arguments. */
    private Object log4j(Invocation call, int levelIndex) throws Throwable {
        Object[] given = call.arguments();
        Object logger = get(call.receiver(), "org.apache.logging.log4j.Logger", "getName");
        Object message =
                get(given[given.length - 2], "org.apache.logging.log4j.message.Message", "getFormattedMessage");
        return report(call, given[levelIndex], logger, message, given[given.length - 1]);
    }

    private Object tinylog(Invocation call) throws Throwable {
        Object entry = call.arguments()[0];
        return report(
                call,
                get(entry, TINYLOG_ENTRY, "getLevel"),
                get(entry, TINYLOG_ENTRY, "getClassName"),
                get(entry, TINYLOG_ENTRY, "getMessage"),
                get(entry, TINYLOG_ENTRY, "getException"));
    }

    private Object simple(Invocation call) throws Throwable {
        Object[] given = call.arguments();
        Object message = loader.loadClass("org.slf4j.helpers.MessageFormatter")
                .getMethod("basicArrayFormat", String.class, Object[].class)
                .invoke(null, given[2], given[3]);
        return report(call, given[0], get(call.receiver(), "org.slf4j.Logger", "getName"), message, given[4]);
    }

    /** Reports an entry once, though the call goes on to print or log it. */
    private Object report(Invocation call, Object level, Object logger, Object message, Object thrown)
            throws Throwable {
        String name = String.valueOf(level);
        boolean error = name.equals("ERROR") || name.equals("FATAL");
        if (error || name.equals("WARN"))
            errors.report(error, name, (String) logger, (String) message, (Throwable) thrown);
        Runnable unmute = errors.mute();
        try {
            return call.proceed();
        } finally {
            unmute.run();
        }
    }

    private Object get(Object target, String type, String getter) throws ReflectiveOperationException {
        return loader.loadClass(type).getMethod(getter).invoke(target);
    }
}
