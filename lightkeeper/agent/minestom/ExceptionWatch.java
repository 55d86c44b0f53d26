package lightkeeper.agent.minestom;

import lightkeeper.agent.core.ErrorLog;
import net.minestom.server.MinecraftServer;
import net.minestom.server.exception.ExceptionHandler;
import net.minestom.server.exception.ExceptionManager;
import org.slf4j.LoggerFactory;

/** The host's exception handler. One that a plugin sets in its place still runs, but can hide nothing. */
final class ExceptionWatch {
    private final ErrorLog errors;
    private ExceptionHandler installed = ExceptionWatch::log;

    ExceptionWatch(ErrorLog errors) {
        this.errors = errors;
        MinecraftServer.getExceptionManager().setExceptionHandler(installed);
    }

    /** Call it whenever a plugin may have set a handler. */
    void wrapPluginsHandler() {
        ExceptionManager manager = MinecraftServer.getExceptionManager();
        ExceptionHandler own = manager.getExceptionHandler();
        if (own == installed) return;
        installed = failure -> {
            UnhandledException entry = UnhandledException.of(failure);
            Runnable unmute = errors.reportAndMute(MinecraftServer.class.getName(), entry.message(), entry.thrown());
            try {
                own.handleException(failure);
            } finally {
                unmute.run();
            }
        };
        manager.setExceptionHandler(installed);
    }

    private static void log(Throwable failure) {
        UnhandledException entry = UnhandledException.of(failure);
        LoggerFactory.getLogger(MinecraftServer.class).error(entry.message(), entry.thrown());
    }
}
