package lightkeeper.agent.bukkit;

import java.util.Objects;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;

/** Reads Log4j, to which the server also forwards java.util.logging and both standard streams. */
final class LogSource extends AbstractAppender {
    private final ServerLog log;

    private LogSource(ServerLog log) {
        super("LightKeeper", null, null, true, Property.EMPTY_ARRAY);
        this.log = log;
    }

    static void feed(ServerLog log) {
        LogSource appender = new LogSource(log);
        appender.start();
        ((Logger) LogManager.getRootLogger()).addAppender(appender);
    }

    @Override
    public void append(LogEvent event) {
        Level level = event.getLevel();
        if (!level.isMoreSpecificThan(Level.INFO)) return;
        ServerLog.Severity severity = level.isMoreSpecificThan(Level.ERROR)
                ? ServerLog.Severity.ERROR
                : level.isMoreSpecificThan(Level.WARN) ? ServerLog.Severity.WARNING : ServerLog.Severity.INFO;
        log.accept(
                severity,
                level.name(),
                Objects.toString(event.getLoggerName(), ""),
                Objects.toString(event.getMessage().getFormattedMessage(), ""),
                event.getThrown());
    }
}
