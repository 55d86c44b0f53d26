package lightkeeper.agent.bukkit;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import lightkeeper.agent.core.Agent;

/** Sorts the server's log records: warnings and errors go to the test process, and the rest to whoever is reading. */
final class ServerLog {
    enum Severity {
        INFO,
        WARNING,
        ERROR
    }

    /** A line of printStackTrace(). The server logs each as a warning, but the whole trace is reported already. */
    private static final Pattern TRACE_LINE = Pattern.compile(
            "\\s+(at |\\.\\.\\. \\d+ more|Suppressed: ).*|\\s*Caused by: .*|[\\w.$]+(Exception|Error|Throwable)(: .*)?\\s*",
            Pattern.DOTALL);

    private static final Pattern TERMINAL_CODE = Pattern.compile("\u001b\\[[\\d;]*m");

    /** Asks Mojang for keys even in offline mode, and logs each failure as an error. No plugin's code runs on it. */
    private static final String KEY_FETCHER_THREAD = "Yggdrasil Key Fetcher";

    /** Warns, with the exception, of each failed request for a skin. A player head causes one even in offline mode. */
    private static final String AUTHLIB_LOGGERS = "com.mojang.authlib.";

    /** In the warning that Paper and Spigot log when a plugin's task throws. Other servers log an error. */
    private static final String TASK_THREW = " generated an exception";

    private final Agent agent;
    private final List<BiConsumer<String, String>> readers = new CopyOnWriteArrayList<>();

    ServerLog(Agent agent) {
        this.agent = agent;
        LogSource.feed(this);
        agent.errors.watchStandardError();
    }

    /**
     * Takes a record on the thread that logged it. {@code logger} is "" for the root, and {@code thrown} may be null.
     */
    void accept(Severity severity, String level, String logger, String message, Throwable thrown) {
        String text = TERMINAL_CODE.matcher(message).replaceAll("");
        if (severity == Severity.INFO) readers.forEach(reader -> reader.accept(logger, text));
        else if (Thread.currentThread().getName().equals(KEY_FETCHER_THREAD)
                || severity == Severity.WARNING && logger.startsWith(AUTHLIB_LOGGERS))
            agent.errors.report(false, level, logger, text, null);
        else if (thrown != null
                || !logger.isEmpty()
                || !TRACE_LINE.matcher(text).matches()) {
            boolean error = severity == Severity.ERROR || thrown != null && text.contains(TASK_THREW);
            agent.errors.report(error, level, logger, text, thrown);
        }
    }

    /** Passes on the logger and text of each plain record. Returns what ends that. */
    Runnable read(BiConsumer<String, String> reader) {
        readers.add(reader);
        return () -> readers.remove(reader);
    }
}
