package lightkeeper.agent.minestom;

import java.util.List;
import lightkeeper.agent.core.ErrorLog;
import lightkeeper.agent.core.LoggingLibraries;
import net.minestom.server.MinecraftServer;
import net.minestom.server.exception.ExceptionManager;
import org.slf4j.LoggerFactory;

/**
 * Reports an application's errors and warnings, and leaves its logging and its exception handler as they are.
 */
final class ApplicationLogs {
    private static final List<String> WATCHED_PROVIDERS = List.of(
            "ch.qos.logback.",
            "org.apache.logging.slf4j.",
            "org.tinylog.",
            "org.slf4j.simple.",
            "org.slf4j.jul.",
            "lightkeeper.");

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
            Runnable unmute = errors.reportAndMute(MinecraftServer.class.getName(), entry.message(), entry.thrown());
            try {
                return call.proceed();
            } finally {
                unmute.run();
            }
        });
        LoggingLibraries.watch(errors, ApplicationLogs.class.getClassLoader());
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
}
