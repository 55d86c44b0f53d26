package bank;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.Timer;
import java.util.TimerTask;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Reads the time, and sets timers, in every way that it can. */
public final class Clocks {
    private static final Clock STORED = Clock.systemUTC();
    private static final LongSupplier MILLIS = System::currentTimeMillis;
    private static final Supplier<Instant> INSTANT = Instant::now;
    private static final Supplier<Date> DATE = Date::new;
    private static final Function<ZoneId, ZonedDateTime> ZONED = ZonedDateTime::now;
    private static final ScheduledExecutorService EXECUTOR = Executors.newSingleThreadScheduledExecutor();

    public final List<String> fired = new CopyOnWriteArrayList<>();
    public final AtomicInteger runs = new AtomicInteger();

    private static final class OwnPool extends ScheduledThreadPoolExecutor {
        OwnPool() {
            super(1);
        }
    }

    public static Map<String, Long> readings() {
        ZoneId zone = ZoneId.systemDefault();
        Map<String, Long> all = new TreeMap<>();
        all.put("currentTimeMillis", System.currentTimeMillis());
        all.put("System::currentTimeMillis", MILLIS.getAsLong());
        all.put("Instant.now", Instant.now().toEpochMilli());
        all.put("Instant::now", INSTANT.get().toEpochMilli());
        all.put(
                "LocalDateTime.now",
                LocalDateTime.now().atZone(zone).toInstant().toEpochMilli());
        all.put(
                "OffsetDateTime.now",
                OffsetDateTime.now(ZoneId.of("+09:00")).toInstant().toEpochMilli());
        all.put("ZonedDateTime::now", ZONED.apply(zone).toInstant().toEpochMilli());
        all.put("stored Clock", STORED.millis());
        all.put("stored Clock, in a zone", Instant.now(STORED.withZone(zone)).toEpochMilli());
        all.put("Clock.tickMillis", Clock.tickMillis(zone).millis());
        all.put("InstantSource", InstantSource.system().millis());
        all.put("new Date", new Date().getTime());
        all.put("Date::new", DATE.get().getTime());
        all.put("a subclass of Date", new Date() {}.getTime());
        all.put("Calendar", Calendar.getInstance().getTimeInMillis());
        all.put("GregorianCalendar", new GregorianCalendar(TimeZone.getTimeZone("UTC")).getTimeInMillis());
        return all;
    }

    public static long nanos() {
        LongSupplier reference = System::nanoTime;
        return Math.min(System.nanoTime(), reference.getAsLong());
    }

    public void setTimers(int seconds) {
        EXECUTOR.schedule(() -> fired.add("executor"), seconds, TimeUnit.SECONDS);
        OwnPool pool = new OwnPool();
        pool.schedule(() -> fired.add("subclass"), seconds, TimeUnit.SECONDS);
        pool.shutdown();
        new Timer(true).schedule(task(() -> fired.add("Timer")), seconds * 1000L);
        new Timer(true)
                .schedule(task(() -> fired.add("Timer, at a Date")), new Date(MILLIS.getAsLong() + seconds * 1000L));
        CompletableFuture.runAsync(
                () -> fired.add("delayedExecutor"), CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS));
        new CompletableFuture<Void>()
                .orTimeout(seconds, TimeUnit.SECONDS)
                .whenComplete((none, e) -> fired.add("orTimeout"));
    }

    public Object repeatAtFixedRate(int seconds) {
        return EXECUTOR.scheduleAtFixedRate(runs::incrementAndGet, seconds, seconds, TimeUnit.SECONDS);
    }

    public Object repeatWithFixedDelay(int seconds) {
        return EXECUTOR.scheduleWithFixedDelay(runs::incrementAndGet, seconds, seconds, TimeUnit.SECONDS);
    }

    public Timer repeatOnTimer(int seconds) {
        Timer timer = new Timer(true);
        timer.scheduleAtFixedRate(task(runs::incrementAndGet), seconds * 1000L, seconds * 1000L);
        return timer;
    }

    static TimerTask task(Runnable body) {
        return new TimerTask() {
            @Override
            public void run() {
                body.run();
            }
        };
    }
}
