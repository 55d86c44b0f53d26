package lightkeeper.agent.minestom;

import java.util.List;
import lightkeeper.agent.core.ErrorLog;
import lightkeeper.agent.instrument.Invocation;
import net.minestom.server.MinecraftServer;
import net.minestom.server.exception.ExceptionManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.MessageFormatter;

/**
 * Reports an application's errors and warnings, and leaves its logging and its exception handler as they are.
 *
 * <p>Each logging library is intercepted where an entry that passed its level is about to be written. The agent is not
 * compiled against them, so their entries are read by reflection.
 */
final class ApplicationLogs {
    private static final List<String> WATCHED_PROVIDERS = List.of(
            "ch.qos.logback.",
            "org.apache.logging.slf4j.",
            "org.tinylog.",
            "org.slf4j.simple.",
            "org.slf4j.jul.",
            "lightkeeper.");
    private static final String LOGBACK_EVENT = "ch.qos.logback.classic.spi.ILoggingEvent";
    private static final String TINYLOG_ENTRY = "org.tinylog.core.LogEntry";

    private final ErrorLog errors;

    ApplicationLogs(ErrorLog errors) {
        this.errors = errors;
    }

    /** Call it before the application runs. It initializes no logging library that the application has. */
    void watch() {
        if (ClassLoader.getSystemResource("META-INF/services/org.slf4j.spi.SLF4JServiceProvider") == null) {
            ConsoleLog.install(errors); // SLF4J would drop every entry.
        }
        Hooks.add(ExceptionManager.class, "handleException", 1, call -> {
            UnhandledException entry = UnhandledException.of((Throwable) call.arguments()[0]);
            return report(call, "ERROR", MinecraftServer.class.getName(), entry.message(), entry.thrown());
        });
        Hooks.addIfPresent("ch.qos.logback.classic.Logger", "callAppenders", 1, this::logback);
        Hooks.addIfPresent("org.apache.logging.log4j.core.Logger", "log", 6, this::log4j);
        Hooks.addIfPresent("org.apache.logging.log4j.core.async.AsyncLogger", "log", 6, this::log4j);
        Hooks.addIfPresent("org.tinylog.core.TinylogLoggingProvider", "output", 2, this::tinylog);
        Hooks.addIfPresent("org.slf4j.simple.SimpleLogger", "innerHandleNormalizedLoggingCall", 5, this::simple);
    }

    /** Call it once the application has set up its logging, which may have undone part of {@link #watch}. */
    void checkAfterSetUp() {
        errors.watchStandardError();
        errors.watchJavaLogging();
        String provider = LoggerFactory.getILoggerFactory().getClass().getName();
        if (WATCHED_PROVIDERS.stream().noneMatch(provider::startsWith)) {
            errors.report(
                    true,
                    "ERROR",
                    "lightkeeper",
                    "LightKeeper cannot see what is logged through " + provider
                            + ", so such an error fails no test. Use Logback, Log4j 2, tinylog or slf4j-simple, or add this message to allow_errors.",
                    null);
        }
    }

    private Object logback(Invocation call) throws Throwable {
        Object event = call.arguments()[0];
        Object proxy = get(event, LOGBACK_EVENT, "getThrowableProxy");
        String live = "ch.qos.logback.classic.spi.ThrowableProxy";
        Object thrown = Class.forName(live).isInstance(proxy) ? get(proxy, live, "getThrowable") : null;
        return report(
                call,
                get(event, LOGBACK_EVENT, "getLevel"),
                get(event, LOGBACK_EVENT, "getLoggerName"),
                get(event, LOGBACK_EVENT, "getFormattedMessage"),
                thrown);
    }

    private Object log4j(Invocation call) throws Throwable {
        Object[] given = call.arguments();
        Object logger = get(call.receiver(), "org.apache.logging.log4j.Logger", "getName");
        Object message = get(given[4], "org.apache.logging.log4j.message.Message", "getFormattedMessage");
        return report(call, given[0], logger, message, given[5]);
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
        String message = MessageFormatter.basicArrayFormat((String) given[2], (Object[]) given[3]);
        return report(call, given[0], ((Logger) call.receiver()).getName(), message, given[4]);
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

    private static Object get(Object target, String type, String getter) throws ReflectiveOperationException {
        return Class.forName(type).getMethod(getter).invoke(target);
    }
}
