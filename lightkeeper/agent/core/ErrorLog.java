package lightkeeper.agent.core;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import lightkeeper.agent.instrument.HiddenFailures;
import lightkeeper.agent.instrument.TaskOrigins;

/** Pushes the server's errors and warnings as they are logged, so that they outlive a crash. Any thread may report. */
public final class ErrorLog {
    /** Between two reads. Plain warnings are counted apart, so that they cannot crowd out what fails a test. */
    private static final int MAX_ENTRIES = 1000;

    /** Past MAX_ENTRIES, only failures that differ are sent: a repeat is allowed or not, like its first. */
    private static final int MAX_DISTINCT_FAILURES = 20_000;

    private static final int MAX_TRACE_LINES = 100;
    private static final int MAX_CHARACTERS = 10_000;

    private final Agent agent;
    private final AtomicLong failures = new AtomicLong();
    private final AtomicLong warnings = new AtomicLong();
    private final AtomicLong lostFailures = new AtomicLong();
    private final Set<List<?>> sent = ConcurrentHashMap.newKeySet();
    private final ThreadLocal<Boolean> muted = ThreadLocal.withInitial(() -> false);
    private volatile String lastError;
    private Handler javaLogging;
    private PrintStream standardError;

    ErrorLog(Agent agent) {
        this.agent = agent;
        agent.handle("errors.flush", args -> {
            failures.set(0);
            sent.clear();
            long lostWarnings = Math.max(0, warnings.getAndSet(0) - MAX_ENTRIES);
            return Json.object("lost_failures", lostFailures.getAndSet(0), "lost_warnings", lostWarnings);
        });
        agent.handle("errors.pending_tasks", args -> TaskOrigins.hasPending());
        HiddenFailures.listen((message, thrown) -> reportAndMute("lightkeeper", message, thrown));
    }

    /** Reports what the current thread logs as an error, or else as a warning. {@code thrown} may be null. */
    public void report(boolean error, String level, String logger, String message, Throwable thrown) {
        report(error, level, logger, Thread.currentThread().getName(), message, thrown);
    }

    /** The same, for a record that another thread made. */
    public void report(boolean error, String level, String logger, String thread, String message, Throwable thrown) {
        if (muted.get()) return;
        List<String> trace = thrown == null ? List.of() : trace(thrown);
        if (error) lastError = thrown == null ? message : message + "\n" + String.join("\n", trace);
        boolean fails = error || thrown != null;
        if (fails
                ? !admit(Arrays.asList(level, logger, message, trace.hashCode()))
                : warnings.incrementAndGet() > MAX_ENTRIES) return;
        agent.push(
                "log",
                Json.object(
                        "severity",
                        error ? "error" : "warning",
                        "message",
                        cut(message == null ? "" : message),
                        "timestamp_millis",
                        System.currentTimeMillis(),
                        "level_name",
                        level,
                        "logger_name",
                        logger == null ? "" : logger,
                        "thread_name",
                        thread,
                        "throwable_class",
                        thrown == null ? null : thrown.getClass().getName(),
                        "throwable_message",
                        thrown == null || thrown.getMessage() == null ? null : cut(thrown.getMessage()),
                        "stack_trace",
                        trace,
                        "scheduled_micros",
                        TaskOrigins.timeOf(thrown)));
        if (fails) agent.flush();
    }

    /** Reports an exception as an error, and then does as {@link #mute}, for a handler that may log it again. */
    public Runnable reportAndMute(String logger, String message, Throwable thrown) {
        report(true, "ERROR", logger, message, thrown);
        return mute();
    }

    /** The message and stack trace of the latest error, or null if there has been none. */
    public String lastError() {
        return lastError;
    }

    /** Drops the current thread's reports until the result is run, for code that prints what is reported already. */
    public Runnable mute() {
        boolean before = muted.get();
        muted.set(true);
        return () -> muted.set(before);
    }

    /** Reports what reaches the root of java.util.logging. Call it again after its handlers may have been reset. */
    public void watchJavaLogging() {
        SimpleFormatter formatter = new SimpleFormatter();
        Logger.getLogger("").removeHandler(javaLogging);
        javaLogging = new Handler() {
            @Override
            public void publish(LogRecord entry) {
                int level = entry.getLevel().intValue();
                if (level < Level.WARNING.intValue()) return;
                report(
                        level >= Level.SEVERE.intValue(),
                        entry.getLevel().getName(),
                        entry.getLoggerName(),
                        formatter.formatMessage(entry),
                        entry.getThrown());
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        Logger.getLogger("").addHandler(javaLogging);
    }

    /**
     * Reports printStackTrace() and uncaught exceptions. Both begin by printing the throwable itself. Call it again
     * after the stream may have been replaced.
     */
    public void watchStandardError() {
        if (System.err == standardError) return;
        standardError = new PrintStream(System.err, true, StandardCharsets.UTF_8) {
            @Override
            public void println(Object value) {
                if (value instanceof Throwable thrown)
                    report(true, "STDERR", "process.stderr", thrown.toString(), thrown);
                Runnable unmute = mute();
                super.println(value);
                unmute.run();
            }
        };
        System.setErr(standardError);
    }

    /** A stack trace as printed. Of a long one the middle is left out, because the root cause comes last. */
    public static List<String> trace(Throwable thrown) {
        StringWriter printed = new StringWriter();
        thrown.printStackTrace(new PrintWriter(printed));
        List<String> lines = printed.toString().lines().map(ErrorLog::cut).toList();
        int extra = lines.size() - MAX_TRACE_LINES;
        if (extra <= 0) return lines;
        List<String> kept = new ArrayList<>(lines.subList(0, MAX_TRACE_LINES / 2));
        kept.add("\t... " + extra + " lines left out");
        kept.addAll(lines.subList(MAX_TRACE_LINES / 2 + extra, lines.size()));
        return kept;
    }

    private static String cut(String text) {
        return text.length() <= MAX_CHARACTERS ? text : text.substring(0, MAX_CHARACTERS) + "...";
    }

    private boolean admit(List<?> failure) {
        boolean early = failures.incrementAndGet() <= MAX_ENTRIES;
        if (sent.size() < MAX_DISTINCT_FAILURES) return sent.add(failure) || early;
        if (!sent.contains(failure)) lostFailures.incrementAndGet();
        return false;
    }
}
