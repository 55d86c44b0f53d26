package lightkeeper.agent.bukkit;

import java.util.Objects;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Reads java.util.logging, to which Glowstone also forwards both standard streams. */
final class LogSource extends Handler {
    private final SimpleFormatter formatter = new SimpleFormatter();
    private final ServerLog log;

    private LogSource(ServerLog log) {
        this.log = log;
    }

    static void feed(ServerLog log) {
        Logger.getLogger("").addHandler(new LogSource(log));
    }

    @Override
    public void publish(LogRecord entry) {
        int level = entry.getLevel().intValue();
        if (level < Level.INFO.intValue()) return;
        ServerLog.Severity severity = level >= Level.SEVERE.intValue()
                ? ServerLog.Severity.ERROR
                : level >= Level.WARNING.intValue() ? ServerLog.Severity.WARNING : ServerLog.Severity.INFO;
        log.accept(
                severity,
                entry.getLevel().getName(),
                Objects.toString(entry.getLoggerName(), ""),
                Objects.toString(formatter.formatMessage(entry), ""),
                entry.getThrown());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
