package lightkeeper.agent.minestom;

import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import lightkeeper.agent.core.ErrorLog;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** The host's SLF4J binding: prints from INFO up, and reports warnings and errors to the test process. */
public final class ConsoleLog implements SLF4JServiceProvider {
    private static volatile ErrorLog errors;

    private static final class Printer extends LegacyAbstractLogger {
        private static final long serialVersionUID = 1L;

        Printer(String name) {
            this.name = name;
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level, Marker marker, String pattern, Object[] arguments, Throwable thrown) {
            String message = MessageFormatter.basicArrayFormat(pattern, arguments);
            String time =
                    DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.now().truncatedTo(ChronoUnit.SECONDS));
            String line =
                    "[" + time + " " + level + "] [" + name.substring(name.lastIndexOf('.') + 1) + "]: " + message;
            synchronized (System.out) {
                System.out.println(line);
                if (thrown != null) thrown.printStackTrace(System.out);
            }
            if (level != Level.INFO) errors.report(level == Level.ERROR, level.name(), name, message, thrown);
        }

        @Override
        protected String getFullyQualifiedCallerName() {
            return null;
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return false;
        }

        @Override
        public boolean isInfoEnabled() {
            return true;
        }

        @Override
        public boolean isWarnEnabled() {
            return true;
        }

        @Override
        public boolean isErrorEnabled() {
            return true;
        }
    }

    private final IMarkerFactory markers = new BasicMarkerFactory();

    /** For SLF4J. */
    public ConsoleLog() {}

    /** Makes this SLF4J's provider. It is no service, because an application may bring a provider of its own. */
    static void install(ErrorLog log) {
        errors = log;
        Map<String, String> properties =
                Map.of("slf4j.provider", ConsoleLog.class.getName(), "slf4j.internal.verbosity", "WARN");
        properties.forEach(System::setProperty);
        LoggerFactory.getILoggerFactory();
        // A plugin's shaded copy of SLF4J would read them too.
        properties.keySet().forEach(System::clearProperty);
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return Printer::new;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0.99";
    }

    @Override
    public void initialize() {}
}
